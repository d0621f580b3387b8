import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from lxml import etree
from PIL import Image

from lessonkit.document import blocks as b
from lessonkit.document.inline import literal
from lessonkit.formats.powerpoint.deck import slides_pptx
from lessonkit.formats.shared.office.linear import linear
from lessonkit.formats.shared.office.maths import equation
from lessonkit.formats.shared.office.xml import namespaces, web_address
from lessonkit.formats.shared.view import View
from lessonkit.formats.word.handout import handout_docx
from support.every_block import write_course
from support.office import entries, faults, find, trees, words
from support.random_lessons import RandomLesson

FORMATS = {"teacher": slides_pptx, "student": handout_docx}


@pytest.fixture(scope="module", params=FORMATS)
def view(request, tmp_path_factory, view_of):
    return view_of(write_course(tmp_path_factory.mktemp("every")), request.param)


def made(view):
    return FORMATS[view.edition.audience](view)


def holding(view, *blocks, **cover):
    section = replace(view.edition.sections[0], blocks=blocks)
    edition = replace(view.edition, sections=(section,), cover=replace(view.edition.cover, **cover))
    return View(edition, view.templates)


def test_every_kind_of_block_makes_a_sound_file(view):
    assert faults(made(view)) == []


@pytest.mark.parametrize("audience", FORMATS)
@pytest.mark.parametrize("name", ["shapes", "loops", "penguins", "spam", "mangoes"])
def test_the_course_makes_sound_files(name, audience, view_of, request):
    assert faults(made(view_of(request.config.rootpath / f"lessons/{name}.yaml", audience))) == []


@pytest.mark.parametrize("seed", range(2))
def test_overlong_lessons_make_sound_files(seed, view_of, tmp_path):
    lesson = RandomLesson(seed).write(tmp_path)
    assert [faults(made(view_of(lesson, audience))) for audience in FORMATS] == [[], []]


def test_the_same_lesson_gives_the_same_bytes_at_any_time_and_from_any_thread(view):
    with ThreadPoolExecutor(4) as pool:
        (data,) = set(pool.map(made, [view] * 8))
    assert {entry.date_time for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()} == {
        (2000, 1, 1, 0, 0, 0)
    }
    dates = find(
        trees(data)["docProps/core.xml"], "*[local-name() = 'created' or local-name() = 'modified']/text()"
    )
    assert dates == ["2000-01-01T00:00:00Z"] * 2


def test_the_properties_are_the_lessons_and_name_no_library_or_machine(view, tmp_path_factory):
    data = made(view)
    properties = {
        etree.QName(each).localname: each.text for each in trees(data)["docProps/core.xml"] if each.text
    }
    assert set(properties) == {"title", "subject", "language", "revision", "created", "modified"}
    assert (properties["title"], properties["language"]) == ("Every block", "en-GB")
    everything = b"".join(name.encode() + part for name, part in entries(data).items())
    for stray in ("python-docx", "python-pptx", "thumbnail", tmp_path_factory.getbasetemp().name, ".yaml"):
        assert stray.encode() not in everything


def test_an_authors_text_stays_text(view):
    text = '</a:t></w:t><equation>&amp; "quoted" ]]> \x00\x01\ufffe\ud800 😀'
    shown = '</a:t></w:t><equation>&amp; "quoted" ]]> \ufffd\ufffd\ufffd\ufffd 😀'
    picture = replace(view.edition.style.logo, alt=text)
    blocks = (b.Paragraph(literal(text)), b.Code(text, "text"), b.Table((), ((literal(text),),)), picture)
    data = made(holding(view, *blocks, title=text))
    assert faults(data) == []
    assert words(data).split("\n").count(shown) >= len(blocks) + 1


def test_text_that_looks_like_a_character_code_is_not_read_as_one(view):
    data = made(holding(view, b.Paragraph(literal("a_x0041_b"))))
    assert "a_x0041_b" in words(data)
    assert not any(b"_x0041_" in part for part in entries(data).values())


def test_a_title_too_long_for_the_properties_is_cut_there(view):
    title = "Word " * 60
    data = made(holding(view, title=title))
    assert title in words(data)
    assert find(trees(data)["docProps/core.xml"], "*[local-name() = 'title']/text()") == [title[:255]]


def test_an_svg_drawing_goes_in_with_a_bitmap_of_itself(view):
    (drawing,) = (block for block in view.edition.walk() if isinstance(block, b.Picture))
    parts = entries(made(holding(view, drawing)))
    assert drawing.data in parts.values()
    bitmaps = [Image.open(io.BytesIO(part)) for name, part in parts.items() if name.endswith(".png")]
    (bitmap,) = (each for each in bitmaps if each.width > 1000)
    assert bitmap.width == 2 * bitmap.height
    assert bitmap.convert("RGB").getpixel((5, 5)) == (0, 128, 0)


def test_a_drawing_that_cannot_be_rasterised_still_goes_in(view):
    drawing = b.Picture(
        b'<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>', "image/svg+xml", 9, 9, "None"
    )
    data = made(holding(view, drawing))
    assert faults(data) == []
    assert drawing.data in entries(data).values()


def test_web_links_lead_out_and_links_to_lessons_are_plain(view):
    data = made(view)
    targets = {each for tree in trees(data).values() for each in find(tree, "//*[@TargetMode]/@Target")}
    assert targets == {"https://example.org/a?b&c", "https://example.org/more"}
    assert "Neighbour" in words(data)


@pytest.mark.parametrize(
    ("href", "address"),
    [
        ("https://example.org/a b/é?q=50%&r=%20#x#y", "https://example.org/a%20b/%C3%A9?q=50%25&r=%20#x%23y"),
        ("mailto:someone@example.org", "mailto:someone@example.org"),
        ("https://bücher.example/", "https://xn--bcher-kva.example/"),
        ("https://", ""),
        ("https://[/", ""),
        ("lesson:other", ""),
        ("file:///notes.txt", ""),
        ("https://example.org/" + "a" * 3000, ""),
    ],
    ids=lambda value: value[:30],
)
def test_only_addresses_that_office_accepts_become_links(href, address):
    assert web_address(href) == address


def outline(element):
    name = etree.QName(element).localname
    if name == "r":
        return "".join(find(element, "m:t/text()")).strip()
    signs = (
        "".join(find(element, "*/m:chr/@m:val | */m:begChr/@m:val | */m:endChr/@m:val"))
        if name != "e"
        else ""
    )
    inside = [outline(child) for child in element if not child.tag.endswith("Pr")]
    return f"{name}{signs}[{''.join(inside)}]"


@pytest.mark.parametrize(
    ("tex", "native", "one_line"),
    [
        ("x_i^2<3", "sSubSup[e[x]sub[i]sup[2]]<3", "xi2<3"),
        (r"\frac{a+b}{2}", "f[num[a+b]den[2]]", "(a+b)/2"),
        (r"\frac{1}{2}x", "f[num[1]den[2]]x", "(1/2)x"),
        (r"\sqrt{2}x", "rad[deg[]e[2]]x", "(√2)x"),
        (r"\sqrt[3]{x+1}", "rad[deg[3]e[x+1]]", "3√(x+1)"),
        (r"\sum_i (a-b)^2+1", "nary∑[sub[i]sup[]e[(a−bsSup[e[)]sup[2]]]]+1", "∑i(a−b)2+1"),
        (r"(\sum x)/n", "(nary∑[sub[]sup[]e[x]])/n", "(∑x)/n"),
        (r"\hat{y}", "acc\u0302[e[y]]", "y\u0302"),
        (r"a\not=b", "a≠b", "a≠b"),
        (r"\sin x", "sinx", "sin\u2009x"),
        (r"e^{x^2}", "sSup[e[e]sup[sSup[e[x]sup[2]]]]", "ex^2"),
        (r"\begin{pmatrix}a&b\\c\end{pmatrix}", "d()[e[m[mr[e[a]e[b]]mr[e[c]e[]]]]]", "(a b; c)"),
    ],
)
def test_a_formula_keeps_its_meaning(tex, native, one_line):
    (maths,) = etree.fromstring(f"<root {namespaces('m')}>{equation(tex, '')}</root>")
    assert "".join(map(outline, maths)) == native
    assert "".join(glyphs.text for glyphs in linear(tex)) == one_line


def test_each_equation_has_a_stand_in_for_programs_without_equations(view):
    choices = [each for tree in trees(made(view)).values() for each in find(tree, "//mc:AlternateContent")]
    assert sum(len(find(each, "mc:Choice//m:oMath")) for each in choices) == 4
    for each in choices:
        assert find(each, "mc:Fallback//a:t | mc:Fallback//w:t | mc:Fallback//a:blip")
        assert not find(each, "mc:Fallback//m:oMath")
