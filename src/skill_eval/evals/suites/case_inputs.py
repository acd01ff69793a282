"""Find a case's input files, and put them where its prompt says that they are."""

import os
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks.actions import as_text
from skill_eval.evals.suites.fields import within
from skill_eval.evals.suites.files import Reading, add_input, entries
from skill_eval.evals.suites.keys import NOT_UNDERSTOOD, Keys, as_list, text_in
from skill_eval.store.markers import is_own_output

_CONTAINER = re.compile(r"(?<![\w./~-])/workspace/(?!skills/)")
# The folders in which a suite keeps its inputs, which are no part of their tree.
_STORE = re.compile(r"(?:\.\./)*(?:(?:.*/)?evals?/)?(?:files/|fixtures?/)?")
_PATH = re.compile(r"[\w./@+-]*[\w/]")


def without_container(text: str) -> str:
    """A format's `/workspace` is the agent's working folder, wherever that is."""
    return _CONTAINER.sub("./", text)


@dataclass
class CaseInputs:
    reading: Reading
    bases: Sequence[str]  # the folders that a path may be relative to
    tests: Sequence[str]  # no input may be, or hold, one of these
    files: dict[str, bytes] = field(default_factory=dict)
    executable: list[str] = field(default_factory=list)
    _listed: dict[str, str] = field(default_factory=dict)  # sources yet to be placed, by path

    def add(self, key: str, value: Any, *, as_written: bool) -> None:
        """A list of paths and of objects with a `path`, or an object of paths and contents."""
        if isinstance(value, dict) and "path" not in value:
            value = [{"path": path, "content": content} for path, content in value.items()]
        for item in as_list(value):
            if isinstance(item, dict):
                self._add_object(Keys(item))
            elif as_written:
                self._add_object(Keys({"path": text_in(key, item)}))
            else:
                written = _normal(text_in(key, item))
                self._listed[written] = self._source(written)

    def add_contents(self, written: str, prefix: str = "", *, is_suites_own: bool = False) -> None:
        """What a folder holds besides the tests, or a file by its name."""
        source = self._source(written)
        self.reading.confine(source)
        names = sorted(os.listdir(source)) if os.path.isdir(source) else []
        for path in [os.path.join(source, name) for name in names] if names else [source]:
            name = os.path.basename(path)
            is_test = os.path.abspath(path) in map(os.path.abspath, self.tests)
            if is_test or (is_suites_own and _is_about_tests(name)):
                continue
            if prefix:
                self._listed[prefix + name] = path
            else:
                self._copy(written, path, name)

    def place(self, said: str, default: str = "") -> dict[str, bytes]:
        """`said` is the prompt and the checks. A file that neither names goes under `default`."""
        named = _PATH.findall(said)
        whole = {path: path[len(_store_of(path)) :] for path in self._listed}
        shared = posixpath.commonpath([posixpath.dirname(tree) for tree in whole.values()] or [""])
        # A folder that they are all in goes, if the text names a file without it.
        for depth in range(len(shared.split("/")) + 1 if shared else 1):
            trees = {path: tree.split("/", depth)[-1] for path, tree in whole.items()}
            found = {path: _prefix_in(named, path, tree) for path, tree in trees.items()}
            if prefixes := [prefix for prefix in found.values() if prefix is not None]:
                break
        else:
            trees, prefixes = whole, [default]
        for path, source in self._listed.items():
            prefix = found[path]
            self._copy(path, source, (prefixes[0] if prefix is None else prefix) + trees[path])
        return self.files

    def _add_object(self, given: Keys) -> None:
        content = given.find("content", "contents", "text")[1]
        source = given.take(str, "source", "src", "from")
        if not (path := given.take(str, "path", "dest", "destination", "name") or source):
            raise SkillEvalError("an input has no `path`. Add it.")
        name = _normal(without_container(path))
        self.files.pop(name, None)  # one that is listed replaces one that was copied
        if content is None:
            self._copy(source or path, self._source(_normal(source or path)), name)
        else:
            with within(f"input `{path}`"):
                add_input(self.files, name, as_text(content).encode())
            self.executable += [name] * as_text(content).startswith("#!")
        for key in given.unread:
            self.reading.lacks(NOT_UNDERSTOOD, f"`{key}` of an input")

    def _source(self, written: str) -> str:
        paths = (os.path.normpath(os.path.join(base, written)) for base in self.bases)
        if (source := next(filter(os.path.lexists, paths), None)) is None:
            advice = "The path is relative to the test file, or to the skill."
            raise SkillEvalError(f"input `{written}`: it does not exist. {advice}")
        return source

    def _copy(self, written: str, source: str, name: str) -> None:
        with within(f"input `{written}`"):
            for path, data, is_executable in self.reading.inputs(source, name, self.tests):
                if self.files.get(posixpath.normpath(path)) != data or not data:
                    add_input(self.files, path, data)
                    self.executable += [posixpath.normpath(path)] * is_executable


def _is_about_tests(name: str) -> bool:
    """Other suites, and the results of earlier runs, which quote the checks."""
    is_suite = re.fullmatch(r"(?:eval|trigger).*\.(?:jsonl?|ya?ml)|results|baselines", name)
    return bool(is_suite) or name.startswith(".skill-eval") or is_own_output(f"evals/{name}")


def has_shared_files(folder: str) -> bool:
    return bool(entries(os.path.join(folder, "files")))


def _normal(path: str) -> str:
    return posixpath.normpath(path.strip().replace("\\", "/"))


def _store_of(path: str) -> str:
    if posixpath.isabs(path):
        return posixpath.join(posixpath.dirname(path), "")
    found = _STORE.match(path)
    return found[0] if found else ""


def _prefix_in(named: list[str], written: str, tree: str) -> str | None:
    """What the text puts in front of a file's tree, where it names the file or a folder of it."""
    store, parts = written.removesuffix(tree), tree.split("/")
    prefixes = []
    for depth in range(len(parts), -1, -1):
        inner = "".join(f"{part}/" for part in parts[:depth])
        # A word alone, such as "data", does not name a folder.
        for token in (token for token in named if "/" in token or depth == len(parts)):
            path = f"{without_container(token).removeprefix('./').rstrip('/')}/"
            if path.startswith(("/", ".")) and not path.startswith(inner or "\n"):
                continue
            if not f"/{path}".endswith(f"/{inner}"):
                continue
            prefix = path.removesuffix(inner)
            is_stored = f"/{store}".endswith(f"/{prefix}") or (store and prefix.endswith(store))
            # Any other path of that name may be where the result is to go.
            is_given = token.startswith("/workspace/") and depth and not prefix.startswith("out")
            if is_stored or is_given or prefix in ("input/", "inputs/"):
                prefixes.append(prefix)
    return next(filter(None, prefixes), "") if prefixes else None
