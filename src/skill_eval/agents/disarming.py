"""Rewrite a skill so that a client acts on nothing in it but what is known to be harmless."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from skill_eval.agents.protocol import Shell
from skill_eval.skill.frontmatter import Frontmatter, read_frontmatter

Hooks = dict[str, list[dict[str, Any]]]

MANUAL = "disable-model-invocation"

_INERT_KEYS = ("description", "when_to_use", "argument-hint", "license", "compatibility")
# Every other key is dropped. These are the ones whose loss a report should mention.
_REPORTED_KEYS = {
    "allowed-tools": "tool grants",
    "disallowed-tools": "tool limits",
    "model": "model choice",
    "effort": "model choice",
    "context": "subagents",
    "agent": "subagents",
    "mcpServers": "bundled servers",
    "mcp-servers": "bundled servers",
}
# Without its manifest a folder is no plugin, so commands/, agents/ and bin/ are only files.
_ACTIVE_NAMES = {
    ".claude-plugin": "plugin parts",
    **dict.fromkeys((".claude", ".codex", ".gemini", ".opencode", ".agents"), "client settings"),
    ".mcp.json": "bundled servers",
    ".lsp.json": "bundled servers",
}
# The events of a plain run whose hooks can only decide, or add text for the model.
_HOOK_EVENTS = (
    *("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure"),
    *("Stop", "SessionEnd", "PreCompact", "PostCompact", "SubagentStop", "Notification"),
)

# Placeholders, which a client may replace by nothing.
_GAP = r"(?:\$(?:ARGUMENTS(?:\[\d+\])?|\d+|\{CLAUDE_\w+\}))*+"
_WORD_START = r"(?<![^\s\ufeff])"
_INLINE_MARK = re.compile(rf"{_WORD_START}{_GAP}!(?={_GAP}`)")
_FENCE_MARK = re.compile(rf"`{_GAP}`{_GAP}`{_GAP}(?=!)")
_OUTSIDE_MENTION = re.compile(
    r'(?<![^\s\ufeff。、？！])@(?="?[/~]|(?:"[^"\n]{0,500}?|\S{0,500}?)\.\./)'
)
BANG_COMMAND = re.compile(rf"```!(.*?)```|{_WORD_START}!`([^`]+)`", re.DOTALL)


class Disarmed(NamedTuple):
    manifest: str
    body: str
    disabled: tuple[str, ...]


def active_part(path: str) -> str | None:
    """What a client would take a file for, if it would act on it unasked."""
    parts = path.casefold().split("/")
    if parts == ["hooks", "hooks.json"]:
        return "plugin parts"
    return next((_ACTIVE_NAMES[part] for part in parts if part in _ACTIVE_NAMES), None)


def disarm(manifest: str, name: str, paths: Iterable[str], shell: Shell) -> Disarmed:
    frontmatter = read_frontmatter(manifest)
    fields: dict[str, Any] = {"name": name}
    fields |= {key: text for key in _INERT_KEYS if (text := frontmatter.text(key))}
    fields |= visibility(frontmatter)
    disabled = []

    hooks, has_others = command_hooks(frontmatter)
    if shell == "off" and (hooks or has_others):
        disabled.append("hooks")
    elif has_others:
        disabled.append("hooks other than shell commands")
    if shell != "off" and hooks:
        fields["hooks"] = hooks

    written = manifest[frontmatter.body_start :]
    body, mentions = _OUTSIDE_MENTION.subn("@ ", written)
    if shell == "off":
        body = _INLINE_MARK.sub(r"\g<0> ", _FENCE_MARK.sub(r"\g<0> ", body))
        disabled += ["! commands"] if BANG_COMMAND.search(written) else []
    disabled += ["@ attachments"] if mentions else []
    disabled += [word for key, word in _REPORTED_KEYS.items() if key in frontmatter.fields]
    disabled += filter(None, map(active_part, paths))
    return Disarmed(write_manifest(fields, body), body, tuple(dict.fromkeys(disabled)))


def visibility(frontmatter: Frontmatter) -> dict[str, Any]:
    """The fields that keep a skill out of a client's listing."""
    is_manual = frontmatter.text(MANUAL).lower() in ("true", "yes", "on", "1")
    node = frontmatter.value("paths")
    listed = node.children if node and node.kind == "list" else []
    given = [each.text for each in listed] or [frontmatter.text("paths")]
    # A comma parts two patterns, unless it is between braces.
    parts = (part.strip() for text in given for part in re.findall(r"(?:\{[^{}]*\}|[^,])+", text))
    paths = [part for part in parts if part]
    is_for_all = set(paths) <= {"**", "**/**"}
    fields = {MANUAL: is_manual, "paths": not is_for_all and paths}
    return {key: value for key, value in fields.items() if value}


def command_hooks(frontmatter: Frontmatter) -> tuple[Hooks, bool]:
    """The hooks that are a plain shell command, built anew, and whether there are any others."""
    node = frontmatter.value("hooks")
    hooks: Hooks = {}
    has_others = bool(node and node.kind not in ("mapping", "null"))
    for event, groups in node.pairs() if node else []:
        has_others |= groups.kind != "list"
        for group in groups.children if groups.kind == "list" else []:
            listed, matcher = group.get("hooks"), group.get("matcher")
            for hook in listed.children if listed and listed.kind == "list" else [group]:
                given = {key.text: value.text for key, value in hook.pairs()}
                if event.text in _HOOK_EVENTS and (kept := _command_hook(given)):
                    entry = {"matcher": matcher.text if matcher else "", "hooks": [kept]}
                    hooks.setdefault(event.text, []).append(entry)
                else:
                    has_others = True
    return hooks, has_others


def _command_hook(given: Mapping[str, str]) -> dict[str, Any] | None:
    # With `args` or another shell, a client starts the program itself, outside any sandbox.
    is_plain = "args" not in given and given.get("shell", "bash") == "bash"
    if given.get("type") != "command" or not given.get("command") or not is_plain:
        return None
    hook: dict[str, Any] = {key: given[key] for key in ("type", "command", "if") if key in given}
    if re.fullmatch("[1-9][0-9]{0,5}", given.get("timeout", "")):
        hook["timeout"] = int(given["timeout"])
    if given.get("once", "").lower() == "true":
        hook["once"] = True
    return hook


def write_manifest(fields: Mapping[str, Any], body: str) -> str:
    """Each value is quoted on one line, so that every parser finds the same keys and end."""
    lines = "".join(f"{key}: {_flow(value)}\n" for key, value in fields.items())
    return f"---\n{lines}---\n{body}"


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if not isinstance(value, str):
        return str(value).lower()
    # Some clients end the frontmatter at any three dashes, quoted or not.
    return '"' + re.sub("-(?=--)", r"\\u002d", "".join(map(_escaped, value))) + '"'


def _escaped(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    if character.isprintable() or ord(character) > 0xFFFF:
        return character
    return f"\\u{ord(character):04x}"
