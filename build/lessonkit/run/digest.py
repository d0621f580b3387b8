"""Makes short texts that change when a file does."""

import hashlib
import os


def file_digest(path: str | os.PathLike[str]) -> str:
    """Digests the file's content."""
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def file_stamp(path: str | os.PathLike[str]) -> str:
    """Describes the size and times, which is quick. Returns "" if there is no such file or folder."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
