"""Finds the data files and pictures that a lesson needs, and copies them beside it."""

import base64
import hashlib
import re
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lessonkit.findings import Findings
from lessonkit.importer.pieces import Piece, Remarks
from lessonkit.importer.prose import code_span, plain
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
    def __init__(self, source: Path, target: Path, remarks: Remarks) -> None:
        self._source, self._target, self._remarks = source, target, remarks
        self.data: dict[str, Path] = {}
        self._pictures: dict[str, Path | bytes] = {}

    def find_data(self, name: str) -> Path | None:
        """Finds a file that code names. The source is never one, since students get every data file."""
        for folder in "", "data", "files":
            path = find_file(Text(name), self._source.parent / folder, Findings())
            if path and not path.samefile(self._source):
                return path
        return None

    def picture(self, piece: Piece, is_marp: bool) -> Piece | None:
        """Gives the piece with a file that the lesson may name and a description, or else as words."""
        words = plain(piece.text).split()
        looks = [word for word in words if is_marp and _MARP_WORD.fullmatch(word)]
        if not any(word == "bg" or ":" in word for word in looks):
            looks = []
        alt = " ".join(word for word in words if word not in looks)
        address = "embedded" if piece.info.startswith("data:") else unquote(piece.info)
        if "bg" in looks and not alt and not any(word.startswith(("left", "right")) for word in looks):
            self._remarks.keep(piece.line, "background picture", address)
            return None
        if piece.role == "hint" or not (name := self._take(piece.info)):
            why = "a hint holds none" if piece.role == "hint" else "its file is not in or near this folder"
            self._remarks.warn(piece.line, f"this picture is named in words, because {why}")
            return replace(
                piece, kind="text", text=f"{alt} {code_span(address or 'picture')}".strip(), info=""
            )
        if not alt:
            self._remarks.warn(piece.line, "this picture has no description", "Say what it shows in `alt`.")
        alt = re.sub(r"[\[\]]|(?<=\{)(?=\{)", " ", alt or PurePosixPath(name).stem)
        return replace(piece, text=alt, info=name)

    def _take(self, address: str) -> str:
        if embedded := _EMBEDDED.fullmatch(address):
            content = base64.b64decode(embedded[2])
            name = f"picture-{hashlib.sha256(content).hexdigest()[:8]}.{embedded[1]}"
            self._pictures[name] = content
            return name
        *ups, name = re.split(r"(?<=\.\./)(?!\.\./)", unquote(address).replace("\\", "/"), maxsplit=1)
        folder = self._source.parent.joinpath(*ups) if re.fullmatch(r"(\.\./)*", "".join(ups)) else None
        if folder is None or load_picture(Text(name), "picture", folder, Findings()) is None:
            return ""
        name = PurePosixPath(name).as_posix()
        return name if self._pictures.setdefault(name, folder / name) == folder / name else ""

    def copy(self) -> None:
        """Puts them beside the target. Nothing is written if a different file is in the way of any."""
        wanted = {self._target.parent / name: origin for name, origin in (self._pictures | self.data).items()}
        for path, origin in wanted.items():
            if path.exists() and path.read_bytes() != _content(origin):
                raise SetupError(
                    f"{path} is there already and differs from the source's. Choose another folder."
                )
        for path, origin in wanted.items():
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(_content(origin))


def _content(origin: Path | bytes) -> bytes:
    return origin if isinstance(origin, bytes) else origin.read_bytes()
