"""Read one case, or one query, from an object whose keys may go by any of their names."""

import difflib
import math
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import suggestion
from skill_eval.evals.cases import Case, Query, Session
from skill_eval.evals.checks import Check, Command, Contains, Criterion, NotRun
from skill_eval.evals.checks.actions import as_text
from skill_eval.evals.suites import keys
from skill_eval.evals.suites.case_commands import CaseCommands, setup_steps
from skill_eval.evals.suites.case_inputs import CaseInputs, has_shared_files, without_container
from skill_eval.evals.suites.fields import within
from skill_eval.evals.suites.files import Reading
from skill_eval.evals.suites.keys import NOT_UNDERSTOOD, Keys, as_list
from skill_eval.evals.suites.routing import Names, Routing, bare
from skill_eval.evals.suites.typed_checks import TYPES, Scope, read_check, read_keyed_checks
from skill_eval.skill.folder import MANIFEST

LEFT_OUT = "these cases are left out, as they have no check that can be run"
VARIABLE = re.compile(r"\{\{\s*(?:\.Vars\.|\.)?(\w+)\s*\}\}")

_ASKS_FOR_SOMETHING = re.compile(r"(?:expect|must|should|assert|forbid|required_|check|verif)")
_READS_AS_PROSE = re.compile(r"^(?:an?|the|at least|no|any) | (?:or|and) ", re.IGNORECASE)
_ABOUT_ROUTING = re.compile(r"trig|activ|^expect.*sk")
_LABELS = "checks on whether the skill is read or loaded are not scored here. `trigger` asks that."
_OWN_KEYS = ("files", "expected_skill", "should_trigger", "verify", "turns")
_FOR_CASES = (*keys.FILES, *keys.FOR_EVERY_CASE)
_USUAL_REPLIES, _MOST_REPLIES = 5, 20
_VERBS = ("contains", "does not", "starts", "ends", "file")


@dataclass
class Tests:
    """What the files of one suite come to."""

    names: Names
    private: list[str]  # its files, which no input may be
    is_shared: bool = False  # with other skills
    is_several: bool = False  # it has several files, which may use the same ids
    has_checks: bool = False
    dialect: str = ""
    cases: list[Case] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)


@dataclass
class Source:
    """What a file sets for all of its cases."""

    reading: Reading
    tests: Tests
    folder: str
    dialect: str
    wrapper: str | None  # the key that its cases are under
    is_plain_list: bool
    variables: dict[str, str] = field(default_factory=dict)
    graders: list[tuple[str, Any]] = field(default_factory=list)
    timeout: float | None = None
    preloads: bool = True
    instruction_files: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)  # the prompts so far, if each builds on the last


def note_run_settings(reading: Reading, given: Keys) -> None:
    for key in given.drop(keys.RUN_SETTINGS):
        reading.settings[f"`{key}`"] = None


def _filled(value: Any, variables: dict[str, str]) -> Any:
    if isinstance(value, str):
        return VARIABLE.sub(lambda found: variables.get(found[1], found[0]), value)
    return [_filled(item, variables) for item in value] if isinstance(value, list) else value


@dataclass
class CaseReader:
    file: Source
    name: str
    path: str
    case: Keys

    def read(self) -> None:
        file, case, tests = self.file, self.case, self.file.tests
        own = {key: as_text(value) for key, value in (case.take_if(dict, "vars") or {}).items()}
        for key in {*keys.PROMPT, "checks", "follow_up_prompts", "turns"} & case.left.keys():
            case.left[key] = _filled(case.left[key], file.variables | own)
        prompt = self._prompt()
        labels = (*as_list(case.left.get("tags")), case.left.get("category"))
        tags = tuple(label for label in labels if isinstance(label, str))
        routing = Routing(tests.names)
        routing.read(case)
        skills = case.texts(*keys.SKILL)
        if not tests.is_shared and not any(map(tests.names.is_own, skills)):
            # It lies with the skill, whatever it calls that.
            tests.names.others_for_it |= set(map(bare, skills[:1])) - tests.names.siblings
        if skills and not routing.expected and routing.should_trigger is not False:
            routing.should_trigger = None
            routing.expect(skills)
        reference = self._reference()
        # What a check lacks is no concern of a run that only asks the queries.
        reading = file.reading if file.reading.wants_cases else replace(file.reading, lacking={})
        scope = Scope(reading, file.dialect, file.folder, routing)
        # Among scenarios, it is a check.
        max_turns = None if file.dialect == "scenarios" else case.take(float, "max_turns")
        checks = self._checks(scope, reference)
        has_checks = bool(checks or case.left.get("verify"))
        tests.has_checks |= has_checks
        if routing.should_trigger is None and file.dialect == "scenarios":
            routing.should_trigger = True
        if query := routing.query(prompt):
            tests.queries.append(replace(query, case_id=self.name, tags=tags))
        elif routing.is_open and not file.reading.wants_cases:
            file.reading.notes.append(
                f"`{self.name}` is not asked: this skill may take it, or not."
            )
        is_anothers = tests.is_shared and routing.expected and not routing.should_trigger
        if has_checks and file.reading.wants_cases and not is_anothers:
            made = Case(self.name, prompt, tuple(checks), expected_output=reference, tags=tags)
            self._add_case(replace(made, max_turns=math.ceil(max_turns or 0) or None), routing)
            return
        if not has_checks and routing.should_trigger is None:
            self._leave_out()
        elif not has_checks and file.reading.wants_cases:
            file.reading.notes.append("requests with a label and no checks are for `trigger`.")
        for key in case.unread:
            if _ABOUT_ROUTING.search(key) if has_checks else key not in _FOR_CASES:
                file.reading.lacks(NOT_UNDERSTOOD, _with_hint(key))

    def _leave_out(self) -> None:
        dialect = self.file.dialect
        if dialect == "queries":
            raise SkillEvalError("`should_trigger` is missing. Add it.")
        if not self.file.reading.wants_cases:
            return
        if dialect in ("evals", "agentskills", "skill-creator"):
            hints = "".join(f" Not understood: {_with_hint(key)}." for key in self.case.unread)
            raise SkillEvalError(
                f"it has no checks. Add `assertions`, `verify` or an `expected_output`.{hints}"
            )
        self.file.reading.lacks(LEFT_OUT, f"`{self.name}`")

    def _prompt(self) -> str:
        if written := self.case.take(str, "prompt_file"):
            path = os.path.join(os.path.dirname(self.path), written)
            with within(f"`{written}`"):
                text = self.file.reading.document(path).text
            self.case.add({"prompt": _filled(text, self.file.variables)})
        key = next(filter(self.case.has, keys.PROMPT), "prompt")
        prompt = self.case.take(str, *keys.PROMPT)
        if prompt is None:
            is_near = suggestion("prompt", self.case.left).endswith("?")
            advice = f"Check the spelling of: {', '.join(self.case.left)}" if is_near else "Add it"
            raise SkillEvalError(f"`prompt` is missing. {advice}.")
        if not prompt.strip():
            raise SkillEvalError(f"`{key}` is empty. Fill it in.")
        return prompt

    def _reference(self) -> str:
        values = [self.case.find(key)[1] for key in keys.REFERENCE]
        values += [self.case.take_if(str, "expected", "expect")]
        return "\n".join(as_text(part) for value in values for part in as_list(value)).strip()

    def _checks(self, scope: Scope, reference: str) -> list[Check]:
        file = self.file
        shared = [item.get("name") for _, item in file.graders if isinstance(item, dict)]
        listed = [(key, item) for key in keys.CHECKS for item in as_list(self.case.find(key)[1])]
        listed = [each for each in listed if not (type(each[1]) is str and each[1] in shared)]
        checks: list[Check] = []
        for key, item in (*file.graders, *listed):
            is_literal = file.is_plain_list and key == "assertions"
            checks += read_check(scope, key, item, prose=not is_literal)
        if labels := [c for c in checks if type(c) is Criterion and scope.routing.takes(c.text)]:
            checks = [check for check in checks if check not in labels]
            file.reading.notes += [_LABELS] * file.reading.wants_cases
        # These say how the work is done, so the reference is still what it is judged by.
        ways = Keys({key: self.case.find(key)[1] for key in TYPES if _is_a_way(key)})
        checks += read_keyed_checks(scope, self.case)
        is_checked = self.case.left.get("verify") or any(type(c) is not NotRun for c in checks)
        if reference and not is_checked:
            checks.append(Criterion(f"Agrees with the expected output: {reference}"))
        checks += read_keyed_checks(scope, ways)
        return [check for at, check in enumerate(checks) if check not in checks[:at]]

    def _add_case(self, made: Case, routing: Routing) -> None:
        file, case = self.file, self.case
        prompt, checks, reference = made.prompt, list(made.checks), made.expected_output
        inputs = self._inputs(prompt)
        system = "\n\n".join(filter(None, self._instructions(inputs)))
        said = [prompt, *(getattr(check, "path", "") for check in checks)]
        is_staged = file.dialect == "skill-evaluator"
        files = inputs.place("\n".join(said), "input/" * is_staged)
        if files or re.search(r"/workspace/(?:in|out)put|\bfile", prompt) or any(said[1:]):
            prompt, reference = without_container(prompt), without_container(reference)
            checks = list(map(_without_container, checks))
        commands, session = CaseCommands(file.reading, file.folder), self._session(routing)
        session = replace(session, mocks=commands.mocks(case))
        session = commands.with_setup(session, setup_steps(case), list(files))
        asked = "\n".join([prompt, *session.follow_ups])
        checks += map(_without_container, commands.verifiers(case, asked, list(files)))
        timeout = case.take(float, *keys.TIMEOUT) or file.timeout
        note_run_settings(file.reading, case)
        for key in case.unread:
            file.reading.lacks(NOT_UNDERSTOOD, _with_hint(key))
            if _ASKS_FOR_SOMETHING.match(key):
                checks.append(NotRun(key, reason=f"`{key}` is not understood"))
        file.steps += [prompt] * (file.dialect == "steps")
        if not any(check.weight and not isinstance(check, NotRun) for check in checks):
            file.reading.lacks(LEFT_OUT, f"`{self.name}`")
            return
        notes = list(filter(None, map(_doubt, checks)))
        notes += [f"{MANIFEST} is an input, so both arms can read it."] * (MANIFEST in files)
        file.reading.notes += [f"case `{self.name}`: {note}" for note in notes]
        file.tests.cases.append(
            replace(
                made,
                prompt=prompt,
                checks=tuple(checks),
                files=files,
                expected_output=reference,
                system=system,
                timeout=timeout,
                executable=tuple(path for path in files if path in inputs.executable),
                session=None if session == Session() else session,
            )
        )

    def _inputs(self, prompt: str) -> CaseInputs:
        file, case, root = self.file, self.case, self.file.reading.skill_root
        folder, is_waza = file.folder, file.dialect == "waza"
        # Another skill's evals/evals.json is relative to that skill.
        owner = os.path.dirname(folder)
        bases = [owner, root, folder] if file.wrapper == "evals" else [folder, root, owner]
        stores = case.texts("context_dir") or ["fixtures", "files", "../fixtures", "../files"]
        stores = [os.path.join(folder, store) for store in stores]
        bases = [*stores, *bases] if is_waza else [*bases, *stores]
        inputs = CaseInputs(file.reading, [*bases, *_above(root)], file.tests.private)
        for written in case.texts("fixture_folder"):
            inputs.add_contents(os.path.join(folder, written))
        if case.take(bool, "copy_test_files"):
            inputs.add_contents(folder, is_suites_own=True)
        is_wanted = file.dialect == "skill-evaluator" or re.search("/input/|evals/files/", prompt)
        if is_wanted and not case.has(*keys.FILES) and has_shared_files(folder):
            inputs.add_contents(os.path.join(folder, "files"), prefix="evals/files/")
        for key in keys.FILES:
            inputs.add(key, case.find(key)[1], as_written=is_waza)
        return inputs

    def _instructions(self, inputs: CaseInputs) -> Iterator[str | None]:
        yield self.case.take(str, "system_prompt", "system", "append_system_prompt")
        for path in (*self.file.instruction_files, *self.case.texts("instruction_files")):
            inputs.add("instruction_files", [path], as_written=True)
            yield inputs.files.get(os.path.normpath(path), b"").decode(errors="replace")

    def _session(self, routing: Routing) -> Session:
        case = self.case
        key, given = case.find("user", "responder", "simulated_user")
        user = Keys({"instructions": given} if isinstance(given, str) else given or {}, f"`{key}`")
        brief = user.take(str, "instructions") or ""
        replies = user.take(float, "max_turns", "max_followups") or _USUAL_REPLIES
        user.drop(["model"])
        case.add({f"{key}.{inner}": user.left[inner] for inner in user.unread})
        turns = case.take_if(list, "turns") or as_list(case.take_if(str, "turns"))
        messages = [each for each in map(keys.message_in, turns) if isinstance(each, str) and each]
        if len(messages) < len(turns):
            case.add({"turns that are no message from the user": True})
        return Session(
            preloads=self.file.preloads and routing.should_trigger is not False,
            earlier_prompts=tuple(self.file.steps),
            follow_ups=(*messages, *case.texts("follow_up_prompts", "follow_ups", "followups")),
            user=brief,
            most_replies=min(int(replies), _MOST_REPLIES) if brief else 0,
        )


def _above(root: str) -> list[str]:
    """For a path from the repository's top. What it leads to must still be in the skill's reach."""
    return [os.path.join(root, *[os.pardir] * depth) for depth in range(1, 5)]


def _is_a_way(key: str) -> bool:
    return key.startswith(("expected_script", "expected_ref", "expected_work", "max_"))


def _without_container(check: Check) -> Check:
    if isinstance(check, Command):
        return replace(check, command=without_container(check.command))
    is_prose = isinstance(check, Criterion)
    return replace(check, text=without_container(check.text)) if is_prose else check


def _with_hint(key: str) -> str:
    known = (*keys.CHECKS[:3], *keys.REFERENCE[:2], *_OWN_KEYS, *keys.FOR_EVERY_CASE)
    close = difflib.get_close_matches(key, known, n=1, cutoff=0.85)
    return f"`{key}` (did you mean `{close[0]}`?)" if close else f"`{key}`"


def _doubt(check: Check) -> str:
    """A note if unquoted text looks like a description, or like alternatives."""
    if not isinstance(check, Contains) or not check.text.endswith(check.values[0]):
        return ""
    if not _READS_AS_PROSE.search(check.values[0]) or not check.text.lower().startswith(_VERBS):
        return ""
    advice = "Quote each text to look for, or start with another word to have a judge decide."
    return f'`{check.text}` looks for the exact words "{check.values[0]}". {advice}'
