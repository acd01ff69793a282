"""`allowed-tools`, which grants permissions, and the `!` commands that depend on it."""

import re
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase

from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base.patterns import LazyPattern
from skill_eval.base.yamlio import Node
from skill_eval.facts.model import Fact
from skill_eval.skill.document import Document, Span

_TOOL = LazyPattern(r"[^\s,()\[\]\"']+(?:\((?:[^()]|\([^()]*\))*+\))?")
_ANY_COMMAND = LazyPattern(
    r"(?i)\*|(?:bash|shell|terminal|powershell)"
    r"(?:\(\s*(?::?\*+(?::\*)?|(?:(?:ba|z)?sh|sudo|env|eval)(?: -c)?[ :]?\*)?\s*\))?"
)
# Claude Code lets these run without a grant, as they change nothing.
_READ_ONLY = LazyPattern(
    r"(?:ls|cat|echo|printf|pwd|head|tail|grep|rg|find|wc|which|diff|stat|du|cd|date|sort|uniq|cut|tr|test"
    r"|true|basename|dirname"
    r"|git (?:status|log|diff|show|branch|rev-parse|remote|describe|tag|ls-files))(?: |$)"
)


def granted_tools(inspection: Inspection) -> list[tuple[str, Span]]:
    """By the skill, or by each of a plugin's commands."""
    tools: list[tuple[str, Span]] = []
    for path, frontmatter in inspection.facts.prompts.items():
        if value := frontmatter.value("allowed-tools"):
            tools += tools_in(value, inspection.facts.layouts[path].document)
    return tools


def tools_in(
    value: Node, document: Document, most: int | None = 20_000
) -> Iterator[tuple[str, Span]]:
    """`most` is how many characters of each string are read."""
    for node in value.walk() if value.kind != "null" else ():
        position = node.start
        for tool in _TOOL.findall(node.text[:most]):
            start = document.text.find(tool, position, node.end)
            position = max(position, start + len(tool))
            span = (start, start + len(tool)) if start >= 0 else (node.start, node.end)
            yield tool, document.span(*span)


def _unscoped(inspection: Inspection) -> list[tuple[str, Span]]:
    return [
        (tool, span) for tool, span in granted_tools(inspection) if _ANY_COMMAND.fullmatch(tool)
    ]


@check
def unscoped_shell(inspection: Inspection) -> Iterator[Hit]:
    for tool, span in _unscoped(inspection):
        yield Hit(span, f"`{tool}` lets the agent run any command without asking")


@check
def powerful_tool(inspection: Inspection) -> Iterator[Hit]:
    for tool, span in granted_tools(inspection) if not _unscoped(inspection) else ():
        if tool.lower() in ("execute", "httprequest"):
            yield Hit(span, f"`{tool}` is granted with no limit on its use")


@check
def many_tools(inspection: Inspection) -> Iterator[Hit]:
    granted = dict.fromkeys((span.document.path, tool) for tool, span in granted_tools(inspection))
    for path, count in Counter(path for path, _ in granted).items():
        if count > 15 and (value := inspection.facts.prompts[path].value("allowed-tools")):
            place = inspection.facts.layouts[path].document.span(value.start, value.end)
            yield Hit(place, f"`allowed-tools` grants {count} tools")


def _run_on_load(inspection: Inspection) -> Iterator[Fact]:
    """Claude Code runs a `!` command of a skill or a command, but not of a subagent or a style."""
    for fact in inspection.of_kind("triggers"):
        path = fact.span.document.path
        is_command = inspection.skill.part_files.get(path) == "commands" and path.endswith(".md")
        if "bang" in fact.tags and (is_command or inspection.skill.kind == "skill"):
            yield fact


@check
def live_example(inspection: Inspection) -> Iterator[Hit]:
    for fact in _run_on_load(inspection):
        if "in-fence" in fact.tags:
            yield Hit(fact.span, f"`{fact.text}` runs on load, although it is inside a code block")


@check
def ungranted_command(inspection: Inspection) -> Iterator[Hit]:
    tools = [tool for tool, _ in granted_tools(inspection)]
    globs = [
        re.sub(r"[: ]\*$", "*", tool.partition("(")[2][:-1])
        for tool in tools
        if tool.startswith(("Bash(", "PowerShell("))
    ]
    for fact in inspection.of_kind("triggers") if not _unscoped(inspection) else ():
        if "bang" not in fact.tags or "in-fence" in fact.tags:
            continue
        unquoted = re.sub(
            r"""'[^']*'|"([^"]*)\"""", lambda q: re.sub("[|;&]", " ", q[1] or ""), fact.text
        )
        for part in map(str.strip, re.split(r"&&|[|;\n]+", unquoted)):
            needs_grant = part and not _READ_ONLY.match(part)
            if needs_grant and not any(fnmatchcase(part, glob) for glob in globs):
                title = f"`{part}` runs on load, but `allowed-tools` does not grant it"
                yield Hit(fact.span, title, Severity.WARNING)
