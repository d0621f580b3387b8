"""For `make`: installs Debian's Chromium if there is no browser and we are allowed to.

Otherwise it does nothing, and the build says what to run. With `--all`, for `.ci/run`, it also installs
Firefox, WebKit and Tk, and fails if it cannot: their tests would be skipped unnoticed.
"""

import os
import shutil
import subprocess
import sys

from lessonkit.export.browser import SETTING, find_browser
from lessonkit.problems import SetupError

OTHER_ENGINES = {"firefox": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
"""The programs that tests/browser/engines.py runs, and their packages."""


def install(packages: list[str]) -> None:
    if not packages or not shutil.which("apt-get"):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not (shutil.which("sudo") and _run([*as_root, "true"])):
        return
    print(f"Installing {', '.join(packages)}.", flush=True)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--yes", "-qq"]
    _run([*apt, "update"])
    _run([*apt, "install", *packages])


def _run(command: list[str]) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL).returncode == 0


def _for_printing() -> list[str]:
    try:
        find_browser()
    except SetupError:
        return [] if os.environ.get(SETTING) else ["chromium", "fonts-liberation"]
    return []


def _for_other_engines() -> list[str]:
    packages = [package for program, package in OTHER_ENGINES.items() if not shutil.which(program)]
    # tests/run/test_real_tk.py holds the turtle's drawings to those of a real window.
    pythons = filter(shutil.which, (sys.executable, "/usr/bin/python3"))
    has_tk = any(_run([python, "-c", "import tkinter"]) for python in pythons)
    return packages if has_tk else [*packages, "python3-tk"]


if __name__ == "__main__":
    every_engine = "--all" in sys.argv
    install(_for_printing() + (_for_other_engines() if every_engine else []))
    if every_engine and (missing := _for_other_engines()):
        sys.exit(f"These could not be installed: {', '.join(missing)}")
