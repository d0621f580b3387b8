"""The course's handouts as one PDF, to print on both sides."""

import io
from collections.abc import Sequence
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    TextStringObject,
)

from lessonkit.document.lesson import Style
from lessonkit.formats.shared.course import CourseView
from lessonkit.formats.shared.products import Product


def booklet_pdf(course: CourseView) -> Product:
    files = [course.folder / name / "handout.pdf" for name, _ in course.contents.handouts()]
    return booklet([file.read_bytes() for file in files], course.style) if files else {}


def booklet(handouts: Sequence[bytes], style: Style) -> bytes:
    """Joins the PDFs. Every lesson starts on a right-hand page and keeps its numbers."""
    writer = PdfWriter()
    tags = _Tags(writer)
    for pdf in handouts:
        if len(writer.pages) % 2:
            writer.add_blank_page()
        start = len(writer.pages)
        reader = PdfReader(io.BytesIO(pdf))
        writer.append(reader)
        tags.adopt(reader, list(writer.pages[start:]))
    writer.add_metadata({"/Title": style.course or style.labels["lessons"], "/Producer": "lessonkit"})
    writer.root_object.update(
        _dictionary(
            Lang=TextStringObject(style.lang),
            MarkInfo=_dictionary(Marked=BooleanObject(True)),
            ViewerPreferences=_dictionary(
                DisplayDocTitle=BooleanObject(True), Duplex=NameObject("/DuplexFlipLongEdge")
            ),
            PageLayout=NameObject("/TwoPageRight"),
        )
    )
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def _dictionary(**entries: Any) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def _dictionaries(tag: Any, key: str) -> list[Any]:
    """Lists the dictionaries under `key`, which holds one item or a list."""
    value = tag[key] if key in tag else []  # noqa: SIM401 (`get` does not follow references)
    items = (item.get_object() for item in (value if isinstance(value, list) else [value]))
    return [item for item in items if isinstance(item, dict)]


class _Tags:
    """One tree of tags for all the handouts, which pypdf would otherwise leave behind."""

    def __init__(self, writer: PdfWriter) -> None:
        self._writer = writer
        self._lessons = ArrayObject()
        self._parents = ArrayObject()
        """A key and a value by turns: the tags that the page or link with that key belongs to."""
        self._names = ArrayObject()
        """A name and a tag by turns. A table's cells name their headings."""
        self._root = writer._add_object(
            _dictionary(
                Type=NameObject("/StructTreeRoot"),
                K=self._lessons,
                ParentTree=_dictionary(Nums=self._parents),
                IDTree=_dictionary(Names=self._names),
            )
        )
        writer.root_object[NameObject("/StructTreeRoot")] = self._root

    def adopt(self, reader: PdfReader, pages: list[PageObject]) -> None:
        """Copies a handout's tags, and points them at `pages`, the writer's copies of its pages."""
        root: Any = reader.root_object["/StructTreeRoot"]
        top = root["/K"]
        del top["/P"]
        copy = top.clone(self._writer)
        copy[NameObject("/P")] = self._root
        self._lessons.append(copy.indirect_reference)
        self._rename(copy, {})

        numbers = root["/ParentTree"]["/Nums"]
        parents = dict(zip(numbers[::2], numbers[1::2], strict=True))
        for original, page in zip(reader.pages, pages, strict=True):
            if "/StructParents" in original:
                self._file(page, "/StructParents", parents[original["/StructParents"]])
            for link in page.annotations or ():
                if "/StructParent" in (note := link.get_object()):
                    self._file(note, "/StructParent", parents[note["/StructParent"]])

    def _rename(self, tag: Any, names: dict[str, TextStringObject]) -> None:
        """Gives the tags new names, since each handout's were counted from the same start."""
        if "/ID" in tag:
            name = names[tag["/ID"]] = TextStringObject(f"tag{len(self._names):09}")
            tag[NameObject("/ID")] = name
            self._names.extend([name, tag.indirect_reference])
        for attribute in _dictionaries(tag, "/A"):
            if "/Headers" in attribute:
                attribute["/Headers"][:] = [names[old] for old in attribute["/Headers"] if old in names]
        for child in _dictionaries(tag, "/K"):
            self._rename(child, names)

    def _file(self, owner: DictionaryObject, field: str, tags: IndirectObject) -> None:
        key = owner[NameObject(field)] = NumberObject(len(self._parents) // 2)
        self._parents.extend([key, tags.clone(self._writer)])
