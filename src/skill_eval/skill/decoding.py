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
_LEGACY_ENCODINGS = ["cp1252", "gb18030", "big5", "cp932", "cp949", "cp1251", "cp1250"]
_PRINTABLE_ASCII = bytes(range(32, 127)) + b"\t\n\r"
_TEXT_BYTES = _PRINTABLE_ASCII + b"\f\x1b" + bytes(range(128, 256))


class Binary(NamedTuple):
    path: str
    kind: BinaryKind
    head: bytes


def binary_kind(head: bytes) -> BinaryKind | None:
    """What a file's first bytes show it to be, or None for text. Names are never consulted."""
    if _wide_encoding(head) or head.startswith(b"#!"):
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
    encoding = _wide_encoding(data[:SNIFF_BYTES]) or _declared_encoding(path, data)
    if encoding:
        text = data.decode(encoding, "replace").encode("utf-8", "replace").decode()
    else:
        try:
            text, encoding = data.decode(), "utf-8"
        except UnicodeDecodeError:
            encoding = _legacy_encoding(data)
            text = data.decode("utf-8" if encoding == "damaged utf-8" else encoding, "replace")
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


def _wide_encoding(head: bytes) -> str | None:
    for bom, encoding in _WIDE_BOMS:
        if head.startswith(bom):
            # A false BOM in front of an ASCII script would make it decode as gibberish.
            rest = head[len(bom) :]
            is_ascii = len(rest.translate(None, _PRINTABLE_ASCII)) < len(rest) * 0.05
            return None if is_ascii else encoding
    if len(head) >= 8 and b"\0" in head:
        for low, high, encoding in ((0, 1, "utf-16-le"), (1, 0, "utf-16-be")):
            letters, zeros = head[low::2], head[high::2]
            other = len(letters.translate(None, _PRINTABLE_ASCII))
            if zeros.count(0) > len(zeros) * 0.7 and other < len(letters) * 0.3:
                return encoding
    return None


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


def _legacy_encoding(data: bytes) -> str:
    lenient = data.decode("utf-8", "replace")
    broken = lenient.count("\ufffd")
    is_mostly_valid = len(lenient) - len(lenient.encode("ascii", "ignore")) > 3 * broken
    if is_mostly_valid or data.startswith(codecs.BOM_UTF8):
        return "damaged utf-8"
    # Western text has its accents one at a time; other scripts come in runs of high bytes.
    if not re.search(rb"[\x80-\xff]{4}", data):
        return "cp1252"
    from charset_normalizer import from_bytes

    lines = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    # A cut inside a character would rule its encoding out. None has a byte below "0".
    end = re.compile(rb"[\x00-/]|\Z").search(lines, 100_000)
    best = from_bytes(lines[: end and end.start()], cp_isolation=_LEGACY_ENCODINGS).best()
    return best.encoding if best else "cp1252"
