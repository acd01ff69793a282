"""A case as a folder with `task.md` and `criteria.json`, turned into the keys of any other."""

import os
import re
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.suites.fields import within
from skill_eval.evals.suites.files import Reading
from skill_eval.evals.suites.keys import Keys
from skill_eval.facts.prose.markdown import Layout
from skill_eval.skill.document import Document

TASK_FILES = ("task.md", "criteria.json")

_INLINE_FILE = re.compile(
    r"(?ms)^={3,} FILE: ([^\n]+?) ={3,} *\n(.*?)(?:^={3,} END[^\n]*|(?=^={3,} FILE: )|\Z)"
)
_FOR_THE_AGENT = re.compile(r"(?:user )?prompt\b", re.IGNORECASE)
_FOR_THE_JUDGE = re.compile(r"expected (?:behaviou?r|outcome|result)", re.IGNORECASE)
_QUOTED = re.compile(r'(?s)["“](.+?)["”](?:\s*\n\s*\(.*\))?')


def is_task(folder: str) -> bool:
    return all(os.path.lexists(os.path.join(folder, name)) for name in TASK_FILES)


def task_as_case(reading: Reading, folder: str) -> dict[str, Any]:
    name = os.path.basename(os.path.abspath(folder))
    with within("criteria.json"):
        data = reading.data(os.path.join(folder, "criteria.json"))
        criteria = Keys({"criteria": data} if isinstance(data, list) else data, "the file")
        criteria.drop(("type", "total", "name"))
        reference = [criteria.take(str, "context")]
    with within("task.md"):
        text = reading.document(os.path.join(folder, "task.md")).text.replace("\r\n", "\n")
    sections = _sections(text)
    stores = [each for each in ("fixture", "fixtures") if os.path.isdir(f"{folder}/{each}")]
    files: list[Any] = [
        {"path": path, "content": body} for path, body in _INLINE_FILE.findall(text)
    ]
    files += [each for each in ("inputs", "resources") if os.path.isdir(f"{folder}/{each}")]
    # Such a file describes the test, and only its prompt is for the agent.
    if prompts := [title for title in sections if _FOR_THE_AGENT.match(title)]:
        if not (text := sections.pop(prompts[0])):
            raise SkillEvalError(f"task.md: `{prompts[0]}` is empty. Fill it in.")
        text = quoted[1] if (quoted := _QUOTED.fullmatch(text)) else text
        if "setup" in map(str.lower, sections) and not stores:
            reading.lacks("these cases describe a setup that no fixture/ provides", f"`{name}`")
        if prompts[1:]:
            reading.lacks("only the first prompt of these cases is asked", f"`{name}`")
        reference += [f"{title}\n{body}" for title, body in sections.items() if body]
    elif answers := [title for title in sections if _FOR_THE_JUDGE.match(title)]:
        for title in answers:
            text = re.sub(rf"(?m)^#+ *{re.escape(title)}\s*{re.escape(sections[title])}", "", text)
            reference.append(sections[title])
    case: dict[str, Any] = {
        "id": name,
        "prompt": text.strip(),
        "files": files,
        "fixture_folder": stores,
    }
    if os.path.lexists(path := os.path.join(folder, "answers.md")):
        with within("answers.md"):
            case["responder"] = {"instructions": reading.document(path).text}
    if os.path.lexists(os.path.join(folder, "scenario.json")):
        reading.lacks("these files are not read", "scenario.json")
    return {**criteria.left, **case, "expected_output": "\n\n".join(filter(None, reference))}


def _sections(text: str) -> dict[str, str]:
    """By their headings, of the first two levels."""
    layout = Layout(Document("", text))
    heads = [
        block
        for block in layout.blocks
        if block.kind == "heading" and re.match(r"##? ", layout.text_of(block))
    ]
    ends = [*(block.start for block in heads[1:]), len(text)]
    return {
        layout.text_of(head).strip("# \n"): text[head.end : end].strip()
        for head, end in zip(heads, ends, strict=False)
    }
