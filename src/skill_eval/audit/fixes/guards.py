"""Reasons to leave a repair to the author, although it is right."""

import os
import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable

from skill_eval.audit.checks.tools import granted_tools
from skill_eval.audit.fixes.frontmatter import contents
from skill_eval.audit.fixes.model import Fixable, Repair
from skill_eval.audit.fixes.preview import Preview
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit
from skill_eval.audit.run import Job
from skill_eval.skill.decoding import decode
from skill_eval.skill.document import Document, Span
from skill_eval.skill.frontmatter import Frontmatter, read_frontmatter

_RUN_UNASKED = ("hooks", "mcpServers", "mcp-servers")
_POWERFUL_FIELDS = ("allowed-tools", *_RUN_UNASKED, "command-dispatch", "command-tool")


def folder_above_named(job: Job) -> str:
    """The parent of the folder that the user named, or of the skill around a named file."""
    return os.path.dirname(os.path.commonpath([os.path.abspath(job.source.path), job.root]))


def link_objection(job: Job, path: str) -> str | None:
    """Links count from the path that the user named down. Those above it are the system's."""
    above, full = folder_above_named(job), os.path.join(job.root, path)
    direct = os.path.join(os.path.realpath(above), os.path.relpath(full, above))
    if os.path.normcase(os.path.realpath(full)) != os.path.normcase(direct):
        return "it is a link, or is reached through one"
    return "it has another hard link" if os.lstat(full).st_nlink > 1 else None


class SecurityGuard:
    """Keeps repairs off security findings, and from setting in motion what was inert."""

    def __init__(self, preview: Preview) -> None:
        self._preview = preview
        self._inspection = preview.inspection
        self._hits = list(preview.security_hits())
        self._lines: dict[str, set[int]] = defaultdict(set)
        self._severities: dict[str, set[Severity | None]] = defaultdict(set)
        for hit in self._hits:
            for place in filter(None, (hit.place, hit.source.span if hit.source else None)):
                path = place.document.path if isinstance(place, Span) else place
                self._severities[path].add(hit.severity)
                if isinstance(place, Span):
                    self._lines[path].update(_line_numbers(place))

    def objection(self, problem: Fixable, repair: Repair) -> str | None:
        before, after = problem.document, decode(repair.file.path, repair.file.data)
        if self._changes_flagged_line(before, after):
            return "it would change a line that has a security finding"
        if repair.enables and (reason := self._why_not_enable(repair.enables)):
            return reason
        if before.path == self._inspection.skill.manifest_name:
            return self._why_not_load(repair, read_frontmatter(after.text))
        return None

    def _changes_flagged_line(self, before: Document, after: Document) -> bool:
        is_script = before.path != self._inspection.skill.manifest_name
        is_risky = bool(self._severities[before.path] - {Severity.INFO})
        if is_script and is_risky and before.newline != after.newline:
            return True
        lines = before.text.split("\n")
        lost = Counter(lines) - Counter(after.text.split("\n"))
        return any(lines[number - 1] in lost for number in self._lines[before.path])

    def _why_not_enable(self, path: str) -> str | None:
        if Severity.CRITICAL in self._severities[path]:
            return f"{path} has a critical security finding"
        if any(item.path == path for item in self._inspection.facts.unread):
            return f"{path} could not be checked"
        name = posixpath.basename(path).lower()
        for fact in self._inspection.of_kind("reads"):
            is_started = fact.context == "automatic" and "executed" in fact.tags
            if is_started and posixpath.basename(fact.text).lower() == name:
                return f"{path} would then run unasked"
        return None

    def _why_not_load(self, repair: Repair, frontmatter: Frontmatter) -> str | None:
        before, after = _powers(self._inspection.frontmatter), _powers(frontmatter)
        for key in after:
            if before.get(key) != after[key] and (harm := self._harm_of(key, repair)):
                return f"it would switch on `{key}`, which {harm}"
        # The audit has judged the rest as written, whether or not clients load it yet.
        woken = [f"`{key}`" for key in after if repair.wakes]
        woken += ["`!` commands"] if repair.wakes == "skill" and self._has_commands else []
        if woken and any(hit.severity is Severity.CRITICAL for hit in self._hits):
            return f"it would switch on {woken[0]} in a skill with a critical security finding"
        return None

    def _harm_of(self, key: str, repair: Repair) -> str | None:
        """For a field that the audit has not seen in this form."""
        if key in _RUN_UNASKED:
            return "would run something unasked"
        preview = self._preview.after(self._inspection.skill.manifest_name, repair.file)
        if _tally(preview.security_hits()) - _tally(self._hits):
            return "would raise a security or permission finding"
        tools = [tool for tool, _ in granted_tools(preview.inspection)]
        has_shell = any(tool.startswith(("Bash", "PowerShell")) for tool in tools)
        return "would let `!` commands run unasked" if has_shell and self._has_commands else None

    @property
    def _has_commands(self) -> bool:
        return any("bang" in fact.tags for fact in self._inspection.of_kind("triggers"))


def _tally(hits: Iterable[Hit]) -> Counter[tuple[str, str, Severity | None]]:
    return Counter((hit.title, hit.subject, hit.severity) for hit in hits)


def _line_numbers(span: Span) -> range:
    position = span.document.position
    return range(position(span.start)[0], position(max(span.start, span.end - 1))[0] + 1)


def _powers(frontmatter: Frontmatter) -> dict[str, object]:
    return {
        key.text: contents(value)
        for key, value in frontmatter.entries
        if key.text in _POWERFUL_FIELDS and (value.text or value.children)
    }
