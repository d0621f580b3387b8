"""Installed from a wheel or from git, lessonkit builds a lesson outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from support.decks import ROOT


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_lessonkit(way, tmp_path):
    source = tmp_path / "source"
    for folder in ("build", "templates", "web"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    pip = (sys.executable, "-m", "pip", "--quiet")
    alone = ("--no-deps", "--no-build-isolation", "--no-index")
    if way == "git":
        for arguments in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m Test"):
            run("git", *arguments.split(), cwd=source)
    run(*pip, "wheel", *alone, "--wheel-dir", tmp_path, f"git+{source.as_uri()}" if way == "git" else source)
    source.rename(tmp_path / "moved")

    home = tmp_path / "installed"
    venv.create(home)
    scripts = home / ("Scripts" if sys.platform == "win32" else "bin")
    run(*pip, "--python", home, "install", *alone, *tmp_path.glob("*.whl"))
    # Borrow the dependencies. A path added this way does not bring the checkout's own .pth file along.
    (next(home.glob("**/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    work = tmp_path / "work"
    work.mkdir()
    assert str(home) in run(
        scripts / "python", "-c", "import lessonkit.places as p; print(p.TEMPLATES)", cwd=work
    )
    run(scripts / "lessonkit", "new", "first", cwd=work)
    run(scripts / "lessonkit", "build", cwd=work)
    assert (work / "decks/teacher/first/slides.pdf").read_bytes().startswith(b"%PDF")
    assert (
        "web/deck/main.js"
        in (work / "decks/teacher/first/slides.html")
        .read_text("utf-8")
        .partition('<script type="importmap">')[2]
        .partition("</script>")[0]
    )
