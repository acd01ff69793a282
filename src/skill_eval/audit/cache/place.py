"""Where results may be kept: nowhere that a skill, or whoever sent it, could have put one."""

import os
import stat
import sys
from collections.abc import Iterable

from skill_eval.skill.discovery import enclosing_skill, plugins_above
from skill_eval.skill.work_tree import work_tree
from skill_eval.store.cache_folder import cache_folder, make_private

OFF_VARIABLE = "SKILL_EVAL_NO_CACHE"


def usable_folder(audited: Iterable[str]) -> str | None:
    folder = cache_folder()
    if os.environ.get(OFF_VARIABLE, "0") not in ("", "0") or not os.path.isabs(folder):
        return None
    real = os.path.realpath(folder)
    # Whoever owns a folder on the way can make a link of what is in it.
    places = {real, *(os.path.realpath(each) for each in _way_to(os.path.normpath(folder)))}
    tops = tuple(os.path.join(os.path.normcase(os.path.realpath(each)), "") for each in audited)
    for place in places.difference(map(os.path.dirname, places)):
        inner = os.path.join(place, "entry")
        if (
            os.path.normcase(inner).startswith(tops)
            or work_tree(place)
            or enclosing_skill(inner)
            or any(plugin.is_installable for plugin in plugins_above(inner))
        ):
            return None
    results = os.path.join(real, "audits")
    return results if make_private(real) and make_private(results) and _is_ours(results) else None


def _is_ours(folder: str) -> bool:
    """Git keeps no folder's mode, so one that came in a copy of a project is open to others."""
    try:
        mode = os.lstat(folder).st_mode
    except OSError:
        return False
    return sys.platform == "win32" or not mode & (stat.S_IRWXG | stat.S_IRWXO)


def _way_to(folder: str) -> list[str]:
    parent = os.path.dirname(folder)
    return [folder] if parent == folder else [*_way_to(parent), folder]
