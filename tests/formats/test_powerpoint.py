import io
from itertools import combinations

import pytest
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE, PP_PLACEHOLDER

from lessonkit.document.inline import plain
from lessonkit.formats.powerpoint.deck import slides_pptx
from lessonkit.formats.shared.office.xml import emu
from lessonkit.formats.shared.palette import COLOURS, TOKEN_COLOURS
from lessonkit.layout import geometry as g
from lessonkit.layout.slides import Listing
from support.decks import ROOT
from support.every_block import write_course
from support.office import faults, find, trees


def opened(view):
    return Presentation(io.BytesIO(slides_pptx(view)))


def titled(deck, title):
    return [slide for slide in deck.slides if slide.shapes.title and slide.shapes.title.text == title]


def named(slide, name):
    return [shape for shape in slide.shapes if shape.name.rpartition(" ")[0] == name]


def markers(shape):
    """What PowerPoint shows before each paragraph: it counts on until a scheme or start changes."""
    shown, counts = [], {}
    for paragraph in shape.text_frame.paragraphs:
        level = paragraph.level
        kind = find(paragraph._p, "a:pPr/a:buAutoNum/@*")
        before, count = counts.get(level, (None, 0))
        counts = {depth: each for depth, each in counts.items() if depth < level}
        if kind and paragraph.text:
            counts[level] = (kind, count + 1 if kind == before else int(kind[1]))
        shown.append(
            str(counts[level][1]) if level in counts else "".join(find(paragraph._p, "a:pPr/a:buChar/@char"))
        )
    return shown


@pytest.fixture(scope="module")
def every(tmp_path_factory, view_of):
    return view_of(write_course(tmp_path_factory.mktemp("every")))


@pytest.fixture(scope="module")
def deck(every):
    return opened(every)


@pytest.fixture(scope="module", params=["shapes", "loops", "penguins", "spam", "mangoes"])
def lesson(request, view_of):
    view = view_of(request.config.rootpath / f"lessons/{request.param}.yaml")
    return list(zip(view.slides, opened(view).slides, strict=True))


def test_the_slides_are_the_decks_with_their_titles_notes_and_numbers(lesson):
    for number, (laid, slide) in enumerate(lesson, 1):
        assert slide.shapes.title.text == plain(laid.title)
        assert (slide.notes_slide.notes_text_frame.text if slide.has_notes_slide else "") == laid.notes
        assert find(slide.element, ".//a:fld[@type='slidenum']/a:t/text()") == [str(number)] * (number > 1)
        assert all(placeholder.text for placeholder in slide.placeholders)


def test_each_program_is_the_text_of_one_box_with_its_labels_as_markers(lesson):
    def listings(boxes):
        for box in boxes:
            if isinstance(box.piece, Listing):
                yield box.piece
            for stack in box.stacks:
                yield from listings(stack)

    seen = 0
    for laid, slide in lesson:
        pieces = [piece for region in laid.body.regions for piece in listings(region.boxes)]
        for piece, shape in zip(pieces, named(slide, "Program"), strict=True):
            seen += 1
            assert shape.text == "\n".join(piece.lines)
            labels = piece.code.gutter[piece.start :] or [""] * len(piece.lines)
            assert markers(shape) == [
                line and label for line, label in zip(piece.lines, labels, strict=False)
            ]
    assert seen


def test_shapes_stay_on_the_slide_and_clear_of_each_other(lesson):
    slack = emu(0.5)
    for _, slide in lesson:
        layered = [
            shape for name in ("Tick", "Band", "Panel", "Option picture") for shape in named(slide, name)
        ]
        shapes = [shape for shape in slide.shapes if shape not in layered]
        edges = [(s.left, s.top, s.left + s.width, s.top + s.height, s.name) for s in shapes]
        for left, top, right, bottom, _ in edges:
            assert 0 <= left < right <= emu(g.WIDTH) and 0 <= top < bottom <= emu(g.HEIGHT)
        for one, other in combinations(edges, 2):
            shared = [min(one[side + 2], other[side + 2]) - max(one[side], other[side]) for side in (0, 1)]
            assert min(shared) <= slack, (slide.shapes.title.text, one, other)


def test_a_teacher_can_add_a_slide_from_each_layout(every):
    deck = opened(every)
    assert deck.slide_width * 9 == deck.slide_height * 16
    places = {layout.name: len(deck.slides.add_slide(layout).placeholders) for layout in deck.slide_layouts}
    assert places == {
        "Title Slide": 2,
        "Title and Content": 2,
        "Two Content": 3,
        "Title and Code": 2,
        "Title Only": 1,
        "Blank": 0,
    }
    assert all(shape.width and shape.height for slide in deck.slides for shape in slide.placeholders)
    deck.save(edited := io.BytesIO())
    assert len(Presentation(edited).slides) == len(every.slides) + len(places)


def test_the_theme_holds_the_courses_colour_and_shapes_refer_to_it(every):
    parts = trees(slides_pptx(every))
    theme, accent = parts["ppt/theme/theme1.xml"], every.edition.style.accent[1:].upper()
    assert find(theme, "//a:accent1/*/@val") == [accent]
    assert find(theme, "//a:latin/@typeface") == ["Arial", "Arial"]
    slides = [tree for name, tree in parts.items() if name.startswith("ppt/slides/slide")]
    assert not {each for tree in slides for each in find(tree, "//a:srgbClr/@val")} & set(
        find(theme, "//a:srgbClr/@val")
    )
    assert {each for tree in slides for each in find(tree, "//@typeface")} == {
        "Arial",
        "+mn-lt",
        "Courier New",
        "Cambria Math",
    }
    assert {each for tree in slides for each in find(tree, "//@lang")} == {"en-GB"}


def test_plain_prose_fills_the_body_placeholder_with_real_lists(deck):
    (slide,) = titled(deck, "Plain prose")
    assert slide.slide_layout.name == "Title and Content"
    body = slide.placeholders[1]
    assert body.placeholder_format.type == PP_PLACEHOLDER.OBJECT
    items = [(each.text, each.level) for each in body.text_frame.paragraphs[2:]]
    assert items == [("Bulletwords", 0), ("Nested", 1), ("Second", 0), ("Third", 0), ("Fourth", 0)]
    assert markers(body) == ["", "", "•", "•", "•", "3", "4"]
    runs = {run.text: run for run in body.text_frame.paragraphs[0].runs}
    assert runs["bold"].font.bold and runs["italic"].font.italic
    assert runs["spaced  code"].font.name == "Courier New"
    assert runs["a page"].hyperlink.address == "https://example.org/a?b&c"


def test_two_columns_of_prose_fill_two_placeholders(deck):
    (slide,) = titled(deck, "Two sides")
    assert slide.slide_layout.name == "Two Content"
    assert [slide.placeholders[index].text for index in (1, 2)] == ["Left\nColumnwords", "Right\nOtherside"]


def test_lists_that_share_a_box_keep_their_own_numbers(write, view_of):
    text = r"0. zero\n1. one\n   1. in\n   2. in\n2. two\n\nWords\n\n1. a\n\n1) b\n2) c"
    view = view_of(write(f'title: T\nsteps:\n  - slide: Lists\n    text: "{text}"\n'))
    assert faults(slides_pptx(view)) == []
    (slide,) = titled(opened(view), "Lists")
    assert markers(slide.placeholders[1]) == ["", "1", "1", "2", "2", "", "1", "1", "2"]
    assert slide.placeholders[1].text.startswith("0.\tzero")


def test_a_table_is_a_table_with_a_heading_row(deck):
    (shape,) = named(titled(deck, "Exhibits")[0], "Table")
    assert shape.table.first_row
    assert [[cell.text for cell in row.cells] for row in shape.table.rows] == [
        ["Headcell", "Count"],
        ["Tablewords", "12"],
    ]
    assert find(shape.element, ".//a:pPr/@algn") == ["l", "r"] * 2


def test_code_is_coloured_and_its_highlighted_line_is_lit(deck):
    (shape,) = named(titled(deck, "A program")[0], "Program")
    lines = shape.text_frame.paragraphs
    assert (lines[0].runs[0].text, f"#{lines[0].runs[0].font.color.rgb}".lower()) == (
        "def",
        TOKEN_COLOURS["keyword"],
    )
    lit = [set(find(line._p, ".//a:highlight/*/@val")) for line in lines]
    assert lit == [set(), {COLOURS["highlight"][1:].upper()}, *[set()] * 4]


def test_a_line_that_wraps_is_still_one_paragraph(write, view_of):
    line = "total = " + " + ".join(["123456789"] * 20)
    (slide,) = titled(opened(view_of(write(f"title: T\nsteps:\n  - run: Wide\n    code: {line}\n"))), "Wide")
    assert [shape.text for shape in named(slide, "Program")] == [line]


def test_the_right_option_is_marked_only_on_the_answer_slide(deck):
    asked, answered = titled(deck, "A choice")
    assert [shape.text for shape in named(asked, "Option")] == ["A\tChoicewords", "B\tAnother"]
    assert not named(asked, "Tick")
    (tick,), (_, right) = named(answered, "Tick"), named(answered, "Option")
    assert (
        right.left < tick.left < right.left + right.width and right.top < tick.top < right.top + right.height
    )


def test_pictures_have_alt_text_and_their_own_shape(deck):
    (picture,) = named(titled(deck, "A drawing")[0], "Picture")
    assert find(picture.element, ".//@descr") == ["Picturewords"]
    assert picture.width / picture.height == pytest.approx(2, rel=0.01)


def test_the_logo_is_on_the_master_and_the_cover(deck):
    for holder in (deck.slide_master, deck.slides[0].slide_layout):
        (logo,) = (shape for shape in holder.shapes if shape.shape_type == MSO_SHAPE_TYPE.PICTURE)
        assert logo.image.size == (120, 60)


def test_each_picture_lies_inside_its_option(view_of):
    pairs = []
    for slide in opened(view_of(ROOT / "lessons/shapes.yaml")).slides:
        pictures = named(slide, "Option picture")
        pairs += zip(pictures, named(slide, "Option"), strict=False)
    assert len(pairs) == 24
    for picture, box in pairs:
        assert box.left < picture.left < picture.left + picture.width < box.left + box.width
        assert box.top < picture.top < picture.top + picture.height < box.top + box.height
