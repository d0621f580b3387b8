"""Real Tk, on a virtual screen, is the independent test of the canvas that records."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageColor, ImageFilter, ImageGrab
from resvg_py import svg_to_bytes

from lessonkit.portable.colours import _named_colours, colour_code
from lessonkit.portable.drawings import Frame, drawing_svg, frame_of, read_drawing
from support.turtle_programs import PROGRAMS

NO_COLOURS = ["rde", " red", "light  blue", "light blue3", "red5", "gray101", "#12", "#12345", "#ggg", "red "]
COLOURS = [*_named_colours(), *ImageColor.colormap, "Light Blue", "#F80", "#fff888000", *NO_COLOURS]


def has_tk(python):
    return subprocess.run([python, "-c", "import tkinter"], capture_output=True).returncode == 0


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """Gives Tk's colours, and for each program its canvas and a picture of the screen."""
    python = next(filter(has_tk, filter(shutil.which, (sys.executable, "/usr/bin/python3"))), None)
    if not (python and shutil.which("Xvfb")):
        pytest.skip("Tk or Xvfb is not installed")
    job = tmp_path_factory.mktemp("tk") / "job.json"
    job.write_text(json.dumps({"colours": COLOURS, "programs": list(PROGRAMS.values())}))
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-dpi", "96"]
    with subprocess.Popen([*screen, "-noreset"], stdout=subprocess.PIPE) as xvfb:
        try:
            display = f":{int(xvfb.stdout.readline())}"
            command = [python, "-I", Path(__file__).parents[1] / "support/real_tk.py", job]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            with subprocess.Popen(command, env={**os.environ, "DISPLAY": display}, **pipes) as tk:
                found = {"colours": json.loads(tk.stdout.readline())}
                for name in PROGRAMS:
                    found[name] = json.loads(tk.stdout.readline()), ImageGrab.grab(xdisplay=display)
                    tk.stdin.write(b"\n")
        finally:
            xvfb.terminate()
    return found


def test_colours_are_those_of_tk(real):
    assert [colour_code(name) or "" for name in COLOURS] == real["colours"]


def assert_same(ours, theirs):
    assert [mark.kind for mark in ours] == [each[0] for each in theirs]
    for mark, (kind, points, *look) in zip(ours, theirs, strict=True):
        if kind == "text":  # Its size depends on the fonts.
            assert [mark.colour, mark.text] == look
            assert mark.points[3] == pytest.approx(points[3], abs=2)
            assert min(abs(mark.points[side] - points[side]) for side in (0, 2)) <= 2
        else:
            assert [mark.colour, mark.width, mark.fill] == look
            # Tk may add a shape's first corner at its end.
            assert mark.points == pytest.approx(points[: len(mark.points)], abs=0.011)
            assert points[len(mark.points) :] in ([], points[:2])


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_canvas_holds_what_tk_s_does(name, real, bench):
    cell, (canvas, _) = bench.cell(PROGRAMS[name]), real[name]
    drawing = read_drawing(cell.drawing)
    assert (cell.raised, drawing.background) == (None, canvas["background"])
    assert_same(drawing.marks, canvas["marks"])
    assert_same(
        sorted(drawing.turtles, key=lambda it: it.points), sorted(canvas["turtles"], key=lambda it: it[1])
    )


def stray_pixels(drawing, canvas, screen):
    """Counts the pixels of either picture whose colour the other has nowhere near."""
    frame = Frame(*map(round, frame_of(drawing)))
    (x, y), size = canvas["origin"], (frame.width, frame.height)
    theirs = screen.crop((x + frame.left, y + frame.top, x + frame.right, y + frame.bottom))
    svg = drawing_svg(drawing, frame, thinnest=0)
    png = svg_to_bytes(svg, width=size[0], height=size[1], shape_rendering="crisp_edges")
    ours = Image.open(io.BytesIO(png)).convert("RGB").resize(size, Image.Resampling.NEAREST)
    stray = 0
    for one, other in (ours, theirs), (theirs, ours):
        lighter = ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(5)))
        darker = ImageChops.subtract(other.filter(ImageFilter.MinFilter(5)), one)
        stray += sum(ImageChops.lighter(lighter, darker).convert("L").histogram()[16:])
    return stray


@pytest.mark.parametrize(
    "name", ["star with a hollow middle", "rings", "arcs", "moon", "stamps", "own shape"]
)
def test_the_svg_looks_like_tk_s_window(name, real, bench):
    drawing = read_drawing(bench.cell(PROGRAMS[name]).drawing)
    assert stray_pixels(drawing, *real[name]) < 30
    assert stray_pixels(drawing._replace(marks=drawing.marks[1:]), *real[name]) > 30
