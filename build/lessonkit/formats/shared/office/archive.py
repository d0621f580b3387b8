"""Saves a package so that the same lesson always gives the same bytes."""

import io
import zipfile
from datetime import datetime
from typing import Any

from lessonkit.document.select import Edition
from lessonkit.formats.shared.office.xml import allowed

_DATE = datetime(2000, 1, 1)
_LONGEST_PROPERTY = 255


def saved(package: Any, edition: Edition) -> bytes:
    """`package` is python-pptx's or python-docx's: they have these methods in common."""
    properties = package.core_properties
    properties.title = allowed(edition.cover.title)[:_LONGEST_PROPERTY]
    properties.subject = allowed(edition.style.course)[:_LONGEST_PROPERTY]
    properties.language = edition.style.lang[:_LONGEST_PROPERTY]
    properties.last_modified_by = ""
    properties.created = properties.modified = _DATE
    package.save(dated := io.BytesIO())
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(timeless := io.BytesIO(), "w") as target:
        for name in source.namelist():
            entry = zipfile.ZipInfo(name, _DATE.timetuple()[:6])
            entry.create_system = 0
            packed = name.endswith((".png", ".jpeg"))
            target.writestr(entry, source.read(name), zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED)
    return timeless.getvalue()
