"""Drawings are compared by how they look."""

import importlib.util
import random
from xml.etree import ElementTree

import pytest

from lessonkit.portable.drawings import drawing_svg, frame_of, read_drawing
from lessonkit.portable.marking import Seen, judge
from lessonkit.portable.turtles import TurtleWindow

SQUARE = "for _ in range(4): fd(100); lt(90)\n"
FILLED = f"begin_fill()\n{SQUARE}end_fill()\n"


def drawn(program):
    window = TurtleWindow()
    turtle = importlib.util.module_from_spec(window.find_spec("turtle"))
    window.exec_module(turtle)
    exec(program, dict(vars(turtle)))
    return window.drawing_json()


def verdict(target, program, **keys):
    return judge({"input": [], "drawing": drawn(target), **keys}, Seen(drawing=drawn(program)))


@pytest.mark.parametrize(
    ("target", "program"),
    [
        (SQUARE, "for _ in range(4): bk(100); rt(90)"),
        (SQUARE, "pu(); goto(-170, 33.3); pd()\nfor _ in range(12): fd(30); fd(70); lt(90)"),
        (SQUARE, "a, b = Turtle(), Turtle(); a.fd(100); a.goto(100, 100); b.goto(0, 100); b.fd(100)"),
        (SQUARE, "goto(0, 0); pu(); bk(50); pd(); color('red'); pensize(5); bgcolor('tan')\n" + SQUARE),
        (SQUARE, SQUARE + "goto(100, 100); color('white'); goto(0, 0)"),
        ("circle(50)", "for _ in range(360): fd(0.8727); rt(1)"),
        ("circle(150)", "lt(37); circle(-150)"),
        ("for _ in range(7): fd(80); lt(360 / 7)", "for _ in range(7): fd(80); lt(51.4)"),
        ("dot(100, 'red')", "color('red'); begin_fill(); circle(50); end_fill()"),
        ("fillcolor('red')\n" + FILLED, "color('#ff0000')\n" + FILLED),
        ("color('red')\n" + FILLED, "color('red'); goto(100, 100); home(); pu()\n" + FILLED),
        (FILLED, "goto(50, 50); goto(70, 20); home(); fillcolor('blue')\n" + FILLED),
        ("fd(50); write('Hi there')", "write('Hi', font=('Courier', 30)); fd(50); write('there')"),
    ],
)
def test_another_way_to_the_same_picture_passes(target, program):
    assert verdict(target, program).reason == ""


@pytest.mark.parametrize(
    ("target", "program", "reason"),
    [
        (SQUARE, "pu()\n" + SQUARE, "test_no_drawing"),
        (SQUARE, "for _ in range(3): fd(100); lt(90)", "test_other_drawing"),
        (SQUARE, SQUARE + "goto(100, 100)", "test_other_drawing"),
        (SQUARE, SQUARE + "goto(6, 6)", "test_other_drawing"),
        (SQUARE, SQUARE + "pu(); goto(50, 50); dot()", "test_other_drawing"),
        (SQUARE, "for _ in range(4): fd(100); lt(88)", "test_other_drawing"),
        (SQUARE, FILLED, "test_other_drawing"),
        (FILLED, SQUARE, "test_other_drawing"),
        (SQUARE, SQUARE.replace("100", "105"), "test_other_size"),
        (SQUARE.replace("100", "10"), SQUARE.replace("100", "12"), "test_other_size"),
        ("circle(50)", "circle(50, steps=8)", "test_other_drawing"),
        ("fd(90); lt(90); fd(40)", "fd(90); rt(90); fd(40)", "test_other_way"),
        ("color('red')\n" + SQUARE, SQUARE, "test_other_colours"),
        (
            "color('red'); fd(50); color('blue'); fd(50)",
            "color('blue'); fd(50); color('red'); fd(50)",
            "test_other_colours",
        ),
        ("fillcolor('red')\n" + FILLED, "fillcolor('blue')\n" + FILLED, "test_other_colours"),
        ("bgcolor('pink')\n" + SQUARE, SQUARE, "test_other_colours"),
        ("pensize(5)\n" + SQUARE, SQUARE, "test_other_pen"),
        (SQUARE + "write('a')", SQUARE + "write('b')", "test_other_words"),
    ],
)
def test_another_picture_fails_and_is_told_why(target, program, reason):
    assert verdict(target, program).reason == reason


@pytest.mark.parametrize("seed", range(20))
def test_strokes_may_come_in_any_order_and_direction_but_none_may_be_missing(seed):
    chance = random.Random(seed)
    corners = [(chance.uniform(-200, 200), chance.uniform(-200, 200)) for _ in range(12)]
    strokes = [(chance.choice(["red", "blue"]), corners[n], corners[n + 1]) for n in range(11)]

    def program(strokes, x=0):
        ends = ((colour, *chance.sample(pair, 2)) for colour, *pair in strokes)
        line = "color({!r}); pu(); goto(Vec2D{} + ({x}, 0)); pd(); goto(Vec2D{} + ({x}, 0))"
        return "\n".join(line.format(*stroke, x=x) for stroke in ends)

    shuffled = chance.sample(strokes, len(strokes))
    assert verdict(program(strokes), program(shuffled, chance.uniform(-50, 50))).passed
    assert not verdict(program(strokes), program(shuffled[1:])).passed


def test_with_any_colour_only_the_shape_counts():
    assert verdict("color('red'); pensize(4)\n" + FILLED, "color('teal')\n" + FILLED, any_colour=True).passed
    assert not verdict("color('red')\n" + FILLED, SQUARE, any_colour=True).passed


def test_a_miss_is_laid_over_its_target_where_it_fits_best_unless_the_test_is_hidden():
    miss = "pu(); goto(300, 300); pd()\nfor _ in range(3): fd(100); lt(90)"
    paths = list(ElementTree.fromstring(verdict(SQUARE, miss).picture).iterfind(".//{*}path"))
    target, mine = (path.get("d") for path in paths)
    assert target.startswith(mine) and target != mine
    assert int(paths[0].get("stroke-width")) > 2 * int(paths[1].get("stroke-width"))
    assert verdict(SQUARE, miss, hidden=True) == ("test_other_drawing", (), "")


def svg_of(program):
    drawing = read_drawing(drawn(program))
    return ElementTree.fromstring(drawing_svg(drawing, frame_of(drawing)))


def test_written_text_stays_text():
    words = '</text><script>&amp; "é" '
    assert [text.text for text in svg_of(f"write({words!r} + chr(7))").iterfind(".//{*}text")] == [
        words + " "
    ]


@pytest.mark.parametrize(("colour", "strokes"), [("yellow", 2), ("light cyan", 2), ("red", 1), ("white", 1)])
def test_a_faint_line_gets_an_edge(colour, strokes):
    assert len(svg_of(f"ht(); color({colour!r}); fd(100)").findall(".//{*}path")) == strokes


def test_the_crop_leaves_out_what_is_beyond_a_window_of_the_program_s_own():
    assert frame_of(read_drawing(drawn("setup(400, 300); fd(5000)"))).width < 250
    assert frame_of(read_drawing(drawn("fd(100); pu(); goto(2000, 2000)"))).width < 120


@pytest.mark.parametrize(
    ("program", "is_round"),
    [
        ("circle(30)", True),
        ("circle(-90, 70)", True),
        ("circle(30, steps=12)", False),
        ("circle(150, steps=20)", False),
    ],
)
def test_a_circle_stays_round_when_it_is_enlarged_and_a_polygon_keeps_its_corners(program, is_round):
    [path] = svg_of(f"ht(); {program}").iterfind(".//{*}path")
    assert ("q" in path.get("d")) == is_round
