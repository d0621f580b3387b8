import pytest

from lessonkit.formats.sheets import sheets_pdf
from printed import page_of, read, texts


@pytest.mark.parametrize(("paper", "size"), [("A4", (842, 595)), ("Letter", (792, 612))])
def test_four_slides_share_a_page_as_real_text(write, view_of, bridge, paper, size):
    write(f"paper: {paper}\nlang: fr\n", "lessons/course.yaml")
    steps = "".join(f"  - slide: Step\n    text: Words of slide {number}.\n" for number in range(2, 13))
    view = view_of(write(f"title: Fares\nsteps:\n{steps}"), "student")
    pdf = read(bridge.export(sheets_pdf(view)))
    assert len(pdf.pages) == 3
    assert (pdf.pages[0].mediabox.width, pdf.pages[0].mediabox.height) == pytest.approx(size, abs=1)
    for number in range(2, 13):
        assert page_of(pdf, f"Words of slide {number}.") == (number - 1) // 4
    assert "3/3" in texts(pdf)[2]
    assert (pdf.metadata.title, pdf.root_object["/Lang"]) == ("Fares", "fr")
    assert "/StructTreeRoot" in pdf.root_object and pdf.outline


@pytest.mark.parametrize(("audience", "marked"), [("teacher", True), ("student", False)])
def test_the_teacher_s_sheets_say_so(write, view_of, bridge, audience, marked):
    view = view_of(write("title: T\nsteps:\n  - slide: S\n    text: Words.\n"), audience)
    assert ("Teacher’scopy" in texts(read(bridge.export(sheets_pdf(view))))[0]) == marked
