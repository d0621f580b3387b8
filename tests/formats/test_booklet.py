import pytest

from lessonkit.document.lesson import Style
from lessonkit.formats.booklet import booklet
from lessonkit.formats.shared.products import Pdf
from lessonkit.labels import default_labels
from printed import bookmarks, read, tags, texts

STYLE = Style("Été à l’école", "fr", "A4", "#1d4e89", None, default_labels())
LENGTHS = {"One": 1, "Two": 2, "Three": 3, "Last": 1}


@pytest.fixture(scope="module")
def handouts(bridge):
    def handout(title, length):
        pages = '<div style="break-before:page"></div>'.join(
            f'<h2>{title} part {part}</h2><p><a href="https://example.org/{title}">Link</a></p>'
            for part in range(length)
        )
        table = '<table border="1"><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table>'
        return bridge.export(Pdf(f"<!DOCTYPE html><title>{title}</title><h1>{title}</h1>{pages}{table}"))

    return [handout(title, length) for title, length in LENGTHS.items()]


@pytest.fixture
def joined(handouts):
    return read(booklet(handouts, STYLE))


def test_each_lesson_starts_on_a_right_hand_page(joined):
    assert [text.partition("part")[0] for text in texts(joined)] == [
        "OneOne", "", "TwoTwo", "Two", "ThreeThree", "Three", "Three", "", "LastLast",
    ]  # fmt: skip
    assert len({tuple(page.mediabox) for page in joined.pages}) == 1


def test_it_has_a_title_a_language_and_bookmarks(joined):
    assert (joined.metadata.title, joined.root_object["/Lang"]) == ("Été à l’école", "fr")
    assert list(bookmarks(joined))[:5] == [
        ("One", 0), ("One part 0", 0), ("Two", 2), ("Two part 0", 2), ("Two part 1", 3),
    ]  # fmt: skip


def test_tags_and_pages_still_point_at_each_other(joined):
    root = joined.root_object["/StructTreeRoot"]
    numbers = {page.indirect_reference.idnum: number for number, page in enumerate(joined.pages)}

    def pages_of(tag):
        return {numbers[inner.raw_get("/Pg").idnum] for inner in tags(tag) if "/Pg" in inner}

    assert [pages_of(tag) for tag in tags(root) if tag.get("/S") == "/H1"] == [{0}, {2}, {4}, {8}]
    entries = root["/ParentTree"]["/Nums"]
    parents = dict(zip(entries[::2], entries[1::2], strict=True))
    for number in (0, 2, 3, 4, 5, 6, 8):
        page = joined.pages[number]
        assert pages_of(parents[page["/StructParents"]]) == {number}
        (link,) = page["/Annots"]
        assert pages_of(parents[link.get_object()["/StructParent"]]) == {number}


def test_a_table_s_cells_name_their_own_headings(joined):
    root = joined.root_object["/StructTreeRoot"]
    entries = root["/IDTree"]["/Names"]
    named = dict(zip(entries[::2], entries[1::2], strict=True))
    cells = [tag for tag in tags(root) if tag.get("/S") == "/TD"]
    assert len(cells) == 2 * len(LENGTHS)
    for cell in cells:
        (name,) = (name for attribute in cell["/A"] for name in attribute.get("/Headers", ()))
        assert named[name]["/P"]["/P"] == cell["/P"]["/P"]


def test_the_same_handouts_give_the_same_bytes(handouts):
    assert booklet(handouts, STYLE) == booklet(handouts, STYLE)
