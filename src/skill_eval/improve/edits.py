"""One bounded change to SKILL.md: to its body, or to its description."""

import difflib
import re
from dataclasses import dataclass

import yaml

from skill_eval.skill.frontmatter import read_frontmatter

MOST_EDIT_CHARACTERS = 2000
MOST_DESCRIPTION_CHARACTERS = 1024


@dataclass(frozen=True)
class Edit:
    old: str | None  # a passage of the body, "" for its end, or None for the description
    new: str

    def apply(self, manifest: str) -> str:
        """Raises ValueError, in words for the model that wrote it."""
        if self.old is None:
            edited = with_field(manifest, "description", one_line_description(self.new))
        else:
            edited = _with_passage(manifest, self.old, re.sub("\r\n?", "\n", self.new))
        if edited.split() == manifest.split():
            raise ValueError("it changes nothing")
        return edited


def one_line_description(text: str) -> str:
    line = " ".join(text.split())
    if not 0 < len(line) <= MOST_DESCRIPTION_CHARACTERS:
        raise ValueError(f"the description must have 1 to {MOST_DESCRIPTION_CHARACTERS} characters")
    return line


def _with_passage(manifest: str, old: str, new: str) -> str:
    if max(len(old), len(new)) > MOST_EDIT_CHARACTERS:
        raise ValueError(
            f"`find` and `replace` must each be under {MOST_EDIT_CHARACTERS} characters"
        )
    start = read_frontmatter(manifest).body_start
    head, body = manifest[:start], manifest[start:]
    if not old.strip():
        edited = manifest.rstrip("\n") + "\n\n" + new.strip("\n") + "\n"
    else:
        first, last = _place_of(old, body)
        edited = head + body[:first] + new + body[last:]
    if read_frontmatter(edited).body_start != start:
        raise ValueError("it must not add frontmatter")
    if not edited[start:].strip():
        raise ValueError("it leaves the skill empty")
    return edited


def _place_of(passage: str, body: str) -> tuple[int, int]:
    """Word for word, or else however its lines are wrapped."""
    for pattern in (re.escape(passage), r"\s+".join(map(re.escape, passage.split()))):
        found = list(re.finditer(pattern, body))
        if len(found) == 1:
            return found[0].span()
        if found:
            raise ValueError("`find` occurs more than once. Quote more of it")
    raise ValueError("`find` is not in the instructions. Copy it exactly, or leave it empty")


def field_line(key: str, value: str) -> str:
    return yaml.safe_dump({key: value}, allow_unicode=True, width=float("inf"))


def with_field(manifest: str, key: str, value: str) -> str:
    """Every other byte stays as it is."""
    before = read_frontmatter(manifest)
    if key not in before.fields:
        raise ValueError(f"the skill has no `{key}`")
    name, node = before.fields[key]
    end = len(manifest[: max(node.end, name.end + 1)].rstrip())
    edited = manifest[: name.start] + field_line(key, value).rstrip("\n") + manifest[end:]
    after = read_frontmatter(edited)
    values = [{k: f.value.to_python() for k, f in each.fields.items()} for each in (before, after)]
    if values[1] != {**values[0], key: value} or len(after.faults) > len(before.faults):
        raise ValueError(f"that `{key}` cannot be written as YAML. Use plain words")
    return edited


def unified_diff(old: str, new: str) -> str:
    before, after = (text.removesuffix("\n").split("\n") for text in (old, new))
    return "\n".join(list(difflib.unified_diff(before, after, n=2, lineterm=""))[2:])
