"""Files that the manifest points to, and whether they are there."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import unquote

from skill_eval.audit.checks.registry import check
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.facts.markdown import Block, Layout
from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.readers import language_named
from skill_eval.skill.document import Span

_MAX_REFERENCES = 2000
_USUAL_FOLDERS = ("scripts", "references", "reference", "assets")
_ROOT = r"\$\{?CLAUDE_SKILL_DIR\}?/|\{baseDir\}/"
_PATH = LazyPattern(
    rf"(?<![\w./\\$}}>*~-])(?P<root>{_ROOT})?(?P<path>(?:\.\./)*+(?:\./)?(?:[\w.-]{{1,80}}+/)*+[\w-][\w.-]{{0,80}}\.[A-Za-z]\w{{0,5}})(?![\w/*<{{\[-])"
)
_PLACEHOLDER = LazyPattern(
    r"(?i)[<>{}$*\[\]…|]|\.\.\.|(?:^|[/_-])(?:path/to|your|my|foo|bar|xxx+|nnn+|yyyy|name|file(?:name)?\d?)(?:[/_.-]|$)"
    r"|(?-i:[a-z_-][NX]\.)"
)
_PROJECT = r"(?:project|repo|repository|workspace|codebase)"
_IN_PROJECT = rf"(?:in|from|of) (?:the|this|their|your) (?:[\w']+ )?{_PROJECT}\b"
# Before a path in its sentence: it is written, the project's, an example, or optional.
_NOT_SHIPPED = LazyPattern(
    r"(?i)\b(?:creat|writ|sav|generat|output|produc|stor|export|emit|scaffold|renam|nam|mov)"
    r"(?:e|es|ed|ing|s|ten)?\b|\b(?:add|put|place|make|append)s?\b"
    rf"|\b(?:{_PROJECT}|user|app|skill`?)(?:'s|’s| root)(?<!this skill's)(?<!the skill's)"
    rf"|\b{_IN_PROJECT}|\byour\b|\be\.g\.|\bexamples?\**:|→ ?`?$"
    r"|\b(?:for example|such as|existing|optional|if (?:it |they )?(?:exists?|present|available))"
    r"|(?:>|\s-o|--out\w*|\btee|\btouch)[ =]*[\"']?$"
)
_WRITTEN_TO = LazyPattern(
    r"(?i)\b(?:save|write|append|record|store)\b[^.\n]{0,50} (?:to|as|in) `?$"
)
_NOT_SHIPPED_AFTER = LazyPattern(
    r"(?i)[`*\"' (]*(?:if (?:it )?(?:exists|present|available|there)|exists"
    rf"|(?:is|are|will be|gets) (?:created|written|generated|saved)|{_IN_PROJECT})"
    r"|[^.\n]{0,60}\bwould\b"
)


class Reference(NamedTuple):
    path: str  # normalised, from the skill's root
    span: Span
    is_explicit: bool  # a link, or a path that starts at the skill's own folder


def _references(inspection: Inspection) -> list[Reference]:
    """The references that lead to no file of that exact name."""
    layout = inspection.facts.layouts.get(inspection.skill.manifest_name)
    if "references" not in inspection.memo:
        found = chain(_links(layout), _paths(inspection, layout)) if layout else ()
        skill = inspection.skill
        inspection.memo["references"] = [
            reference
            for reference in islice(found, _MAX_REFERENCES)
            if not skill.find(reference.path) and reference.path not in (".", *skill.folders)
        ]
    references: list[Reference] = inspection.memo["references"]
    return references


def _links(layout: Layout) -> Iterator[Reference]:
    for target, start, end in layout.links:
        path = re.sub(_ROOT, "", unquote(re.split("[#?]", target)[0]))
        is_local = path and not re.match(r"[A-Za-z][\w+.-]*:|/|~|www\.|[^/]*@", path)
        if (
            is_local
            and re.search(r"\.\w+$|/$|^\.\.", path)
            and not re.search(r"[<>{}$*\[\]…]|\.\.\.", path)
        ):
            yield Reference(
                posixpath.normpath(path.replace("\\", "/")), layout.document.span(start, end), True
            )


def _paths(inspection: Inspection, layout: Layout) -> Iterator[Reference]:
    own = {folder.lower() for folder in inspection.skill.folders if "/" not in folder}
    text, starts = layout.document.text, (*own.union(_USUAL_FOLDERS), "..")
    link_starts = [link.start for link in layout.links]
    for block in layout.blocks:
        is_other_code = (
            block.kind == "code" and block.label and language_named(block.label) != "shell"
        )
        if is_other_code or text.find("/", block.start, block.end) < 0:
            continue
        for found in _PATH.finditer(text, block.start, block.end):
            path = posixpath.normpath(found["path"])
            is_own = found["root"] or ("/" in path and path.partition("/")[0].lower() in starts)
            link = bisect_right(link_starts, found.start()) - 1
            if is_own and not (link >= 0 and found.start() < layout.links[link].end):
                yield Reference(path, layout.document.span(*found.span()), bool(found["root"]))


def _is_for_elsewhere(layout: Layout, reference: Reference) -> bool:
    """Whether the words around a path show that it is written, an example, or the project's."""
    text, (_, start, end) = layout.document.text, reference.span
    block = layout.block_at(start)
    if block is None:
        return False
    before = text[max(block.start, start - 200) : start]
    if block.kind == "code":
        before = before.rpartition("\n")[2]
        return bool(
            re.search(r"(?:>|\s-o|--out[\w-]*|\btee|\btouch|\bmkdir.*)[ =]*[\"']?$", before)
        )
    sentence = re.split(r"(?<!e\.g)[.!?]\s", before)[-1]
    lead = layout.text_of(block.lead) if block.lead and len(sentence.strip("-*` |")) < 3 else ""
    return bool(
        _NOT_SHIPPED.search(sentence)
        or _NOT_SHIPPED.search(lead[-200:])
        or _NOT_SHIPPED_AFTER.match(text, end)
    )


def _is_run_or_read(inspection: Inspection, reference: Reference, block: Block | None) -> bool:
    """In a code block, only a file that is run must already be there."""
    if block is None or block.kind != "code":
        return True
    if "executed" not in inspection.memo:
        runs = (
            f
            for f in inspection.of_kind("reads")
            if "executed" in f.tags and f.context != "mention"
        )
        inspection.memo["executed"] = {re.sub(r"^\$\{SKILL\}/", "", fact.text) for fact in runs}
    return reference.path in inspection.memo["executed"]


@check
def missing_reference(inspection: Inspection) -> Iterator[Hit]:
    skill = inspection.skill
    layout = inspection.facts.layouts.get(skill.manifest_name)
    references = [
        reference
        for reference in _references(inspection)
        if not reference.path.startswith("..")
        and reference.path.lower() not in skill.paths_by_lower_case
    ]
    if not layout or not references or skill.unlisted:
        return
    elsewhere = {fact.text for fact in inspection.of_kind("writes")}
    elsewhere |= {r.path for r in references if not r.is_explicit and _is_for_elsewhere(layout, r)}
    elsewhere |= {
        r.path
        for r in references
        if _WRITTEN_TO.search(r.span.document.text[max(r.span.start - 80, 0) : r.span.start])
    }
    for reference in references:
        path, span, is_explicit = reference
        if path in elsewhere or _PLACEHOLDER.search(path):
            continue
        if is_explicit or _is_run_or_read(inspection, reference, layout.block_at(span.start)):
            moved = inspection.facts.reach.resolve(posixpath.basename(path), "")
            fix = f"Did you mean `{moved}`?" if moved else ""
            yield Hit(
                span, f"{path} is referred to, but is missing from the skill", fix=fix, subject=path
            )


@check
def wrong_case_reference(inspection: Inspection) -> Iterator[Hit]:
    for path, span, _ in _references(inspection):
        actual = inspection.skill.paths_by_lower_case.get(path.lower())
        if actual and actual != inspection.skill.manifest_name:
            title = f"{path} differs in letter case from the file, {actual}"
            yield Hit(span, title, fix=f"Write `{actual}`.", subject=actual)


@check
def outside_reference(inspection: Inspection) -> Iterator[Hit]:
    layout = inspection.facts.layouts.get(inspection.skill.manifest_name)
    for reference in _references(inspection):
        path, span, is_explicit = reference
        if (
            not layout
            or not path.startswith("..")
            or path.startswith(f"../{inspection.skill.folder_name}/")
        ):
            continue
        is_used = _is_run_or_read(inspection, reference, layout.block_at(span.start))
        if is_explicit or (is_used and not _is_for_elsewhere(layout, reference)):
            yield Hit(span, f"{path} is outside the skill")
