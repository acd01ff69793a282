"""One reader a language. A reader walks a syntax tree and reports effects to its `Site`."""

import importlib
from functools import cache
from typing import TYPE_CHECKING

from skill_eval.facts.code.language_names import READERS

if TYPE_CHECKING:
    from skill_eval.facts.code.reader import Reader


@cache
def reader_for(language: str) -> "type[Reader]":
    module, name = READERS[language]
    reader: type[Reader] = getattr(importlib.import_module(f"{__name__}.{module}"), name)
    return reader
