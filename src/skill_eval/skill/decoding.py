"""Bytes to text, however the file was saved; or what kind of binary it is."""

import codecs
import re
from typing import Literal, NamedTuple

from skill_eval.skill.document import Document

BinaryKind = Literal["executable", "bytecode", "archive", "data"]

SNIFF_BYTES = 8192

_WIDE_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SIGNATURES: tuple[tuple[BinaryKind, tuple[bytes, ...]], ...] = (
    ("executable", (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xfe\xed\xfa")),
    ("bytecode", (b"\xca\xfe\xba\xbe", b"\0asm", b"\x1bLua", b"dex\n")),
    ("archive", (b"PK\x03\x04", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!")),
    ("archive", (b"\x28\xb5\x2f\xfd", b"MSCF", b"!<arch>", b"xar!")),
)
_MEDIA = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"wOF", b"OggS", b"ID3")
# Python's codec for each answer of the detector that is accepted. Its others, such as ISO-8859-4,
# come more often from a Western word like "naïve" than from a file in them.
_CODE_PAGES = {
    **{f"windows-{page}": f"cp{page}" for page in (874, 1250, 1251, 1253, 1254, 1255, 1256, 1258)},
    "Shift_JIS": "cp932",
    "GBK": "gb18030",
    "Big5": "cp950",
    "EUC-KR": "cp949",
}
_WESTERN = "cp1252"
# The detector knows words alone, and would take "£3" and "5 µg" for Polish and Chinese ones.
_UNITS = re.compile(rb"(?<![\x80-\xff])(?:\xa3(?![A-Za-z\x80-\xff])|\xb5(?=[A-Za-z]+\b))")
_PRINTABLE_ASCII = bytes(range(32, 127)) + b"\t\n\r"
_TEXT_BYTES = _PRINTABLE_ASCII + b"\f\x1b" + bytes(range(128, 256))


class Binary(NamedTuple):
    path: str
    kind: BinaryKind
    head: bytes


def binary_kind(data: bytes) -> BinaryKind | None:
    """What a file's first bytes show it to be, or None for text. Names are never consulted."""
    head = data[:SNIFF_BYTES]
    if wide_encoding(head) or head.startswith(b"#!"):
        return None
    controls = len(head.translate(None, _TEXT_BYTES))
    if not controls and _is_utf8(head):
        return None
    for kind, signatures in _SIGNATURES:
        if controls and head.startswith(signatures):
            return kind
    if head[257:262] == b"ustar":
        return "archive"
    if head[2:4] == b"\r\n" and head[5:8] == b"\0\0\0":
        return "bytecode"
    # A few stray control bytes must not turn a script into something that goes unread.
    return "data" if head.startswith(_MEDIA) or controls > len(head) * 0.08 + 2 else None


def decode(path: str, data: bytes) -> Document:
    """Decode any bytes. Those that fit no encoding are replaced, so that this cannot fail."""
    if encoding := wide_encoding(data[:SNIFF_BYTES]) or _declared_encoding(path, data):
        text = data.decode(encoding, "replace").encode("utf-8", "replace").decode()
        document = _document(path, text, encoding)
        if is_wide(encoding) and re.search(rb"[ -~]{12}", data):  # a part of it may not be wide
            document.as_utf8 = _document(path, data.decode(errors="replace"))
        return document
    try:
        return _document(path, data.decode())
    except UnicodeDecodeError as error:
        above = data[: error.start]
    as_utf8 = _document(path, data.decode(errors="replace"), "damaged utf-8")
    if as_utf8.bom:
        document, codec = as_utf8, "utf-8"
    else:
        import rs_chardet  # type: ignore[import-untyped]

        codec = _CODE_PAGES.get(rs_chardet.detect_rs_enc_name(_UNITS.sub(b"", data)), _WESTERN)
        document = _document(path, data.decode(codec, "replace"), codec)
        document.as_utf8 = as_utf8
    start = len(_document(path, above.decode(codec, "ignore")).text)
    document.doubtful = document.span(start, start + 1)
    return document


def _document(path: str, text: str, encoding: str = "utf-8") -> Document:
    bom = text.startswith("\ufeff")
    text = text.lstrip("\ufeff").replace("\0", "")  # shells drop NUL, and so run what it splits
    newline = "\r\n" if "\r\n" in text else "\r" if "\r" in text and "\n" not in text else "\n"
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Document(path, text, encoding, bom, newline)


def is_wide(encoding: str) -> bool:
    return encoding.startswith(("utf-16", "utf-32"))


def _is_utf8(head: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return False
    return True


def wide_encoding(head: bytes) -> str | None:
    for bom, encoding in _WIDE_BOMS:
        if head.startswith(bom):
            # A false BOM in front of an ASCII script would make it decode as gibberish.
            rest = head[len(bom) :]
            is_ascii = len(rest.translate(None, _PRINTABLE_ASCII)) < len(rest) * 0.05
            return None if is_ascii else encoding
    if b"\0" not in head[:2] or len(head) < 8:
        return None
    from json import detect_encoding

    # Icons, fonts and films start with a NUL too, and so may a script that is meant to mislead.
    encoding = detect_encoding(head)
    is_text = not re.search("[\0-\b\x0e-\x1a\ufffd]", head.decode(encoding, "replace")[:-1])
    return encoding if is_text and head.count(0) > 2 else None


def _declared_encoding(path: str, data: bytes) -> str | None:
    """Python obeys a coding comment, and these codecs can tuck code inside a comment."""
    if not path.endswith(".py") or b"coding" not in data[:400]:
        return None
    found = re.match(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)", data[:400])
    try:
        name = codecs.lookup(found[1].decode()).name if found else None
    except LookupError:
        return None
    return name if name in ("utf-7", "unicode-escape", "raw-unicode-escape") else None
