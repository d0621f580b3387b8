"""`lessonkit fetch`, against a mirror and folders of the tests' own."""

import hashlib
import json
import os
import re
import zipfile
from pathlib import Path

import pytest

from lessonkit.cli.main import main
from lessonkit.problems import SetupError
from lessonkit.wheels.fetch import Pyodide, fetch
from lessonkit.wheels.sources import chosen_source
from lessonkit.wheels.store import fetched, pyodide_version, store_folder
from support.wheels import running_mirror, wheel

WASM = "cp314-cp314-pyemscripten_2026_0_wasm32"


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    with running_mirror() as mirror:
        monkeypatch.setenv("LESSONKIT_MIRROR", mirror.address)
        monkeypatch.setenv("LESSONKIT_WHEELS", str(tmp_path / "wheels"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        yield mirror


@pytest.fixture
def command(write, capsys):
    """Fetches for a lesson that requires these. Returns the status and all that was printed."""

    def command(*requires):
        write(json.dumps({"title": "T", "requires": requires, "steps": [{"run": "R", "code": "pass"}]}))
        return main(["fetch"]), "".join(capsys.readouterr())

    return command


def versions():
    return {name: each.version for name, each in fetched().items()}


def left_behind():
    return [name for name in os.listdir(store_folder()) if name != "lock"]


def test_a_package_comes_with_what_it_needs_in_a_browser_and_only_once(mirror, command):
    needs = [
        "lk-base[more]<2",
        "lk-windows; sys_platform == 'win32'",
        "lk-old; python_version < '3.14'",
        "lk-docs; extra == 'docs'",
        "lk-web; sys_platform == 'emscripten'",
    ]
    mirror.add(*wheel("lk-top", requires=needs))
    for version in "1.0", "1.5", "2.0":
        mirror.add(*wheel("lk-base", version, requires=["lk-more; extra == 'more'", "lk-top"]))
    mirror.add(*wheel("lk-more"))
    mirror.add(*wheel("lk-web", tag=WASM))
    status, printed = command("LK.top>=0.5", "math")
    assert (status, "1 package fetched." in printed) == (0, True)
    assert versions() == {"lk-base": "1.5", "lk-more": "1.0", "lk-top": "1.0", "lk-web": "1.0"}
    assert fetched()["lk-top"].depends == ["lk-base", "lk-web"]
    assert fetched()["lk-top"].imports == ["lk_top"]
    mirror.asked.clear()
    assert command("lk-top") == (0, "1 package up to date.\n")
    assert mirror.asked == []


def test_the_newest_wheel_that_the_browser_can_run_is_taken(mirror, command):
    mirror.add(*wheel("lk-one", "1.9"))
    mirror.add(*wheel("lk-one", "1.10"))
    mirror.add(*wheel("lk-one", "2.0", tag="cp314-cp314-win_amd64"))
    mirror.add(*wheel("lk-one", "3.0", tag="cp313-cp313-pyemscripten_2025_0_wasm32"))
    mirror.add(*wheel("lk-one", "4.0"), "data-yanked")
    mirror.add(*wheel("lk-one", "5.0"), 'data-requires-python="&gt;=3.15"')
    mirror.add(*wheel("lk-one", "6.0rc1"))
    assert command("lk-one")[0] == 0
    assert versions() == {"lk-one": "1.10"}


def test_a_later_dependency_can_ask_for_an_older_version(mirror, command):
    mirror.add(*wheel("lk-top", requires=["lk-base", "lk-fussy"]))
    mirror.add(*wheel("lk-fussy", requires=["lk-base<2"]))
    mirror.add(*wheel("lk-base", "1.0"))
    mirror.add(*wheel("lk-base", "2.0"))
    assert command("lk-top")[0] == 0
    assert versions()["lk-base"] == "1.0"


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("changed", "does not match its hash"),
        ("cut", "was cut off"),
        ("gone", "answered 404"),
        ("no hash", "gives no SHA-256 hash"),
        ("native", "no wheel of lk-base for the browser"),
    ],
)
def test_a_fault_in_a_dependency_leaves_nothing_of_the_package(mirror, command, fault, said):
    mirror.add(*wheel("lk-top", requires=["lk-base"]))
    path = mirror.add(*wheel("lk-base", tag="cp314-cp314-win_amd64" if fault == "native" else "py3-none-any"))
    if fault == "changed":
        mirror.pages[path] = wheel("lk-base", files={"lk_base.py": "changed = True"})[1]
    elif fault == "cut":
        mirror.cut.add(path)
    elif fault == "gone":
        del mirror.pages[path]
    elif fault == "no hash":
        mirror.pages["/simple/lk-base/"] = re.sub(rb"#sha256=\w+", b"", mirror.pages["/simple/lk-base/"])
    status, printed = command("lk-top")
    assert status == 2
    assert "lk-top was not fetched" in printed and said in printed
    assert left_behind() == []


def test_one_package_that_cannot_be_had_does_not_hold_back_the_rest(mirror, command):
    mirror.add(*wheel("lk-two"))
    status, printed = command("lk-one", "lk-two")
    assert (status, versions()) == (2, {"lk-two": "1.0"})
    assert "1 package fetched, 1 package not fetched." in printed


def test_with_no_network_the_error_names_the_setting(mirror, command):
    mirror.shutdown()
    mirror.server_close()
    status, printed = command("lk-one")
    assert status == 2
    assert f"cannot reach {mirror.address}" in printed and "LESSONKIT_MIRROR" in printed
    assert left_behind() == []


def test_a_wheel_that_was_damaged_in_the_store_is_fetched_again(mirror, command):
    name, content = wheel("lk-base")
    mirror.add(*wheel("lk-top", requires=["lk-base"]))
    mirror.add(name, content)
    command("lk-top")
    (store_folder() / name).write_bytes(content[:-1])
    assert command("lk-top")[0] == 0
    assert (store_folder() / name).read_bytes() == content


@pytest.mark.parametrize("damage", [None, "cut", "changed"])
def test_a_folders_wheels_are_held_to_their_own_records(command, write, monkeypatch, damage):
    name, content = wheel("lk-one", files={"lk_one.py": "", "lk_one.libs/a.so": ""})
    file = write(content[:-30] if damage == "cut" else content, f"stick é/{name}")
    if damage == "changed":
        with zipfile.ZipFile(file, "a") as archive, pytest.warns(UserWarning, match="Duplicate"):
            archive.writestr("lk_one.py", "changed = True")
    monkeypatch.setenv("LESSONKIT_MIRROR", "stick é")
    status, printed = command("lk-one")
    if damage:
        assert (status, f"{name} is damaged" in printed, left_behind()) == (2, True, [])
    else:
        assert (status, fetched()["lk-one"].imports) == (0, ["lk_one"])


def test_a_mirror_that_is_neither_a_folder_nor_an_address_is_refused(command, monkeypatch):
    monkeypatch.setenv("LESSONKIT_MIRROR", "no-such-folder")
    status, printed = command("lk-one")
    assert (status, "neither a folder nor" in printed) == (2, True)


def test_a_lesson_that_cannot_be_read_is_reported(write, capsys):
    write("title: [")
    assert main(["fetch"]) == 1
    assert "lesson.yaml:1" in capsys.readouterr().err


@pytest.fixture
def release(mirror, packages, write):
    """Pyodide's real lock file, with the hashes of stand-ins that the mirror has under the real names."""
    lock = json.loads((packages / "pyodide/pyodide-lock.json").read_bytes())
    for entry in lock["packages"].values():
        content = mirror.pages[f"/simple/{entry['file_name']}"] = entry["name"].encode()
        entry["sha256"] = hashlib.sha256(content).hexdigest()
    return Pyodide(write(json.dumps(lock), "lock.json"))


def test_the_release_comes_first_and_knows_a_package_by_its_module(mirror, release):
    mirror.add(*wheel("numpy", "99.0", tag=WASM))
    assert fetch("sklearn", release, chosen_source(), print)
    assert {"scikit-learn", "scipy", "numpy", "joblib"} <= versions().keys()
    assert versions()["numpy"] == release.release["numpy"].version


def test_pypi_stands_in_for_a_release_that_lacks_a_file_but_not_for_a_wrong_one(mirror, release):
    path = f"/simple/{release.release['numpy'].file_name}"
    mirror.add(*wheel("numpy", "99.0", tag=WASM))
    mirror.pages[path] = b"something else"
    with pytest.raises(SetupError, match="does not match its hash"):
        fetch("numpy", release, chosen_source(), print)
    del mirror.pages[path]
    fetch("numpy", release, chosen_source(), print)
    assert versions() == {"numpy": "99.0"}


def test_the_store_is_named_for_the_installed_pyodide(packages):
    assert pyodide_version() == json.loads((packages / "pyodide/package.json").read_bytes())["version"]


def test_a_build_downloads_nothing_and_packs_only_what_the_course_needs(mirror, command, write, capsys):
    def build():
        status = main(["build", "--only", "teacher/study.html"])
        page = Path("decks/teacher/lesson/study.html").read_text("utf-8")
        scripts = sorted(file.name for file in Path("decks/teacher/runtime").glob("package-*"))
        return status, "lessonkit fetch" in "".join(capsys.readouterr()), '"absent":["yaml"]' in page, scripts

    mirror.add(*wheel("lk-unused"))
    mirror.add(*wheel("lk-base"))
    mirror.add(*wheel("pyyaml", files={"yaml/__init__.py": ""}, requires=["lk-base"]))
    command("lk-unused")
    mirror.asked.clear()
    write("{title: T, requires: [PyYAML], steps: [{run: R, code: import yaml}]}")
    assert build() == build() == (0, True, True, [])
    assert mirror.asked == []
    assert main(["fetch"]) == 0
    capsys.readouterr()
    assert build() == (0, False, False, ["package-lk-base.js", "package-pyyaml.js"])
    (store_folder() / fetched()["lk-base"].file_name).unlink()
    assert main(["build", "--only", "teacher/study.html", "--no-cache"]) == 2
    assert "gone or damaged. Run: lessonkit fetch" in capsys.readouterr().err
