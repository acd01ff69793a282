"""What a skill can be written from: an agent's trace, and the schema of a tool."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import regex

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import shortened, suggestion
from skill_eval.evals.masking import Masks
from skill_eval.evals.suites.fields import within
from skill_eval.evals.suites.files import invalid_json, read_document
from skill_eval.facts.scan.secrets import Masker
from skill_eval.skill.limits import MEGABYTE

MOST_CHARACTERS = 24_000

_MOST_BYTES = 50 * MEGABYTE
_LISTS_OF_TURNS = ("messages", "conversation", "history", "turns", "events", "steps")
_SPEAKERS = {"user": "User", "human": "User", "assistant": "Agent", "ai": "Agent", "tool": "Result"}
_SKIPPED_BLOCKS = ("thinking", "redacted_thinking", "image", "image_url", "document")
_SCHEMA_KEYS = ("inputSchema", "input_schema", "parameters")
_REMINDER = re.compile(r"<system-reminder>.*?</system-reminder>", re.DOTALL)
# What a user asked for, and corrected, teaches the most. A tool's output teaches the least.
_ROOM = {"User": 8, "Agent": 4, "Call": 2}

Turn = tuple[str, Any]  # who speaks, and text or JSON

_STARS = "*" * 8
_SHORTEST_REPEATED = 6
_QUOTE = r"""\\*["']"""  # text may be JSON, even JSON within JSON
_END_OF_LINE = r"\n|\\+[nr]"
_VALUE = (
    rf"(?:(?P<quote>{_QUOTE})(?P<value>[^\n]{{0,500}}?)(?<!\\)(?P=quote)"
    rf"""|(?:{_QUOTE})?(?P<value>(?:[^\s"'`\\]|\\(?![nrt"\\]))+))"""
)
_NAME = (
    r"(?:pass(?:word|wd|phrase)|secret(?:[-_]?key(?:_base)?)?|token|credentials?|session[-_]?id"
    r"|(?:api|access|private|auth|account)[-_]?key|(?<=[-_])(?:key|pass|pwd|pw|auth)|\bauth)"
)
_SAME_COMMAND = rf"\b(?:(?!{_END_OF_LINE})[^|;&]){{0,300}}?[ \t]"
_SECRET_PLACES = (
    rf"{_NAME}(?:{_QUOTE})?[ \t]*(?:=>|[:=])[ \t]*(?![{{\[]){_VALUE}",
    rf"--[\w-]{{0,30}}?{_NAME}[ \t]+(?!-){_VALUE}",
    rf"(?:pass(?:word|phrase) is:?|identified by|login \S+ password|password(?= ')) {_VALUE}",
    rf"authorization(?:{_QUOTE})?[ \t]*[:=][ \t]*(?:{_QUOTE})?(?:[a-z-]+ +)?{_VALUE}",
    rf"""(?:cookie(?:{_QUOTE})?:|--cookie)[ \t]*(?:{_QUOTE})?(?P<value>[^\n"'\\]+)""",
    rf"""(?<!\S)(?:-u[ \t]*|--(?:proxy-)?user[ =])(?:{_QUOTE})?[^\s:"']*:(?!//){_VALUE}""",
    rf"(?:mysql|mariadb)\w*{_SAME_COMMAND}(?-i:-p){_VALUE}",
    rf"(?:sshpass|login|mongo\w*){_SAME_COMMAND}(?-i:-p)[ \t]*{_VALUE}",
    rf"redis-cli{_SAME_COMMAND}-a[ \t]+{_VALUE}",
    r"://[^\s:/@]{0,100}:(?P<value>[^\s/]{1,200})@",
)
_SECRET_PATTERNS = [regex.compile(place, regex.IGNORECASE) for place in _SECRET_PLACES]
# Where a secret comes from is worth learning, and is no secret.
_REFERENCE = regex.compile(r"\$[({]|\$[A-Z_]+\b|<[\w -]+>|(?:true|false|null|None)\b")


def read_trace(path: str, masks: Masks) -> tuple[str, bool]:
    """Its text with secrets masked, and whether that had to be condensed."""
    with _reading(f"--from: {path}"):
        text = _read_text(path)
        is_json = path.lower().endswith((".json", ".jsonl", ".ndjson"))
        is_json |= bool(re.match(r'[\s\[]*\{\s*"', text)) and not path.lower().endswith(".md")
        values = _json_values(text) if is_json else []
        turns = [turn for value in values for turn in _turns(value)]
        if is_json and not turns and not any(values):
            raise SkillEvalError("it holds no messages.")
        # A form that is not known as a conversation is sent as it is.
        turns = turns or [("Trace", value) for value in values or [text]]
        texts = _without_secrets([_as_text(said) for _, said in masks(turns)])
    return _condensed([(who, text) for (who, _), text in zip(turns, texts, strict=True)])


@contextmanager
def _reading(place: str) -> Iterator[None]:
    """JSON that can be parsed may still be too deep to walk."""
    with within(place):
        try:
            yield
        except RecursionError:
            raise SkillEvalError("its JSON is nested too deeply.") from None


def _read_text(path: str) -> str:
    text = read_document(path, _MOST_BYTES).text
    if not text.strip():
        raise SkillEvalError("it is empty.")
    return text


def _json_values(text: str) -> list[Any]:
    """One value, or one after another. A log that is still being written may end in half of one."""
    decoder, start = json.JSONDecoder(strict=False), re.compile(r"\S")
    values: list[Any] = []
    position = 0
    while found := start.search(text, position):
        try:
            value, position = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            if values and found[0] == "{" and "\n" not in text[found.start() :]:
                break
            raise invalid_json(error) from None
        except ValueError:
            raise SkillEvalError("its JSON has too long a number.") from None
        values.append(value)
    return values


def _turns(value: Any) -> Iterator[Turn]:
    """Of Claude Code's events, and of messages in Anthropic's or OpenAI's form."""
    if isinstance(value, list):
        for item in value:
            yield from _turns(item)
    if not isinstance(value, dict) or value.get("isMeta"):
        return
    if listed := next((value[k] for k in _LISTS_OF_TURNS if isinstance(value.get(k), list)), None):
        yield from _turns(listed)
        return
    message = value["message"] if isinstance(value.get("message"), dict) else value
    role = str(message.get("role") or value.get("type")).lower()
    if role not in _SPEAKERS:
        return
    rest = {key: item for key, item in message.items() if key not in ("role", "type")}
    yield from _blocks(_SPEAKERS[role], message.get("content", message.get("text", rest)))
    calls = message.get("tool_calls") if "content" in message else None
    for call in calls if isinstance(calls, list) else ():
        yield "Call", call.get("function", call) if isinstance(call, dict) else call


def _blocks(speaker: str, content: Any) -> Iterator[Turn]:
    for block in content if isinstance(content, list) else [content]:
        kind = block.get("type") if isinstance(block, dict) else None
        if isinstance(block, str):
            if text := _REMINDER.sub("", block).strip():
                yield speaker, text
        elif kind == "tool_use":
            yield "Call", {"name": block.get("name"), "input": block.get("input")}
        elif kind == "tool_result":
            yield from _blocks("Error" if block.get("is_error") else "Result", block.get("content"))
        elif kind and "text" in block:
            yield from _blocks(speaker, block["text"])
        elif block and kind not in _SKIPPED_BLOCKS:
            yield speaker, block


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _condensed(turns: list[tuple[str, str]]) -> tuple[str, bool]:
    """Long turns lose their middle, tools' output first. Then the trace loses its own."""

    def joined(unit: int) -> str:
        return "\n\n".join(
            f"{who}: {shortened(text, unit * _ROOM.get(who, 1))}" for who, text in turns
        )

    whole = text = joined(_MOST_BYTES)
    unit = MOST_CHARACTERS - 200
    while len(text) > MOST_CHARACTERS and unit > 80:
        text, unit = joined(unit), unit * 2 // 3
    return shortened(text, MOST_CHARACTERS), len(whole) > MOST_CHARACTERS


def read_tool(spec: str, masks: Masks) -> str:
    """`FILE#NAME`, or `FILE` if it holds one tool."""
    has_name = "#" in spec and not os.path.isfile(spec)
    path, name = spec.rsplit("#", 1) if has_name else (spec, "")
    with _reading(f"--tool: {path}"):
        tools = {tool["name"]: tool for tool in _tools(_json_values(_read_text(path)))}
        if not tools:
            raise SkillEvalError("it holds no tool. Save the reply to MCP's `tools/list` in it.")
        if not name and len(tools) > 1:
            raise SkillEvalError(
                f"it holds {len(tools)} tools. Name one: {path}#{next(iter(tools))}"
            )
        if name and name not in tools:
            raise SkillEvalError(f"it has no tool `{name}`.{suggestion(name, tools)}")
        text = _as_text(masks(tools[name or next(iter(tools))]))
        if len(text) > MOST_CHARACTERS:
            raise SkillEvalError(f"that schema is over {MOST_CHARACTERS:,} characters. Trim it.")
    return text


def _tools(value: Any) -> Iterator[dict[str, Any]]:
    """In MCP's, Anthropic's or OpenAI's form, however they are wrapped."""
    if isinstance(value, dict):
        if isinstance(value.get("name"), str) and any(key in value for key in _SCHEMA_KEYS):
            yield value
            return
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from _tools(item)


def _without_secrets(texts: Sequence[str]) -> list[str]:
    """Mask what stands where a secret would, whatever it looks like.

    An audit must not cry wolf, so it wants a value that looks random. A trace holds real passwords,
    and loses little if a harmless word is masked too. A value that is found in one place goes from
    all, unless it could be an ordinary word.
    """
    found: set[str] = set()

    def starred(match: regex.Match[str]) -> str:
        value, (start, end) = match["value"], match.span("value")
        if not value or _REFERENCE.match(value):
            return match[0]
        found.add(value.rstrip(".,;)"))
        return match.string[match.start() : start] + _STARS + match.string[end : match.end()]

    for pattern in _SECRET_PATTERNS:
        texts = [pattern.sub(starred, text) for text in texts]
    mask = Masker(v for v in found if len(v) >= _SHORTEST_REPEATED and not v.isalpha())
    return list(map(mask, texts))
