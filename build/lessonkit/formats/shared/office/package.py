"""An Office file's parts, and the relationships between them. Word and PowerPoint pack them alike."""

import io
import zipfile
from datetime import datetime

from docx import package
from docx.opc import part
from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from docx.opc.packuri import PackURI

from lessonkit.document.select import Edition
from lessonkit.formats.shared.office.xml import allowed, encoded

_EXTENSIONS = {"image/png": "png", "image/jpeg": "jpeg", "image/svg+xml": "svg"}
_DATE = datetime(2000, 1, 1)
_LONGEST_PROPERTY = 255


class Part(part.Part):
    """It is written after it is made, as its XML names its relationships."""

    def write(self, xml: str) -> None:
        self._blob = encoded(xml)

    def link(self, address: str) -> str:
        return self.relate_to(address, LINK.HYPERLINK, is_external=True)


class Package:
    def __init__(self, folder: str, name: str, content_type: str) -> None:
        self._folder = folder
        self._package = package.Package()
        self._media: dict[bytes, Part] = {}
        self.main = Part(PackURI(f"/{folder}/{name}.xml"), content_type)
        self._package.relate_to(self.main, LINK.OFFICE_DOCUMENT)

    def add(self, owner: Part, role: str, name: str, content_type: str, xml: str = "") -> tuple[Part, str]:
        """Makes a part, and returns it with the id of its owner's relationship to it."""
        added = Part(PackURI(f"/{self._folder}/{name}.xml"), content_type, encoded(xml))
        # `relate_to` would first look through every relationship so far.
        relationship = f"rId{len(owner.rels) + 1}"
        owner.load_rel(role, added, relationship)
        return added, relationship

    def embed(self, owner: Part, data: bytes, mime: str) -> str:
        """Stores a picture once, and returns the id of the owner's relationship to it."""
        if data not in self._media:
            name = f"/{self._folder}/media/image{len(self._media) + 1}.{_EXTENSIONS[mime]}"
            self._media[data] = Part(PackURI(name), mime, data)
        return owner.relate_to(self._media[data], LINK.IMAGE)

    def saved(self, edition: Edition) -> bytes:
        """Packs the file, so that the same lesson always gives the same bytes."""
        properties = self._package.core_properties
        properties.title = allowed(edition.cover.title)[:_LONGEST_PROPERTY]
        properties.subject = allowed(edition.style.course)[:_LONGEST_PROPERTY]
        properties.language = edition.style.lang[:_LONGEST_PROPERTY]
        properties.last_modified_by = ""
        properties.created = properties.modified = _DATE
        self._package.save(dated := io.BytesIO())
        with zipfile.ZipFile(dated) as source, zipfile.ZipFile(timeless := io.BytesIO(), "w") as target:
            for name in source.namelist():
                entry = zipfile.ZipInfo(name, _DATE.timetuple()[:6])
                entry.create_system = 0
                method = zipfile.ZIP_STORED if name.endswith((".png", ".jpeg")) else zipfile.ZIP_DEFLATED
                target.writestr(entry, source.read(name), method)
        return timeless.getvalue()
