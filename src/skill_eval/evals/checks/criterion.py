"""A check in prose, and what a model judge is shown to decide it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from skill_eval.agents.protocol import ToolCall
from skill_eval.base.wording import shortened
from skill_eval.evals.checks.results import BaseCheck, Work
from skill_eval.evals.checks.targets import (
    Target,
    compact_json,
    file_text,
    listed,
    text_of,
    trace,
    workspace_files,
)

MATERIAL_CHARACTERS = 16_000

_GAP = "\n[{:,} characters are left out here]\n"
_FILES_SHOWN = 20
_UNSEEN = re.compile(
    r"(?m)^(?:\[[\d,]+ characters are left out here]|\(A binary file of |--- Files not shown: )"
)
_NAME = r"""[^\s/"'`\\]+"""
# A staged copy is a trial's other folder, beside its workspace, or in a client's skills folder.
_SKILL_FOLDER = re.compile(
    rf"(?<![\w./:~-])(?:/{_NAME}){{0,20}}?/(?:skills|skill-eval-\w+(?!/workspace\b(?!-)))/{_NAME}/?"
    r"|\$\{?CLAUDE_SKILL_DIR\}?/?"
)


@dataclass(frozen=True, kw_only=True)
class Criterion(BaseCheck):
    target: Target = "output"
    path: str = ""  # a glob, for the target `file`
    reference: str = ""  # other work, which this should meet the criterion at least as well as
    kind: Literal["criterion"] = "criterion"

    def material(self, work: Work, mask: Callable[[list[str]], list[str]] = list) -> str:
        """The work to judge, cut to size, without the calls and paths that give the arm away."""
        if self.target == "trace":
            calls = [call for call in work.transcript.tool_calls if not _uses_a_skill(call)]
            parts = [trace(calls, work.transcript.text)]
        elif self.target == "files":
            parts = [text_of(work, "files") or "(No file was produced.)"]
        elif self.target == "file":
            paths = workspace_files(work, self.path)
            parts = _files(work, paths) or [f"(There is no file {self.path}.)"]
        else:
            paths = list(work.produced) if self.target == "output" else []
            parts = [work.transcript.text, *_files(work, paths)]
        return fitted([_SKILL_FOLDER.sub("", part) for part in mask(parts)])


def fitted(parts: list[str]) -> str:
    """Join the parts, cutting the longest so that none crowds out another."""
    room = MATERIAL_CHARACTERS - len("\n\n") * (len(parts) - 1)
    share = room
    for done, length in enumerate(sorted(map(len, parts))):
        share = room // (len(parts) - done)
        if length > share:
            break
        room -= length
    return "\n\n".join(
        part if len(part) <= share else shortened(part, share - len(_GAP.format(len(part))), _GAP)
        for part in parts
    )


def is_partial(material: str) -> bool:
    return bool(_UNSEEN.search(material))


def _files(work: Work, paths: list[str]) -> list[str]:
    parts = []
    for path in paths[:_FILES_SHOWN]:
        text = file_text(work, path)
        if text is None:
            text = f"(A binary file of {(work.workspace / path).stat().st_size:,} bytes.)"
        parts.append(f"--- File: {path} ---\n{text}")
    others = paths[_FILES_SHOWN:]
    return [*parts, f"--- Files not shown: {listed(others)} ---"] if others else parts


def _uses_a_skill(call: ToolCall) -> bool:
    written = compact_json(call.input)
    is_beside_workspace = re.search(r"""["\s]\.\./""", written)
    return call.name == "Skill" or bool(is_beside_workspace or _SKILL_FOLDER.search(written))
