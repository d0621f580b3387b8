"""The Node packages (marp-cli, fonts, Pyodide), installed on first use from the shipped lock file."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from lessonkit.places import PACKAGE, tools_folder
from lessonkit.problems import SetupError

SHIPPED = PACKAGE / "export" / "node"

_INSTALL_NODE = {"win32": "winget install OpenJS.NodeJS.LTS", "darwin": "brew install node"}


def find_node(program: str = "node") -> str:
    if found := shutil.which(program):
        return found
    command = _INSTALL_NODE.get(sys.platform, "sudo apt-get install nodejs npm")
    raise SetupError(
        f"slides.html and the PDFs need Node.js 18 or later, and `{program}` was not found. Run: {command}"
    )


def packages_folder() -> Path:
    """Where this release's `node_modules` is, or will be."""
    lock = hashlib.sha256((SHIPPED / "package-lock.json").read_bytes()).hexdigest()[:16]
    return tools_folder() / lock / "node_modules"


def install_packages(announce: Callable[[str], None] = lambda _: None) -> Path:
    """Returns `node_modules`. It appears whole or not at all, so a killed install does no harm."""
    packages = packages_folder()
    if packages.is_dir():
        return packages
    find_node()
    npm = find_node("npm")
    from filelock import FileLock

    work = packages.parent / "installing"
    try:
        with FileLock(packages.parent / "lock"):
            if not packages.is_dir():
                announce("Installing marp-cli, fonts and Pyodide. This happens once, and needs the network.")
                _run_npm(npm, work)
                (work / "node_modules").rename(packages)
    except OSError as error:
        raise SetupError(f"cannot install into {packages.parent}: {error.strerror}") from error
    return packages


def _run_npm(npm: str, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(SHIPPED / name, folder / name)
    done = subprocess.run(
        [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise SetupError(
            f"npm could not install marp-cli. Connect to the network and build again.\n{done.stderr.strip()}"
        )
