"""Paths on this machine."""

import os


def relative_path(path: str, start: str = os.curdir) -> str:
    """Like `os.path.relpath`, but a path on another Windows drive is left whole."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return path
