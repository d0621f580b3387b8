"""The data files and pictures that a lesson needs beside it."""

import base64
import filecmp
import hashlib
import re
import shutil
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lessonkit.findings import Findings
from lessonkit.importer.pieces import Leftovers, Piece, plain
from lessonkit.markdown.pictures import load_picture
from lessonkit.problems import SetupError
from lessonkit.spec.paths import find_file
from lessonkit.spec.values import Text

_MARP_WORD = re.compile(
    r"bg|fit|cover|contain|auto|vertical|[\d.]+%|(?:left|right)(?::\S+)?|(?:w|h|width|height):\S+"
    r"|(?:blur|brightness|contrast|drop-shadow|grayscale|hue-rotate|invert|opacity|saturate|sepia)(?::\S+)?"
)
_EMBEDDED = re.compile(
    r"data:image/(png|jpeg|gif|webp);base64,((?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}[\w+/=]=)?)"
)


class Assets:
    def __init__(self, source: Path, target: Path, leftovers: Leftovers) -> None:
        self.source, self._target, self._leftovers = source, target, leftovers
        self.data: dict[str, Path] = {}
        self._pictures: dict[str, Path | bytes] = {}

    def add_data(self, name: str) -> bool:
        """Students get every data file, so the deck, which holds the answers, is never one."""
        path = find_file(Text(name), self.source.parent, Findings())
        if path and not path.samefile(self.source):
            self.data[PurePosixPath(name).as_posix()] = path
        return PurePosixPath(name).as_posix() in self.data

    def picture(self, piece: Piece, is_marp: bool) -> Piece | None:
        """The piece with a file that the lesson may name and a description, or else as words."""
        words = plain(piece.text).split()
        is_styled = is_marp and any(
            word == "bg" or ":" in word for word in words if _MARP_WORD.fullmatch(word)
        )
        alt = " ".join(word for word in words if not (is_styled and _MARP_WORD.fullmatch(word)))
        address = "" if piece.info.startswith("data:") else unquote(piece.info)
        if (
            is_styled
            and "bg" in words
            and not alt
            and not any(word.startswith(("left", "right")) for word in words)
        ):
            self._leftovers.keep(piece.line, "background picture", address or "embedded")
            return None
        if piece.role or not (name := self._take(piece.info)):
            why = (
                "it is not for students"
                if piece.role
                else "it is not a picture file in or near the deck's folder"
            )
            self._leftovers.warn(piece.line, f"this picture is named in words, because {why}")
            return replace(piece, kind="text", text=f"{alt} `{address or 'picture'}`".strip(), info="")
        if not alt:
            self._leftovers.warn(piece.line, "this picture has no description", "Say what it shows in `alt`.")
        alt = re.sub(r"[\[\]]|(?<=\{)(?=\{)", " ", alt or PurePosixPath(name).stem)
        return replace(piece, text=alt, info=name)

    def _take(self, address: str) -> str:
        if embedded := _EMBEDDED.fullmatch(address):
            content = base64.b64decode(embedded[2])
            name = f"picture-{hashlib.sha256(content).hexdigest()[:8]}.{embedded[1]}"
            self._pictures[name] = content
            return name
        *ups, name = re.split(r"(?<=\.\./)(?!\.\./)", unquote(address).replace("\\", "/"), maxsplit=1)
        folder = self.source.parent.joinpath(*ups) if re.fullmatch(r"(\.\./)*", "".join(ups)) else None
        if folder is None or load_picture(Text(name), "picture", folder, Findings()) is None:
            return ""
        name = PurePosixPath(name).as_posix()
        return name if self._pictures.setdefault(name, folder / name) == folder / name else ""

    def copy(self) -> None:
        """Puts them beside the target. Nothing is written if a different file is in the way of any."""
        wanted = {self._target.parent / name: origin for name, origin in (self._pictures | self.data).items()}
        for path, origin in wanted.items():
            if path.exists() and not _same(path, origin):
                raise SetupError(
                    f"{path} is there already and differs from the deck's. Choose another folder."
                )
        for path, origin in wanted.items():
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(origin) if isinstance(origin, bytes) else shutil.copyfile(origin, path)


def _same(path: Path, origin: Path | bytes) -> bool:
    return (
        path.read_bytes() == origin if isinstance(origin, bytes) else filecmp.cmp(path, origin, shallow=False)
    )
