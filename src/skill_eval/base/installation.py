"""What is installed: this package's own files, and the packages beside it."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache

PACKAGE = os.path.dirname(os.path.dirname(__file__))

# An audit's engine is in these. The order of the layers lets it import no other.
ENGINE = ("base", "store", "skill", "facts", "audit")


def rules_folder() -> str:
    shipped = os.path.join(PACKAGE, "_rules")
    # In a checkout the rules are at the top of the repository; a wheel has its own copy.
    return shipped if os.path.isdir(shipped) else os.path.join(PACKAGE, "..", "..", "rules")


@cache
def engine_digest() -> str:
    """Of the code, tables and rules that an audit runs. A wheel's is the same as its source's."""
    digest = hashlib.sha256()
    folders = [(os.path.join(PACKAGE, name), name) for name in ENGINE]
    folders.append((rules_folder(), "rules"))
    for folder, inner in folders:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        for entry in entries:
            if entry.name.lower().endswith((".py", ".yaml", ".yml")) and entry.is_file():
                with open(entry.path, "rb", buffering=0) as stream:
                    content = stream.read()
                digest.update(os.fsencode(f"{inner}/{entry.name}\0{len(content)}\0"))
                digest.update(content)
            elif entry.name != "__pycache__" and entry.is_dir():
                folders.append((entry.path, f"{inner}/{entry.name}"))
    return digest.hexdigest()


def distributions() -> list[str]:
    """The folder that describes each installed package, whose name holds its version.

    Importing importlib.metadata would slow every start.
    """
    found = []
    for folder in sys.path:
        with suppress(OSError):
            names = sorted(os.listdir(folder or "."))
            found += [
                os.path.join(folder, n) for n in names if n.endswith((".dist-info", ".egg-info"))
            ]
    return found
