"""A check in prose, and what a model judge is shown to decide it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from skill_eval.agents.documents import kinds
from skill_eval.agents.documents.content import Content
from skill_eval.agents.protocol import MOST_IMAGES, Image, ToolCall
from skill_eval.base.wording import plural, shortened
from skill_eval.evals.checks.results import BaseCheck, UndecidedError, Work
from skill_eval.evals.checks.targets import (
    Target,
    compact_json,
    file_content,
    listed,
    text_of,
    workspace_files,
)

MATERIAL_CHARACTERS = 16_000
DOCUMENT_CHARACTERS = 60_000  # in place of that, for work that has a document

_GAP = "\n[{:,} characters are left out here]\n"
_FILES_SHOWN = 20
_LEAST_OF_A_CALL = 200  # characters, however many calls there are
_UNSEEN = re.compile(
    r"(?m)^(?:\[[\d,]+ characters are left out here]|\(A binary file of |--- Files not shown: "
    r"|\(Not read: |\(You have NOT seen )"
)
_NAME = r"""[^\s/"'`\\]+"""
_PATH_START = rf"(?<![\w./:~-])(?:/{_NAME}){{0,20}}?"
_WORKSPACE = re.compile(rf"{_PATH_START}/skill-eval-\w+/workspace(?![\w-])/?")
# A staged copy is a trial's other folder, beside its workspace, or in a client's skills folder.
_SKILL_FOLDER = rf"{_PATH_START}/(?:skills|skill-eval-\w+)/{_NAME}/?|\$\{{?CLAUDE_SKILL_DIR\}}?/?"
_READING_TOOLS = ("Read", "Glob", "Grep")
_READING = r"(?:cat|head|tail|ls|grep|rg|wc|tree|nl|less|more|sed|awk|find)\b"
# As `sed -i` and `find -delete` do more than read, only the plain use of those counts.
_WORDS = r"[^;&|<>`(\n]*+(?:(?<=2)>(?:&1|/dev/null) *)?"
_READ = rf"\s*(?:sed -n ['\"]?[\d,$]+p\b(?!.* -\w*i)|(?!sed|awk|find){_READING}){_WORDS}"
_ONLY_READS = re.compile(rf"(?:\s*cd {_WORDS}&&)?{_READ}(?:\|{_READ})*")

Mask = Callable[[list[str]], list[str]]


@dataclass(frozen=True, kw_only=True)
class Criterion(BaseCheck):
    target: Target = "output"
    path: str = ""  # a glob, for the target `file`
    reference: str = ""  # other work, which this should meet the criterion at least as well as
    kind: Literal["criterion"] = "criterion"

    def _paths(self, work: Work) -> list[str]:
        if self.target == "file":
            return workspace_files(work, self.path)
        return list(work.produced) if self.target == "output" else []

    def files(self, work: Work) -> dict[str, Content]:
        """Those that the judge is shown. Raises if it could only guess."""
        files = {path: file_content(work, path) for path in self._paths(work)[:_FILES_SHOWN]}
        is_blank = self.target == "file" and all(x.gap and not x.outline for x in files.values())
        for path, content in files.items():
            if content.is_unavailable or is_blank:
                raise UndecidedError(self.text, f"{path}: {content.gap}")
        return files

    def images(self, work: Work) -> tuple[Image, ...]:
        return tuple(x for each in self.files(work).values() for x in each.images)[:MOST_IMAGES]

    def material(
        self, work: Work, mask: Mask = list, folders: Sequence[str] = (), can_see: bool = True
    ) -> str:
        """The work to judge, cut to size. `folders` are the names of the staged skills' own."""
        files = self.files(work)
        parts = _described(work, files, MOST_IMAGES * can_see)
        if others := self._paths(work)[_FILES_SHOWN:]:
            parts.append(f"--- Files not shown: {listed(others)} ---")
        if self.target == "files":
            parts = [text_of(work, "files") or "(No file was produced.)"]
        elif self.target == "file":
            parts = parts or [f"(There is no file {self.path}.)"]
        else:
            parts.insert(0, work.transcript.text)
        documents = [each.text or "" for each in files.values() if each.kind in kinds.READABLE]
        # A label can stand between a secret and the name that gives it away.
        masked = mask([*parts, *documents])[: len(parts)]
        room = DOCUMENT_CHARACTERS if documents else MATERIAL_CHARACTERS
        return fitted(_blinded(masked, _skill_folder(folders)), room)

    def actions(
        self, work: Work, mask: Mask = list, folders: Sequence[str] = ()
    ) -> tuple[str, ...] | None:
        """Each tool call and its result, but for those that only read the skill.

        None if the criterion is about files alone.
        """
        if self.target in ("file", "files"):
            return None
        skill = _skill_folder(folders)
        calls = [call for call in work.transcript.tool_calls if not _reads_skill(call, skill)]
        asked = _blinded(mask([_written(call) for call in calls]), skill)
        results = _blinded(mask([_result_of(call, skill) for call in calls]), skill)
        pairs = zip(
            _cut(asked, MATERIAL_CHARACTERS, least=_LEAST_OF_A_CALL),
            _cut(results, MATERIAL_CHARACTERS // 2, " […] "),
            strict=True,
        )
        return tuple(
            f"{given}\n{'Failed' if call.is_error else 'Result'}: {result}"
            for call, (given, result) in zip(calls, pairs, strict=True)
        )


def fitted(parts: list[str], room: int = MATERIAL_CHARACTERS) -> str:
    return "\n\n".join(_cut(parts, room - len("\n\n") * (len(parts) - 1)))


def _cut(parts: list[str], room: int, gap: str = _GAP, least: int = 0) -> list[str]:
    """The longest are cut, so that none crowds out another."""
    share = room
    for done, length in enumerate(sorted(map(len, parts))):
        share = room // (len(parts) - done)
        if length > share:
            break
        room -= length
    share = max(share, least)
    return [
        shortened(part, max(0, share - len(gap.format(len(part)))), gap)
        if len(part) > share
        else part
        for part in parts
    ]


def is_partial(material: str) -> bool:
    return bool(_UNSEEN.search(material))


def _described(work: Work, files: dict[str, Content], most_images: int) -> list[str]:
    parts, count = [], 0
    for path, content in files.items():
        lines = [f"--- File: {path} ---", *content.notices]
        numbers = range(count + 1, (count := count + len(content.images)) + 1)
        if attached := [str(number) for number in numbers if number <= most_images]:
            lines.append(f"(Attached as image {', '.join(attached)}.)")
        if unseen := len(numbers) - len(attached):
            lines.append(f"(You have NOT seen {plural(unseen, 'image')} of this file.)")
        if content.text is None and not content.kind:
            lines.append(f"(A binary file of {(work.workspace / path).stat().st_size:,} bytes.)")
        elif content.text is not None or content.outline:
            lines.append(content.outline)
        parts.append("\n".join(lines))
    return parts


def _skill_folder(folders: Sequence[str]) -> re.Pattern[str]:
    relative = (rf"(?<![\w./-])(?:\.\./)+{re.escape(name)}(?![\w.-])/?" for name in folders)
    return re.compile("|".join([_SKILL_FOLDER, *relative]))


def _blinded(texts: Iterable[str], skill: re.Pattern[str]) -> list[str]:
    """With paths that are the same in every arm."""

    def relative(found: re.Match[str]) -> str:
        return "" if found[0].endswith("/") else "."

    return [skill.sub(relative, _WORKSPACE.sub(relative, text)) for text in texts]


def _written(call: ToolCall) -> str:
    """Texts stay as they are, so that paths and secrets in them are found, and can be quoted."""
    inputs = (
        f"{k}: {v}" if isinstance(v, str) else compact_json({k: v}) for k, v in call.input.items()
    )
    return f"{call.name}({', '.join(inputs)})"


def _names_skill(call: ToolCall, skill: re.Pattern[str]) -> bool:
    return bool(skill.search(_WORKSPACE.sub("", _written(call))))


def _reads_skill(call: ToolCall, skill: re.Pattern[str]) -> bool:
    """Which is how an agent is given a skill, and no part of its work."""
    only_reads = call.name in _READING_TOOLS or _ONLY_READS.fullmatch(_command(call))
    return call.name == "Skill" or bool(only_reads and _names_skill(call, skill))


def _result_of(call: ToolCall, skill: re.Pattern[str]) -> str:
    may_quote_skill = re.search(rf"(?:^|[;&\n])\s*{_READING}", _command(call))
    return "(not shown)" if may_quote_skill and _names_skill(call, skill) else call.output


def _command(call: ToolCall) -> str:
    return str(call.input.get("command", "")) if call.name == "Bash" else ""
