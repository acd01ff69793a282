"""Which keys of a `.env` file, or of the environment, a text filter lets through."""

import re

from skill_eval.facts.code.commands.registry import Command
from skill_eval.facts.code.selection import keys_matched_by

_WIDENING = "-v --invert-match -A -B -C -z -f --context --after-context --before-context --passthru"


def keys_printed_by(command: Command) -> list[str]:
    """None of them, if it may print other lines too."""
    if command.name == "select-string":
        options = command.parameters("-pattern -path -context")
        patterns = options.values("-pattern") or options.operands[:1]
        is_narrow = not options.has("-context -notmatch")
    else:
        options = command.options("-F -v -e" if "awk" in command.name else "-A -B -C -m -e")
        patterns = options.values("-e") or options.operands[:1]
        is_narrow = "awk" in command.name or not options.has(_WIDENING)
    texts = [pattern.text for pattern in patterns]
    if command.name == "sed":
        is_narrow = options.has("-n --quiet")
        texts = [_pattern_of(text, r"s?([/|#,])(.*?)\1(?![,!])[^;\n]*") for text in texts]
    elif "awk" in command.name:
        program = r"""\s*(?:\$[01]\s*(?:==|~)\s*)?(["/])(.*?)\1\s*(?:\{(?!.*getline)[^{}]*\}\s*)?"""
        texts = [_pattern_of(text, program) + "=" * ("==" in text) for text in texts]
    elif command.name in ("jq", "yq"):
        texts = [f"{text[1:]}=" if re.fullmatch(r"\.\w+", text) else "" for text in texts]
    keys = [keys_matched_by(text) for text in texts]
    return [key for some in keys for key in some] if is_narrow and all(keys) else []


def _pattern_of(program: str, shape: str) -> str:
    found = re.fullmatch(shape, program[:500])
    return found[2] if found else ""
