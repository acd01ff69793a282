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
from skill_eval.audit.checks.reference_wording import (
    introduction,
    is_called_for,
    is_for_elsewhere,
    is_plainly_elsewhere,
    is_said_to_be_shipped,
    works_in_a_project,
)
from skill_eval.audit.checks.registry import check
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.prose.markdown import Layout
from skill_eval.facts.reach import Mention

_MAX_REFERENCES = 2000
_PLACEHOLDER = LazyPattern(
    r"(?i)[<>{}$*\[\]…|]|\.\.\."
    r"|(?:^|[/_-])(?:path/to|your|my|foo|bar|xxx+|nnn+|yyyy|name|file(?:name)?\d?)(?:[/_.-]|$)"
    r"|(?-i:[a-z_-][NX]\.)"
)
_SKILL_NAME = LazyPattern(r"[`*/]([a-z0-9][a-z0-9-]{1,63})[`*]")
_SKILLS_FOLDER = LazyPattern(r"/(?:scripts|references?|shared)/")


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
    is_prose = block is None or block.kind != "code"
    return reference.is_explicit or is_prose or _is_run(inspection, reference.path)


def _is_run(inspection: Inspection, path: str) -> bool:
    if "executed" not in inspection.memo:
        inspection.memo["executed"] = {
            fact.text.removeprefix("${SKILL}/") for fact in inspection.executed
        }
    return path in inspection.memo["executed"]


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


def _is_another_trees(inspection: Inspection, layout: Layout, reference: Reference) -> bool:
    """Whether a path that is no link starts in a project, a clone or another skill."""
    skill, (path, span, _) = inspection.skill, reference
    block = layout.block_at(span.start)
    paragraph = layout.text_of(block)[:2000] if block and block.kind != "code" else ""
    owners = (f"../{name}/{path}" for name in _SKILL_NAME.findall(paragraph)[:10])
    in_subfolders = inspection.facts.reach.files(Mention("", path, "", 0), "", set())
    if in_subfolders or any(map(inspection.skill.surroundings.home_of, owners)):
        return True
    words = introduction(layout, span)
    # Projects seldom have a folder of this name.
    if path.startswith(("references/", "reference/")) or is_said_to_be_shipped(words):
        return False
    is_code = block is not None and block.kind == "code"
    if works_in_a_project(words) or not (is_code or is_called_for(words)):
        return True
    if "in a project" not in inspection.memo:
        inspection.memo["in a project"] = works_in_a_project(layout.document.text)
    folder = posixpath.dirname(path)
    return folder not in skill.folders and ("/" in folder or inspection.memo["in a project"])


def _missing(inspection: Inspection, layout: Layout) -> Iterator[Hit]:
    skill, reach = inspection.skill, inspection.facts.reach
    absent = [
        reference
        for reference in (*_in_manifest(inspection), *_in_guides(inspection))
        if not reference.path.startswith("..")
        and reference.path.lower() not in skill.paths_by_lower_case
    ]
    for reference in _expected(inspection, absent):
        path, span, is_explicit = reference
        if not _is_needed(inspection, layout, reference):
            continue
        if "/" in path and inspection.skill.surroundings.has_from_above(path):
            continue
        if not is_explicit and _is_another_trees(inspection, layout, reference):
            continue
        moved = reach.resolve(posixpath.basename(path), "")
        if moved and span.document is not layout.document:
            continue  # a guide's link often has the wrong folder, but only one file fits it
        title = f"{path} is referred to, but is missing from the skill"
        yield Hit(span, title, fix=f"Did you mean `{moved}`?" if moved else "", subject=path)


@check
def missing_reference(inspection: Inspection) -> Iterator[Hit]:
    layout = _manifest_layout(inspection)
    hits = list(_missing(inspection, layout)) if layout and not inspection.skill.unlisted else []
    paths = list(dict.fromkeys(hit.subject for hit in hits))
    for hit in hits:
        if len(paths) == 1:
            yield hit
        else:  # one finding, as they are mostly lost together, by a move or in packing
            yield hit._replace(title=f"{hit.title} (1 of {len(paths)} such files)", subject="")


@check
def wrong_case_reference(inspection: Inspection) -> Iterator[Hit]:
    for path, span, _ in (*_in_manifest(inspection), *_in_guides(inspection)):
        actual = inspection.skill.paths_by_lower_case.get(path.lower())
        if actual and actual != inspection.skill.manifest_name:
            title = f"{path} differs in letter case from the file, {actual}"
            written = posixpath.relpath(actual, posixpath.dirname(span.document.path) or ".")
            yield Hit(span, title, fix=f"Write `{written}`.", subject=actual)


def _is_relied_on(inspection: Inspection, layout: Layout, reference: Reference) -> bool:
    """Unless it is a link, `../lib/a.ts` may as well be a path in the user's project."""
    path, span, is_explicit = reference
    if is_explicit:
        return not is_plainly_elsewhere(span) and not _PLACEHOLDER.search(path)
    is_skills = path.endswith(".md") or _SKILLS_FOLDER.search(path) or _is_run(inspection, path)
    is_meant = is_skills and not is_for_elsewhere(layout, span)
    return bool(is_meant) and _is_needed(inspection, layout, reference)


def _outside(inspection: Inspection, reference: Reference) -> Hit | None:
    path, span, _ = reference
    home = inspection.skill.surroundings.home_of(path)
    if home is None:
        return Hit(span, f"{path} is outside the skill, and is missing there")
    is_run = _is_run(inspection, path)
    is_to_a_skill = path.endswith("/SKILL.md") or not posixpath.splitext(path)[1]
    if home == "skill" and not is_run and (is_to_a_skill or not inspection.untrusted):
        return None
    owner = "another skill" if home == "skill" else f"its {home}"
    return Hit(
        span,
        f"{path} is outside the skill, in {owner}, and was not audited with it",
        None if is_run and inspection.untrusted else Severity.INFO,
        fix="Ship them together, or copy the file into the skill.",
    )


@check
def outside_reference(inspection: Inspection) -> Iterator[Hit]:
    layout = _manifest_layout(inspection)
    if layout is None:
        return
    own = f"../{inspection.skill.folder_name}/"
    personal = list(islice(home_paths(inspection, layout), _MAX_REFERENCES))
    hits = [
        Hit(span, f"{path} is in someone's home folder, outside the skill")
        for path, span, _ in _expected(inspection, personal)
    ]
    for reference in _in_manifest(inspection):
        is_outside = reference.path.startswith("..") and not reference.path.startswith(own)
        if is_outside and _is_relied_on(inspection, layout, reference):
            hits += filter(None, [_outside(inspection, reference)])
    yield from [hit for hit in hits if hit.severity is None] or hits
