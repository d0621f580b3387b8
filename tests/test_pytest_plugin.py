import subprocess
import sys

LESSON = """\
title: T
steps:
  - run: A
    code: print(1)
    output: 2
    text: "{{ unknown }}"
  - run: B
    code: part(
    unchecked: a fragment
"""


def test_each_claim_is_a_test(pytester):
    pytester.makefile(
        ".yaml", wrong=LESSON, right="title: T\nsteps:\n- {run: A, code: x = 1}", course="title: C"
    )
    result = pytester.runpytest_subprocess("--lessonkit", "-v", "-rs")
    result.assert_outcomes(passed=3, failed=2, skipped=1)
    result.stdout.fnmatch_lines_random(
        [
            "*::output-line-5 FAILED*",
            "*wrong.yaml:5:13: error: *",
            "*no fact named `unknown`*",
            "*: a fragment",
        ]
    )


def test_a_step_that_fits_on_no_slide_fails(pytester):
    lesson = (
        f"title: T\nsteps:\n- check: C\n  ask: Which?\n  options: [Short, {'word ' * 900}]\n  answer: Short"
    )
    pytester.makefile(".yaml", long=lesson)
    result = pytester.runpytest_subprocess("--lessonkit")
    assert result.parseoutcomes()["failed"] == 1
    result.stdout.fnmatch_lines(["*long.yaml:3:*an option here is too long*"])


def test_it_is_off_unless_asked_for(pytester):
    pytester.makefile(".yaml", wrong=LESSON)
    assert pytester.inline_genitems()[0] == []
    script = "import sys, lessonkit.pytest_plugin; print(*sorted(m for m in sys.modules if 'lessonkit' in m))"
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [
        b"lessonkit",
        b"lessonkit.pytest_plugin",
    ]
