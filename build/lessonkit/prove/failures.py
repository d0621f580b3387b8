"""Explains, at the lesson's own lines, why a program did not get to its end."""

import re
from collections.abc import Callable

from lessonkit.portable.compare import tidy
from lessonkit.problems import Position
from lessonkit.prove.judge import brief
from lessonkit.prove.script import Script
from lessonkit.run.jobs import Raised, Stopped

_STOPS = {
    "time": ("ran for too long", "Look for a loop that never ends, or raise `seconds` under `limits`."),
    "output": ("printed too much", "Look for a loop that never ends, or raise `output_mb` under `limits`."),
    "memory": ("used too much memory", "Make its data smaller, or raise `memory_mb` under `limits`."),
    "input": ("asked for more input than it was given", "List each line to type under `input`."),
    "exit": ("ended Python abruptly", "Let the program run to its end, or use `sys.exit()`."),
    "process": ("left another process or a thread running", "Wait for it to end, with `wait()` or `join()`."),
    "write": ("tried to change a file outside its own folder", "Use a plain file name, such as `notes.txt`."),
    "network": ("tried to use the network", "Save the data as a file, and list it under `files`."),
    "steps": ("takes too many steps to trace", "Trace a shorter run."),
}
_FRAME = re.compile(r'File "([^"\n]+)", line (\d+)')


def headline(raised: Raised) -> str:
    return f"{raised.type}: {raised.message}" if raised.message else raised.type


def explain_stop(script: Script, stop: Stopped, who: str = "the code") -> tuple[Position, str, str]:
    what, advice = _STOPS[stop.cause]
    about = f" ({brief(stop.detail.strip(), 80)})" if stop.detail.strip() else ""
    at = script.text.line_at(stop.line) if stop.line and stop.cell == script.name else script.at
    if stop.line is None and (script.facts or script.asserts):
        who += ", or one of its `facts` or `assert` expressions,"
    return _in_lesson(script, at), f"{who} {what}{about}", advice


def explain_error(script: Script, raised: Raised, advice: str) -> tuple[Position, str, str]:
    """`advice` is for an error with no well-known cause."""
    own = [int(line) for name, line in _FRAME.findall(raised.traceback) if name == script.name]
    at = script.text.line_at(own[-1]) if own else script.at
    detail = f"{lesson_traceback(script, raised)}\n{_known_cause(script, raised) or advice}"
    return _in_lesson(script, at), f"the code fails with {brief(headline(raised))}", detail


def lesson_traceback(script: Script, raised: Raised) -> str:
    """The traceback with the lesson file's name and line numbers."""
    named = script.attempt.named if script.attempt else {}
    return _relocated(
        raised.traceback, lambda name, n: named[name].text.line_at(n) if name in named else None
    )


def _relocated(traceback: str, place: Callable[[str, int], Position | None]) -> str:
    def frame(found: re.Match[str]) -> str:
        at = place(found[1], int(found[2]))
        return f'File "{at.file}", line {at.line}' if at else found[0]

    lines = tidy(_FRAME.sub(frame, traceback)).split("\n")
    return "\n".join(map(brief, lines if len(lines) <= 30 else [*lines[:10], "  ...", *lines[-19:]]))


def _in_lesson(script: Script, at: Position) -> Position:
    """For code in a file of its own, the traceback has that file's line, and the error the lesson's."""
    return at if at.file == script.at.file else script.at


def _known_cause(script: Script, raised: Raised) -> str:
    if raised.type == "SyntaxError" and re.search("[‘’“”]", raised.message):
        return "Curly quotes are the cause: Python needs straight ones, ' or \"."
    if raised.type == "SyntaxError" and "U+00A0" in raised.message:
        return "A no-break space, as pasted from a web page, is the cause. Type the line's spaces again."
    if raised.type == "SyntaxError" and "\n" not in script.text.strip() and script.text.first_line is None:
        return "If the program has several lines, write `code: |` and indent them below it."
    if raised.type == "ModuleNotFoundError" and re.search("tkinter|turtle", raised.message):
        return "Code that opens a window cannot be checked. Mark it with `unchecked: opens a window`."
    if raised.type == "ModuleNotFoundError":
        return "List a package under `requires` and install it, or list a module of your own under `files`."
    if raised.type == "FileNotFoundError":
        return "The code runs in an empty folder. List each file that it reads under `files`."
    if raised.type == "NameError" and script.echo:
        return "A cell sees the cells before it, except those with `gaps` or `parsons`, which students lack."
    return ""
