"""The parts of an agent's work that a check can look at, and the paths that name them."""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Literal

from skill_eval.agents.documents import kinds
from skill_eval.agents.documents.content import Content, read_content
from skill_eval.agents.protocol import ToolCall
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.globs import matches_glob, without_braces
from skill_eval.base.wording import first_few
from skill_eval.evals.checks.results import Work
from skill_eval.facts.scan.masking import RUN_MASK

Target = Literal[
    "answer",  # the last reply
    "output",  # the answer, then the text of the produced files
    "trace",  # the tool calls and the answer, as lines of JSON
    "files",  # the paths of the produced files, one a line
    "file",  # the text of the workspace's files that match the check's `path`
]

_EXCERPT_CHARACTERS = 120
_NAMES_LISTED = 8
_MOST_GLOBS = 64


def text_of(work: Work, target: Target) -> str:
    """Any target but `file`, of which there may be none or several."""
    if target == "trace":
        return trace(work.transcript.tool_calls, work.transcript.text)
    if target == "files":
        return "\n".join(work.produced)
    files = _with_text(work, target).values()
    return "\n".join(filter(None, [work.transcript.text, *(each.text for each in files)]))


def gap_in(work: Work, target: Target) -> str:
    """What `text_of` lacks, if a document was not read whole."""
    files = _with_text(work, target).items()
    return next((f"{path}: {content.gap}" for path, content in files if content.gap), "")


def _with_text(work: Work, target: Target) -> dict[str, Content]:
    paths = work.produced if target == "output" else ()
    return {path: file_content(work, path, images=False) for path in paths}


def trace(calls: Iterable[ToolCall], answer: str) -> str:
    """In the shape of Claude Code's messages, which patterns over a trace are written for."""

    def line(role: str, **block: Any) -> str:
        return compact_json({"type": role, "message": {"role": role, "content": [block]}})

    lines = []
    for call in calls:
        lines.append(line("assistant", type="tool_use", name=call.name, input=dict(call.input)))
        lines.append(line("user", type="tool_result", content=call.output, is_error=call.is_error))
    return "\n".join([*lines, line("assistant", type="text", text=answer)])


def compact_json(value: Mapping[str, Any]) -> str:
    return json.dumps(dict(value), ensure_ascii=False, separators=(",", ":"))


def file_content(work: Work, path: str, *, images: bool = True) -> Content:
    """Without `images`, one is like any other binary file."""
    if path in work.not_kept and (kind := kinds.named_kind(path)):
        gap = "it was too large to keep with the run. Run the case again"
        return Content(kind=kind, gap=gap, is_unavailable=True)
    data = (work.workspace / path).read_bytes()
    is_passed_over = not images and kinds.real_kind(path, data) == kinds.IMAGE
    return Content() if is_passed_over else read_content(path, data)


def workspace_files(work: Work, pattern: str) -> list[str]:
    files = (path for path in work.workspace.rglob("*") if path.is_file())
    return matching(sorted(path.relative_to(work.workspace).as_posix() for path in files), pattern)


def matching(paths: Iterable[str], pattern: str) -> list[str]:
    """The paths that fit a glob, or are the same as it."""
    has_choices = "," in pattern and pattern.count("{") <= _MOST_GLOBS
    globs = list(islice(without_braces(pattern), _MOST_GLOBS)) if has_choices else [pattern]
    return [p for p in paths if p == pattern or any(matches_glob(glob, p) for glob in globs)]


def excerpt(text: str, start: int = 0) -> str:
    """A short quotation for evidence, from a little before `start`."""
    text = RUN_MASK.get()(text)  # first, as half of a secret would not be known for one
    start = max(0, start - _EXCERPT_CHARACTERS // 4)
    end = start + _EXCERPT_CHARACTERS
    return f'"{"…" * (start > 0)}{" ".join(text[start:end].split())}{"…" * (end < len(text))}"'


def listed(names: Iterable[str]) -> str:
    return first_few(list(dict.fromkeys(names)), _NAMES_LISTED) or "none"


def workspace_path(path: str) -> str:
    """With forward slashes and no `.` or `..`. Raise SkillEvalError if it leads outside."""
    normal = posixpath.normpath(path.strip().replace("\\", "/"))
    if normal == "." or re.match(r"/|~/|[A-Za-z]:|\.\.(?:/|$)", normal) or "\0" in normal:
        raise SkillEvalError(f"`{path}` is not a path in the workspace. Give a relative one.")
    return normal
