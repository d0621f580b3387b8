"""The files that an edition's lessons share: its index, the Python runtime and the booklet."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lessonkit.export.toolchain import Toolchain
from lessonkit.formats.outputs import BOOKLET, BY_ID, FOLDERS, INDEXES, Folder, Output
from lessonkit.formats.shared.products import Files
from lessonkit.pack.record import Record
from lessonkit.pack.stamps import Stamps, digest
from lessonkit.pack.status import relative, wanted
from lessonkit.pack.store import SHARED, Store

if TYPE_CHECKING:
    from lessonkit.pack.settings import Settings


class SharedFiles:
    def __init__(self, folder: Path, only: Sequence[Output], store: Store, toolchain: Toolchain) -> None:
        """`folder` holds the course.yaml that titles and orders the lessons."""
        self._folder, self._only, self._store, self._toolchain = folder, only, store, toolchain
        self._record = store.record(SHARED)
        self._lessons = {name: record for name in store.names() if (record := store.record(name)).files}

    def update(self, stamps: Stamps, *, cache: bool) -> None:
        intact = self._store.intact(self._record) if cache else set()

        def stale(output: str, stamp: str) -> bool:
            return output not in intact or self._record.stamps[output] != stamp

        def write(output: str, stamp: str, files: Files) -> None:
            self._store.commit(SHARED, self._record, {output: files}, {output: stamp})

        for folder in FOLDERS:
            if not self._only or any(
                o.runs_code and o.folder == folder and o in self._only for o in BY_ID.values()
            ):
                needed = any(_runs_code(record, folder) for record in self._lessons.values())
                stamp = digest(stamps.machine, self._toolchain.packages, needed)
                if self._toolchain.packages and stale(f"{folder}/runtime", stamp):
                    write(f"{folder}/runtime", stamp, self._runtime(folder) if needed else {})
        for output in wanted((BOOKLET, *reversed(INDEXES)), self._only, self._record):
            if self._lessons and stale(output.id, self._stamp(output, stamps)):
                from lessonkit.pack.settings import read_settings

                settings = read_settings(self._folder)
                data = self._booklet(settings) if output == BOOKLET else self._index(output.folder, settings)
                self._record.sources = [relative(file, self._store.out) for file in settings.sources]
                write(output.id, self._stamp(output, stamps), {output.id: data})

    def _stamp(self, output: Output, stamps: Stamps) -> str:
        sources = [stamps.content(self._store.out / name) for name in self._record.sources]
        return digest(
            stamps.course(self._folder), self._toolchain.packages, sources, self._depends_on(output)
        )

    def _depends_on(self, output: Output) -> object:
        if output == BOOKLET:
            return [(path, record.files[path].digests) for path, record in self._handouts().values()]
        listed = [
            (name, record.cover, self._listing(name, output.folder)) for name, record in self._lessons.items()
        ]
        return listed, self._extras(output.folder)

    def _listing(self, name: str, folder: Folder) -> list[str]:
        prefix = f"{folder}/{name}/"
        return sorted(
            path.removeprefix(prefix) for path in self._lessons[name].files if path.startswith(prefix)
        )

    def _extras(self, folder: Folder) -> list[str]:
        """The teacher's index also leads to the student's."""
        if folder == "student":
            return [BOOKLET.name] * (BOOKLET.id in self._record.files)
        return [f"../{path}" for path in ("student/index.html", BOOKLET.id) if path in self._record.files]

    def _handouts(self) -> dict[str, tuple[str, Record]]:
        paths = {name: f"student/{name}/handout.pdf" for name in self._lessons}
        return {
            name: (path, self._lessons[name])
            for name, path in paths.items()
            if path in self._lessons[name].files
        }

    def _runtime(self, folder: Folder) -> Files:
        from lessonkit.formats.runtime import runtime_files

        assert self._toolchain.packages
        return {
            f"{folder}/runtime/{name}": data for name, data in runtime_files(self._toolchain.packages).items()
        }

    def _index(self, folder: Folder, settings: "Settings") -> bytes:
        from lessonkit.formats.index import Entry, index_html

        entries = [
            Entry(name=name, files=files, **self._lessons[name].cover)
            for name in settings.ordered(self._lessons)
            if (files := self._listing(name, folder))
        ]
        templates = self._toolchain.templates(self._folder)
        return index_html(
            templates, settings.style, settings.subtitle, folder, entries, self._extras(folder)
        ).encode()

    def _booklet(self, settings: "Settings") -> bytes:
        from lessonkit.formats.booklet import booklet

        handouts = self._handouts()
        parts = [
            (record.cover["title"], (self._store.out / path).read_bytes())
            for path, record in map(handouts.__getitem__, settings.ordered(handouts))
        ]
        return booklet(parts, settings.style)


def _runs_code(record: Record, folder: Folder) -> bool:
    outputs = (BY_ID.get(entry.output) for entry in record.files.values())
    return record.runs_code and any(
        output and output.runs_code and output.folder == folder for output in outputs
    )
