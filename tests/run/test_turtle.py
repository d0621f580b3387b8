"""Turtle programs run with no display."""

import shutil
import sys

import pytest
from PIL import Image

from lessonkit.portable.drawings import bounds_of, read_drawing
from lessonkit.portable.turtles import MOST_STROKES, TurtleWindow
from lessonkit.run.jobs import Cell, Job

TURTLE = "from turtle import *\n"


def marks(cell):
    assert cell.raised is None
    return read_drawing(cell.drawing).marks


def test_a_drawing_is_a_result_and_the_same_in_each_run(either):
    outcome = either.outcome(TURTLE + "forward(50); left(90); forward(20); done(); print(pos())")
    assert outcome.runs[0] == outcome.runs[1]
    assert (outcome.repeatable, outcome.runs[0].cells[0].output) == (True, "(50.00,20.00)\n")
    assert [mark.points for mark in marks(outcome.runs[0].cells[0])] == [[0, 0, 50, 0, 50, -20]]


@pytest.mark.parametrize("program", ["", "Turtle()", "penup(); forward(50); done()", "forward(9); clear()"])
def test_a_window_with_nothing_in_it_is_no_drawing(bench, program):
    assert bench.cell(TURTLE + program).drawing == ""


def test_turtle_does_not_let_tkinter_in(bench):
    assert "opens a window" in bench.cell("import turtle\nimport tkinter").raised.message


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("color('rde')", "turtle.TurtleGraphicsError: bad color string: rde"),
        ("pensize('big'); forward(5)", '_tkinter.TclError: bad screen distance "big"'),
        ("write(1, font=('Arial', 9.5))", '_tkinter.TclError: expected integer but got "9.5"'),
        ("bgpic('sky.gif')", '_tkinter.TclError: couldn\'t open "sky.gif": no such file or directory'),
        ("done(); forward(1)", "turtle.Terminator"),
        ("import turtle; t = Turtle(); bye(); t.forward(1)", "turtle.Terminator"),
    ],
)
def test_an_error_is_at_its_line_and_leaves_what_was_drawn(bench, line, error):
    cell = bench.cell(f"{TURTLE}forward(30)\n{line}")
    assert (cell.raised.line, cell.raised.traceback.splitlines()[-1]) == (3, error)
    assert cell.raised.traceback.count("File ") == 1
    assert read_drawing(cell.drawing).marks[0].points == [0, 0, 30, 0]


def test_dialogs_read_the_input(bench):
    program = (
        TURTLE + "print(textinput('T', 'Name?'), numinput('T', 'Sides?', 5, minval=3), numinput('', '', 4))"
    )
    said = bench.output(program, input=("Al", "two", "2", "6", ""))
    assert said == "Name? Al\nSides? two\nSides? 2\nSides? 6\n \nAl 6.0 4.0\n"


@pytest.mark.parametrize("loop", ["True", "not over"])
def test_a_game_is_shown_as_far_as_it_gets(bench, loop):
    game = f"over = False; onkey(home, 'Up'); listen()\nwhile {loop}:\n    forward(1); sleep(5)\nprint('end')"
    cell = bench.cell("from time import sleep\n" + TURTLE + game)
    assert (cell.output, bounds_of(marks(cell)).width) == ("", 299)


def test_a_program_that_listens_and_then_draws_much_is_not_cut_short(bench):
    program = "onkey(bye, 'q'); n = 0\nwhile n < 500: forward(1); n += 1\nfor _ in range(500): forward(1)"
    assert bounds_of(marks(bench.cell(TURTLE + program))).width == 1000


def test_timers_run_for_ten_seconds_of_their_own_time(bench):
    program = "def tick(): forward(1); ontimer(tick, 1000)\nontimer(tick, 1000); mainloop()"
    assert bounds_of(marks(bench.cell(TURTLE + program))).width == 10


def test_a_picture_file_can_be_a_shape(bench, tmp_path):
    Image.new("RGB", (30, 20), "red").save(tmp_path / "car.gif")
    program = TURTLE + "register_shape('car.gif'); shape('car.gif'); penup(); forward(100); stamp()"
    [stamp] = marks(bench.cell(program, files=[("car.gif", tmp_path / "car.gif")]))
    assert (stamp.points, stamp.text[:22]) == ([85, -10, 115, 10], "data:image/gif;base64,")


def test_a_cell_has_the_whole_drawing_only_if_it_adds_to_it(bench):
    cells = Cell("a.py", TURTLE + "forward(5)"), Cell("b.py", "print(1)"), Cell("c.py", "forward(5)")
    [outcome] = bench.runner.run([Job(cells)])
    assert [bounds_of(marks(cell)).width for cell in outcome.runs[0].cells] == [5, 0, 10]


def test_a_lesson_s_own_turtle_file_hides_the_real_one(bench, write):
    assert (
        bench.output("import turtle\nprint(turtle.MINE)", files=[("turtle.py", write("MINE = 1"))]) == "1\n"
    )


def test_a_python_without_turtle_borrows_one_or_says_so(monkeypatch, tmp_path):
    standard = sys.modules["os"].__file__
    shutil.copy(standard.replace("os.py", "turtle.py"), tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr("os.__file__", str(tmp_path / "bare" / "os.py"))
        patch.setattr("sys.path", [])
        assert TurtleWindow(str(tmp_path)).find_spec("turtle").origin == str(tmp_path / "turtle.py")
        with pytest.raises(ModuleNotFoundError, match="installed without turtle"):
            TurtleWindow().find_spec("turtle")


def test_a_hundred_thousand_strokes_fit_in_little_memory(bench):
    program = TURTLE + "for n in range(100_000): pencolor(('red', 'blue')[n % 2]); forward(9)"
    # Each stroke is an item of its own, and turtle.py would keep a thousand copies of their list.
    assert len(marks(bench.cell(program, seconds=120, memory_bytes=600 * 2**20))) == 100_000


def test_a_drawing_past_the_limit_is_stopped_at_its_line(bench):
    run = bench.run(TURTLE + "while True:\n    try: forward(1)\n    except: pass", seconds=120)
    assert (run.stopped.cause, run.stopped.line, MOST_STROKES) == ("strokes", 3, 200_000)
