"""A check in prose, and what a model judge is shown to decide it."""

import re
from dataclasses import dataclass
from typing import Literal

from skill_eval.agents.protocol import ToolCall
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

_PART_CHARACTERS = 16_000  # of the answer, and of any one file
_FILES_CHARACTERS = 48_000
_FILES_SHOWN = 40
_SKILL_FOLDER = re.compile(
    r"""(?<![\w./:~-])(?:/[^\s/"'`]+){0,20}?/skills/[^\s/"'`\\]+/?|\$\{?CLAUDE_SKILL_DIR\}?/?"""
)


@dataclass(frozen=True, kw_only=True)
class Criterion(BaseCheck):
    target: Target = "output"
    path: str = ""  # a glob, for the target `file`
    reference: str = ""  # other work, which this should meet the criterion at least as well as
    kind: Literal["criterion"] = "criterion"

    def material(self, work: Work) -> str:
        """The work to judge, cut to size, without the calls and paths that give the arm away."""
        if self.target == "trace":
            calls = [call for call in work.transcript.tool_calls if not _uses_a_skill(call)]
            parts = [shortened(trace(calls, work.transcript.text), _FILES_CHARACTERS)]
        elif self.target == "files":
            parts = [shortened(text_of(work, "files")) or "(No file was produced.)"]
        elif self.target == "file":
            paths = workspace_files(work, self.path)
            parts = _files(work, paths) or [f"(There is no file {self.path}.)"]
        else:
            paths = list(work.produced) if self.target == "output" else []
            parts = [shortened(work.transcript.text), *_files(work, paths)]
        return _SKILL_FOLDER.sub("", "\n\n".join(parts))


def shortened(text: str, most: int = _PART_CHARACTERS) -> str:
    """Keep both ends, as a conclusion matters as much as an opening."""
    if len(text) <= most:
        return text
    gap = f"\n[{len(text) - most:,} characters are left out here]\n"
    return text[: most // 2] + gap + text[-(most // 2) :]


def _files(work: Work, paths: list[str]) -> list[str]:
    shown, others = paths[:_FILES_SHOWN], paths[_FILES_SHOWN:]
    parts = []
    for path in shown:
        text = file_text(work, path)
        if text is None:
            text = f"(A binary file of {(work.workspace / path).stat().st_size:,} bytes.)"
        share = min(_PART_CHARACTERS, _FILES_CHARACTERS // len(shown))
        parts.append(f"--- File: {path} ---\n{shortened(text, share)}")
    return [*parts, f"--- Files not shown: {listed(others)} ---"] if others else parts


def _uses_a_skill(call: ToolCall) -> bool:
    return call.name == "Skill" or bool(_SKILL_FOLDER.search(compact_json(call.input)))
