# Run this file to test your programs. To test one task alone, give its number: python run_tests.py 2
from __future__ import annotations

import io
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from lessonkit.portable.cells import Cells, Keyboard
from lessonkit.portable.compare import passes, tidy

# The tasks with their tests, the limits (seconds, output_size), and the words of the report.
SETTINGS: dict[str, Any] = {}

FOLDER = Path(__file__).resolve().parent
MOST_LINES = 30


class Screen(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > SETTINGS["output_size"]:
            os._exit(1)
        return super().write(text)


def run_here(file: str, test: dict[str, Any]) -> dict[str, Any]:
    """Run a program in this process, and say what happened."""
    sys.argv = [file]
    sys.stdout = sys.stderr = screen = Screen()
    sys.stdin = Keyboard(test["input"])
    cells = Cells({"__name__": "__main__", "__file__": file})
    try:
        raised = cells.run(file, Path(file).read_text("utf-8-sig"))
    except (OSError, UnicodeError) as unreadable:
        raised = {"traceback": str(unreadable)}
    value = cells.evaluate(test["call"]) if test["call"] and not raised else {}
    error = raised["traceback"] if raised else value.get("error", "")
    return {"printed": screen.getvalue(), "result": value.get("repr"), "error": error}


def run_apart(file: str, test: dict[str, Any]) -> dict[str, Any]:
    """Run a program in a process of its own, so that an endless loop can be stopped."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        try:
            subprocess.run(
                [sys.executable, "-X", "utf8", "-B", str(FOLDER / Path(__file__).name), "--one", str(report)],
                input=json.dumps([file, test]).encode(),
                stdout=subprocess.DEVNULL,
                cwd=FOLDER,
                env={**os.environ, "MPLBACKEND": "Agg"},
                timeout=SETTINGS["seconds"],
            )
            return dict(json.loads(report.read_bytes()))
        except (subprocess.TimeoutExpired, OSError, ValueError):
            return {"printed": "", "result": None, "error": SETTINGS["words"]["test_stopped"]}


def show(label: str, text: str) -> None:
    lines = tidy(text).split("\n")
    print("    " + SETTINGS["words"][label] + ":")
    for line in lines[:MOST_LINES]:
        print("      " + line)
    if len(lines) > MOST_LINES:
        print("      ...")


def try_test(number: int, file: str, test: dict[str, Any]) -> bool:
    seen = run_apart(file, test)
    good = passes(test["output"], test["value"], seen["printed"], seen["result"], bool(seen["error"]))
    verdict = SETTINGS["words"]["test_passed" if good else "test_failed"]
    print(f"  {number}. {verdict}  {test['call'] or ''}".rstrip())
    if not good:
        if test["input"]:
            show("test_typed", "\n".join(test["input"]))
        for stated, real in (test["output"], seen["printed"]), (test["value"], seen["result"]):
            if stated is not None:
                show("test_expected", stated)
                if not seen["error"]:
                    show("test_got", real)
        if seen["error"]:
            show("error", seen["error"])
    return good


def main(wanted: list[str]) -> bool:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    results = []
    for task in SETTINGS["tasks"]:
        if not wanted or str(task["number"]) in wanted or task["file"] in wanted:
            print(f"{SETTINGS['words']['task']} {task['number']}: {task['file']}")
            results += [try_test(n, task["file"], test) for n, test in enumerate(task["tests"], 1)]
    print(f"{SETTINGS['words']['test_total']}: {sum(results)} / {len(results)}")
    return bool(results) and all(results)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        Path(sys.argv[2]).write_bytes(json.dumps(run_here(*json.load(sys.stdin))).encode())
    elif not main(sys.argv[1:]):
        sys.exit(1)
