"""The files that a Python script must import, as far as its text tells them from packages."""

import ast
import posixpath
import re
import sys
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from skill_eval.audit.rule import Inspection
from skill_eval.base import disk
from skill_eval.base.patterns import LazyPattern
from skill_eval.skill.document import Document, Span

_MAX_SCRIPT = 500_000  # characters, as a syntax tree takes a hundred times as much memory
_IMPORT = LazyPattern(r"\n[ \t]*+(?:from|import) +([\w.]+)")
# What people call their own modules, and nobody means as a package to install.
_OWN_NAME = LazyPattern(r"_?(?:utils?|helpers?|common|shared)|_lib|_core")
_OWN_FOLDER = LazyPattern(rf"{_OWN_NAME.pattern}|lib|core|scripts")
_GOES_UP = LazyPattern(r"\.parents?\b|[\"']\.\.[\"'/]|dirname\([\w.]*dirname|dirname\(\w+\)")
_MODULE_ENDINGS = (".py", "", ".pyc", ".pyx", ".so", ".pyd")
_SAME_PATH = ("str", "Path", "abspath", "realpath", "normpath", "fspath", "join", "joinpath")
_SAME_PATH_METHODS = ("resolve", "absolute", "as_posix", "joinpath")


class Import(NamedTuple):
    span: Span
    paths: list[str]  # from the skill's root. Any one will do, and the first is the usual one


def python_imports(inspection: Inspection, script: Document) -> Iterator[Import]:
    """Parsing is slow, so it is only done to confirm what a search of the text suspects."""
    modules = _Modules(inspection, script)
    names = {name for name in _IMPORT.findall("\n" + script.text) if not _is_standard(name)}
    foreign = {name.partition(".")[0] for name in names} - inspection.facts.reach.python_modules
    is_searching = foreign and "sys.path" in script.text and _GOES_UP.search(script.text)
    if len(script.text) > _MAX_SCRIPT or not (is_searching or any(map(modules.lacking, names))):
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(script.text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for statement, is_certain in _statements(tree.body, True):
        modules.follow(statement)
        for name in _imported(statement) if is_certain else ():
            if not _is_standard(name) and (paths := modules.lacking(name)):
                yield Import(script.line_span(statement.lineno), paths)


def _is_standard(name: str) -> bool:
    return name.partition(".")[0] in sys.stdlib_module_names


def _statements(body: list[ast.stmt], is_certain: bool) -> Iterator[tuple[ast.stmt, bool]]:
    """In order, each with whether it is outside every condition and every `try`."""
    for statement in body:
        yield statement, is_certain
        is_main = isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)
        is_plain = is_main or isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef)
        for part in (statement, *getattr(statement, "handlers", ())):
            inner = [*getattr(part, "body", ()), *getattr(part, "orelse", ())]
            yield from _statements(inner, is_certain and is_plain)


def _imported(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Import):
        return [each.name for each in statement.names]
    if not isinstance(statement, ast.ImportFrom):
        return []
    dots = "." * statement.level
    if statement.module:
        return [dots + statement.module]
    return [f"{dots}:{each.name}" for each in statement.names if each.name != "*"]


def _files(folder: str, dotted: str) -> list[str]:
    stem = posixpath.normpath(posixpath.join(folder, *dotted.split(".")))
    return [stem + ending for ending in _MODULE_ENDINGS]


class _Modules:
    """Where one script looks for modules."""

    def __init__(self, inspection: Inspection, script: Document) -> None:
        self._inspection = inspection
        self._script = script
        self._folder = posixpath.dirname(script.path) or "."
        self._variables = {"__file__": script.path}
        self._added: list[str] = []  # to `sys.path`
        self._is_search_known = True

    def follow(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if path := self._path(value):
                    self._variables[name] = path
                else:
                    self._variables.pop(name, None)
            case ast.Expr(ast.Call(ast.Attribute(ast.Attribute(_, "path")), [*_, last])):
                if path := self._path(last):
                    self._added.append(posixpath.normpath(path))
                else:
                    self._is_search_known = False
            case ast.AugAssign(ast.Attribute(_, "path")):
                self._is_search_known = False

    def _path(self, node: ast.expr | None) -> str | None:
        """One that is worked out from `__file__`. The readers' values stop at the skill's root."""
        start: ast.expr | None
        steps: list[ast.expr]
        match node:
            case ast.Name(name):
                return self._variables.get(name)
            case ast.Attribute(start, "parent") | ast.Call(
                ast.Name("dirname") | ast.Attribute(_, "dirname"), [start]
            ):
                steps = [ast.Constant("..")]
            case ast.Subscript(ast.Attribute(start, "parents"), ast.Constant(int(up))) if up < 20:
                steps = [ast.Constant("..")] * (up + 1)
            case ast.BinOp(start, ast.Div(), step):
                steps = [step]
            case ast.Call(ast.Attribute(start, name), steps) if name in _SAME_PATH_METHODS:
                pass
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), [start, *steps]):
                start = start if name in _SAME_PATH else None
            case _:
                return None
        names = [s.value for s in steps if isinstance(s, ast.Constant) and type(s.value) is str]
        base = self._path(start) if len(names) == len(steps) else None
        return base and posixpath.normpath(posixpath.join(base, *names))

    def lacking(self, name: str) -> list[str]:
        """The paths that a module may have, unless it is in the skill or may be installed."""
        dotted = name.lstrip(".")
        if dots := len(name) - len(dotted):
            folder = posixpath.normpath(self._folder + "/.." * (dots - 1))
            paths = _files(folder, dotted.lstrip(":"))
            if dotted.startswith(":"):  # `from . import a` may take a name that the package sets
                paths.append(posixpath.normpath(f"{folder}/__init__.py"))
            return [] if dotted and self._has(paths) else paths
        top = dotted.partition(".")[0]
        if top in self._inspection.facts.reach.python_modules or self._has_folder(top):
            return self._lacking_in_package(dotted, top)
        around = self._inspection.skill.surroundings
        for folder in self._added:
            if any(map(around.home_of, _files(folder, top))):
                return _files(folder, dotted)
        is_own = bool(_OWN_NAME.fullmatch(top))
        absent = [each for each in self._added if not disk.isdir(around.path / each)]
        if not (is_own or absent) or not self._is_search_known or self._is_provided(top, is_own):
            return []
        return _files([*absent, *self._added, self._folder][0], dotted)

    def _lacking_in_package(self, dotted: str, top: str) -> list[str]:
        """A folder with no `__init__.py` gives way to an installed package of its name."""
        if top == dotted or not self._is_search_known:
            return []
        folders = [*self._added, self._folder, "."]
        if any(self._has(_files(folder, dotted)) for folder in folders):
            return []
        for folder in folders:
            package = posixpath.normpath(f"{folder}/{top}")
            is_own = _OWN_FOLDER.fullmatch(top) and self._has([package])
            if (is_own or self._has([f"{package}/__init__.py"])) and not self._is_anywhere(dotted):
                return _files(folder, dotted)
        return []

    def _has(self, paths: list[str]) -> bool:
        skill = self._inspection.skill
        return any(path in skill.files or path in skill.folders for path in paths)

    def _has_folder(self, name: str) -> bool:
        return any(f"/{each}".endswith(f"/{name}") for each in self._inspection.skill.folders)

    def _is_anywhere(self, dotted: str) -> bool:
        path = dotted.replace(".", "/")
        return bool(self._inspection.facts.reach.resolve(f"{path}.py", "")) or self._has_folder(
            path
        )

    def _is_provided(self, top: str, is_own: bool) -> bool:
        """Whether the skill sets a search path, or names the module as something to install."""
        facts = self._inspection.facts
        rest = [each.text for each in facts.documents.values() if each is not self._script]
        if any("PYTHONPATH" in text for text in (*rest, self._script.text)):
            return True
        if not self._added and any("sys.path" in text for text in rest):
            return True  # by the script that imports this one, perhaps
        named = re.compile(re.escape(top).replace("_", "[_-]"), re.IGNORECASE)
        others = (each for path, each in facts.documents.items() if path not in facts.languages)
        return not is_own and any(named.search(each.text) for each in others)
