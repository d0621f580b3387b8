import os
from types import SimpleNamespace

import pytest

from lessonkit.cli.main import main
from support.commands import LESSON


@pytest.fixture
def course(write, tmp_path, monkeypatch, capsys):
    """A working folder with two lessons."""
    monkeypatch.chdir(tmp_path)

    def save(content, name):
        path = write(content, name)
        # A file saved as a build starts is built again by the next, so date it back.
        os.utime(path, (1e9, 1e9))
        return path

    def build(*arguments, status=0):
        got = main(["build", *arguments])
        said = "".join(capsys.readouterr())
        assert got == status, said
        return said

    save(LESSON, "lessons/sums.yaml")
    save("1\n2\n3\n", "lessons/numbers.txt")
    save("title: Other\nsteps:\n  - slide: Hello\n    text: Welcome.\n", "lessons/other.yaml")
    return SimpleNamespace(save=save, build=build, root=tmp_path, out=tmp_path / "decks")
