"""Whether a client can find, decode and parse the manifest."""

import re
from collections.abc import Iterator

from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.skill.clients import Client, clients
from skill_eval.skill.decoding import Binary, is_wide
from skill_eval.skill.document import Document
from skill_eval.skill.folder import MANIFEST, Unread
from skill_eval.skill.frontmatter import Fault


def _faults(inspection: Inspection, *kinds: str) -> list[Fault]:
    if inspection.skill.manifest is None:
        return []
    return [fault for fault in inspection.frontmatter.faults if fault.kind in kinds]


def meant_for(inspection: Inspection) -> Client | None:
    """The client that the user named, or the only one that the skill's plugin is made for."""
    if inspection.target is None and inspection.skill.surroundings.is_only_for_claude_code:
        return clients()["claude-code"]
    return inspection.target


def _first_line(text: str) -> str:
    found = re.search(r"\S.*", text)
    return found[0][:2000] if found else ""


@check
def unreadable_manifest(inspection: Inspection) -> Iterator[Hit]:
    name = inspection.skill.manifest_name
    content = inspection.skill.read(name)
    if isinstance(content, Unread):
        yield Hit(name, f"{name} cannot be read: {content.reason}")
    elif isinstance(content, Binary):
        yield Hit(name, f"{name} cannot be read: it is a binary file, not text")


@check
def missing_frontmatter(inspection: Inspection) -> Iterator[Hit]:
    for fault in _faults(inspection, "absent", "unclosed"):
        first = _first_line(inspection.skill.body)
        seen = f"its first line, `{first}`, as the description" if first else "nothing"
        detail, severity = f"Most clients skip the skill. At best the agent sees {seen}.", None
        target = meant_for(inspection)
        if fault.kind == "absent" and first and target and target.needs_no_fields:
            detail = f"{target.title} loads the skill, but the agent sees {seen}."
            severity = Severity.WARNING
        title = f"No frontmatter: {fault.cause}"
        yield Hit(inspection.at(fault.start, fault.end), title, severity, detail=detail)


@check
def invalid_yaml(inspection: Inspection) -> Iterator[Hit]:
    for fault in _faults(inspection, "invalid"):
        manifest, first = inspection.skill.manifest, _first_line(inspection.skill.body)
        line, column = manifest.position(fault.start) if manifest else (1, 1)
        stand_in = f"the first line of the body, `{first}`, as the description"
        seen = stand_in if first else "no description"
        detail = (
            f"At line {line}, column {column}. Clients skip the skill or drop all of its"
            f" frontmatter, and the agent then sees {seen}."
        )
        title = f"The frontmatter is not valid YAML: {fault.cause}"
        yield Hit(inspection.at(fault.start, fault.end), title, fix=fault.fix, detail=detail)


@check
def unquoted_value(inspection: Inspection) -> Iterator[Hit]:
    for fault in _faults(inspection, "unquoted"):
        detail = (
            "This is not valid YAML. Claude Code and Gemini CLI recover and show the agent the"
            " whole value, but strict parsers, such as older versions of Codex, skip the skill."
        )
        yield Hit(inspection.at(fault.start, fault.end), fault.cause, detail=detail)


@check
def value_cut_short(inspection: Inspection) -> Iterator[Hit]:
    for fault in _faults(inspection, "cut"):
        detail = (
            f"The agent sees only: `{fault.seen}`" if fault.seen else "The agent sees none of it."
        )
        title = fault.cause[0].upper() + fault.cause[1:]
        place = inspection.at(fault.start, fault.end)
        severity = Severity.INFO if _is_only_advice(fault, inspection) else None
        yield Hit(place, title, severity, detail=detail, subject=fault.key)


def _is_only_advice(fault: Fault, inspection: Inspection) -> bool:
    """Dashes inside a word are meant as written, and only Claude Code trips on them."""
    skill, target = inspection.skill, inspection.target
    around = skill.manifest.text[fault.start - 1 : fault.end + 1] if skill.manifest else ""
    plugin = skill.surroundings.plugin
    readers = {target.name} if target else plugin.clients if plugin else set()
    is_for_claude = "claude-code" in readers or ".claude" in skill.surroundings.path.parts
    return bool(re.fullmatch(r"\S---\S", around)) and not is_for_claude


@check
def late_frontmatter(inspection: Inspection) -> Iterator[Hit]:
    for fault in _faults(inspection, "late"):
        title = f"The frontmatter does not open on the first line: {fault.cause}"
        yield Hit(inspection.at(fault.start, fault.end), title)


@check
def byte_order_mark(inspection: Inspection) -> Iterator[Hit]:
    manifest = inspection.skill.manifest
    if manifest and manifest.bom and "utf-8" in manifest.encoding:
        yield Hit(inspection.at(0, 1))


@check
def not_utf8(inspection: Inspection) -> Iterator[Hit]:
    manifest = inspection.skill.manifest
    if manifest and manifest.doubtful:
        yield _guess_in(manifest)
    elif manifest and is_wide(manifest.encoding):
        title = f"{manifest.path} is saved in {manifest.encoding[:6].upper()}, not UTF-8"
        yield Hit(inspection.at(0, 1), title, Severity.CRITICAL)
    elif manifest and manifest.newline == "\r":
        title = f"{manifest.path} ends its lines with a bare carriage return (CR)"
        yield Hit(inspection.at(0, 1), title)


@check
def guessed_encoding(inspection: Inspection) -> Iterator[Hit]:
    for path, document in inspection.facts.documents.items():
        if document.doubtful and path != inspection.skill.manifest_name:
            yield _guess_in(document)._replace(subject=document.encoding)


def _guess_in(document: Document) -> Hit:
    title = f"{document.path} is not saved as UTF-8, and was read as {document.encoding}"
    return Hit(document.doubtful, title)


@check
def manifest_case(inspection: Inspection) -> Iterator[Hit]:
    name = inspection.skill.manifest_name
    if name != MANIFEST:
        yield Hit(name, f"The file is named {name}, but clients look for {MANIFEST}")


@check
def linked_manifest(inspection: Inspection) -> Iterator[Hit]:
    file = inspection.skill.files.get(inspection.skill.manifest_name)
    if file and file.link_target and file.kind == "file":
        yield Hit(file.path)
