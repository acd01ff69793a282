"""The command line's messages, reworded for someone who has a form and no flags."""

import re

from skill_eval.facts.scan.masking import mask_message

INTERNAL_ERROR = "An internal error. The server's log has it: please report it."

_FIELDS = {
    "--cases": "the number of cases",
    "--max-cost": "the spending limit",
    "--max-tokens": "the token limit",
    "--timeout": "the time limit",
    "add --resume": "resume the run",
    "--resume makes": "resuming makes",
}
_ADVICE_ON_A_FLAG = re.compile(
    r"(?:(?<=\. )|^)[^.\n]*"
    r"--(?:allow-shell|force|max-turns|overwrite|resume|test-gen-model|untrusted)\b"
    r"[^.\n]*\. ?",
    re.MULTILINE,
)


def reworded(message: str, key: str | None = None) -> str:
    """`key` is the one that came with the request, if any did. It is masked."""
    message = mask_message(message, key)
    if key:
        message = re.sub(r"(?<=Check )[A-Z]+_API_KEY", "the key that you gave", message)
    for flag, field in _FIELDS.items():
        message = re.sub(f"^{flag}", field.capitalize(), message).replace(flag, field)
    return _ADVICE_ON_A_FLAG.sub("", message).strip()
