"""Follows a file's indentation beside the models, to find each value before YAML gives it a meaning.

YAML alone cannot know that `- else:` is an option and not a key, and it stops at its first error.
"""

import re

from lessonkit.spec.shapes import Shape
from lessonkit.spec.source import Source
from lessonkit.spec.values import Trait
from lessonkit.spec.yaml import brackets, lines, scalars
from lessonkit.spec.yaml.masks import DASH, MaskedFile, Span
from lessonkit.spec.yaml.nodes import Node, build_tree
from lessonkit.spec.yaml.write import is_plain

_KEY = re.compile(rf"""((?:{scalars.QUOTED.pattern}|[^\s"'])(?:(?!\s#).){{0,500}}?) {{0,9}}:([ \t\xa0]+|$)""")
_HARMLESS = re.compile(r"\w[^#:]*")
_LIKE_A_KEY = re.compile(r"[\w-]+(?: [\w-]+)?")
_ANCHOR = re.compile(r"&([\w-]+)(?: +|$)", re.ASCII)
_ALIAS = re.compile(r"(?:^ *|[-:] +|[\[,] *)\*([\w-]+) *(?=$|[],}#])", re.ASCII | re.MULTILINE)


def parse(source: Source, root: Shape) -> Node | None:
    lines.unify_indents(source)
    file = MaskedFile(source, root)
    start, stop = lines.only_document(file)
    if start < stop:
        _Outline(file).value(Span(start, file.indents[start], stop, -1, False), root)
    return build_tree(source, file.text(), file.set_aside)


class _Outline:
    def __init__(self, file: MaskedFile) -> None:
        self.file = file
        text = "\n".join(file.typed)
        # An `&` is an anchor only if an alias uses it. Otherwise it is the author's own sign.
        self.anchors = set(re.findall(r"&([\w-]+)", text, re.ASCII))
        if self.anchors:
            self.anchors &= set(_ALIAS.findall(text))

    def value(self, span: Span, shape: Shape) -> None:
        file = self.file
        first = file.first_line(span)
        if shape.as_text and span.stop == span.row + 1 and _HARMLESS.fullmatch(first):
            return  # Most values are such, and reading is a good deal faster without looking further.
        if anchor := _ANCHOR.match(first):
            after = first[anchor.end() :]
            opens_block = after[:1] in "|>" and file.filled_rows(span.row + 1, span.stop)
            if anchor[1] in self.anchors or opens_block:
                span, first = span._replace(column=span.column + anchor.end()), after
        if not first or first[0] == "#":
            if scalars.hash_is_text(file, span, shape):
                return
            row = file.next_filled(span.row + 1, span.stop)
            file.clear_unfilled(span.row + 1, row)
            if row == span.stop:
                return
            span = Span(row, file.indents[row], span.stop, span.owner, False)
            first = file.first_line(span)
        if first[0] in "*[{" and self._uses_alias(span):
            return
        if first[0] in "[{" and brackets.check(file, span, shape, self.anchors):
            return
        if span.after_key:
            scalars.check(file, span, shape)
        else:
            self._on_its_own_line(span, shape)

    def _on_its_own_line(self, span: Span, shape: Shape) -> None:
        """Follows a value that no key stands in front of, so that it may be a list or keys."""
        file = self.file
        dashed = DASH.match(file.first_line(span))
        nested = shape.form("list") if dashed else shape.form("keys", "table")
        if dashed and shape.kind == "table":
            lines.refuse_dashed_names(file, span, shape)
        elif nested and dashed:
            self._list(span, nested.item or nested)
        elif nested and self._is_mapping(span, nested):
            self._mapping(span, nested)
        else:
            scalars.check(file, span, shape)

    def _uses_alias(self, span: Span) -> bool:
        text = self.file.whole(span)
        return not self.anchors.isdisjoint(_ALIAS.findall(text)) and brackets.parses(text, self.anchors)

    def _is_mapping(self, span: Span, shape: Shape) -> bool:
        first = self.file.first_line(span)
        key, text = _KEY.match(first), shape.as_text
        if text is None:
            return bool(key) or not (shape.short or Trait.SWITCH in shape.traits or first[0] in "\"'|>")
        return key is not None and shape.takes_as_key(key[1] if shape.instead else key[1].strip("\"'"))

    def _list(self, span: Span, item: Shape) -> None:
        file, row, column = self.file, span.row, span.column
        reported = set()
        while row < span.stop:
            start = column if row == span.row else file.indents[row]
            stop = file.end_of(row, start, span.stop)
            dash = DASH.match(file.typed[row], start)
            if dash and start == column:
                file.space_out(row, start + 1, dash.end())
                self.value(Span(row, dash.end(), stop, column, False), item)
            else:
                if start == column or start not in reported:  # The odd one out may be the first item.
                    lines.report_stray(file, row, start, span, item, in_list=True)
                reported.add(start)
                file.drop_entry(row, column, stop, row == span.row, dashed=True)
            row = stop

    def _mapping(self, span: Span, shape: Shape) -> None:
        file, row, column = self.file, span.row, span.column
        astray = False
        while row < span.stop:
            line = file.typed[row]
            start = column if row == span.row else file.indents[row]
            key = None if DASH.match(line, start) else _KEY.match(line, start)
            name = key[1].strip("\"'") if key else ""
            field = shape.field_for(name)
            readable = field or name == "<<" or (_LIKE_A_KEY.fullmatch(name) and not astray)
            if key and start == column and readable:
                astray = False
                stop = file.end_of(row, column, span.stop, dashes=_is_bare(line[key.end() :]))
                file.space_out(row, key.start(2), key.end())
                if not (name in shape.fields or is_plain(key[1]) or scalars.QUOTED.fullmatch(key[1])):
                    file.keep_key(row, column, key[1])
                if name != "<<":
                    self._entry(Span(row, key.end(), stop, column, True), field)
            else:
                stop = file.end_of(row, start, span.stop)
                if not astray:  # A program that has slipped out of its block is one fault.
                    lines.report_stray(file, row, start, span, shape, in_list=False)
                astray = True
                file.drop_entry(row, column, stop, row == span.row, dashed=False)
            row = stop

    def _entry(self, span: Span, shape: Shape | None) -> None:
        if shape:
            self.value(span, shape)
        elif self.anchors.isdisjoint(_ANCHOR.findall(self.file.whole(span).replace("\n", " "))):
            # The key is unknown, which is reported later. What it holds would only add noise.
            self.file.drop(span)


def _is_bare(rest: str) -> bool:
    """Tells whether a key's line leaves its value to the lines below."""
    anchor = _ANCHOR.match(rest)
    return rest[anchor.end() if anchor else 0 :][:1] in ("", "#")
