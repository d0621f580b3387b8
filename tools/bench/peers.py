"""Stock marp-cli and Quarto."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from tools.bench.timing import seconds

from lessonkit.export.browser import find_browser
from lessonkit.export.tools import find_node, install_packages
from lessonkit.places import tools_folder


def marp(*arguments: str | Path, cwd: Path) -> float:
    script = install_packages() / "@marp-team" / "marp-cli" / "marp-cli.js"
    return seconds(find_node(), script, "--no-stdin", "--browser-path", find_browser(), *arguments, cwd=cwd)


def quarto_environment() -> dict[str, str] | None:
    """Installs conda-forge's Quarto once. None if there is no micromamba to do it."""
    home, micromamba = tools_folder() / "quarto", shutil.which("micromamba")
    if not micromamba:
        return None
    if not (home / "conda-meta").exists():
        packages = ["quarto", "python=3.11", "ipykernel", "nbclient", "pyyaml"]
        subprocess.run([micromamba, "create", "-qy", "-p", home, "-c", "conda-forge", *packages], check=True)
    # Quarto finds its tools through the variables that activation sets.
    show = "import json, os, sys; print(json.dumps({**os.environ, 'QUARTO_PYTHON': sys.executable}))"
    activated = subprocess.check_output([micromamba, "run", "-p", home, "python", "-c", show])
    environment: dict[str, str] = json.loads(activated)
    for library in (home / "lib").glob("*deno_dom*"):
        environment["QUARTO_DENO_DOM"] = os.fspath(library)
    return environment


def quarto(document: Path, environment: dict[str, str]) -> float:
    program = shutil.which("quarto", path=environment["PATH"]) or "quarto"
    return seconds(
        program, "render", document.name, "--no-execute-daemon", cwd=document.parent, env=environment
    )
