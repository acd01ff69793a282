"""Fixers for how a file is saved: its encoding, BOM and line ends."""

import codecs
import re
from contextlib import suppress

from skill_eval.audit.fixes.model import Fixable, Repair
from skill_eval.skill.decoding import is_wide

_PUNCTUATION = "‘’“”„–—…•·«»°©®™€£§×±¿¡\xa0"
_ALPHABETS = (
    "àâçéèêëîïôùûüœ",  # French
    "äöüßé",  # German
    "áéíñóúü",  # Spanish
    "àáâãçéêíóôõú",  # Portuguese
    "àèéìòù",  # Italian
    "åäöæøé",  # the Nordic languages
)
# What text in another code page looks like when it is read as Windows-1252.
_GARBLED = re.compile(
    r"(?<![A-Za-zÀ-ÿ])[À-ÿ]{2,}+(?![A-Za-z])"  # a word with no plain letter
    r"|[a-z][À-ÖØ-Þ]"  # a capital inside a word
    r"|[A-Za-z][“”„•«»°©®™€£§×±¿¡][a-z]"  # a symbol inside a word
)


def remove_bom(problem: Fixable) -> Repair:
    data = problem.file.data
    while data.startswith(codecs.BOM_UTF8):
        data = data.removeprefix(codecs.BOM_UTF8)
    return Repair("removed the byte-order mark", problem.file._replace(data=data))


def resave_manifest(problem: Fixable) -> Repair | None:
    document = problem.document
    text = _certain_text(problem.file.data, document.encoding)
    if text is None:
        return None
    done = [f"converted {document.encoding} to UTF-8"] if document.encoding != "utf-8" else []
    if document.newline == "\r":
        text = text.replace("\r", "\n")
        done.append("changed the line ends from CR to LF")
    was_unreadable = is_wide(document.encoding) or document.newline == "\r"
    file = problem.file._replace(data=text.encode())
    return Repair(" and ".join(done), file, wakes="skill" if was_unreadable else None)


def resave_script(problem: Fixable) -> Repair | None:
    """One cause at a time, in the order in which the rule reports them."""
    document, file = problem.document, problem.file
    if is_wide(document.encoding):
        text = _certain_text(file.data, document.encoding)
        if text is None:
            return None
        summary, data = f"converted {document.encoding} to UTF-8", text.encode()
    elif document.newline == "\n":
        return remove_bom(problem)._replace(enables=file.path)
    elif b"\0" in file.data:  # an embedded payload, in which CR LF is not a line end
        return None
    else:
        line_end = rb"\r" if document.newline == "\r" else rb"(?<!\r)\r++\n"
        summary, data = "changed the line ends to LF", re.sub(line_end, b"\n", file.data)
    return Repair(summary, file._replace(data=data), enables=file.path)


def _certain_text(data: bytes, encoding: str) -> str | None:
    """The text, unless its encoding is only a guess. A wide encoding's BOM goes with it."""
    with suppress(UnicodeError):
        if encoding == "utf-8":
            return data.decode()
        if is_wide(encoding):
            return data.decode(encoding).lstrip("\ufeff")
        has_utf8 = not data.decode("utf-8", "ignore").isascii()
        if encoding == "cp1252" and not has_utf8 and _is_western(text := data.decode(encoding)):
            return text
    return None


def _is_western(text: str) -> bool:
    """Any bytes decode as Windows-1252, but only the right ones read as one Western language."""
    letters = {letter.lower() for letter in set(text) if not letter.isascii()} - set(_PUNCTUATION)
    is_one_language = any(letters <= set(alphabet) for alphabet in _ALPHABETS)
    return is_one_language and not _GARBLED.search(text)
