"""Turn the paths that a user names into skill folders."""

import os
from collections.abc import Callable, Iterator
from functools import cache

from skill_eval.skill.folder import is_repository, is_tool_folder, pick_manifest
from skill_eval.skill.paths import is_junction


class RealPaths:
    """`os.path.realpath` for many folders, which looks at the parents that they share only once."""

    def __init__(self) -> None:
        self._of_parent = cache(os.path.realpath)

    def __call__(self, folder: str) -> str:
        parent, name = os.path.split(folder)
        if os.name == "nt" or name in ("", ".", "..") or os.path.islink(folder):
            return os.path.realpath(folder)  # Windows also has junctions and short names
        return os.path.join(self._of_parent(parent), name)


def is_skill_folder(path: str) -> bool:
    try:
        return pick_manifest(os.listdir(path)) is not None
    except OSError:
        return False


def enclosing_skill(path: str) -> str | None:
    """The nearest skill folder above a path, which need not exist any more."""
    folder = os.path.abspath(path)
    while (parent := os.path.dirname(folder)) != folder:
        folder = parent
        if is_skill_folder(folder):
            return folder
    return None


def find_skills(
    path: str,
    *,
    follow_links: bool = True,
    untrusted: bool = False,
    on_error: Callable[[OSError], None] | None = None,
) -> list[str]:
    """The skills that a path stands for: itself, the one around a file, or those below a folder.

    A stranger can dress any folder as a cache, so `untrusted` skips only git's own.
    """
    if not os.path.isdir(path):
        around = enclosing_skill(path) if os.path.lexists(path) else None
        return [around] if around else []
    if is_skill_folder(path):
        return [os.path.abspath(path)]
    by_real_path: dict[str, str] = {}
    real_path = RealPaths()
    for folder in _search(os.path.abspath(path), follow_links, untrusted, on_error):
        by_real_path.setdefault(real_path(folder), folder)
    return sorted(by_real_path.values(), key=lambda folder: folder.split(os.sep))


def _search(
    top: str, follow_links: bool, untrusted: bool, on_error: Callable[[OSError], None] | None
) -> Iterator[str]:
    """Real folders come first, so that a skill which is also linked keeps its real path."""
    links = []
    pending = [(top, False)]
    while pending:
        folder, inside_skill = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
        except OSError as error:
            if on_error:
                on_error(error)
            continue
        manifest = pick_manifest([entry.name for entry in entries])
        # Inside a skill, `references/skill.md` is an ordinary document.
        if manifest == "SKILL.md" or (manifest and not inside_skill):
            inside_skill = True
            yield folder
        elif folder != top and not untrusted and is_tool_folder(folder):
            continue
        for entry in entries:
            if entry.is_dir(follow_symlinks=False) and not is_junction(entry.path):
                if not _is_never_entered(entry, untrusted):
                    pending.append((entry.path, inside_skill))
            elif follow_links and not inside_skill and (entry.is_symlink() or entry.is_dir()):
                links.append(entry.path)
    for link in sorted(links):
        yield from _linked_skills(link)


def _is_never_entered(folder: os.DirEntry[str], untrusted: bool) -> bool:
    skipped = (".git", "node_modules", ".skill-eval")  # the last holds `optimize`'s copies
    return is_repository(folder.path) if untrusted else folder.name in skipped


def _linked_skills(link: str) -> list[str]:
    """Clients load a linked skill or folder of skills. Searching deeper could walk a whole disk."""
    if is_skill_folder(link):
        return [link]
    try:
        children = [os.path.join(link, name) for name in sorted(os.listdir(link))]
    except OSError:
        return []
    return [child for child in children if is_skill_folder(child)]
