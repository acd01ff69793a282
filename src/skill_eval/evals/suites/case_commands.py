"""Read a case's setup, verifiers and mocks, with the files of the suite that they use."""

import os
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.evals.cases import SETUP_FOLDER, Session, Step
from skill_eval.evals.checks import Check, Command, Criterion
from skill_eval.evals.checks.command import SECONDS, SuiteFile
from skill_eval.evals.suites.fields import within, wrong_type
from skill_eval.evals.suites.files import Reading
from skill_eval.evals.suites.keys import NO_MACHINE, NOT_UNDERSTOOD, Keys, as_list
from skill_eval.skill.decoding import decode
from skill_eval.skill.folder import Skill
from skill_eval.skill.limits import MAX_TEXT_BYTES
from skill_eval.store.markers import HEAD_BYTES, is_own_output

SCRIPT = re.compile(r".*\.(?:py|[mc]?js|ts|(?:ba)?sh|rb|pl|ps1)")

_PATH = re.compile(r"(?<![\w./@+$~-])[\w@+.-]*[./][\w./@+-]*")
_WRITTEN_TO = re.compile(r">\s*['\"]?$")
# How a script names a file beside it: quoted, after its own folder, or as a module.
_NAMED_IN_A_SCRIPT = re.compile(r"""(?:['"]|[)}"]/|\b(?:import|from) +)([\w.][\w./@+-]*)""")
_SENTENCE = re.compile(r"(?!R |Rscript )[A-Z][a-z]*,? \S")
_PROGRAM_NAME = re.compile(r"\w[\w.+-]*")
_INTERPRETERS = {".py": "python3", ".js": "node", ".mjs": "node", ".cjs": "node"}


@dataclass
class CaseCommands:
    reading: Reading
    folder: str  # of the test file

    def files_for(
        self, command: str, may_be_own: Callable[[str], bool], *, from_suite: bool = True
    ) -> dict[str, SuiteFile]:
        """By the paths that a command gives them. `may_be_own` rules out what the agent makes."""
        paths = (path for path in map(_normal, _PATH.findall(command)) if may_be_own(path))
        found = {path: self._source(path, from_suite) for path in paths}
        files: dict[str, SuiteFile] = {}
        for path, source in found.items():
            # In `diff out.csv evals/out.csv`, the first is the agent's.
            if source and all(found[other] != source or len(other) <= len(path) for other in found):
                self._gather(source, path, may_be_own, files)
        return files

    def _source(self, path: str, from_suite: bool = True) -> str | None:
        """A path starts at the test file's folder, or at any above it, as `evals/check.py` does."""
        parts, above = path.split("/"), f"/{self.folder.replace(os.sep, '/')}"
        places = [
            os.path.join(self.folder, *parts[depth:])
            for depth in range(len(parts) + 1 if from_suite else 0)
            if not depth or above.endswith(f"/{'/'.join(parts[:depth])}")
        ]
        if parts[1:] and (parts[0] == "scripts" or (parts[0] == "tests" and from_suite)):
            places.append(os.path.join(self.reading.skill_root, path))
        found = (each for each in places if os.path.exists(each) and self.reading.may_read(each))
        return next(found, None) if _is_inner(path) else None

    def _gather(
        self, source: str, path: str, may_be_own: Callable[[str], bool], files: dict[str, SuiteFile]
    ) -> None:
        """A file or a folder, with what its scripts name beside them."""
        source = os.path.abspath(source)
        with within(f"`{path}`"):
            found = list(self.reading.inputs(source, path, ()))
        self.reading.used.append(source)
        for name, data, _ in found:
            if name in files or "__pycache__/" in name or is_own_output(name, data[:HEAD_BYTES]):
                continue
            if not (SCRIPT.fullmatch(name) or data.removeprefix(b"\xef\xbb\xbf").startswith(b"#!")):
                files[name] = SuiteFile.holding(data)
                continue
            files[name] = SuiteFile(decode(name, data).text.replace("\r\n", "\n"))
            script = os.path.normpath(os.path.join(source, posixpath.relpath(name, path)))
            for beside, inner in self._named_by(script, name, files[name].content):
                if inner not in files and may_be_own(inner):
                    self._gather(beside, inner, may_be_own, files)

    def _named_by(self, script: str, path: str, text: str) -> Iterator[tuple[str, str]]:
        suffix = os.path.splitext(script)[1]
        for word in dict.fromkeys(_NAMED_IN_A_SCRIPT.findall(text)):
            for name in (word, word + suffix):
                source = os.path.normpath(os.path.join(os.path.dirname(script), name))
                inner = _normal(posixpath.join(posixpath.dirname(path), name))
                is_there = os.path.exists(source) and not is_inside(script, source)
                if is_there and _is_inner(inner) and self.reading.may_read(source):
                    yield source, inner
            if "/" in word and SCRIPT.fullmatch(script) and (named := self._source(_normal(word))):
                yield named, _normal(word)

    def verifiers(self, case: Keys, prompt: str, inputs: list[str]) -> Iterator[Check]:
        said = {_normal(word.rstrip(".")) for word in re.findall(r"[\w./@+-]+", prompt)}

        def may_be_own(path: str) -> bool:
            return path not in said and not any(f"{p}/".startswith(f"{path}/") for p in inputs)

        for item in as_list(case.find("verify")[1]):
            given = Keys(item if isinstance(item, dict) else {"command": _command("verify", item)})
            command = _command("verify", given.find("command", "run", "cmd")[1])
            if isinstance(item, str) and _SENTENCE.match(command):
                yield Criterion(command)
                continue
            yield Command(
                given.take(str, "description", "name") or f"`{command}` exits with 0",
                command=command,
                timeout=given.take(float, "timeout") or SECONDS,
                programs=self.files_for(command, may_be_own),
                is_verifier=True,
                weight=1 if (weight := given.take(float, "weight")) is None else weight,
            )
            for key in given.unread:
                self.reading.lacks(NOT_UNDERSTOOD, f"`{key}` in `verify`")

    def with_setup(self, session: Session, steps: list[Step], inputs: list[str]) -> Session:
        """Its files stay out of the workspace, where `git add -A` would take them."""
        files: dict[str, SuiteFile] = {}

        def located(word: re.Match[str]) -> str:
            path = _normal(word[0])
            is_given = any(f"{each}/".startswith(f"{path}/") for each in inputs)
            if is_given or _WRITTEN_TO.search(word.string, 0, word.start()):
                return word[0]
            own = self.files_for(word[0], lambda _: True) if word[0].strip("./") else {}
            files.update(own)
            return f"{SETUP_FOLDER}/{word[0]}" if own else word[0]

        commands = [step for step in steps if not _SENTENCE.match(step.command)]
        if len(commands) < len(steps):
            self.reading.lacks(NO_MACHINE, "`setup`, which is a description")
        setup = tuple(replace(step, command=_PATH.sub(located, step.command)) for step in commands)
        return replace(session, setup=setup, setup_files=files)

    def mocks(self, case: Keys) -> dict[str, SuiteFile]:
        """Another format's, of servers or tools, are left to be named as not understood."""
        given = case.left.get("mocks")
        if not isinstance(given, dict) or not all(isinstance(v, str) for v in given.values()):
            return {}
        files: dict[str, SuiteFile] = {}
        for name, written in case.left.pop("mocks").items():
            with within(f"the mock `{name}`"):
                if not _PROGRAM_NAME.fullmatch(name):
                    raise SkillEvalError("that is no program's name. Give one without a folder.")
                source = self._source(_normal(written)) or os.path.join(self.folder, written)
                with within(written):
                    text = self.reading.document(source).text.replace("\r\n", "\n")
                if not text.startswith("#!"):
                    interpreter = _INTERPRETERS.get(os.path.splitext(source)[1], "bash")
                    text = f"#!/usr/bin/env {interpreter}\n{text}"
                self.reading.used.append(os.path.abspath(source))
                for beside, inner in self._named_by(source, name, text):
                    self._gather(beside, inner, lambda path: path not in given, files)
                files[name] = SuiteFile(text)
        return files


def kept_from_agent(reading: Reading, tests: list[str]) -> list[str]:
    """What the tests' commands use in the skill, unless the rest of the skill names it too."""
    root, used = reading.skill_root, dict.fromkeys(reading.used)
    found = [p for p in used if is_inside(p, root) and not any(is_inside(p, t) for t in tests)]
    if not found:
        return []
    skill = Skill(root)
    texts = {
        os.path.join(root, path): data
        for path in skill.files
        if not any(is_inside(os.path.join(root, path), each) for each in tests)
        if isinstance(data := skill.read_bytes(path, MAX_TEXT_BYTES), bytes)
    }

    def is_named(path: str) -> bool:
        name = re.escape(os.path.basename(path))
        module = rf"(?:import|from) +(?:\w*\.)*{re.escape(Path(path).stem)}\b"
        pattern = re.compile(os.fsencode(rf"(?<![\w.-]){name}(?![\w-])|{module}"))
        return any(pattern.search(text) for at, text in texts.items() if not is_inside(at, path))

    return [path for path in found if not is_named(path)]


def setup_steps(case: Keys) -> list[Step]:
    """Under other formats' keys a command may be meant to fail, as a build is for its log."""
    own = [Step(_command("setup", item)) for item in as_list(case.find("setup")[1])]
    return own + [Step(each, may_fail=True) for each in case.texts("commands", "setup_commands")]


def _command(key: str, item: Any) -> str:
    if not isinstance(item, str) or not item.strip():
        raise wrong_type(f"an item of `{key}`", item, "a command in quotes")
    return item.replace("\r\n", "\n")


def _normal(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


def _is_inner(path: str) -> bool:
    return path != "." and not re.match(r"/|\.\.(?:/|$)", path)
