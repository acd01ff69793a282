"""Which kind of document a file is named as, and which its bytes show it to be."""

import io
import zipfile
from contextlib import suppress
from pathlib import PurePosixPath

PDF = "a PDF"
WORD = "a Word document"
EXCEL = "an Excel workbook"
SLIDES = "a PowerPoint deck"
IMAGE = "an image"
OLD_OFFICE = "in the format of Office before 2007 (.doc, .xls, .ppt)"
OTHER_OFFICE = "in OpenDocument format, or Excel's binary one"
ENCRYPTED = "encrypted"

READABLE = (PDF, WORD, EXCEL, SLIDES)

_SUFFIXES = {
    PDF: ".pdf",
    WORD: ".docx .docm .dotx",
    EXCEL: ".xlsx .xlsm .xltx",
    SLIDES: ".pptx .pptm .potx .ppsx",
    IMAGE: ".png .jpg .jpeg .gif .webp",
}
_MAIN_PARTS = {
    "xl/workbook.bin": OTHER_OFFICE,
    "content.xml": OTHER_OFFICE,
    "word/document": WORD,
    "xl/workbook": EXCEL,
    "ppt/presentation": SLIDES,
}
_IMAGE_STARTS = (b"\x89PNG\r\n", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")
_OLD_STREAMS = ("WordDocument", "Workbook", "PowerPoint Document")


def named_kind(path: str) -> str | None:
    suffix = PurePosixPath(path).suffix.lower()
    return next((kind for kind, known in _SUFFIXES.items() if suffix in known.split()), None)


def real_kind(path: str, data: bytes) -> str | None:
    if data.startswith(b"%PDF-") or (named_kind(path) == PDF and b"%PDF-" in data[:1024]):
        return PDF
    if data.startswith(_IMAGE_STARTS) or (data[:4], data[8:12]) == (b"RIFF", b"WEBP"):
        return IMAGE
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            return ENCRYPTED
        is_named = path.lower().endswith((".doc", ".xls", ".ppt"))
        is_office = is_named or any(name.encode("utf-16-le") in data for name in _OLD_STREAMS)
        return OLD_OFFICE if is_office else None
    return _packaged_kind(data) if data.startswith(b"PK") else None


def _packaged_kind(data: bytes) -> str | None:
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
        names = [name.lower() for name in zipfile.ZipFile(io.BytesIO(data)).namelist()]
        if {"[content_types].xml", "mimetype"}.intersection(names):
            for start, kind in _MAIN_PARTS.items():
                if any(name.startswith(start) for name in names):
                    return kind
    return None
