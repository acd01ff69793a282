"""The log of `--debug` and `--debug-log`, which holds the libraries' records too."""

import logging
import sys

from skill_eval import __version__
from skill_eval.facts.scan.masking import mask_message


class _Masking(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return mask_message(super().format(record))


def start_log(to_stderr: bool, path: str | None) -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler()] if to_stderr else []
    handlers += [logging.FileHandler(path, encoding="utf-8")] if path else []
    for handler in handlers:
        handler.setFormatter(_Masking("%(asctime)s %(message)s"))
    logging.raiseExceptions = False  # or a full disk would cost a traceback a line
    logging.basicConfig(level=logging.DEBUG, handlers=handlers)
    logging.getLogger("skill_eval").debug("skill-eval %s on Python %s", __version__, sys.version)
