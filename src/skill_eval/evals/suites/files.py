"""Read test files and their inputs, within limits and never from outside their own folders."""

import json
import os
import posixpath
import stat
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.base.wording import first_few
from skill_eval.base.yamlio import NO_BREAK_SPACES, Node
from skill_eval.evals.cases import AGENT_SETTINGS
from skill_eval.evals.checks.targets import workspace_path
from skill_eval.evals.checks.text import refuse_constant
from skill_eval.evals.suites.fields import refuse_duplicates, within
from skill_eval.facts.scan.encoding_notes import tell_guess, telling_guesses
from skill_eval.skill.decoding import binary_kind, decode
from skill_eval.skill.document import Document
from skill_eval.skill.frontmatter import read_frontmatter
from skill_eval.skill.limits import MAX_SKILL_BYTES, MAX_TEXT_BYTES, MEGABYTE

MAX_CASE_BYTES = 20 * MEGABYTE
MAX_CASE_FILES = 1000

DATA_SUFFIXES = (".json", ".jsonl", ".ndjson", ".yaml", ".yml")


class Input(NamedTuple):
    path: str  # in the workspace
    data: bytes
    is_executable: bool


def entries(folder: str) -> list[str]:
    """The paths in a folder, in order and without hidden ones. A missing folder has none."""
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in names if not name.startswith(".")]


@dataclass
class Reading:
    """One suite being read: where it may read from, and what it has to tell the user."""

    skill_root: str
    allowed: tuple[str, ...]  # the skill, and any test file or folder that the user named
    wants_cases: bool = True  # if only queries are wanted, checks and inputs are not looked at
    notes: list[str] = field(default_factory=list)
    lacking: dict[str, list[str]] = field(default_factory=dict)  # what, by why it is not done
    settings: dict[str, None] = field(default_factory=dict)  # another runner's, in order
    input_bytes: int = 0
    used: list[str] = field(default_factory=list)  # the files and folders that commands need

    def lacks(self, why: str, what: str) -> None:
        """Record a part of the tests that will not be run as it was written."""
        self.lacking.setdefault(why, []).append(what)

    @property
    def gaps(self) -> list[str]:
        """One sentence for each cause, however many cases it holds for."""

        def named(things: list[str]) -> str:
            counts = Counter(things).items()
            return first_few([what + f" ({n})" * (n > 1) for what, n in counts], 40)

        return [f"{why}: {named(things)}." for why, things in self.lacking.items()]

    def may_read(self, path: str) -> bool:
        return "\0" not in path and any(is_inside(path, folder) for folder in self.allowed)

    def confine(self, path: str) -> None:
        if not self.may_read(path):
            raise SkillEvalError("it leads outside the skill and the test folder. Copy it in.")

    def document(self, path: str) -> Document:
        self.confine(path)
        return read_document(path, MAX_TEXT_BYTES)

    def data(self, path: str) -> Any:
        """The values in a JSON, JSON Lines or YAML file."""
        text = self.document(path).text
        if not text.strip():
            raise SkillEvalError(
                "the file is empty. Add tests, or delete it and run `skill-eval init`."
            )
        if path.lower().endswith((".yaml", ".yml")):
            try:
                return yaml_values(YamlFile(path, several=True).root)
            except SkillEvalError as error:  # the caller names the file
                raise SkillEvalError(str(error).replace(f"{path}:", "line ", 1)) from None
        if not path.lower().endswith((".jsonl", ".ndjson")) or text.lstrip().startswith("["):
            return _from_json(text)
        values = []
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                with within(f"row {number}"):
                    values.append(_from_json(line))
        return values

    def inputs(self, path: str, name: str, tests: Collection[str]) -> Iterator[Input]:
        """A file, or all that a folder holds, by where it goes in the workspace."""
        with telling_guesses(path) as tell:
            yield from self._inputs(path, name, tests, tell)

    def _inputs(
        self, path: str, name: str, tests: Collection[str], tell: Callable[[Document], None]
    ) -> Iterator[Input]:
        self.confine(path)
        if any(is_inside(test, path) for test in tests):
            raise SkillEvalError("it would show the agent the tests. Keep inputs apart from them.")
        if not os.path.isdir(path):
            data = _read_limited(path, MAX_CASE_BYTES)
            self.input_bytes += len(data)
            if self.input_bytes > MAX_SKILL_BYTES:
                raise SkillEvalError(f"all inputs come to over {MAX_SKILL_BYTES // MEGABYTE} MB.")
            if not binary_kind(data):
                tell(decode(path, data))
            yield Input(name, data, bool(os.stat(path).st_mode & stat.S_IXUSR))
            return
        for entry in sorted(os.scandir(path), key=lambda entry: entry.name):
            if entry.is_symlink() and entry.is_dir():
                raise SkillEvalError(f"{entry.name} in it is a link to a folder. Copy that in.")
            yield from self._inputs(entry.path, posixpath.join(name, entry.name), tests, tell)


def add_input(files: dict[str, bytes], name: str, data: bytes) -> None:
    name = workspace_path(name)
    if name.partition("/")[0].lower() in AGENT_SETTINGS:
        raise SkillEvalError(f"{name} would configure the agent, so it cannot be an input.")
    for other in files:
        shorter, longer = sorted((f"{name.lower()}/", f"{other.lower()}/"), key=len)
        if longer.startswith(shorter):
            raise SkillEvalError(f"another input is {other} in the workspace too. Rename one.")
    files[name] = data
    if len(files) > MAX_CASE_FILES or sum(map(len, files.values())) > MAX_CASE_BYTES:
        limit = f"{MAX_CASE_BYTES // MEGABYTE} MB or {MAX_CASE_FILES:,} files"
        raise SkillEvalError(f"the case's inputs are over the limit of {limit}.")


def _from_json(text: str) -> Any:
    try:
        value = json.loads(
            text, strict=False, object_pairs_hook=_object, parse_constant=refuse_constant
        )
        json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise invalid_json(error) from None
    except UnicodeEncodeError:
        raise SkillEvalError("a `\\u` escape is half of a pair. Complete it.") from None
    except (ValueError, RecursionError) as error:
        raise SkillEvalError(f"not valid JSON: {error}.") from None
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    refuse_duplicates((key for key, _ in pairs), "keys of one object are named")
    return dict(pairs)


def invalid_json(error: json.JSONDecodeError) -> SkillEvalError:
    where = f"line {error.lineno}, column {error.colno}"
    return SkillEvalError(f"{where}: not valid JSON: {_why_not_json(error)}")


def _why_not_json(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if "trailing comma" in error.msg or (before.endswith(",") and after.startswith(("]", "}"))):
        return "a comma follows the last item. Delete it."
    if "escape" in error.msg:
        return "a backslash starts an escape. Write it twice, as in `\\\\d`."
    if after.startswith(("//", "/*", "#", "```")):
        return "JSON has no comments or code fences. Delete this one."
    if after.startswith(("'", "“", "”", "‘")):
        return 'keys and text need straight double quotes (").'
    if after.startswith(tuple(NO_BREAK_SPACES)):
        return "this is a no-break space. Type an ordinary one."
    if error.msg == "Extra data":
        return "a second value starts here. Put all the tests in one list."
    return f"{error.msg.removesuffix(' at')}."


def yaml_values(root: Node) -> Any:
    for node in root.walk():
        refuse_duplicates((key.text for key, _ in node.pairs()), "keys are named")
    return root.to_python()


def frontmatter_values(document: Document) -> tuple[dict[str, Any], str]:
    """A Markdown file's frontmatter, which may be absent, and its body."""
    frontmatter = read_frontmatter(document.text)
    for fault in frontmatter.faults:
        if fault.kind in ("unclosed", "invalid", "unquoted"):
            line = document.position(fault.start)[0]
            advice = " Put the value in single quotes." if fault.kind == "unquoted" else ""
            raise SkillEvalError(f"line {line}: {fault.cause}.{advice}")
    refuse_duplicates((entry.key.text for entry in frontmatter.entries), "keys are named")
    values = {key: entry.value.to_python() for key, entry in frontmatter.fields.items()}
    return values, document.text[frontmatter.body_start :].strip()


def read_document(path: str, most: int) -> Document:
    data = _read_limited(path, most)
    if binary_kind(data):
        raise SkillEvalError("it is not text. Save it as plain UTF-8.")
    document = decode(path, data)
    tell_guess(document)
    return document


def _read_limited(path: str, most: int) -> bytes:
    if not os.path.isfile(path):
        exists = os.path.exists(path)
        raise SkillEvalError("it is not a regular file." if exists else "it does not exist.")
    try:
        with open(path, "rb") as stream:
            data = stream.read(most + 1)
    except OSError as error:
        raise SkillEvalError(f"it cannot be read: {error.strerror}.") from None
    if len(data) > most:
        raise SkillEvalError(f"it is over the limit of {most // MEGABYTE} MB.")
    return data
