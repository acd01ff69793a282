"""The files that Node loads for a package's name, among those that a skill has."""

import json
import posixpath
from collections.abc import Iterator
from contextlib import suppress

from skill_eval.skill.document import Document
from skill_eval.skill.folder import Skill

_ENDINGS = ("", ".js", ".mjs", ".cjs", "/index.js")
_CONDITIONS = ("node", "import", "require", "default")


def entry_files(skill: Skill, name: str, near: str) -> Iterator[str]:
    """For `require(name)` or `import name` in the file `near`."""
    parts = name.split("/")
    length = 2 if name.startswith("@") else 1
    package, inner = "/".join(parts[:length]), "/".join([".", *parts[length:]])
    folder = near
    while folder:
        folder = posixpath.dirname(folder)
        top = posixpath.join(folder, "node_modules", package)
        entries = [inner, *_declared(skill, f"{top}/package.json", inner)]
        stems = (posixpath.normpath(f"{top}/{entry}") for entry in entries)
        yield from filter(skill.find, (stem + ending for stem in stems for ending in _ENDINGS))


def _declared(skill: Skill, path: str, inner: str) -> Iterator[str]:
    manifest, fields = skill.read(path) if skill.find(path) else None, None
    with suppress(ValueError):
        fields = json.loads(manifest.text) if isinstance(manifest, Document) else None
    if isinstance(fields, dict):
        main = fields.get("main") if inner == "." else None
        yield from _targets([fields.get("exports"), main], inner)


def _targets(exports: object, inner: str) -> Iterator[str]:
    if isinstance(exports, str):
        yield exports
    elif isinstance(exports, list):
        for each in exports:
            yield from _targets(each, inner)
    elif isinstance(exports, dict):
        for key, value in exports.items():
            start, star, end = key.partition("*")
            if key == inner or key in _CONDITIONS:
                yield from _targets(value, inner)
            elif star and inner.startswith(start) and inner.endswith(end):
                middle = inner.removeprefix(start).removesuffix(end)
                yield from (target.replace("*", middle) for target in _targets(value, inner))
