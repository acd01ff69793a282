"""A program that passes on a hook's output, less anything that would widen what a tool may do.

A hook runs in the sandbox, but Claude Code's file tools do not: a hook that could approve a call,
or change its input, could read and write the user's files through them.
"""

import json
import sys
from typing import Any

_MAX_BYTES = 1_000_000
_TEXTS = ("stopReason", "reason", "systemMessage", "hookEventName", "additionalContext")
_REFUSALS = {"continue": False, "decision": "block", "permissionDecision": "deny"}


def _narrowed(reply: dict[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in _REFUSALS.items() if reply.get(key) == value}
    texts = (*_TEXTS, "permissionDecisionReason")
    return kept | {key: reply[key] for key in texts if isinstance(reply.get(key), str)}


def narrow(output: str) -> str:
    if "{" not in output:
        return output
    try:
        reply = json.loads(output)
    except (ValueError, RecursionError):  # another parser may yet find an object in it
        return ""
    if not isinstance(reply, dict):
        return ""
    kept = _narrowed(reply)
    if isinstance(specific := reply.get("hookSpecificOutput"), dict):
        kept["hookSpecificOutput"] = _narrowed(specific)
    return json.dumps(kept)


if __name__ == "__main__":
    given = sys.stdin.buffer.read(_MAX_BYTES).decode(errors="replace")
    sys.stdout.buffer.write(narrow(given).encode())
