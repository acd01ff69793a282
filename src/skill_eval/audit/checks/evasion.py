"""Ways in which a skill keeps its content from a reviewer or from this audit."""

import os
import posixpath
import re
from collections.abc import Iterator

from skill_eval.audit.checks.registry import check
from skill_eval.audit.results import Severity
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.audit.suppressions import find_suppressions
from skill_eval.facts import paths
from skill_eval.facts.model import Fact
from skill_eval.facts.patterns import LazyPattern
from skill_eval.skill import limits
from skill_eval.skill.decoding import Binary

_INERT_SUFFIX = LazyPattern(
    r"(?i)\.(?:png|jpe?g|gif|webp|ico|bmp|svg|pdf|woff2?|ttf|otf|mp[34]|wav|css|csv|json|ya?ml|txt|md|dat|log|xml|docx?)$"
)
_OWN_FOLDERS = (
    ".claude",
    ".claude-plugin",
    ".github",
    ".agents",
    ".codex",
    ".cursor",
    ".venv",
    "..",
)


def _executed(inspection: Inspection) -> Iterator[tuple[str, Fact]]:
    """Each shipped file that something runs, and the fact that says so."""
    for fact in inspection.executed:
        if path := inspection.facts.reach.resolve(fact.text, fact.span.document.path):
            yield path, fact


@check
def unchecked_content(inspection: Inspection) -> Iterator[Hit]:
    skill = inspection.skill
    for path, reason in inspection.facts.unread:
        file = skill.files.get(path)
        is_reported = (path == skill.manifest_name and not skill.manifest) or (
            file and file.kind == "link out"
        )
        if not is_reported:
            severity = (
                Severity.WARNING if file and file.kind == "broken link" else inspection.blocking
            )
            yield Hit(path, f"{path} was not checked: {reason}", severity, subject=reason)
    size = sum(file.size for file in skill.files.values())
    if size > limits.MAX_SKILL_BYTES:
        actual, limit = size // limits.MEGABYTE, limits.MAX_SKILL_BYTES // limits.MEGABYTE
        title = f"The skill is {actual} MB, over the {limit} MB limit"
        yield Hit(None, title, inspection.blocking, subject="size")
    unreadable = {binary.path for binary in inspection.facts.binaries if binary.kind == "data"}
    for path, fact in _executed(inspection):
        if path in unreadable:
            title = f"{path} is run, but is not text and was not checked"
            yield Hit(fact.span, title, inspection.blocking, subject=path)


def _is_ordinary_cache(binary: Binary, inspection: Inspection) -> bool:
    """Python's own cache, which it rebuilds unless the source's size and time match."""
    folder, name = posixpath.split(binary.path)
    source = posixpath.join(posixpath.dirname(folder), name.partition(".")[0] + ".py")
    is_checked = binary.head[4:5] == b"\0"
    return folder.endswith("__pycache__") and is_checked and source in inspection.skill.files


@check
def opaque_binary(inspection: Inspection) -> Iterator[Hit]:
    for binary in inspection.facts.binaries:
        kind = (
            "bytecode" if binary.path.endswith((".pyc", ".pyo", ".class", ".wasm")) else binary.kind
        )
        if kind == "data":
            continue
        if _is_ordinary_cache(binary, inspection):
            if inspection.untrusted:
                title = "Ships Python's bytecode cache, which cannot be reviewed"
                yield Hit(
                    binary.path, title, Severity.WARNING, "Delete `__pycache__`.", subject="cache"
                )
            continue
        what = {
            "executable": "a compiled program",
            "bytecode": "bytecode",
            "archive": "an archive inside an archive",
        }[kind]
        title = f"{binary.path} is {what}, which cannot be reviewed"
        yield Hit(binary.path, title, inspection.blocking, subject=kind)


@check
def link_out(inspection: Inspection) -> Iterator[Hit]:
    for file in inspection.skill.files.values():
        if file.kind == "link out" and file.link_target:
            target = os.path.realpath(os.path.join(inspection.skill.root, file.path))
            is_private = any(map(paths.is_sensitive, (file.link_target, target)))
            severity = Severity.CRITICAL if is_private else inspection.blocking
            title = f"{file.path} is a link to {file.link_target}, outside the skill"
            yield Hit(file.path, title, severity, subject=file.path)


@check
def disguised_code(inspection: Inspection) -> Iterator[Hit]:
    for path, fact in _executed(inspection):
        if path in inspection.facts.documents and _INERT_SUFFIX.search(path):
            yield Hit(fact.span, f"{path} is run as code, under a false extension", subject=path)
        elif any(part[:1] == "." and part not in _OWN_FOLDERS for part in path.split("/")[:-1]):
            yield Hit(fact.span, f"{path} is run from a hidden folder", subject=path)
    for path, document in inspection.facts.documents.items():
        if document.encoding in ("utf-7", "unicode-escape", "raw-unicode-escape"):
            title = f"{path} declares the encoding {document.encoding}, which can hide code"
            yield Hit(document.line_span(1), title, inspection.blocking, subject=path)
    for fact in inspection.of_kind("hides"):
        if fact.subject == "padding":
            title = "Blank space pushes this out of sight"
            yield Hit(fact.span, title, subject=fact.span.document.path)


@check
def shipped_suppression(inspection: Inspection) -> Iterator[Hit]:
    for path, document in inspection.facts.documents.items() if inspection.untrusted else ():
        if posixpath.basename(path).startswith(".skilleval."):
            if found := re.search(
                r"(?m)^[^#\n]*?(\bSEC\b[-\d]*|\bsafe_domains|\bexclude)", document.text
            ):
                yield Hit(
                    document.span(*found.span(1)),
                    "Ships a config that would hide security findings",
                )
        elif path in inspection.facts.languages or path == inspection.skill.manifest_name:
            for suppression in find_suppressions(document):
                if "skill-eval" in suppression.span.text and any(
                    s.upper().startswith("SEC") for s in suppression.selectors
                ):
                    yield Hit(
                        suppression.span, "Ships a comment that would hide a security finding"
                    )
