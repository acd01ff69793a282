"""Whether a skill lies where its clients look for one."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base import disk
from skill_eval.base.patterns import LazyPattern
from skill_eval.base.wording import plural
from skill_eval.skill.clients import Client
from skill_eval.skill.discovery import is_skill_folder
from skill_eval.skill.document import Document
from skill_eval.skill.folder import MANIFEST, Skill
from skill_eval.skill.frontmatter import read_frontmatter
from skill_eval.skill.plugin import Plugin

# A folder that is there to keep skills from loading. Claude Code has its own use for `synced`.
_SET_ASIDE = LazyPattern(
    r"(?i)[._].*|archived?|deprecated|disabled|drafts?|synced"
    r"|(?:test|fixture|eval|template|example|asset)s?"
)
_NO_SKILL = LazyPattern(r"(?i)[._].*|.*(?:readme|template).*|index\.md|(?-i:[^a-z]+)\.md")


class _Search(NamedTuple):
    """The way from a folder that clients search down to the skill."""

    top: Path
    steps: tuple[str, ...]
    clients: list[Client]


def _search(inspection: Inspection) -> _Search | None:
    """None in a plain collection, whose skills are installed one by one."""
    around, target = inspection.skill.surroundings, inspection.target
    plugin, folder = around.plugin, around.client_folder
    if plugin and (inner := around.path_in_plugin(".")):
        path = PurePosixPath(inner)
        top = next((up for up in (path, *path.parents) if str(up) in plugin.skill_folders), path)
        steps = path.relative_to(top).parts
        return _Search(Path(plugin.root, top), steps, [target] if target else around.plugin_clients)
    if folder:
        own = [client for client in folder.clients if target in (None, client)]
        return _Search(folder.path, around.path.relative_to(folder.path).parts, own)
    return None


def _is_reached_another_way(top: Path, steps: tuple[str, ...]) -> bool:
    """By a link in the searched folder, or as a step that a skill around it names."""
    with suppress(OSError):
        links = [disk.realpath(entry.path) for entry in disk.entries(top) if entry.is_link]
        if disk.realpath(top.joinpath(*steps)) in links:
            return True
    outer = (Skill(str(top.joinpath(*steps[:at]))).body for at in range(1, len(steps)))
    return any(steps[-1] in body for body in outer)


def _is_left_out_on_purpose(plugin: Plugin, folder: Path) -> bool:
    """A manifest that picks its skills from groups, and none from this one, hardly forgot it."""
    groups = {Path(plugin.root, each).parent for each in plugin.skill_folders if "/" in each}
    return bool(groups) and folder.parent not in groups


@check
def nested_too_deep(inspection: Inspection) -> Iterator[Hit]:
    if (search := _search(inspection)) is None:
        return
    top, steps, searching = search
    missing = [client for client in searching if not client.finds_at(len(steps))]
    if not missing or any(map(_SET_ASIDE.fullmatch, steps[:-1])):
        return
    if _is_reached_another_way(top, steps):
        return
    plugin, folder = inspection.skill.surroundings.plugin, top.joinpath(*steps)
    is_only_advice = not inspection.target and (
        # In a folder that many clients share, it may be meant for one that finds it.
        (_is_left_out_on_purpose(plugin, folder) if plugin else len(missing) < len(searching))
        or any(is_skill_folder(str(top.joinpath(*steps[:at]))) for at in range(1, len(steps)))
    )
    names = " or ".join(client.title for client in missing)
    deepest = plural(max(client.depth for client in missing), "level")
    fix = f"Move it to `{top.name}/{steps[-1]}`"
    if plugin:
        listed = folder.relative_to(plugin.root).as_posix()
        fix += f", or add `./{listed}` to `skills` in the plugin's manifest"
    yield Hit(
        inspection.skill.manifest_name,
        f"The skill is nested too deep for {names} to find it",
        Severity.INFO if is_only_advice else None,
        f"{fix}.",
        f"It is {len(steps)} levels below `{top.name}/`, and the search ends after {deepest}.",
    )


def _is_written_as_a_skill(folder: Skill, path: str, keys: tuple[str, ...]) -> bool:
    name = path.rpartition("/")[2]
    content = None if _NO_SKILL.fullmatch(name) else folder.read(path)
    if not isinstance(content, Document) or is_skill_folder(f"{folder.root}/{path[:-3]}"):
        return False
    return all(map(read_frontmatter(content.text).text, keys))


@disk.question
def _flat_markdown_in(folder: str, /) -> list[str]:
    return _markdown_in(folder, os.stat(folder).st_mtime_ns)


@disk.question
def _first_skill_in(folder: str, /) -> str | None:
    return next(filter(is_skill_folder, map(str, sorted(Path(folder).iterdir()))), None)


@lru_cache(maxsize=16)
def _markdown_in(folder: str, changed_at: int) -> list[str]:
    """Listed once for all of a folder's skills, and again if its entries change."""
    names = os.listdir(folder)
    flat = [name for name in names if name.endswith(".md") and not _NO_SKILL.fullmatch(name)]
    return [] if MANIFEST in names else sorted(flat)


def _flat_beside(skill: Skill) -> Iterator[str]:
    """Only the first of a folder's skills is told, so that the fault is reported once."""
    around = skill.surroundings
    parent = around.path.parent
    is_searched = around.client_folder and around.client_folder.path == parent
    if not (is_searched or parent.name == "skills"):
        return
    with suppress(OSError):
        names = _flat_markdown_in(str(parent))
        if not names or around.plugin:
            return
        first = _first_skill_in(str(parent))
        # Elsewhere, a folder of this name can hold a site's pages, which have descriptions too.
        keys = ("description",) if is_searched else ("name", "description")
        for name in names if first == str(around.path) else ():
            if _is_written_as_a_skill(Skill(str(parent)), name, keys):
                yield f"../{name}"


def _flat_in_plugin(skill: Skill) -> Iterator[str]:
    folders = skill.own_plugin.skill_folders if skill.own_plugin else ()
    for path, part in skill.part_files.items():
        is_among_skills = part == "skills" and path.rpartition("/")[0] in folders
        is_markdown = is_among_skills and path.endswith(".md")
        if is_markdown and _is_written_as_a_skill(skill, path, ("description",)):
            yield path


@check
def flat_skill_file(inspection: Inspection) -> Iterator[Hit]:
    skill = inspection.skill
    for path in (_flat_in_plugin if "plugin" in inspection.kinds else _flat_beside)(skill):
        title = f"{path} is a flat file among skill folders, so it is not loaded"
        yield Hit(path, title, fix=f"Move it to `{path[:-3]}/{MANIFEST}`.")
