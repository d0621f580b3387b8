"""Makes the folders and the environment that lesson code runs in."""

import contextlib
import itertools
import os
import shutil
import stat
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lessonkit.places import cache_folder
from lessonkit.problems import SetupError
from lessonkit.run.interpreter import Interpreter

CHILD = Path(__file__).with_name("child")
SCRATCH_NAMES = ("lesson", "home", "stack", "notes")
STALE_LOCK_SECONDS = 10

INHERITED = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "LD_LIBRARY_PATH", "TZ")
SINGLE_THREADED = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
HOMES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP", "JOBLIB_TEMP_FOLDER")


@dataclass(frozen=True, slots=True)
class Scratch:
    """Names one run's folders."""

    folder: str
    work: str
    """The program's current folder. It holds the data files and nothing else."""
    home: str
    stack_file: str
    """The file that gets the stack after a time-out or a crash."""
    notes_file: str
    """The file in which workers leave their notes."""
    fonts: str
    """matplotlib's cache, which all runs share and may write."""
    bytecode: str
    started: float
    """When the folder was made."""


class Workspace:
    """Holds the scratch folders of one runner, in a temporary folder."""

    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter
        self.root = os.path.realpath(tempfile.mkdtemp(prefix="lessonkit-"))
        self.fonts = self._cached_folder("matplotlib")
        self._bytecode = self._cached_folder("bytecode")
        for lock in Path(self.fonts).glob("*.matplotlib-lock"):  # A killed run's would slow every later one.
            with contextlib.suppress(OSError):
                if time.time() - lock.stat().st_mtime > STALE_LOCK_SECONDS:
                    lock.unlink()
        self._numbers = itertools.count()

    def _cached_folder(self, name: str) -> str:
        """Makes a folder in the cache, or names a temporary one if the cache cannot be written."""
        folder = os.path.realpath(cache_folder() / name)
        with contextlib.suppress(OSError):
            os.makedirs(folder, exist_ok=True)
        return folder if os.access(folder, os.W_OK) else os.path.join(self.root, name)

    def command(self, mode: str) -> list[str]:
        return [self.interpreter.executable, str(CHILD / "main.py"), mode, self._bytecode, self.root]

    def environment(self, hash_seed: int) -> dict[str, str]:
        programs = [os.path.dirname(self.interpreter.executable), os.environ.get("PATH", os.defpath)]
        return {
            **{name: os.environ[name] for name in INHERITED if name in os.environ},
            **dict.fromkeys(SINGLE_THREADED, "1"),
            **dict.fromkeys(HOMES, self.root),
            "PATH": os.pathsep.join(programs),
            "LANG": "C.UTF-8",
            "TERM": "dumb",
            "PYTHONUTF8": "1",
            "PYTHONUNBUFFERED": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONHASHSEED": str(hash_seed),
            "PYTHONUSERBASE": self.interpreter.user_base,
            "MPLBACKEND": "Agg",
            "MPLCONFIGDIR": self.fonts,
        }

    @contextlib.contextmanager
    def scratch(self, files: tuple[tuple[str, Path], ...]) -> Iterator[Scratch]:
        folder = os.path.join(self.root, str(next(self._numbers)))
        work, home, stack_file, notes_file = (os.path.join(folder, name) for name in SCRATCH_NAMES)
        started = time.time()
        try:
            os.makedirs(work)  # The system may have swept away the root of a long-lived runner.
            os.mkdir(home)
            if not os.path.isdir(self.fonts):  # The cache may have been deleted, and the run cannot make it.
                with contextlib.suppress(OSError):
                    os.makedirs(self.fonts)
            for name, source in files:
                target = os.path.normpath(os.path.join(work, name))
                if not target.startswith(work + os.sep):
                    raise SetupError(f"the data file {name} would lie outside the program's folder.")
                os.makedirs(os.path.dirname(target), exist_ok=True)
                shutil.copyfile(source, target)
            yield Scratch(folder, work, home, stack_file, notes_file, self.fonts, self._bytecode, started)
        finally:
            _remove(folder)

    def close(self) -> None:
        _remove(self.root)


def _remove(folder: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if os.path.exists(folder):  # The program made something read-only.
        for parent, folders, files in os.walk(folder):
            for path in (os.path.join(parent, name) for name in folders + files):
                if not os.path.islink(path):
                    with contextlib.suppress(OSError):
                        os.chmod(path, stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)
