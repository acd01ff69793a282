"""What a file holds. A document or an image is parsed by another process, within limits."""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.util import find_spec

from skill_eval.agents.documents import kinds
from skill_eval.agents.protocol import Image
from skill_eval.skill.decoding import binary_kind, decode
from skill_eval.skill.limits import MEGABYTE

NEEDS_EXTRA = "needs the `documents` extra. Run `pip install 'skill-eval[documents]'`"
MOST_BYTES = 50 * MEGABYTE
# A record holds this and the masked text, in place of a document that has a secret.
STAND_IN = b"[skill-eval: this document held a secret, so only its masked text is kept.]\n"

_LIBRARIES = ("openpyxl", "PIL", "pypdfium2")
_PROCESSOR_SECONDS = 30
_SECONDS = 120  # on a busy machine, or one with no limit on processor time
_MEMORY = 1024 * MEGABYTE
_REMEMBERED = 64
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME")


@dataclass(frozen=True)
class Content:
    """`fault`, `gap` and `remark` are clauses that start with "it"."""

    text: str | None = None  # the file's own words, for checks
    outline: str = ""  # for a model: the same, with pages, cell addresses and other labels
    kind: str | None = None  # None for plain text, and for binary files of other kinds
    images: tuple[Image, ...] = ()
    fault: str = ""  # why the file is broken, which is its maker's failure
    gap: str = ""  # what was not read, which is nobody's
    remark: str = ""
    metadata: str = ""  # properties and link targets, in which a secret may be
    is_unavailable: bool = False  # the gap is for the user to close, so nothing may be judged

    @property
    def notices(self) -> list[str]:
        labelled = {"This file is broken": self.fault, "Not read": self.gap, "Note": self.remark}
        return [f"({label}: {said}.)" for label, said in labelled.items() if said]


def has_extra() -> bool:
    return all(map(find_spec, _LIBRARIES))


def read_content(path: str, data: bytes) -> Content:
    named, real = kinds.named_kind(path), kinds.real_kind(path, data)
    if named and data.startswith(STAND_IN):
        text = data.removeprefix(STAND_IN).decode(errors="replace")
        return Content(text, text, named)
    if real is None:
        plain = None if binary_kind(data) else decode(path, data).text
        content = Content(plain, plain or "", named)
        found = "damaged, or of another kind" if plain is None else "plain text"
        found = found if data else "empty"
    else:
        content, found = _read_document(real, data), real
    if named and real not in (named, kinds.ENCRYPTED, kinds.OTHER_OFFICE):
        return replace(content, fault=f"it is named as {named}, but is {found}")
    return content


def read_document(path: str, data: bytes) -> Content | None:
    """None for any other file, which is not parsed."""
    return read_content(path, data) if kinds.real_kind(path, data) in kinds.READABLE else None


async def read_ahead(files: Mapping[str, bytes | None]) -> None:
    """Parse documents while other trials go on, so that `read_content` need not hold them up."""
    found = [(path, data) for path, data in files.items() if data and kinds.real_kind(path, data)]
    for path, data in found[: _REMEMBERED // 2]:
        await asyncio.to_thread(read_content, path, data)


def _read_document(kind: str, data: bytes) -> Content:
    if kind not in (*kinds.READABLE, kinds.IMAGE):
        return Content(kind=kind, gap=f"it is {kind}, which is not read")
    if not has_extra():
        return Content(kind=kind, gap=f"it is {kind}, which {NEEDS_EXTRA}", is_unavailable=True)
    if len(data) > MOST_BYTES:
        return Content(kind=kind, gap=f"it is over {MOST_BYTES // MEGABYTE} MB")
    return _parsed(kind, data)


@lru_cache(_REMEMBERED)
def _parsed(kind: str, data: bytes) -> Content:
    # The parser gets no key, and imports nothing from the folder that it is started in.
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
    environment["OPENBLAS_NUM_THREADS"] = "1"  # openpyxl loads any numpy, whose threads take memory
    limits = map(str, (_PROCESSOR_SECONDS, _MEMORY))
    command = [sys.executable, "-P", "-m", f"{__package__}.worker", kind, *limits]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, env=environment, timeout=_SECONDS, check=True
        )
        fields = json.loads(done.stdout)
    except (subprocess.SubprocessError, OSError, ValueError):
        allowed = f"{_PROCESSOR_SECONDS} seconds and {_MEMORY // MEGABYTE:,} MB of memory"
        return Content(kind=kind, gap=f"it could not be parsed in {allowed}")
    images = tuple(Image(*each) for each in fields.pop("images", ()))
    return Content(**fields, kind=kind, images=images)
