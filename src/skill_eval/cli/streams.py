"""Set up stdout and stderr so that nothing is lost unnoticed, whatever they lead to."""

import codecs
import errno
import io
import os
import stat
import sys
from typing import TextIO

_SPELLED = "skill-eval.spelled"
_LOOK_ALIKES = {
    **dict(zip("─│├┬└┘●·–↓✓✕×█░", "-|++`'*.-v+xx#.", strict=True)),
    "…": "...",
    "→": "->",
}


def prepare_streams() -> None:
    codecs.register_error(_SPELLED, _spelled)
    # Started without them, as by `>&-`: a result then fails to be written, and a log is dropped.
    for name, access in (("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), "w"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A redirected report says that it is UTF-8, where Windows would choose a code page.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            encoding = stream.encoding if is_chosen else "utf-8"
            stream.reconfigure(encoding=encoding, errors=_SPELLED, newline="\n")


def mask_writes(stream: TextIO) -> TextIO:
    """Mask secrets in all that is written to it, whichever code or library writes."""
    write = stream.write

    def masked(text: str) -> int:
        from skill_eval.facts.scan.masking import mask_output

        return write(mask_output(text) if isinstance(text, str) else text)  # click tries bytes

    stream.write = masked  # type: ignore[method-assign]
    return stream


def discard(stream: TextIO) -> None:
    """Drop what a stream that has failed still holds, and all that follows."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _spelled(error: UnicodeError) -> tuple[str, int]:
    """Backslash escapes, unlike `<U+00E9>`, leave XML and HTML well formed."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    plain = "".join(_LOOK_ALIKES.get(letter, letter) for letter in letters)
    return plain.encode("ascii", "backslashreplace").decode(), error.end


def terminal_columns(stream: TextIO) -> int | None:
    """None unless it is a terminal. On Windows, `isatty` is true of NUL as well."""
    try:
        return os.get_terminal_size(stream.fileno()).columns if stream.isatty() else None
    except (OSError, ValueError):
        return None


def enable_color(terminal: TextIO) -> bool:
    """Whether it can show colour. Windows's own console prints the codes unless it is asked."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(terminal.fileno())), ctypes.c_ulong()
        system, virtual_terminal_processing = ctypes.windll.kernel32, 4
        system.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(system.SetConsoleMode(handle, mode.value | virtual_terminal_processing))
    return os.environ.get("TERM") != "dumb"


def is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        is_of_a_stream = error.filename is None and error.winerror is None
        return is_of_a_stream and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)
