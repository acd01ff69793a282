"""Find a skill's tests outside it: in its plugin's `evals/`, or in a tree that names it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.evals.suites.files import DATA_SUFFIXES, Reading, entries
from skill_eval.evals.suites.plugin_eval import find_case_folders
from skill_eval.evals.suites.routing import Names, bare
from skill_eval.evals.suites.search import (
    EVAL_FOLDERS,
    TEST_FOLDERS,
    Found,
    find_tests,
    named_file,
    scan,
)
from skill_eval.evals.suites.shapes import holds_tests, skills_named
from skill_eval.skill.discovery import is_skill_folder
from skill_eval.skill.plugin import Plugin
from skill_eval.skill.surroundings import Surroundings

_HOLDERS = ("skills", "plugins", ".claude", ".agents", ".github")
_ENDING = re.compile(r"(?:[._-](?:evals?|tests?|triggers?|queries|cases))?(?:\.\w+)?$")


def trees_around(root: str) -> list[str]:
    """The test folders of a skill's plugin and repository, nearest first. None is a link out."""
    above = list(Path(os.path.realpath(root)).parents)
    plugin = _plugin_root(root)
    top = next((at for at, folder in enumerate(above) if (folder / ".git").exists()), None)
    if os.path.exists(os.path.join(root, ".git")):
        return []
    if top is None:
        ends = [at + 1 for at, folder in enumerate(above[:4]) if folder.name in _HOLDERS]
        top = max([0, *ends, *(at for at, folder in enumerate(above) if folder == plugin)])
    trees = []
    for folder in above[: top + 1]:
        names = [*(_declared_folder(folder) if folder == plugin else ()), *TEST_FOLDERS]
        for tree in (str(folder / name) for name in names):
            is_apart = not is_inside(root, tree) and not is_skill_folder(tree)
            if os.path.isdir(tree) and is_inside(tree, str(folder)) and is_apart:
                trees.append(tree)
    return list(dict.fromkeys(trees))


def _plugin_root(root: str) -> Path | None:
    plugin = Surroundings(root).plugin
    return Path(plugin.root) if plugin else None


def _declared_folder(plugin: Path) -> Iterator[str]:
    for manifest in Plugin(str(plugin)).declarations:
        with suppress(TypeError, KeyError):
            yield os.path.normpath(manifest["experimental"]["evals"])


def find_outside(reading: Reading, names: Names, tree: str) -> Iterator[Found]:
    own = list(_named_places(names, tree, 2))
    for place in own:
        if os.path.isdir(place):
            yield from find_tests(reading, place) if reading.may_read(place) else ()
        else:
            with suppress(SkillEvalError):
                if not holds_tests(reading.data(place), surely=False):
                    continue
            yield named_file(place)
    plugin = _plugin_root(names.root)
    homes = [plugin / name for name in ("evals", *_declared_folder(plugin))] if plugin else []
    # What lies there and names no skill is for the plugin as a whole.
    wanted = partial(_is_for, reading, names, tree, own, homes)
    has_cases = Path(tree) in homes or os.path.basename(tree) in EVAL_FOLDERS
    folders = find_case_folders(reading, tree) if has_cases else []
    cases = [each for each in folders if wanted(each, None)]
    shared = [Found("case folders", tree, cases)] * bool(cases)
    for found in (*shared, *scan(reading, tree, wanted)):
        yield found._replace(is_shared=True)


def _named_places(names: Names, folder: str, depth: int) -> Iterator[str]:
    """`tests/NAME`, `tests/PLUGIN/NAME` or `evals/NAME.json`, but not under another plugin."""
    for path in entries(folder):
        name = os.path.basename(path).lower()
        if not os.path.isdir(path):
            if name.endswith(DATA_SUFFIXES) and _ENDING.sub("", name, count=1) in names.own:
                yield path
            continue
        is_passable = depth and not os.path.islink(path) and not _is_anothers(names, name)
        inner = list(_named_places(names, path, depth - 1)) if is_passable else []
        # A plugin may have the name of one of its skills.
        deeper = [each for each in inner if os.path.isdir(each)]
        holds_others = name in names.own and any(
            os.path.basename(each) in names.siblings for each in entries(path)
        )
        yield from [path] if name in names.own and not deeper and not holds_others else inner


def _is_anothers(names: Names, name: str) -> bool:
    """Whether it is the name of a skill beside this one, or of a plugin beside its own."""
    if name in ("fixtures", "files"):
        return True
    above = Path(os.path.realpath(names.root)).parents[:3]
    if any(folder.name.lower() == name for folder in above):
        return False
    return name in names.siblings or any((f.parent / name / "skills").is_dir() for f in above)


def _is_for(
    reading: Reading,
    names: Names,
    tree: str,
    own: list[str],
    homes: list[Path],
    path: str,
    data: Any,
) -> bool:
    """Of a file with its data, a case's folder, or a folder on the way to those."""
    parts = [part.lower() for part in Path(os.path.relpath(path, tree)).parts]
    if any(is_inside(path, place) for place in own):
        return False
    if any(_is_anothers(names, _ENDING.sub("", part, count=1)) for part in parts):
        return False
    if os.path.isdir(path) and not list(_texts_of_case(reading, path)):
        return True
    if named := skills_of_test(reading, names, path, data):
        return bool(named & names.own)
    # A plugin needs no manifest. Without one, only a case's folder is surely a test of skills.
    is_beside = Path(os.path.realpath(names.root)).parent == Path(tree).with_name("skills")
    return Path(tree) in homes or (is_beside and Path(tree).name == "evals" and os.path.isdir(path))


def skills_of_test(reading: Reading, names: Names, path: str, data: Any = None) -> set[str]:
    """Those that a file or a case's folder names."""
    if os.path.isdir(path):
        text = "\n".join(_texts_of_case(reading, path))
        return _mentioned(names, os.path.basename(path).lower(), text)
    return set(map(bare, skills_named(reading.data(path) if data is None else data)))


def _texts_of_case(reading: Reading, folder: str) -> Iterator[str]:
    names = ("prompt.md", "case.yaml", "task.md", "criteria.json")
    for path in (*(os.path.join(folder, name) for name in names), *entries(f"{folder}/graders")):
        if os.path.lexists(path):
            try:
                yield reading.document(path).text
            except SkillEvalError:
                yield ""


def _mentioned(names: Names, folder_name: str, text: str) -> set[str]:
    """The skills that a case speaks of as skills: a name alone may be an ordinary word."""

    def is_in(name: str) -> bool:
        word = rf"{re.escape(name)}(?![\w-])"
        marked = rf"(?:\w:|\)\?|\s/|input_match:[^\n]*?(?<![\w-])){word}|(?<![\w-]){word}`? skill"
        return f"{folder_name}-".startswith(f"{name}-") or bool(re.search(marked, text))

    return set(filter(is_in, names.own | names.siblings))
