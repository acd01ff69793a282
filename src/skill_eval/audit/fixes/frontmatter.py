"""Fixers for the frontmatter. Each repair is read back before it is offered."""

import re
from collections.abc import Callable, Mapping

from skill_eval.audit.checks.fields import intended_key
from skill_eval.audit.fixes.model import FileState, Fixable, Repair, TextEdit, edited
from skill_eval.audit.fixes.scalars import Mended, mend, quoted, value_lines, words
from skill_eval.base.yamlio import Node
from skill_eval.skill.clients import FieldType, known_fields
from skill_eval.skill.decoding import decode
from skill_eval.skill.document import Span
from skill_eval.skill.frontmatter import PROSE_FIELDS, Field, Frontmatter, read_frontmatter

_BOOLEANS = dict.fromkeys(("true", "yes", "on"), "true") | dict.fromkeys(
    ("false", "no", "off"), "false"
)
_LOOKS_LIKE_KEY = re.compile(r"([A-Za-z_][\w -]{0,40}):(?:\s|$)")


def remove_leading_space(problem: Fixable) -> Repair | None:
    space = re.match(r"\s+(?=---)", problem.document.text)
    file = space and edited(problem, [TextEdit(0, space.end(), "")])
    return file and Repair("removed the blank space before `---`", file, wakes="frontmatter")


def mend_values(problem: Fixable) -> Repair | None:
    """Quote or indent every broken value at once, since YAML parses whole or not at all."""
    frontmatter = problem.inspection.frontmatter
    reported = {span.start for span in problem.spans}
    faults = [fault for fault in frontmatter.faults if fault.start in reported]
    mended = {}
    for key in dict.fromkeys(fault.key for fault in faults):
        if not (value := _mend_value(problem, key)):
            return None
        mended[key] = value
    edits = [edit for value in mended.values() for edit in value.edits]
    meant = {key: words(value.meant) for key, value in mended.items()}
    file = _verified(problem, edits, lambda old, new: _has_words(old, new, meant))
    # Claude Code recovers from a lone unquoted colon, but takes ` --- ` as the frontmatter's end.
    was_dropped = any(f.kind == "invalid" for f in faults) or any(
        "---" in value for value in meant.values()
    )
    summary = f"mended the YAML of {', '.join(f'`{key}`' for key in mended)}"
    return file and Repair(summary, file, wakes="frontmatter" if was_dropped else None)


def _has_words(old: Field, new: Field, meant: Mapping[str, list[str]]) -> bool:
    if old.key.text not in meant:
        return _is_same(old, new)
    return old.key.text == new.key.text and words(new.value.text) == meant[old.key.text]


def _mend_value(problem: Fixable, key: str) -> Mended | None:
    document, entries = problem.document, problem.inspection.frontmatter.entries
    indexes = [index for index, entry in enumerate(entries) if entry.key.text == key]
    if len(indexes) != 1:
        return None
    entry, following = entries[indexes[0]], entries[indexes[0] + 1 :]
    start = document.text.find(":", entry.key.end) + 1
    value = document.span(start, document.line_bounds(entry.value.end)[1])
    if key in PROSE_FIELDS:
        next_key = following[0].key.text if following else ""
        return mend(value, is_prose=True) if _is_one_text(value, next_key) else None
    return mend(value, is_prose=False) if _is_meant_as_scalar(key, value) else None


def _is_one_text(value: Span, next_key: str) -> bool:
    """Whether every line is the value's own, rather than a misplaced field or the body."""
    if re.search(r"\n[ \t]*\n[^\s#]", value.text):
        return False
    wrapped = [line for line in value_lines(value) if line.margin != value.start]
    for line in wrapped:
        if found := _LOOKS_LIKE_KEY.match(line.text):
            is_identifier = found[1].islower() and " " not in found[1]
            if is_identifier or intended_key(found[1]):
                return False
    # After an unindented line, `Triggers: ...` may be the next sentence as well as the next key.
    is_sentence = next_key.istitle() and not intended_key(next_key)
    return not (is_sentence and any(line.start == line.margin for line in wrapped))


def _is_meant_as_scalar(key: str, value: Span) -> bool:
    """Whether quotes cannot turn a broken list, mapping, alias or stray line into a string."""
    types, source = known_fields().get(key), value.text.strip()
    if types is None:
        return value.text[:1].isspace() and not re.match(r"[][{}*&!?-]", source)
    alias = re.match(r"\*([\w-]+)", source)
    if "mapping" in types or (alias and f"&{alias[1]}" in value.document.text):
        return False
    return "strings" not in types or not re.match(r"[\[{]|- ", source)


def rename_key(problem: Fixable) -> Repair | None:
    key, (_, start, end) = problem.hits[0].subject, problem.spans[0]
    meant = intended_key(key)
    entries = problem.inspection.frontmatter.entries
    if not meant or sum(intended_key(entry.key.text) == meant for entry in entries) > 1:
        return None

    def is_right(old: Field, new: Field) -> bool:
        wanted = meant if old.key.text == key else old.key.text
        return new.key.text == wanted and contents(old.value) == contents(new.value)

    edit = TextEdit(start, end, problem.spans[0].text.replace(key, meant))
    file = _verified(problem, [edit], is_right)
    return file and Repair(f"renamed `{key}` to `{meant}`", file)


def correct_type(problem: Fixable) -> Repair | None:
    key, inspection = problem.hits[0].subject, problem.inspection
    field = inspection.frontmatter.fields[key]
    if sum(entry.key.text == key for entry in inspection.frontmatter.entries) > 1:
        return None
    types = [inspection.target.fields[key]] if inspection.target else known_fields()[key]
    nodes = [value for _, value in field.value.pairs()] if key == "metadata" else [field.value]
    reported = {span.start for span in problem.spans}
    edits = []
    for node in nodes:
        source = problem.document.text[node.start : node.end]
        if node.start in reported and (written := _retyped(key, node, source, types)):
            edits.append(TextEdit(node.start, node.end, written))
    file = _verified(problem, edits, lambda old, new: old is field or _is_same(old, new))
    return file and Repair(f"corrected the type of `{key}`", file)


def _retyped(key: str, node: Node, source: str, types: list[FieldType]) -> str | None:
    """The same value, written so that YAML gives it the field's type."""
    if "\n" in source or source.startswith(("&", "!")):
        return None
    choices = [word for kind in types if isinstance(kind, list) for word in kind]
    if choices:
        return node.text.lower() if node.text.lower() in choices else None
    if "boolean" in types:
        return _BOOLEANS.get(node.text.lower())
    is_bracketed_text = (
        key in ("argument-hint", *PROSE_FIELDS)
        and source.startswith(("[", "{"))
        and all(child.plain for child in node.children if not child.children)
    )
    is_scalar = node.kind in ("number", "boolean") and key != "hooks"
    return quoted(source) if is_bracketed_text or is_scalar else None


def contents(node: Node) -> list[tuple[str, str, int]]:
    """A value without its position, for comparing."""
    return [(each.kind, each.text, len(each.children)) for each in node.walk()]


def _is_same(old: Field, new: Field) -> bool:
    return old.key.text == new.key.text and contents(old.value) == contents(new.value)


def _verified(
    problem: Fixable, edits: list[TextEdit], is_right: Callable[[Field, Field], bool]
) -> FileState | None:
    """The edited file, if its YAML is strictly valid and each field reads as it should."""
    file = edited(problem, edits)
    if file is None or file == problem.file:
        return None
    old = problem.inspection.frontmatter
    new = read_frontmatter(decode(file.path, file.data).text)
    is_sound = _is_valid(new) and len(old.entries) == len(new.entries)
    return file if is_sound and all(map(is_right, old.entries, new.entries)) else None


def _is_valid(frontmatter: Frontmatter) -> bool:
    return all(fault.kind in ("late", "cut") for fault in frontmatter.faults)
