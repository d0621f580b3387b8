"""Times commands as a user runs them."""

import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import psutil

LESSONKIT = shutil.which("lessonkit", path=Path(sys.executable).parent) or "lessonkit"


def seconds(*command: str | Path, cwd: Path, env: Mapping[str, str] | None = None) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, env=env, input=b"", capture_output=True)
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return time.perf_counter() - started


def cold(*arguments: str | Path, cwd: Path) -> float:
    """lessonkit with no cache and no earlier pack."""
    shutil.rmtree(cwd / "decks", ignore_errors=True)
    return seconds(LESSONKIT, *arguments, "--no-cache", cwd=cwd)


def medians(repeats: int, *works: Callable[[], float]) -> list[float]:
    """The works take turns, so that a busy spell slows them alike."""
    rounds = [[work() for work in works] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def with_peak_memory(*arguments: str, cwd: Path) -> tuple[float, float]:
    """Seconds, and the most megabytes that lessonkit and all its children held at once."""
    started, peak = time.perf_counter(), 0
    build = psutil.Popen([LESSONKIT, *arguments], cwd=cwd, stdout=subprocess.DEVNULL, env=os.environ)
    while True:
        with contextlib.suppress(psutil.Error):
            # Proportional size counts pages that the browser's processes share once, where the system has it.
            uses = [each.memory_full_info() for each in (build, *build.children(recursive=True))]
            peak = max(peak, sum(getattr(use, "pss", use.rss) for use in uses))
        with contextlib.suppress(psutil.TimeoutExpired):
            if build.wait(2):
                raise SystemExit(f"{arguments} failed")
            return time.perf_counter() - started, peak / 1e6
