"""Joins a program and all that runs before it into one file that plain Python can run.

Code whose results are withheld is always wrapped in the same way, so that a file tells nothing of them.
"""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass

from lessonkit.languages.python.source import calls_print, indented, joined, statements, wrap_last_expression
from lessonkit.programs.program import Program
from lessonkit.programs.result import Result

# Streams are muted in place, since the code may keep one, as `logging` does.
_QUIETLY = """\
import contextlib as _contextlib, io as _io, sys as _sys

@_contextlib.contextmanager
def _quietly(typed="", errors=SystemExit):
    keyboard, screens = _sys.stdin, {_sys.stdout, _sys.stderr}
    _sys.stdin = _io.StringIO(typed)
    for screen in screens:
        screen.write = len
    with _contextlib.ExitStack() as later, _contextlib.suppress(errors):
        later.callback(setattr, _sys, "stdin", keyboard)
        for screen in screens:
            later.callback(delattr, screen, "write")
        yield"""
_CELL = """\
import ast as _ast

def _cell(code):
    try:
        tree = _ast.parse(code)
        echoes = tree.body and isinstance(tree.body[-1], _ast.Expr) and not code.rstrip().endswith(";")
        last = _ast.Interactive([tree.body.pop() if echoes else _ast.parse("pass").body[0]])
        exec(compile(tree, "<cell>", "exec"), globals())
        exec(compile(last, "<cell>", "single"), globals())
    except (Exception, SystemExit) as error:
        if getattr(error, "code", 1) not in (None, 0):
            print(f"{type(error).__name__}: {getattr(error, 'msg', error)}")"""
_MAY_END = re.compile(r"\b(exit|quit|unittest\.main)\(|\bSystemExit\b")


@dataclass(frozen=True)
class Joiner:
    results: Mapping[Program, Result]
    withheld: Container[Program]
    labels: Mapping[str, str]

    def program(self, program: Program, source: str, short_setup: str | None) -> str:
        """Makes the file of `program`, with `source` in its place. `short_setup` is a proven stand-in."""
        python = program.as_python(source)
        python = _echoing(python) if program.echo else python
        helpers = []
        if short_setup is None or any(used in self.withheld for used in program.setup):
            setup = "\n\n".join(filter(None, map(self._earlier, program.setup)))
            helpers = [_QUIETLY] if any(map(self._needs_muting, program.setup)) else []
        else:
            setup = short_setup
        if not setup:
            return python + "\n"
        setup = "\n\n".join([*helpers, setup])
        return joined(
            [f"# {self.labels['file_setup']}\n{setup}", f"\n# {self.labels['file_program']}\n{python}"]
        )

    def notebook(self, last: Program) -> str:
        """Makes a file of all the cells in order, which goes on after an error."""
        programs = [*last.setup, last]
        helpers = []
        if any(self._needs_muting(program) for program in programs if not program.echo):
            helpers.append(_QUIETLY)
        if any(self._may_stop(program) for program in programs if program.echo):
            helpers.append(_CELL)
        parts = [
            self._cell(program, program is last) if program.echo else self._earlier(program)
            for program in programs
        ]
        return joined([*helpers, *parts])

    def _may_stop(self, program: Program) -> bool:
        fails = program.claims.error is not None
        return fails or program in self.withheld or bool(_MAY_END.search(program.python))

    def _needs_muting(self, used: Program) -> bool:
        prints = used in self.results and any(run.output for run in self.results[used].runs)
        return prints or bool(used.input) or self._may_stop(used)

    def _earlier(self, used: Program) -> str:
        python = used.as_setup(used.python)
        if not self._needs_muting(used):
            return python
        typed = "".join(f"{line}\n" for line in used.input)
        arguments = [f"typed={typed!r}"] if typed else []
        body = indented(python or "pass")
        if used in self.withheld or used.claims.error is not None:
            arguments.append("errors=(Exception, SystemExit)")
            body = f"    exec({_as_string(python)})"
        return f"# {self.labels['file_setup_hidden']}\nwith _quietly({', '.join(arguments)}):\n{body}"

    def _cell(self, cell: Program, is_last: bool) -> str:
        python = cell.python if cell in self.withheld else cell.as_python(cell.source)
        python = python if is_last else cell.as_setup(python)
        return "# %%\n" + (f"_cell({_as_string(python)})" if self._may_stop(cell) else _echoing(python))


def _as_string(source: str) -> str:
    """Quotes code so that it stays readable. A string may hold a syntax error, which a file may not."""
    quotes = next((quotes for quotes in ("'''", '"""') if quotes not in source), None)
    return f"r{quotes}\n{source}\n{quotes}" if quotes else repr(source)


def _echoing(source: str) -> str:
    body = statements(source)
    if not body or calls_print(body[-1]) or source.endswith(";"):
        return source
    shown = wrap_last_expression(source, "sys.displayhook((", "))")
    return f"import sys\n{shown}" if shown else source
