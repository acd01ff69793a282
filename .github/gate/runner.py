"""Talk to the GitHub Actions runner: inputs, outputs, annotations and the job summary."""

import os
import sys


class GateError(Exception):
    """A check could not run. The message names the cause."""


def text_input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper()}", "").strip()


def flag_input(name: str) -> bool:
    """An action's inputs are untyped, and `untrusted: yes` must not quietly mean no."""
    value = text_input(name)
    if value.lower() not in ("true", "false", ""):
        raise GateError(f"The input {name} must be true or false, not `{value}`.")
    return value.lower() == "true"


def set_outputs(**values: object) -> None:
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in values.items()))


def add_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown + "\n")


def annotate(level: str, message: str) -> None:
    """Nothing in a message may start a command of its own: not a new line, nor the older `##[`."""
    escaped = message.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    escaped = escaped.replace("##[", "## [")
    log(f"::{level} title=skill-eval::{escaped}\n")


def log(text: str) -> None:
    sys.stdout.buffer.write(text.encode(errors="replace"))


def _append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(text)
