"""Where lessonkit's own files are."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent

# A wheel holds these folders inside the package; a checkout holds them at its top level.
_HOME = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parents[1]
TEMPLATES = _HOME / "templates"
WEB = _HOME / "web"


def cache_folder() -> Path:
    """Results that can be made again: runs, build stamps, shrunk pictures."""
    return _chosen("LESSONKIT_CACHE", "results")


def tools_folder() -> Path:
    """Installed Node packages."""
    return _chosen("LESSONKIT_TOOLS", "tools")


def _chosen(setting: str, name: str) -> Path:
    if chosen := os.environ.get(setting):
        return Path(chosen).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("lessonkit", appauthor=False) / name
