"""Add rules, tables and patterns to a wheel in forms that load quickly. See `base/prepared.py`.

The build runs this file as a script too, to import the package in a process of its own.
"""

import ast
import gc
import importlib
import json
import pkgutil
import re
import subprocess
import sys
import tempfile
from array import array
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Of the project's dependencies, those that the engine's modules import.
IMPORTED = ("ahocorasick-rs", "click", "pyromark", "python-frontmatter", "PyYAML", "tree-sitter")
# How many arguments each function of `re` takes before its flags.
FLAGS_AT = {"sub": 4, "subn": 4, "split": 3, "compile": 1}
FLAGS_AT |= dict.fromkeys(("search", "match", "fullmatch", "findall", "finditer"), 2)

Arguments = tuple[str, int]  # a pattern's source and flags
private_re: Any = re  # its insides have no types


class PrepareHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        listed = self.metadata.config["project"]["dependencies"]
        return [each for each in listed if re.split(r"[^\w-]", each)[0] in IMPORTED]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        # It uses the insides of `re`, and a Python that changes them must still be able to install.
        if subprocess.run([sys.executable, "-B", __file__, self._folder.name]).returncode:
            self.app.display_warning("Nothing could be prepared, so this wheel starts more slowly.")
        else:
            build_data["force_include"][self._folder.name] = "skill_eval/_prepared"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def prepare(folder: Path) -> None:
    patterns = record_patterns()
    from skill_eval.audit.catalog import packed_rules
    from skill_eval.base import installation, prepared, yamlio

    files = {"rules": packed_rules()}
    for package in installation.ENGINE:
        for path in map(str, Path(installation.PACKAGE, package).rglob("*.yaml")):
            files[prepared.table_name(path)] = json.dumps(yamlio.load_packaged(path))
    for name, text in files.items():
        place = folder / prepared.place_of(name)
        place.parent.mkdir(exist_ok=True)
        place.write_bytes(text.encode())

    for module in modules_of_an_audit():
        compile_those_written_in(module)
    compile_lazy_ones()
    compile_phrases()
    (folder / prepared.PATTERNS).write_bytes(packed_patterns(sorted(patterns)))

    prepared.use_patterns(str(folder))
    for arguments, compiled in list(patterns.items()):
        loaded = private_re._compiler.compile(*arguments)
        if (loaded, loaded.groups, loaded.groupindex) != (
            compiled,
            compiled.groups,
            compiled.groupindex,
        ):
            raise SystemExit(f"{compiled} does not load as it was compiled")


def record_patterns() -> dict[Arguments, re.Pattern[str]]:
    """Each pattern that is compiled from now on, in whichever library."""
    patterns: dict[Arguments, re.Pattern[str]] = {}
    compile_pattern = private_re._compiler.compile

    def recording(source: object, flags: int = 0) -> Any:
        compiled = compile_pattern(source, flags)
        if type(source) is str:
            patterns[source, int(flags)] = compiled
        return compiled

    private_re._compiler.compile = recording
    re.purge()
    return patterns


def modules_of_an_audit() -> list[ModuleType]:
    importlib.import_module("skill_eval.cli.commands.audit")
    for name in ("skill_eval.facts", "skill_eval.audit.checks"):  # much of which is imported late
        for found in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
            importlib.import_module(found.name)
    return [module for name, module in sys.modules.items() if name.startswith("skill_eval.")]


def compile_those_written_in(module: ModuleType) -> None:
    """Calls such as `re.search(r"...", text)`, and `pattern(...)` for an entry in a table."""
    from skill_eval.facts import tables

    def value(node: ast.expr) -> Any:
        return eval(ast.unparse(node), vars(module))

    tree = ast.parse(Path(str(module.__file__)).read_bytes())
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        owner, _, name = ast.unparse(call.func).rpartition(".")
        with suppress(NameError):  # it is made of local variables
            if owner == "re" and name in FLAGS_AT:
                flags = call.args[FLAGS_AT[name] :]
                flags += [each.value for each in call.keywords if each.arg == "flags"]
                re.compile(value(call.args[0]), *map(value, flags))
            elif name == "pattern" and vars(module).get(name) is tables.pattern:
                for keys in keys_that_fit(call.args):
                    tables.pattern(*keys)


def keys_that_fit(arguments: list[ast.expr]) -> list[tuple[str, ...]]:
    """The ways to a text in a table. Where a call has a variable, any key could be meant."""
    from skill_eval.facts.tables import table

    name, *keys = (each.value if isinstance(each, ast.Constant) else None for each in arguments)
    ways: list[tuple[tuple[str, ...], Any]] = [((name,), table(name))] if type(name) is str else []
    for key in keys:
        ways = [
            ((*way, each), entry[each])
            for way, entry in ways
            if isinstance(entry, dict)
            for each in entry
            if key in (None, each)
        ]
    return [way for way, entry in ways if isinstance(entry, str)]


def compile_lazy_ones() -> None:
    from skill_eval.audit.matching import Pattern
    from skill_eval.base.patterns import LazyPattern

    for each in gc.get_objects():
        if type(each) is LazyPattern:
            each.search("")
        elif type(each) is Pattern:
            each.find("", "")


def compile_phrases() -> None:
    from skill_eval.facts.prose import phrases

    def texts(value: object) -> list[str]:
        if isinstance(value, dict):
            value = [each for key, each in value.items() if key not in ("keywords", "near")]
        if isinstance(value, list):
            return [text for each in value for text in texts(each)]
        return [value] if isinstance(value, str) else []

    for language, file in phrases.languages().items():
        for source in texts([file["intents"], file.get("cues", [])]):
            phrases.phrase(language, source).regex.search("")


def packed_patterns(patterns: Iterable[Arguments]) -> bytes:
    """A line of JSON that says where each program is, then the programs."""
    from skill_eval.base.prepared import pattern_key

    index, programs = {}, array("I")
    for source, flags in patterns:
        parsed, start = private_re._parser.parse(source, flags), len(programs)
        programs.extend(private_re._compiler._code(parsed, flags))
        by_number = {number: name for name, number in parsed.state.groupdict.items()}
        names = [by_number.get(number) for number in range(parsed.state.groups)]
        index[pattern_key(source, flags)] = start, len(programs), flags | parsed.state.flags, names
    line = json.dumps(index, separators=(",", ":")).encode()
    return line + b" " * (~len(line) % programs.itemsize) + b"\n" + programs.tobytes()


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))
    prepare(Path(sys.argv[1]))
