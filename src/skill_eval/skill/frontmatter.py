"""Read a manifest's frontmatter, and recover what its author meant when it is broken."""

import re
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from frontmatter.default_handlers import YAMLHandler

from skill_eval.base import yamlio
from skill_eval.base.yamlio import NO_BREAK_SPACES, Node, YamlError, YamlLimitError
from skill_eval.skill.clients import known_fields

FaultKind = Literal["absent", "unclosed", "late", "invalid", "unquoted", "cut"]

_BOUNDARY = YAMLHandler.FM_BOUNDARY
_KEY = r"""(["']?)([A-Za-z_][\w.-]*)\1[ \t]*:(?!//)"""
_ENTRY = re.compile(f"^{_KEY}", re.MULTILINE)
_TRAILING_COMMENTS = re.compile(r"(?:\n{1,9}#.*){1,50}\Z")
_LEADING_NOISE = re.compile(r"(?:\s+|<!--.*?-->)*+", re.DOTALL)
PROSE_FIELDS = ("description", "when_to_use", "compatibility")
_MAX_RECOVERED_ENTRIES = 5000
_MAX_ANCHORED = 10_000
_MAX_STRAY_KEYS = 10
_RETYPE = "Replace each no-break space with an ordinary one."


class Fault(NamedTuple):
    """One reason why a client would not read what the author wrote."""

    kind: FaultKind
    start: int
    end: int
    cause: str
    key: str = ""
    seen: str = ""  # what is left of a value that is cut
    fix: str = ""  # if the rule's own remedy would not help


class Field(NamedTuple):
    key: Node
    value: Node


class Frontmatter:
    """Fields in the order written, duplicates included, and the faults met on the way."""

    def __init__(self, entries: list[Field], faults: list[Fault], body_start: int) -> None:
        self.entries = entries
        self.fields = {entry.key.text: entry for entry in entries}
        self.faults = faults
        self.body_start = body_start

    @property
    def present(self) -> bool:
        return not any(fault.kind in ("absent", "unclosed") for fault in self.faults)

    def value(self, key: str) -> Node | None:
        field = self.fields.get(key)
        return field.value if field else None

    def text(self, key: str) -> str:
        """A scalar field's text, or "" if it is missing, null or not a scalar."""
        value = self.value(key)
        return value.text.strip() if value and value.kind != "null" else ""


def read_frontmatter(text: str) -> Frontmatter:
    noise = _LEADING_NOISE.match(text)
    start = noise.end() if noise else 0
    first_line = text[start : start + 200].partition("\n")[0]
    if not _BOUNDARY.match(first_line):
        fault = Fault("absent", start, start + len(first_line), _why_absent(text, first_line))
        return Frontmatter([], [fault], 0)
    yaml_start = text.find("\n", start) + 1 or len(text)
    closing = _BOUNDARY.search(text, yaml_start)
    if not closing:
        cause = "the opening `---` has no closing `---` on a line of its own"
        return Frontmatter([], [Fault("unclosed", start, start + 3, cause)], 0)

    entries, faults = _read_entries(text, yaml_start, closing.start())
    if start:
        before = text[:start]
        what = "a comment" if before.strip() else "a blank line" if "\n" in before else "a space"
        faults.insert(0, Fault("late", 0, start, f"{what} comes before the opening `---`"))
    elif len(first_line.strip()) > 3:
        cause = "the opening line has more than three dashes"
        faults.insert(0, Fault("late", 0, len(first_line), cause))
    return Frontmatter(entries, faults, text.find("\n", closing.start()) + 1 or len(text))


def _why_absent(text: str, first_line: str) -> str:
    if not text.strip():
        return "the file is empty"
    if re.match("[—–−]|-[—–]", first_line):
        return "the first line uses typographic dashes in place of `---`"
    if first_line.startswith(("```", "~~~")):
        return "the file is wrapped in a code fence, so its first line is not `---`"
    if re.search(r"\n---[ \t]*\n(?:name|description):", text[:4000]):
        return "other text comes before the opening `---`, which must be the first line"
    return "the first line is not `---`"


def _read_entries(text: str, start: int, end: int) -> tuple[list[Field], list[Fault]]:
    try:
        root = yamlio.parse(text[start:end], start)
    except YamlError as error:
        entries, faults = _recover(text, start, end)
        if not faults:
            faults = [Fault("invalid", error.offset, error.offset + 1, error.problem)]
    else:
        entries, faults = [Field(*pair) for pair in root.pairs()], []
        is_misread = _has_stray_sentence(entries) or _has_false_space(entries)
        if root.kind not in ("mapping", "null") or is_misread:
            entries, faults = _recover(text, start, end)
    for index, entry in enumerate(entries):
        if cut := _find_cut(text, entry) or _find_idle_anchor(text, entry, end):
            entries[index], fault = cut
            faults.append(fault)
    return entries, faults


def _has_stray_sentence(entries: list[Field]) -> bool:
    """`Use when: ...` on an unindented line is valid YAML, but a new key rather than more text."""
    return any(
        before.key.text in PROSE_FIELDS and before.value.plain and " " in after.key.text
        for before, after in pairwise(entries)
    )


def _has_false_space(entries: list[Field]) -> bool:
    """To YAML a no-break space is a letter, so one that indents or follows a colon joins a key."""
    return any(
        key.plain and not key.text.isascii() and re.search(f"(?:^|:)[{NO_BREAK_SPACES}]", key.text)
        for key, _ in entries
    )


def _is_one_entry(source: str) -> bool:
    try:
        return len(yamlio.parse(source).pairs()) == 1
    except YamlError:
        return False


def _entry_heads(text: str, start: int, end: int) -> list[re.Match[str]]:
    """Where each entry starts, counting a field that was indented by a slip."""
    heads = list(islice(_ENTRY.finditer(text, start, end), _MAX_RECOVERED_ENTRIES))
    absent = known_fields().keys() - {head[2] for head in heads}
    indented = re.compile(rf"^[ \t{NO_BREAK_SPACES}]{{1,8}}{_KEY}", re.MULTILINE)
    # Further in, `context: ...` is more likely to be the next line of a sentence.
    slips = (
        head
        for head in indented.finditer(text, start, end)
        if head[2] in absent and (head[2] in ("name", "description") or len(_indent(head)) == 1)
    )
    for slip in islice(slips, _MAX_STRAY_KEYS):
        above = max((head.start() for head in heads if head.start() < slip.start()), default=None)
        if above is None or (
            _is_one_entry(text[above : slip.start()])
            and not _is_one_entry(text[above : slip.end()])
        ):
            heads.append(slip)
    return sorted(heads, key=lambda head: head.start())


def _indent(head: re.Match[str]) -> str:
    return head.string[head.start() : head.start(1)]


def _stray_indent(head: re.Match[str]) -> Fault:
    indent = _indent(head)
    what = "a no-break space" if indent.strip(" \t") else "a tab" if "\t" in indent else "a space"
    cause, fix = f"{what} comes before `{head[2]}:`", f"Start the line with `{head[2]}:`."
    return Fault("invalid", head.start(), head.start(1), cause, head[2], fix=fix)


def _recover(text: str, start: int, end: int) -> tuple[list[Field], list[Fault]]:
    """Read each top-level entry alone, so that one bad value costs none of the others."""
    heads = _entry_heads(text, start, end)
    entries, faults = [], [_stray_indent(head) for head in heads if _indent(head)]
    stray = re.compile(r"^[ \t]*[^\s#].*", re.MULTILINE).search(
        text, start, heads[0].start() if heads else end
    )
    if stray:
        cause = "this line is not an unindented `key: value` pair"
        faults.append(Fault("invalid", stray.start(), stray.end(), cause))
    stops = [*(head.start() for head in heads[1:]), end]
    anchored = ""  # the entries so far that a later one may have an alias to
    for head, stop in zip(heads, stops, strict=False):
        source, error = text[head.start(1) : stop], None
        before = anchored if "*" in source else ""
        try:
            pairs = yamlio.parse(before + source, head.start(1) - len(before)).pairs()
        except YamlError as caught:
            pairs, error = [], caught
        own = [Field(key, value) for key, value in pairs if key.start >= head.start()]
        if len(own) == 1:
            entries += own
            anchored += source if "&" in source and len(anchored) < _MAX_ANCHORED else ""
            continue
        raw = _TRAILING_COMMENTS.sub("", text[head.end() : stop].rstrip())
        faults.append(_diagnose(head[2], raw, head.end(), error))
        key = Node("string", head.start(2), head.end(2), head[2], plain=True)
        value_start = head.end() + len(raw) - len(raw.lstrip())
        entries.append(Field(key, Node("string", value_start, head.end() + len(raw), _meant(raw))))
    limit_met = next((fault for fault in faults if fault.cause.startswith("it expands")), None)
    return entries, [limit_met] if limit_met else faults  # later aliases fail only because of it


def _meant(raw: str) -> str:
    """The words of a value that YAML refuses."""
    words = " ".join(re.sub(r"^\s*[|>][-+]?[ \t]*\n", "", raw).split())
    quoted = len(words) > 1 and words[0] == words[-1] and words[0] in "'\""
    return words[1:-1] if quoted else words


def _diagnose(key: str, raw: str, start: int, error: YamlError | None) -> Fault:
    """Say in plain words why `key:` followed by `raw`, at `start`, is not one YAML entry."""

    def at(found: re.Match[str], cause: str, kind: FaultKind = "invalid") -> Fault:
        return Fault(kind, start + found.start(1), start + found.end(1), cause, key)

    value = raw.strip()
    if isinstance(error, YamlLimitError) or (error and "control" in error.problem):
        return Fault("invalid", error.offset, error.offset + 1, error.problem, key)
    if found := re.match(f"([{NO_BREAK_SPACES}])", raw):
        return at(found, f"a no-break space follows the colon of `{key}:`")._replace(fix=_RETYPE)
    if found := re.search(f"\n([{NO_BREAK_SPACES}]+)", raw):
        return at(found, "a no-break space indents this line")._replace(fix=_RETYPE)
    if found := re.match(r"(\S)", raw):
        return at(found, f"`{key}:` needs a space after its colon")
    if found := re.search(r"\n *(\t+)", raw):
        return at(found, "a tab indents this line, and YAML allows only spaces")
    if value[:1] in ("'", '"') and error:
        if "escape" in error.problem or "hex" in error.problem:
            cause = "a backslash inside double quotes starts an escape"
        elif "end of stream" in error.problem and value.count(value[0]) == 1:
            cause = f"the quote that opens `{key}` is never closed"
        else:
            cause = f"a quote inside `{key}` ends the quoted text early"
        return Fault("invalid", error.offset, error.offset + 1, cause, key)
    is_nested = bool(re.match(r"[ \t]*\n\s*(?:-\s|[\w-]+:)", raw)) and key not in PROSE_FIELDS
    if not is_nested:
        if found := re.search(r"\n([^\s#].*)", raw):
            return at(found, f"this line continues `{key}` but is not indented")
        if "\n" in value and (found := re.search(r"\n\s+([\w-]+):(?:\s|$)", raw)):
            cause = f"this line is indented, so its colon is read as part of `{key}`"
            return at(found, cause)
        kind: FaultKind = "invalid" if "\n" in raw else "unquoted"
        if found := re.match(r"\s*([][{}@`*&!%|>,]|[-?] )", raw):
            return at(found, f"`{key}` starts with {found[1].strip()} but is not quoted", kind)
        if found := re.search(r"(:)(?:\s|$)", raw):
            return at(found, f"`{key}` has a colon in an unquoted value", kind)
    offset = error.offset if error else start
    problem = error.problem if error else "its lines are not indented alike"
    if "mapping values" in problem:
        problem = "an unquoted colon, or a line indented unlike its neighbours"
    return Fault("invalid", offset, offset + 1, f"`{key}` cannot be read: {problem}", key)


def _find_idle_anchor(text: str, entry: Field, end: int) -> tuple[Field, Fault] | None:
    """A first word that starts with `&` names an anchor. With no alias, it was meant as a word."""
    key, value = entry
    if key.text not in PROSE_FIELDS or not value.plain or not text.startswith("&", value.start):
        return None
    anchor = text[value.start : value.end].split(maxsplit=1)[0]
    if re.compile(rf"\*{re.escape(anchor[1:])}(?![\w-])").search(text, value.end, end):
        return None
    whole = Node("string", value.start, value.end, f"{anchor} {value.text}".strip())
    cause = f"an unquoted `{anchor}` is read as a YAML anchor, and is dropped from `{key.text}`"
    fault = Fault("cut", value.start, value.start + len(anchor), cause, key.text, value.text)
    return Field(key, whole), fault


def _find_cut(text: str, entry: Field) -> tuple[Field, Fault] | None:
    """An unquoted ` #` or ` --- ` ends a sentence early, with no error from any client."""
    key, value = entry
    if (
        text.startswith(("'", '"'), value.start)
        and (at := text.find("---", value.start, value.end)) >= 0
    ):
        cause = f"Claude Code ends the frontmatter at the `---` in `{key.text}`, and drops it all"
        return entry, Fault("cut", at, at + 3, cause, key.text, "")
    if key.text not in PROSE_FIELDS or not value.plain:
        return None
    if dashes := re.search(r"\s(---)(?:\s|$)", text[value.start : value.end]):
        seen = " ".join(text[value.start : value.start + dashes.start()].split())
        start = value.start + dashes.start(1)
        cause = f"an unquoted ` --- ` cuts `{key.text}` short"
        return entry, Fault("cut", start, start + 3, cause, key.text, seen)
    comment = re.compile(r"([ \t]+)(#.*)").match(text, value.end)
    if not comment or "skill-eval:" in comment[2] or "pragma:" in comment[2]:
        return None
    # After a finished sentence or a wide gap, `# like this` is a comment that was meant as one.
    if comment[2].startswith("# ") and (value.text.endswith((".", "!", "?")) or comment[1] != " "):
        return None
    whole = Node("string", value.start, comment.end(), (value.text + comment[0]).strip())
    cause = f"an unquoted ` #` starts a comment and cuts `{key.text}` short"
    fault = Fault("cut", comment.start(2), comment.end(), cause, key.text, value.text)
    return Field(key, whole), fault
