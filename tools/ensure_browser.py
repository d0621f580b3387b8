"""For `make`: installs Debian's Chromium if there is no browser and we are allowed to.

Otherwise it does nothing, and the build says what to run.
"""

import os
import shutil
import subprocess

from lessonkit.export.browser import SETTING, find_browser
from lessonkit.problems import SetupError


def install_chromium() -> None:
    if os.environ.get(SETTING) or not shutil.which("apt-get"):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not (shutil.which("sudo") and _run([*as_root, "true"])):
        return
    print("No browser was found, so Chromium is being installed.", flush=True)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--yes", "-qq"]
    _run([*apt, "update"])
    _run([*apt, "install", "chromium", "fonts-liberation"])


def _run(command: list[str]) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL).returncode == 0


if __name__ == "__main__":
    try:
        find_browser()
    except SetupError:
        install_chromium()
