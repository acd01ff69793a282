"""Say what is wrong with a command line, and what was probably meant."""

import os
import re
from collections.abc import Collection

import click

from skill_eval.base.wording import suggestion

# Words of other tools, for which the nearest spelling would mislead.
_OTHER_NAMES = {
    **dict.fromkeys(("check", "lint", "scan", "validate"), "audit"),
    **dict.fromkeys(("eval", "test"), "functional"),
    "fix": "audit --fix",
    "generate-tests": "init --generate",
    "plot": "runs",
    "run": "benchmark",
    "version": "--version",
}


def unknown_command(word: str, commands: Collection[str]) -> str:
    if word in _OTHER_NAMES:
        advice = f" Did you mean `{_OTHER_NAMES[word]}`?"
    elif os.path.exists(word):
        advice = f" Did you mean `audit {word}`?"
    else:
        advice = suggestion(word, commands)
    return f"No such command `{word}`.{advice}"


def explained(error: click.ClickException) -> str:
    """Click's message, quoted as all the others are."""
    context: click.Context | None = getattr(error, "ctx", None)
    message = error.format_message()
    if context and isinstance(error, click.NoSuchOption):
        message = f"No such option `{error.option_name}`.{_advice(error.option_name, context)}"
    message = re.sub(r"(?<!\w)'([^'\n]+)'(?!\w)", r"`\1`", message.replace("\n\t", " "))
    return f"{message}\nSee `{context.command_path} --help`." if context else message


def _advice(flag: str, context: click.Context) -> str:
    own, root = _flags(context), context.find_root()
    for name, option in own.items():
        if isinstance(option.type, click.Choice) and flag.lstrip("-") in option.type.choices:
            return f" Did you mean `{name} {flag.lstrip('-')}`?"
    if flag in _flags(root):
        return f" Put it before the command: `{root.command_path} {flag} ...`."
    # Without the dashes, which would make any two flags look alike.
    near = suggestion(flag.lstrip("-"), [name[2:] for name in own if name.startswith("--")])
    return near.replace("`", "`--", 1) if near.endswith("?") else ""


def _flags(context: click.Context) -> dict[str, click.Parameter]:
    options = (each for each in context.command.get_params(context) if each.opts[0][0] == "-")
    return {name: each for each in options for name in (*each.opts, *each.secondary_opts)}
