"""Show the warnings of the packages below as notes."""

import warnings
from typing import Any


def show_warnings_as_notes() -> None:
    shown = set()

    def show(message: Warning | str, *_where: Any, **_how: Any) -> None:
        from skill_eval.cli.output import print_note

        if str(message) not in shown:  # a command may read a file more than once
            shown.add(str(message))
            print_note(f"note: {message}")

    warnings.showwarning = show
    for category in (UnicodeWarning, UserWarning):  # whatever PYTHONWARNINGS says
        warnings.filterwarnings("always", category=category, module=r"skill_eval\.")
