"""Whether the files that a skill points to are there."""

import posixpath
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from skill_eval.audit.checks.reference_search import (
    Reference,
    guides,
    home_paths,
    links,
    written_paths,
)
from skill_eval.audit.checks.reference_wording import is_for_elsewhere, is_plainly_elsewhere
from skill_eval.audit.checks.registry import check
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.facts.markdown import Layout
from skill_eval.facts.patterns import LazyPattern

_MAX_REFERENCES = 2000
_PLACEHOLDER = LazyPattern(
    r"(?i)[<>{}$*\[\]…|]|\.\.\."
    r"|(?:^|[/_-])(?:path/to|your|my|foo|bar|xxx+|nnn+|yyyy|name|file(?:name)?\d?)(?:[/_.-]|$)"
    r"|(?-i:[a-z_-][NX]\.)"
)


def _manifest_layout(inspection: Inspection) -> Layout | None:
    return inspection.facts.layouts.get(inspection.skill.manifest_name)


def _unresolved(inspection: Inspection, found: Iterable[Reference]) -> list[Reference]:
    """The references that lead to no file or folder of that exact name."""
    skill = inspection.skill
    return [
        reference
        for reference in islice(found, _MAX_REFERENCES)
        if not skill.find(reference.path)
        and reference.path != "."
        and reference.path not in skill.folders
    ]


def _in_manifest(inspection: Inspection) -> list[Reference]:
    if "references" not in inspection.memo:
        layout = _manifest_layout(inspection)
        found = chain(links(layout), written_paths(inspection, layout)) if layout else ()
        inspection.memo["references"] = _unresolved(inspection, found)
    references: list[Reference] = inspection.memo["references"]
    return references


def _in_guides(inspection: Inspection) -> list[Reference]:
    if "guide links" not in inspection.memo:
        # Finding the guides is slower than seeing that no document's links are broken.
        manifest = _manifest_layout(inspection)
        others = (layout for layout in inspection.facts.layouts.values() if layout is not manifest)
        is_any_broken = any(_unresolved(inspection, links(each)) for each in others if each.links)
        found = chain.from_iterable(map(links, guides(inspection))) if is_any_broken else ()
        inspection.memo["guide links"] = _unresolved(inspection, found)
    references: list[Reference] = inspection.memo["guide links"]
    return references


def _is_needed(inspection: Inspection, layout: Layout, reference: Reference) -> bool:
    """In a code block, only a file that is run must already be there."""
    block = layout.block_at(reference.span.start)
    if reference.is_explicit or block is None or block.kind != "code":
        return True
    if "executed" not in inspection.memo:
        inspection.memo["executed"] = {
            fact.text.removeprefix("${SKILL}/") for fact in inspection.executed
        }
    return reference.path in inspection.memo["executed"]


def _is_disowned(layout: Layout, reference: Reference) -> bool:
    if reference.is_explicit:
        return is_plainly_elsewhere(reference.span)
    return is_for_elsewhere(layout, reference.span)


def _expected(inspection: Inspection, references: list[Reference]) -> Iterator[Reference]:
    """Those that should exist. What one sentence writes, another may read."""
    layouts = inspection.facts.layouts
    elsewhere = {fact.text for fact in inspection.of_kind("writes")}
    elsewhere |= {r.path for r in references if _is_disowned(layouts[r.span.document.path], r)}
    for reference in references:
        if reference.path not in elsewhere and not _PLACEHOLDER.search(reference.path):
            yield reference


@check
def missing_reference(inspection: Inspection) -> Iterator[Hit]:
    skill, layout = inspection.skill, _manifest_layout(inspection)
    if not layout or skill.unlisted:
        return
    absent = [
        reference
        for reference in (*_in_manifest(inspection), *_in_guides(inspection))
        if not reference.path.startswith("..")
        and reference.path.lower() not in skill.paths_by_lower_case
    ]
    for reference in _expected(inspection, absent):
        if _is_needed(inspection, layout, reference):
            path = reference.path
            moved = inspection.facts.reach.resolve(posixpath.basename(path), "")
            if moved and reference.span.document is not layout.document:
                continue  # a guide's link often has the wrong folder, but only one file fits it
            title = f"{path} is referred to, but is missing from the skill"
            fix = f"Did you mean `{moved}`?" if moved else ""
            yield Hit(reference.span, title, fix=fix, subject=path)


@check
def wrong_case_reference(inspection: Inspection) -> Iterator[Hit]:
    for path, span, _ in (*_in_manifest(inspection), *_in_guides(inspection)):
        actual = inspection.skill.paths_by_lower_case.get(path.lower())
        if actual and actual != inspection.skill.manifest_name:
            title = f"{path} differs in letter case from the file, {actual}"
            written = posixpath.relpath(actual, posixpath.dirname(span.document.path) or ".")
            yield Hit(span, title, fix=f"Write `{written}`.", subject=actual)


@check
def outside_reference(inspection: Inspection) -> Iterator[Hit]:
    layout = _manifest_layout(inspection)
    if layout is None:
        return
    own = f"../{inspection.skill.folder_name}/"
    for reference in _in_manifest(inspection):
        path, span, is_explicit = reference
        is_outside = path.startswith("..") and not path.startswith(own)
        is_meant = is_outside and (is_explicit or not is_for_elsewhere(layout, span))
        if is_meant and _is_needed(inspection, layout, reference):
            yield Hit(span, f"{path} is outside the skill")
    personal = list(islice(home_paths(inspection, layout), _MAX_REFERENCES))
    for path, span, _ in _expected(inspection, personal):
        yield Hit(span, f"{path} is in someone's home folder, outside the skill")
