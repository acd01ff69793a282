"""Build a skill folder from a short description, as rule examples and case files give one.

Marks such as {{alnum:36}} generate text, so that no fake secret or invisible character is stored.
"""

import base64
import os
import random
import re
import string
from collections.abc import Callable
from pathlib import Path
from typing import Any

DESCRIPTION = "Writes release notes for a project. Use when a version is tagged."


def expand(text: str, seed: str = "") -> str:
    rng = random.Random(seed)

    def drawn(alphabet: str) -> Callable[[str], str]:
        return lambda count: "".join(rng.choice(alphabet) for _ in range(_count(count)))

    generators: dict[str, Callable[[str], str]] = {
        "alnum": drawn(string.ascii_letters + string.digits),
        "upper": drawn(string.ascii_uppercase + "234567"),
        "b64": lambda plain: base64.b64encode(plain.encode()).decode(),
        "hex": lambda plain: plain.encode().hex(),
        "tags": lambda plain: "".join(chr(0xE0000 + ord(letter)) for letter in plain),
        "char": lambda code: chr(int(code, 16)),
        "newlines": lambda count: "\n" * _count(count),
        "repeat": lambda count: "x" * _count(count),
    }
    mark = re.compile(r"\{\{(" + "|".join(generators) + r"):(.*?)\}\}")
    return mark.sub(lambda found: generators[found[1]](found[2]), text)


def _count(digits: str) -> int:
    if not digits.isdecimal():
        raise ValueError(f"a mark has `{digits}` in place of a count")
    return int(digits)


def build_skill(parent: str | Path, **case: Any) -> Path:
    """Write the skill under `parent`, and return its folder. No path may lead out of `parent`."""
    name = expand(case.get("name") or case.get("id") or "notes")
    folder: Path = Path(parent) / case.get("folder", name)
    frontmatter = f"name: {name}\ndescription: {case.get('description', DESCRIPTION)}\n"
    frontmatter += (case.get("frontmatter", "").rstrip("\n") + "\n").lstrip("\n")
    body = case.get("body", "Write the notes.").rstrip(" ")
    manifest = case.get("raw", f"---\n{frontmatter}---\n\n# Release notes\n\n{body}\n")
    texts = {case.get("manifest", "SKILL.md"): manifest, **case.get("files", {})}
    links = case.get("links", {})

    def prepared(path: str) -> Path:
        # Each step counts, as `a/../../b/../back` would make `b` on its way.
        steps = folder / path, *(folder / path).parents[: -len(Path(parent).parts) or None]
        top = os.path.realpath(parent)
        if not all(Path(os.path.realpath(step)).is_relative_to(top) for step in steps):
            raise ValueError(f"`{path}` would be outside its temporary folder")
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        return folder / path

    for path, text in texts.items():
        if isinstance(text, str):
            text = expand(text, name).replace("\n", case.get("newline", "\n"))
            text = text.encode(case.get("encoding", "utf-8"))
        if path not in links:
            prepared(path).write_bytes(text)
    for path, size in case.get("sizes", {}).items():
        with prepared(path).open("wb") as sparse:
            sparse.truncate(size)
    for path, target in links.items():
        prepared(path).symlink_to(target)
    for path in case.get("executable", ()):
        prepared(path).chmod(0o755)
    return folder
