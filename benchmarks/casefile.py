"""Build a skill folder from a short description, as rule examples and case files give one.

Marks such as {{alnum:36}} generate text, so that no fake secret or invisible character is stored.
"""

import base64
import random
import re
import string
from pathlib import Path

import yaml

DESCRIPTION = "Writes release notes for a project. Use when a version is tagged."


def expand(text, seed=""):
    rng = random.Random(seed)

    def drawn(alphabet):
        return lambda count: "".join(rng.choice(alphabet) for _ in range(int(count)))

    generators = {
        "alnum": drawn(string.ascii_letters + string.digits),
        "upper": drawn(string.ascii_uppercase + "234567"),
        "b64": lambda plain: base64.b64encode(plain.encode()).decode(),
        "hex": lambda plain: plain.encode().hex(),
        "tags": lambda plain: "".join(chr(0xE0000 + ord(letter)) for letter in plain),
        "char": lambda code: chr(int(code, 16)),
        "newlines": lambda count: "\n" * int(count),
        "repeat": lambda count: "x" * int(count),
    }
    mark = re.compile(r"\{\{(" + "|".join(generators) + r"):(.*?)\}\}")
    return mark.sub(lambda found: generators[found[1]](found[2]), text)


def build_skill(parent, **case):
    """Write the skill under `parent`, and return its folder."""
    name = expand(case.get("name") or case.get("id") or "notes")
    folder = Path(parent) / case.get("folder", name)
    frontmatter = f"name: {name}\ndescription: {case.get('description', DESCRIPTION)}\n"
    frontmatter += (case.get("frontmatter", "").rstrip("\n") + "\n").lstrip("\n")
    body = case.get("body", "Write the notes.").rstrip(" ")
    manifest = case.get("raw", f"---\n{frontmatter}---\n\n# Release notes\n\n{body}\n")
    texts = {case.get("manifest", "SKILL.md"): manifest, **case.get("files", {})}
    links = case.get("links", {})

    def prepared(path):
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
        (folder / path).chmod(0o755)
    return folder


def load_cases(path):
    return yaml.safe_load(Path(path).read_text(encoding="utf-8"))
