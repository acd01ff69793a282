"""Turn the paths that a user names into the folders of skills and plugins."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from skill_eval.base import disk
from skill_eval.base.local_paths import is_junction
from skill_eval.skill.document import Document
from skill_eval.skill.folder import MANIFEST, Skill, pick_manifest
from skill_eval.skill.frontmatter import read_frontmatter
from skill_eval.skill.plugin import Plugin, may_be_plugin, plugin_at
from skill_eval.skill.tool_folders import is_git_record, is_tool_folder
from skill_eval.skill.work_tree import tracked_in

_TEST_FOLDERS = frozenset({"test", "tests", "fixtures", "evals"})
_SAMPLE_FOLDERS = _TEST_FOLDERS | {"template", "templates", "assets", "example", "examples"}


class RealPaths:
    """`realpath` for many folders, which looks at the parents that they share only once."""

    def __init__(self) -> None:
        self._of_parent = cache(disk.realpath)

    def __call__(self, folder: str) -> str:
        parent, name = os.path.split(folder)
        if os.name == "nt" or name in ("", ".", "..") or disk.islink(folder):
            return disk.realpath(folder)  # Windows also has junctions and short names
        return os.path.join(self._of_parent(parent), name)


def holds_prompts(folder: str) -> bool:
    """Whether a `skill.md` there is a command or a subagent of that name."""
    return bool(re.search(r"(?:^|(?<!skills)[/\\])(?:commands|agents)$", folder))


def _manifest_in(folder: str, names: list[str]) -> str | None:
    name = pick_manifest(names)
    return name if name == MANIFEST or not holds_prompts(folder) else None


@disk.question
def is_skill_folder(path: str, /) -> bool:
    try:
        return _manifest_in(path, disk.listdir(path)) is not None
    except OSError:
        return False


def enclosing_skill(path: str) -> str | None:
    """The nearest skill folder above a path, which need not exist any more."""
    folder = os.path.abspath(path)
    while (parent := os.path.dirname(folder)) != folder:
        folder = parent
        if is_skill_folder(folder):
            outer = enclosing_skill(folder)
            return outer if outer and _is_step_of(outer, folder) else folder
    return None


def plugins_above(path: str) -> Iterator[Plugin]:
    """Nearest first, up to the top of the work tree. The path need not exist any more."""
    for folder in map(str, Path(os.path.abspath(path)).parents):
        if (plugin := plugin_at(folder)) and not (
            is_skill_folder(folder) or enclosing_skill(folder)
        ):
            yield plugin
        if disk.lexists(os.path.join(folder, ".git")):
            break


def _is_step_of(outer: str, folder: str) -> bool:
    path = os.path.relpath(os.path.join(folder, "SKILL.md"), outer).replace(os.sep, "/")
    return _is_step(Skill(outer), path)


def _is_step(skill: Skill, path: str) -> bool:
    """Whether a SKILL.md inside a skill is a document of that one, since no client would load it.

    It is a step with no frontmatter, or a template or fixture whose frontmatter is broken.
    """
    folders = path.split("/")[:-1]
    if not path.endswith(f"/{MANIFEST}") or folders[-2:-1] == ["skills"]:
        return False  # in `skills`, it is meant to be loaded
    content = skill.read(path)
    if not isinstance(content, Document):
        return False
    frontmatter = read_frontmatter(content.text)
    faults = {fault.kind for fault in frontmatter.faults}
    if _SAMPLE_FOLDERS.isdisjoint(folders):
        return "absent" in faults
    return "invalid" in faults or not all(map(frontmatter.text, ("name", "description")))


def files_of_steps(skill: Skill) -> list[str]:
    """A step is not audited alone, so the skill around it reads its folder, unless it is a test."""
    steps = {
        path.removesuffix(MANIFEST)
        for path in skill.files
        if path.endswith(MANIFEST)
        and _TEST_FOLDERS.isdisjoint(path.split("/"))
        and _is_step(skill, path)
    }
    return [
        path
        for path in (skill.files if steps else ())
        if any(path[: at + 1] in steps for at, letter in enumerate(path) if letter == "/")
    ]


def find_skills(
    path: str,
    *,
    follow_links: bool = True,
    untrusted: bool = False,
    on_error: Callable[[OSError], None] | None = None,
    on_skipped: Callable[[str, str], None] | None = None,
    on_plugin: Callable[[str], None] | None = None,
) -> list[str]:
    """The skills that a path stands for: itself, the one around a file, or those below a folder.

    `on_skipped` is given each other skill below the path, after the folder that kept it out.
    A stranger can dress any folder as a cache, so for `untrusted` no tool's folder does that.
    `on_plugin` is given the root of each plugin that is passed, unless it is in a skill.
    """
    if not disk.isdir(path):
        around = enclosing_skill(path) if disk.lexists(path) else None
        return [around] if around else []
    top = os.path.abspath(path)
    if is_skill_folder(top):
        for folder, skipped in _search(top, False, untrusted, None) if on_skipped else ():
            if on_skipped and folder != top:
                on_skipped(skipped or top, folder)
        return [top]
    by_real_path: dict[str, str] = {}
    real_path = RealPaths()
    for folder, skipped in _search(top, follow_links, untrusted, on_error, on_plugin):
        if not skipped:
            by_real_path.setdefault(real_path(folder), folder)
        elif on_skipped:
            on_skipped(skipped, folder)
    return sorted(by_real_path.values(), key=lambda folder: folder.split(os.sep))


def _search(
    top: str,
    follow_links: bool,
    untrusted: bool,
    on_error: Callable[[OSError], None] | None,
    on_plugin: Callable[[str], None] | None = None,
) -> Iterator[tuple[str, str]]:
    """Each skill, with the tool's folder that it lies in, unless git tracks it.

    Real folders come first, so that a skill which is also linked keeps its real path.
    """
    tracked = cache(tracked_in)

    def is_tracked(path: str, tool_folder: str) -> bool:  # itself, or the submodule around it
        return not tracked(tool_folder).isdisjoint(map(str, (path, *Path(path).parents)))

    links, listed = [], set[str]()  # the folders that a marketplace names
    pending = [(top, "", "")]
    listed.add(top)  # by one above, perhaps
    while pending:
        folder, outer, tool_folder = pending.pop()  # `outer` is the skill around it
        try:
            entries = disk.entries(folder)
        except OSError as error:
            if on_error and not tool_folder:
                on_error(error)
            continue
        name = _manifest_in(folder, names := [entry.name for entry in entries])
        # Inside a skill, `references/skill.md` is an ordinary document. In `.git`, it is a branch.
        is_manifest = not outer or (
            name == "SKILL.md" and (bool(tool_folder) or not _is_step_of(outer, folder))
        )
        if name and is_manifest and not is_git_record(manifest := os.path.join(folder, name)):
            outer = folder
            yield folder, "" if tool_folder and is_tracked(manifest, tool_folder) else tool_folder
        elif not (tool_folder or untrusted or folder == top) and _is_not_searched(folder):
            tool_folder = folder
        is_likely = on_plugin and not outer and (folder in listed or may_be_plugin(names))
        if on_plugin and is_likely and (plugin := plugin_at(folder)):
            listed.update(plugin.listed_folders())
            parts = (os.path.join(folder, part) for part in plugin.parts)
            if (
                not tool_folder
                or plugin.listings
                or any(is_tracked(part, tool_folder) for part in parts)
            ):
                on_plugin(folder)
        for entry in entries:
            if entry.is_folder and not is_junction(entry.path):
                pending.append((entry.path, outer, tool_folder))
            elif follow_links and not outer and (entry.is_link or entry.is_folder):
                links.append((entry.path, tool_folder))
    for link, tool_folder in sorted(links):
        if not tool_folder or (disk.isdir(link) and is_tracked(link, tool_folder)):
            yield from ((folder, "") for folder in linked_skills(link))


def _is_not_searched(folder: str) -> bool:
    # The first holds `optimize`'s copies.
    return os.path.basename(folder) == ".skill-eval" or is_tool_folder(folder)


def linked_skills(link: str) -> list[str]:
    """Clients load a linked skill or folder of skills. Searching deeper could walk a whole disk."""
    if is_skill_folder(link):
        return [link]
    try:
        children = [os.path.join(link, name) for name in disk.listdir(link)]
    except OSError:
        return []
    return [child for child in children if is_skill_folder(child)]
