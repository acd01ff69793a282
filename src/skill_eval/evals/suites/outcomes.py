"""Recognise the items of a task's checklist that speak of a tool call or a file to produce.

Only plain statements count. "Explains how to create setup.py" is about the answer's words.
"""

import re

from skill_eval.evals.checks import (
    Check,
    CreatesFile,
    Criterion,
    ToolPattern,
    UsesTool,
    parse_assertion,
)
from skill_eval.evals.checks.paths import workspace_path

_TOOLS = "Bash|Edit|Glob|Grep|NotebookEdit|Read|Task|TodoWrite|WebFetch|WebSearch|Write"
_EXTENSIONS = (
    "md|txt|rst|json|jsonl|ya?ml|toml|ini|cfg|csv|tsv|xml|html?|css|svg|png|jpe?g|gif|pdf|docx"
    "|xlsx|pptx|zip|py|ipynb|sh|[mc]?js|jsx|tsx?|go|rs|java|rb|sql|tf|tex"
)
_LIBRARY = re.compile(r"(?:[A-Z]\w*|node|next|nuxt|nest|vue|react|express|three|chart|d3)\.js")
_LEAD = (
    r"(?:(?:the )?(?:agent|model|skill) |it )?"
    r"(?:(?P<no>(?:does|should|must) not |(?:doesn|shouldn)['’]t |never )|should |must )?"
)
_NAME = r"""[`"'“‘]?(?P<name>{})[`"'”’]?"""
_TOOL = _NAME.format(rf"(?-i:{_TOOLS}|mcp__[\w-]+)")
_PATH = _NAME.format(r"[\w*./-]*[\w*]")
_FILE = (
    r"(?:an? |the )?(?:new )?(?P<before>(?:\w+ )?file (?:named |called |at )?)?"
    rf"{_PATH}(?P<after> file)?"
)
_CONTENT = r"(?: (?:with|containing|that (?:has|contains|lists)) (?:an? |the )?(?P<rest>.+))?"

_TOOL_USE = re.compile(
    rf"{_LEAD}(?:use|call|invoke)[sd]? (?:the )?{_TOOL} tool(?: (?P<link>to|for) (?P<rest>.+))?",
    re.IGNORECASE,
)
_FILE_MADE = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_LEAD}(?:create|write|save|produce|generate|output)[sd]? {_FILE}{_CONTENT}",
        rf"{_LEAD}(?:write|save|export)[sd]? (?:[\w-]+ ){{0,4}}(?:to|as|in|into) {_FILE}{_CONTENT}",
        rf"{_FILE} (?:exists|(?:is|was) (?P<no>not )?(?:created|written|saved|produced)){_CONTENT}",
    )
]


def read_outcome(item: str) -> tuple[list[Check], str]:
    """The checks that an item stands for, and what is left of it to be matched as a concept."""
    check = parse_assertion(item, prose=True)
    is_action = re.match(r"(?:creates |does not (?:create|use) |uses |file )", item, re.IGNORECASE)
    if is_action and not isinstance(check, Criterion):
        return [check], ""
    sentence = " ".join(item.removesuffix(".").split())
    if found := _TOOL_USE.fullmatch(sentence):
        if not found["no"]:
            purpose, _ = read_outcome(found["rest"]) if found["rest"] else ([], "")
            return [UsesTool(item, call=ToolPattern(found["name"])), *purpose], ""
        if not found["rest"]:  # "never uses the Bash tool to delete" does not forbid all of Bash
            return [UsesTool(item, call=ToolPattern(found["name"]), at_least=0, at_most=0)], ""
    for pattern in _FILE_MADE:
        found = pattern.fullmatch(sentence)
        if found and _is_a_file(found) and not (found["no"] and found["rest"]):
            path = workspace_path(found["name"])
            glob = path if "/" in path else f"**/{path}"
            return [CreatesFile(item, path=glob, negated=bool(found["no"]))], found["rest"] or ""
    return [], item


def _is_a_file(found: re.Match[str]) -> bool:
    """Not `Node.js`, `console.log`, `example.com` or "a config file", nor a place elsewhere."""
    name = found["name"]
    if name.startswith(("/", "..")) or _LIBRARY.fullmatch(name):
        return False
    if name in ("Dockerfile", "Makefile"):
        return True
    if found["before"] or found["after"]:
        return "." in name and not re.fullmatch(rf"\.(?:{_EXTENSIONS})", name)
    return bool(re.fullmatch(rf".+\.(?:{_EXTENSIONS})", name))
