import ast
import platform
import sys
from dataclasses import replace

import pytest

from lessonkit.places import PACKAGE
from lessonkit.problems import SetupError
from lessonkit.run.interpreter import OLDEST, find_interpreter
from lessonkit.run.workspace import CHILD

PORTABLE = PACKAGE / "portable"

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses shell scripts")


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def test_the_default_is_this_python():
    default, named = find_interpreter(None), find_interpreter(sys.executable)
    assert default.version == named.version == platform.python_version()
    assert default.fingerprint() == named.fingerprint()


def test_a_missing_program_is_named():
    with pytest.raises(SetupError, match="no program pythom"):
        find_interpreter("pythom")


@posix
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("echo hello", "not a working Python"),
        ("""echo '[[3, 8, 2], "p", "", []]'""", r"3\.8\.2.*3\.9 or later"),
    ],
)
def test_an_unfit_program_is_refused(tmp_path, body, message):
    with pytest.raises(SetupError, match=message):
        find_interpreter(script(tmp_path / "python", body))


@posix
def test_a_shim_counts_as_the_python_that_it_points_at(tmp_path):
    (tmp_path / "other").symlink_to(sys.executable)
    found = [
        find_interpreter(script(tmp_path / "shim", f'exec "{target}" "$@"'))
        for target in (sys.executable, tmp_path / "other")
    ]
    assert found[0].executable == sys.executable
    assert found[0].fingerprint() != found[1].fingerprint()


def test_the_fingerprint_follows_packages_but_not_bytecode(tmp_path):
    python = replace(find_interpreter(None), package_folders=(str(tmp_path),))
    (tmp_path / "school").mkdir()
    (tmp_path / "school-1.0.dist-info").mkdir()
    before = python.fingerprint()
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "school" / "__pycache__").mkdir()
    assert python.fingerprint() == before
    (tmp_path / "school-1.0.dist-info").rename(tmp_path / "school-1.1.dist-info")
    assert python.fingerprint() != before


def test_requirements_are_read_as_pip_reads_them():
    names = ["Markdown.It_py", "PyYAML>=6", "pydantic[email] ~= 2.0", "yaml", "csv", "no-such-thing==1"]
    assert find_interpreter(None).missing(names) == ["no-such-thing==1"]


@posix
def test_the_install_command_can_be_pasted():
    python = replace(find_interpreter(None), executable="/My Python/python")
    assert python.install_command(["a>=1", "b"]) == "'/My Python/python' -m pip install 'a>=1' b"


@pytest.mark.parametrize(
    "file",
    [*sorted(CHILD.rglob("*.py")), PORTABLE / "cells.py", PORTABLE / "compare.py"],
    ids=lambda file: file.name,
)
def test_the_child_needs_only_the_oldest_pythons_standard_library(file):
    nodes = list(ast.walk(ast.parse(file.read_bytes(), feature_version=OLDEST)))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    others = [name for name in names if not f"{name}.".startswith("lessonkit.portable.")]
    assert {name.partition(".")[0] for name in others} <= sys.stdlib_module_names
