"""Rules, tables and patterns in the forms that `packaging/prepare_wheel.py` gives them.

None can be stale. Rules and tables are filed under the digest of all that they were made from, and
a pattern under its own text and the Python that compiled it. What is missing, as all of it is in
a checkout, is worked out from the source.
"""

import _sre
import hashlib
import json
import os
import re
import sys
from typing import Any

from skill_eval.base.installation import PACKAGE, engine_digest

FOLDER = os.path.join(PACKAGE, "_prepared")
PATTERNS = f"patterns.{sys.implementation.cache_tag}-{_sre.MAGIC}-{sys.byteorder}"


def place_of(name: str) -> str:
    return os.path.join(engine_digest()[:24], f"{name}.json")


def table_name(path: str) -> str:
    return path.removeprefix(PACKAGE + os.sep).replace(os.sep, ".")


def read(name: str) -> bytes | None:
    if os.path.isdir(FOLDER) and os.path.exists(path := os.path.join(FOLDER, place_of(name))):
        with open(path, "rb") as stream:
            return stream.read()
    return None


def pattern_key(source: str, flags: int) -> str:
    return hashlib.sha256(f"{flags:d} {source}".encode(errors="surrogatepass")).hexdigest()[:32]


def use_patterns(folder: str = FOLDER) -> None:
    """Have `re` look a pattern up before it compiles one, which it does slowly, in Python.

    This changes `re` for the whole process, so it is for the command and not for the Python API.
    """
    if not os.path.exists(path := os.path.join(folder, PATTERNS)):
        return
    import mmap

    with open(path, "rb") as stream:
        index = json.loads(stream.readline())
        mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        programs = memoryview(mapped)[stream.tell() :].cast("I")
    compiler = re._compiler  # type: ignore[attr-defined]
    compile_anew = compiler.compile

    def compile_pattern(source: Any, flags: int = 0) -> Any:
        if type(source) is not str or (entry := index.get(pattern_key(source, flags))) is None:
            return compile_anew(source, flags)
        start, end, all_flags, names = entry  # the whole match is first, and has no name
        numbers = {name: number for number, name in enumerate(names) if name}
        program = programs[start:end].tolist()
        return _sre.compile(source, all_flags, program, len(names) - 1, numbers, tuple(names))

    compiler.compile = compile_pattern
