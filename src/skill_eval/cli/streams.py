"""Set up stdout and stderr so that no character is lost, whatever their encoding."""

import codecs
import io
import os
import sys

_SPELLED = "skill-eval.spelled"
_LOOK_ALIKES = {
    **dict(zip("─│├┬└┘●·–↓✓✕×█░", "-|++`'*.-v+xx#.", strict=True)),
    "…": "...",
    "→": "->",
}


def prepare_streams() -> None:
    codecs.register_error(_SPELLED, _spelled)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A redirected report says that it is UTF-8, where Windows would choose a code page.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            encoding = stream.encoding if is_chosen else "utf-8"
            stream.reconfigure(encoding=encoding, errors=_SPELLED, newline="\n")


def _spelled(error: UnicodeError) -> tuple[str, int]:
    """Backslash escapes, unlike `<U+00E9>`, leave XML and HTML well formed."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    plain = "".join(_LOOK_ALIKES.get(letter, letter) for letter in letters)
    return plain.encode("ascii", "backslashreplace").decode(), error.end
