"""Install skills for a client, and tell from its requests which it listed and which it loaded."""

import re
import shutil
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from skill_eval.agents.headless import by_folder_name
from skill_eval.agents.protocol import StagedSkill
from skill_eval.skill.folder import MANIFEST

# What a client passes on unchanged, though it numbers lines, or escapes them for JSON or XML.
_PLAIN = re.compile(r"""[^\s"'\\<>&]+(?: [^\s"'\\<>&]+){0,11}""")
_MOST_PHRASES = 50
_MOST_MARKS = 3


class Offer:
    """A skill is loaded once its words reach the model, by whichever tool or command."""

    def __init__(self, skills: Sequence[StagedSkill], folder: Path) -> None:
        self.skills, self.folder = by_folder_name(skills), folder
        self.unlisted: list[StagedSkill] = []
        self.undescribed: list[StagedSkill] = []
        self.activated: list[str] = []
        self._marks: dict[str, list[str]] | None = None  # what only loading each can tell the model
        folder.mkdir(parents=True)
        self._phrases = {name: self._install(name) for name in self.skills}

    def _install(self, name: str) -> list[str]:
        """Returns the phrases of its body that no other skill has. One is added if need be."""
        skill, folder = self.skills[name], self.folder / name
        others = "\n".join(other.body for each, other in self.skills.items() if each != name)
        own = (found[0] for found in _PLAIN.finditer(skill.body) if found[0] not in others)
        phrases = list(islice(own, _MOST_PHRASES))
        added = "" if phrases else f"(The skill {name} ends here.)"
        if saved := skill.as_saved:
            folder.mkdir()
            text = saved.frontmatter + skill.body + added
            (folder / saved.file_name).write_bytes(text.encode(saved.encoding, "replace"))
            for path, data in saved.files.items():
                (folder / path).parent.mkdir(exist_ok=True)
                (folder / path).write_bytes(data)
        else:
            shutil.copytree(skill.path, folder)
            with open(folder / MANIFEST, "a", encoding="utf-8") as manifest:
                manifest.write(added)
        return phrases or [added]

    def see(self, told: str) -> None:
        """Take all the text of a request."""
        if self._marks is None:
            self._marks = {
                name: [each for each in phrases if each not in told][:_MOST_MARKS]
                for name, phrases in self._phrases.items()
            }
            self._read_listing(told)
        for name, skill in self.skills.items():
            marks = self._marks[name]
            # Codex puts a skill in its first request if the prompt names it with a `$`.
            is_sent = f"<path>{self.folder / name / MANIFEST}</path>" in told
            if is_sent or (marks and all(mark in told for mark in marks)):
                self.activated += [skill.name] * (skill.name not in self.activated)

    def _read_listing(self, told: str) -> None:
        # Codex writes a short name in place of the folder.
        short = re.findall(rf"`(\w+)` = `{re.escape(str(self.folder))}`", told)
        for name, skill in self.skills.items():
            if not any(f"{root}/{name}/{MANIFEST}" in told for root in (self.folder, *short)):
                self.unlisted.append(skill)
            elif max(_PLAIN.findall(skill.description[:100]), key=len, default="") not in told:
                self.undescribed.append(skill)
