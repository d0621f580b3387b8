import io
import sys

import pytest

from lessonkit.portable.cells import Cells, Keyboard, find_exchanges, without_prompts

CASES = [
    ("print('Hi', input('Name? '))", ["Name? "], "Hi Zoë\n"),
    ("print('Name? ', end=''); print('Hi', input())", ["Name? "], "Hi Zoë\n"),
    ("print('Name?'); input()", [""], "Name?\n"),
    ("sys.stdout.write('Name?\\n'); input()", [""], "Name?\n"),
    ("print('→'); input('1. Add\\n2. Stop\\n> '); print('é')", ["1. Add\n2. Stop\n> "], "→\né\n"),
    ("print('Your ', end=''); input('name?\\n')", ["Your name?\n"], ""),
    ("input('a\\n'); print('a'); sys.stdin.readline()", ["a\n", ""], "a\n"),
    ("print('Go: ', end=''); print(len(sys.stdin.read()))", ["Go: ", ""], "6\n"),
    ("print('Name? Zoë'); input('Name? '); print('Name? Zoë')", ["Name? "], "Name? Zoë\nName? Zoë\n"),
    ("input(7); print('end', end='')", ["7"], "end"),
    ("print('no reads')", [], "no reads\n"),
]


@pytest.mark.parametrize(("source", "prompts", "rest"), CASES)
def test_a_run_tells_prompts_and_typed_lines_from_the_rest(bench, source, prompts, rest):
    cell = bench.cell(f"import sys\n{source}", input=("Zoë", "2"))
    assert [cell.output[start:typed] for start, typed, _ in cell.exchanges] == prompts
    assert [cell.output[typed:end] for _, typed, end in cell.exchanges] == ["Zoë\n", "2\n"][: len(prompts)]
    assert cell.without_prompts == rest


@pytest.mark.parametrize(("source", "prompts", "rest"), CASES)
def test_the_portable_code_does_the_same_alone(monkeypatch, source, prompts, rest):
    screen, reads = io.StringIO(), []
    monkeypatch.setattr(sys, "stdout", screen)
    keyboard = Keyboard(["Zoë", "2"], on_read=lambda *read: reads.append((screen.tell(), *read)))
    monkeypatch.setattr(sys, "stdin", keyboard)
    assert Cells().run("a.py", f"import sys\n{source}") is None
    assert without_prompts(screen.getvalue(), find_exchanges(screen.getvalue(), reads)) == rest


def test_output_from_below_python_and_passwords_are_placed(either):
    source = "import getpass, os\nos.write(1, b'\\xff\\r\\n')\nprint(getpass.getpass())"
    assert either.cell(source, input=("abc",)).without_prompts == "\ufffd\nabc\n"


@pytest.mark.parametrize(("shown", "rest"), [(False, "a"), (True, "x\n")])
def test_an_expressions_prompt_counts_only_if_it_is_shown(bench, shown, rest):
    keys = {"input": ("x",), "expressions": ("print(input('? '))",), "show_expression_output": shown}
    assert bench.cell("print('a', end='')", **keys).without_prompts == rest
