"""The output folder. Files are replaced atomically, and nobody else's work is ever lost."""

import contextlib
import hashlib
import itertools
import os
import shutil
import stat
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from lessonkit.formats.shared.products import Files
from lessonkit.pack.record import Record, Written
from lessonkit.problems import SetupError
from lessonkit.run.digest import file_digest

Made = Mapping[str, Files]
"""For each output, its files by their path in the output folder."""

SHARED = ".shared"
"""The name of the record of files that belong to no one lesson. No lesson's name starts with a dot."""


class Store:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.kept: list[tuple[Path, Path]] = []
        """Each file that was in the way, and where it is now."""
        self._records = out / ".lessonkit" / "records"
        self._staging = out / ".lessonkit" / "staging"
        self._staged = itertools.count()

    def prepare(self) -> None:
        """Clears what a killed build left. Call it with the lock held."""
        shutil.rmtree(self._staging, ignore_errors=True)
        for folder in (self._records, self._staging):
            folder.mkdir(parents=True, exist_ok=True)

    def names(self) -> list[str]:
        return sorted(path.stem for path in self._records.glob("*.json") if path.stem != SHARED)

    def record(self, name: str) -> Record:
        return Record.load(self._records / f"{name}.json")

    def intact(self, record: Record) -> set[str]:
        """Finds the outputs whose files are all as they were written."""
        changed = {entry.output for name, entry in record.files.items() if not self._is_ours(name, entry)}
        return set(record.stamps) - changed

    def commit(self, name: str, record: Record, made: Made, stamps: Mapping[str, str]) -> None:
        """Replaces these outputs' files.

        Nothing in the pack is touched until every new file is safely on the disk.
        """
        with self._explaining(), contextlib.ExitStack() as cleanup:
            new = {path: (output, _bytes(data)) for output in made for path, data in made[output].items()}
            digests = {path: hashlib.sha256(data).hexdigest() for path, (_, data) in new.items()}
            gone = [path for path, entry in record.files.items() if entry.output in made and path not in new]
            # On Windows and macOS, removing `A.py` also removes the `a.py` that takes its place.
            going = {path.casefold() for path in gone}
            changed = [p for p in new if p.casefold() in going or _digest(self.out / p) != digests[p]]
            ours = {path for path in (*changed, *gone) if self._is_ours(path, record.files.get(path))}
            staged = {path: self._stage(new[path][1], cleanup) for path in changed}
            for path in ours:
                # On Windows this fails for a file that PowerPoint or Word has open.
                os.close(os.open(self.out / path, os.O_RDWR))
            for output in made:
                record.stamps.pop(output, None)
            for path, (output, _) in new.items():
                before = record.files[path].digests if path in record.files else []
                record.files[path] = Written(output, [digests[path], *before], [])
            self._save(name, record, cleanup)
            for path in gone:
                self._remove(path, ours)
                del record.files[path]
            for path, file in staged.items():
                self._put(file, path, ours)
            for path, (output, _) in new.items():
                record.files[path] = Written(output, [digests[path]], _signature(self.out / path))
            record.stamps.update(stamps)
            self._save(name, record, cleanup)

    def forget(self, name: str) -> None:
        """Removes a lesson's pack."""
        record = self.record(name)
        self.commit(name, record, {entry.output: {} for entry in record.files.values()}, {})
        (self._records / f"{name}.json").unlink()

    def _is_ours(self, path: str, entry: Written | None) -> bool:
        if entry is None:
            return False
        file = self.out / path
        untouched = bool(entry.signature) and _signature(file) == entry.signature
        return untouched or _digest(file) in entry.digests

    def _stage(self, data: bytes, cleanup: contextlib.ExitStack) -> Path:
        file = self._staging / str(next(self._staged))
        cleanup.callback(file.unlink, missing_ok=True)
        file.write_bytes(data)
        return file

    def _save(self, name: str, record: Record, cleanup: contextlib.ExitStack) -> None:
        self._stage(record.dump(), cleanup).replace(self._records / f"{name}.json")

    def _put(self, staged: Path, path: str, ours: Collection[str]) -> None:
        target = self.out / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if path not in ours and os.path.lexists(target):
            copies = (f".edited{f'-{number}' if number > 1 else ''}" for number in itertools.count(1))
            aside = next(
                file for copy in copies if not os.path.lexists(file := target.with_stem(target.stem + copy))
            )
            target.rename(aside)
            self.kept.append((target, aside))
        staged.replace(target)

    def _remove(self, path: str, ours: Collection[str]) -> None:
        target = self.out / path
        if path in ours:
            target.unlink()
        elif os.path.lexists(target):
            self.kept.append((target, target))
        with contextlib.suppress(OSError):
            for folder in Path(path).parents[:-2]:
                (self.out / folder).rmdir()

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            file = error.filename2 or error.filename or self.out
            advice = (
                "If a program has it open, close it" if isinstance(error, PermissionError) else "Mend that"
            )
            raise SetupError(f"cannot write {file}: {error.strerror}. {advice} and build again.") from error


def files_at(path: str, content: bytes | Files) -> Files:
    """Gives an output's files their paths. Its content is one file's, or a folder of them."""
    if isinstance(content, bytes):
        return {path: content}
    return {f"{path}/{name}": data for name, data in content.items()}


def _bytes(content: bytes | Path) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def _signature(file: Path) -> list[int]:
    try:
        status = file.lstat()
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns] if stat.S_ISREG(status.st_mode) else []


def _digest(file: Path) -> str | None:
    if not _signature(file):
        return None
    try:
        return file_digest(file)
    except OSError:
        return None
