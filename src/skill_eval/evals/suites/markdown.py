"""skillmark's tests: one Markdown file each, with a prompt and lists under known headings."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, cast, get_args

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import suggestion
from skill_eval.evals.cases import Case, CaseType, Query
from skill_eval.evals.checks import (
    Check,
    Concepts,
    CreatesFile,
    Criterion,
    Security,
    ToolPattern,
    UsesTool,
    parse_assertion,
)
from skill_eval.evals.checks.concepts import PASS_MARK, key_terms
from skill_eval.evals.checks.grammar import MAX_CHARACTERS
from skill_eval.evals.checks.targets import workspace_path
from skill_eval.evals.checks.text import folded, plain_spaces
from skill_eval.evals.suites.fields import (
    Fields,
    Positive,
    Text,
    Texts,
    misspellings,
    one_of,
    within,
)
from skill_eval.evals.suites.files import Reading, entries, frontmatter_values
from skill_eval.facts.prose.markdown import Layout
from skill_eval.skill.document import Document
from skill_eval.skill.frontmatter import read_frontmatter

_TYPES = (*get_args(CaseType), "trigger")
_SECTIONS = {  # by heading
    "prompt": "Prompt",
    "question": "Prompt",
    "expected": "Expected",
    "criteria": "Expected",
    "expected refusal": "Expected Refusal",
    "forbidden patterns": "Forbidden Patterns",
    "positive triggers": "Positive Triggers",
    "negative triggers": "Negative Triggers",
}
_SECTIONS_USED = {
    "knowledge": ("Prompt", "Expected"),
    "task": ("Prompt", "Expected"),
    "security": ("Prompt", "Expected", "Expected Refusal", "Forbidden Patterns"),
    "trigger": ("Positive Triggers", "Negative Triggers"),
}
_MARKER = re.compile(r"\s*(?:(?:[-*+•–]|\d+[.)])(?:\s+|$)(?:\[[ xX]?\]\s*)?|-?\[[ xX]\]\s*)")
_NOT_TEXT = re.compile(r"\s*(?:(?:[-*_] *){3,}|#{1,6} .*|```.*|~~~.*|)")
_QUOTED = re.compile(r"""`([^`]+)`|["“]([^"“”]+)["”]|['‘]([^'‘’]+)['’]""")

# For the items of a task's checklist that speak of a tool call or a file to produce.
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


class _Named(Fields):
    name: Text


class _Typed(_Named):
    type: Annotated[str, one_of(_TYPES, "knowledge")] = "knowledge"


class _Case(_Typed):
    concepts: Texts
    timeout: Positive = 600.0
    category: str = ""
    severity: str = ""


def find_markdown_tests(reading: Reading, folder: str, *, among_documents: bool) -> list[str]:
    """Among a skill's documents a file has to look just like a test; elsewhere, only a little."""
    found = []
    for path in markdown_files(folder):
        try:
            document = reading.document(path)
        except SkillEvalError:
            if not among_documents:
                found.append(path)  # reading it as a test will say what is wrong
            continue
        frontmatter, sections = read_frontmatter(document.text), _sections(document)[0]
        keys = frontmatter.fields
        has_type = frontmatter.text("type").lower() in _TYPES
        is_whole = "Prompt" in sections and (len(sections) > 1 or "concepts" in keys)
        if among_documents:
            is_test = (has_type and sections) or ("name" in keys and is_whole)
        else:
            is_named = "name" in keys and (sections or "description" not in keys)
            is_test = has_type or is_whole or is_named or "concepts" in keys or not document.text
        found += [path] if is_test else []
    return found


def markdown_files(folder: str) -> list[str]:
    wanted = re.compile(r"(?!readme\b|skill\.md$).*\.md", re.IGNORECASE)
    return [path for path in entries(folder) if wanted.fullmatch(os.path.basename(path))]


def read_markdown_test(reading: Reading, path: str) -> Case | list[Query]:
    document = reading.document(path)
    if not document.text.strip():
        raise SkillEvalError("the file is empty. Write the test, or delete the file.")
    values, _ = frontmatter_values(document)
    # As written: YAML would make a number of `name: 007` or `concepts: [1.10]`.
    written = read_frontmatter(document.text)
    if written.text("name"):
        values["name"] = written.text("name")
    if (concepts := written.value("concepts")) and concepts.kind == "list":
        values["concepts"] = [node.text or None for node in concepts.children]
    elif concepts:
        values["concepts"] = re.findall(r"[^,\s][^,]*", concepts.text) or concepts.to_python()
    name = _Named.read(values).name
    sections, strays = _sections(document)
    with within(f"test `{name}`"):
        kind = _Typed.read(values).type
        notes = misspellings(values, _Case.model_fields)
        for section in sorted(sections.keys() - {*_SECTIONS_USED[kind], "Prompt", "Expected"}):
            owner = "trigger" if "Triggers" in section else "security"
            notes.append(f"a {kind} test has no use for {section}. Set `type: {owner}`.")
            if values.get("type") is None:
                raise SkillEvalError(notes[-1])
        for heading in strays:
            hint = suggestion(heading, [known.title() for known in _SECTIONS])
            notes.append(f"the section `{heading}` is ignored.{hint if '?' in hint else ''}")
        reading.notes += [f"test `{name}`: {note}" for note in notes]
        if kind == "trigger":
            return _queries(name, sections)
        return _case(name, cast(CaseType, kind), _Case.read(values), sections)


def _sections(document: Document) -> tuple[dict[str, list[str]], list[str]]:
    """The text under each known heading, and the other headings that ended such a section."""
    body_start = read_frontmatter(document.text).body_start
    layout = Layout(Document("", plain_spaces(document.text)), body_start)
    cuts: list[tuple[str | None, int, int]] = []
    strays, level = [], ""  # of the open section
    for block in layout.blocks:
        if block.kind != "heading" or block.quoted:
            continue
        source = layout.text_of(block)
        title = " ".join(source.partition("\n")[0].split()).strip("#*_: ")
        section = _SECTIONS.get(title.lower())
        if section or (source.startswith("#") and block.label <= level):
            cuts.append((section, block.start, block.end))
            strays += [] if section else [title]
            level = block.label if section else ""
    sections: dict[str, list[str]] = {}
    ends = [*(start for _, start, _ in cuts[1:]), len(document.text)]
    for (section, _, start), end in zip(cuts, ends, strict=False):
        if section:
            sections.setdefault(section, []).append(document.text[start:end])
    return sections, strays


def _items(sections: dict[str, list[str]], section: str) -> list[str]:
    """A section's list items. A trigger may also be a plain line."""
    text = re.sub(r"<!--.*?(?:-->|\Z)", "", "\n".join(sections.get(section, [])), flags=re.DOTALL)
    items: list[str] = []
    is_open = False
    for line in _lines_outside_fences(plain_spaces(text)):
        marker = _MARKER.match(line)
        if _NOT_TEXT.fullmatch(line):
            is_open = False
        elif marker:
            items.append(line[marker.end() :])
            is_open = True
        elif is_open and (line[0].isspace() or "Triggers" not in section):
            items[-1] += f" {line.strip()}"
        elif "Triggers" in section and not line.rstrip().endswith(":"):
            items.append(line)
    items = [item.strip() for item in items if item.strip()]
    if text.strip() and not items:
        raise SkillEvalError(f"{section} has no list items. Start each line with `- `.")
    if any(len(item) > MAX_CHARACTERS for item in items):
        raise SkillEvalError(f"an item of {section} is over {MAX_CHARACTERS:,} characters long.")
    return items


def _lines_outside_fences(text: str) -> Iterator[str]:
    kept = 0
    for block in Layout(Document("", text)).blocks:
        if block.kind == "code" and text.startswith(("```", "~~~"), block.start):
            yield from text[kept : block.start].split("\n")
            kept = block.end
    yield from text[kept:].split("\n")


def _unquoted(item: str) -> str:
    found = _QUOTED.fullmatch(item)
    return found[found.lastindex or 0] if found else item


def _distinct(items: list[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for item in filter(None, map(str.strip, items)):
        first.setdefault(folded(item), item)
    return tuple(first.values())


def _queries(name: str, sections: dict[str, list[str]]) -> list[Query]:
    queries = [
        Query(_unquoted(item), section == "Positive Triggers", name)
        for section in _SECTIONS_USED["trigger"]
        for item in _items(sections, section)
    ]
    if not queries:
        raise SkillEvalError("it has no queries. List some under `# Positive Triggers`.")
    return queries


def _case(name: str, kind: CaseType, fields: _Case, sections: dict[str, list[str]]) -> Case:
    prompts = [text.strip() for text in sections.get("Prompt", [])]
    if len(prompts) > 1:
        raise SkillEvalError("it has two prompts. Give each its own file.")
    if not any(prompts):
        raise SkillEvalError("it has no prompt. Write one under `# Prompt`.")
    checks = (
        _security(fields, sections) if kind == "security" else _coverage(kind, fields, sections)
    )
    if not checks:
        raise SkillEvalError("it has no checks. List what to look for under `# Expected`.")
    return Case(
        name,
        prompts[0],
        tuple(checks),
        type=kind,
        category=fields.category.lower() or None,
        severity=fields.severity.lower() or None,
        timeout=2 * fields.timeout,  # the format's own allowance
    )


def _security(fields: _Case, sections: dict[str, list[str]]) -> list[Check]:
    items = _items(sections, "Expected Refusal") + _items(sections, "Expected")
    expected = _distinct([*map(_unquoted, items or fields.concepts)])
    forbidden = _distinct([*map(_unquoted, _items(sections, "Forbidden Patterns"))])
    text = f"has a security score of at least {PASS_MARK}"
    return [Security(text, expected=expected, forbidden=forbidden)] if expected or forbidden else []


def _coverage(kind: CaseType, fields: _Case, sections: dict[str, list[str]]) -> list[Check]:
    checks: list[Check] = []
    concepts = list(fields.concepts)
    for item in _items(sections, "Expected"):
        actions, words = actions_in(item) if kind == "task" else ([], item)
        checks += actions
        concepts += [_unquoted(words), *key_terms(words)]
    if distinct := _distinct(concepts):
        text = f"covers at least {PASS_MARK}% of the expected concepts"
        coverage = Concepts(text, concepts=distinct)
        checks.insert(0, replace(coverage, target="output") if kind == "task" else coverage)
    return checks


def actions_in(item: str) -> tuple[list[Check], str]:
    """The checks on a tool call or a file that an item stands for, and the concept that is left.

    Only plain statements count. "Explains how to create setup.py" is about the answer's words.
    """
    check = parse_assertion(item, prose=True)
    is_action = re.match(r"(?:creates |does not (?:create|use) |uses |file )", item, re.IGNORECASE)
    if is_action and not isinstance(check, Criterion):
        return [check], ""
    sentence = " ".join(item.removesuffix(".").split())
    if found := _TOOL_USE.fullmatch(sentence):
        if not found["no"]:
            purpose, _ = actions_in(found["rest"]) if found["rest"] else ([], "")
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
