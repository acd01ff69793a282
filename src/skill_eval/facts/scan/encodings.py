"""Decode the literals that code hides things in, within bounds."""

import base64
import binascii
import codecs
import re
import zlib
from collections.abc import Iterator

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import MAX_TEXT

_ESCAPE = LazyPattern(
    r"\\(?:x([0-9a-fA-F]{2})|u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|0?([0-7]{3})|(.))", re.DOTALL
)
_SIMPLE_ESCAPES = {"n": "\n", "t": "\t", "r": "\n", "\n": "", "\\": "\\", "'": "'", '"': '"'}
_BLOB = LazyPattern(r"[A-Za-z0-9+/]++(?:\n[A-Za-z0-9+/]{4,}+$)*+={0,2}", re.MULTILINE)
_SHORTEST_BLOB = b"x" * 32
_BLOB_LETTERS_AS_X = b"".join(
    b"x" if byte.isalnum() or byte in b"+/" else b" " for byte in map(int.to_bytes, range(256))
)


def find_blobs(text: str) -> Iterator[re.Match[str]]:
    """Long runs of base64 or hex. A pattern alone would be tried at every word of the text."""
    shape = text.encode("ascii", "replace").translate(_BLOB_LETTERS_AS_X)
    start = shape.find(_SHORTEST_BLOB)
    while start >= 0 and (found := _BLOB.match(text, start)):
        yield found
        start = shape.find(_SHORTEST_BLOB, found.end())


def decode_literal(encoding: str, text: str) -> str | None:
    """The text inside, or None. Bytes that are not text come back one a character."""
    if len(text) > MAX_TEXT or "${" in text:
        return None
    try:
        if encoding == "rot13":
            return codecs.decode(text, "rot13")
        return _as_text(_decode_bytes(encoding, text))
    except (ValueError, binascii.Error, zlib.error):
        return None


def _decode_bytes(encoding: str, text: str) -> bytes:
    if encoding == "compression":
        data = text.encode("latin-1")
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, MAX_TEXT)
    compact = "".join(text.split())
    if encoding == "hex":
        return bytes.fromhex(compact)
    if encoding == "base32":
        return base64.b32decode(compact)
    if encoding == "base85":
        return base64.b85decode(compact)
    compact = compact.rstrip("=")
    return base64.b64decode(compact + "=" * (-len(compact) % 4), b"-_", validate=False)


def _as_text(data: bytes) -> str:
    is_wide = len(data) > 3 and data[1::2].count(0) > len(data) * 0.4
    try:
        return data.decode("utf-16-le" if is_wide else "utf-8")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def is_readable(text: str) -> bool:
    """Whether decoded text is words or code, rather than noise or media."""
    letters = text.replace("\n", "").replace("\t", "").replace("\r", "")
    is_bytes = not letters.isascii() and max(letters) <= "\xff"
    return letters.isprintable() and not is_bytes and (" " in text or "(" in text or len(text) > 12)


def unescape(text: str) -> str:
    """Resolve the backslash escapes that C, Python, JavaScript and printf share."""

    def resolve(found: re.Match[str]) -> str:
        if digits := found[1] or found[2] or found[3]:
            return chr(int(digits, 16)).encode("utf-8", "replace").decode()
        return chr(int(found[4], 8)) if found[4] else _SIMPLE_ESCAPES.get(found[5], found[0])

    return _ESCAPE.sub(resolve, text) if "\\" in text else text
