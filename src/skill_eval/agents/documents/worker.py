"""The process that parses one file: bytes on stdin, and the fields of a `Content` on stdout."""

import json
import sys
import zlib
from contextlib import suppress
from importlib import import_module
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from skill_eval.agents.documents import kinds
from skill_eval.agents.documents.extract import DamagedError, Extract, UnreadError

_READERS = {
    kinds.PDF: ("pdf", "read_pdf"),
    kinds.WORD: ("office", "read_word"),
    kinds.SLIDES: ("office", "read_slides"),
    kinds.EXCEL: ("workbook", "read_workbook"),
    kinds.IMAGE: ("pictures", "read_image"),
}


def _limit(seconds: int, memory: int) -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: memory, resource.RLIMIT_CORE: 0}
        for limit, most in limits.items():
            with suppress(ValueError, OSError):  # it is lower already, or the system has none
                resource.setrlimit(limit, (most, most))


def _parse(kind: str, data: bytes) -> dict[str, Any]:
    module, function = _READERS[kind]
    extract = Extract()
    try:
        getattr(import_module(f"{__package__}.{module}"), function)(data, extract)
    except MemoryError:
        raise
    except (DamagedError, BadZipFile, ParseError, zlib.error) as error:
        return {"fault": f"it is damaged, and does not open as {kind} ({error})"}
    except UnreadError as error:
        extract.gaps.append(str(error))
    except Exception as error:  # the file may be sound, and the library at fault
        extract.gaps.append(f"it made its parser fail with {type(error).__name__}")
    return extract.to_dict(has_text=kind != kinds.IMAGE)


if __name__ == "__main__":
    _limit(*map(int, sys.argv[2:]))
    json.dump(_parse(sys.argv[1], sys.stdin.buffer.read()), sys.stdout)
