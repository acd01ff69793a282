"""One table of typed checks for every format.

A name in it may be a check's `type`, a key of a case, or a key in a grader's `config`.
"""

import json
import os
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import regex

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks import (
    Check,
    Command,
    Contains,
    Criterion,
    FitsSchema,
    HasPaths,
    Matches,
    NotRun,
    Spends,
    ToolPattern,
    ToolSequence,
    UsesTool,
    ValidJson,
    parse_assertion,
)
from skill_eval.evals.checks.actions import as_text
from skill_eval.evals.checks.command import SECONDS
from skill_eval.evals.checks.patterns import checked
from skill_eval.evals.checks.targets import workspace_path
from skill_eval.evals.suites.case_commands import SCRIPT, CaseCommands
from skill_eval.evals.suites.fields import within, wrong_type
from skill_eval.evals.suites.files import Reading, frontmatter_values
from skill_eval.evals.suites.keys import (
    NO_MACHINE,
    NOT_UNDERSTOOD,
    Keys,
    NotUnderstoodError,
    as_list,
    plain,
    text_in,
)
from skill_eval.evals.suites.routing import Routing, is_nothing

NOT_RUN = "these checks are not understood, and count as not passed"
NO_OTHER_SKILLS = "checks on other skills are not scored, as those are not offered"

_WORDING = ("text", "description", "criterion", "assertion", "check", "criteria", "name", "id")
_LITERAL = ("value", "values", "phrase", "substring", "string", "expected", "keywords", "contains")
_PATTERN = ("pattern", "regex", "content_pattern", "patterns")
_PATH = ("path", "glob", "file", "file_path", "paths")
_ARGUMENTS = {"path": "file_path", "file_text": "content", "new_str": "new_string"}
_EXITS_0 = re.compile(r"`([^`]+)` (?:returns|exits)(?: with)?(?: exit)?(?: code)? 0(?: \(.*\))?\.?")
_SHOWS_A_FILE = "cat|less|more|head|tail|ls|grep|rg|sed|awk|wc|find|file|stat|echo|chmod|cp|test"
_INTERPRETERS = {
    "python": "python3 -I -c 'import json, os, re, sys; sys.exit(not eval(sys.argv[1], dict("
    """json.load(open(os.environ["WAZA_GRADING_CONTEXT"])), re=re)))'""",
    "javascript": "node -e 'with (require(process.env.WAZA_GRADING_CONTEXT)) "
    "process.exit(eval(process.argv[1]) ? 0 : 1)' --",
}


@dataclass
class Scope:
    """What the checks of one case are read with."""

    reading: Reading
    dialect: str
    folder: str  # of the suite
    routing: Routing

    def file(self, written: str) -> str:
        """The path of a file that a check needs, such as a schema."""
        bases = self.folder, os.path.join(self.folder, "fixtures"), self.reading.skill_root
        paths = [os.path.join(base, written) for base in bases]
        return next(filter(os.path.lexists, paths), paths[0])

    def text(self, written: str) -> str:
        with within(f"`{written}`"):
            return self.reading.document(self.file(written)).text


Builder = Callable[[Scope, Keys], list[Check]]


def read_check(scope: Scope, key: str, item: object, *, prose: bool) -> list[Check]:
    """An item of a list of checks: a sentence, or an object with or without a type."""
    if isinstance(item, str) and item.strip():
        if scope.dialect == "steps" and (found := _EXITS_0.fullmatch(item.strip())):
            # That a service is absent holds, and shows nothing, on any other machine.
            if found[1].startswith("!") and NO_MACHINE in scope.reading.lacking:
                return [NotRun(item, reason=NO_MACHINE)]
            return [Command(item, command=found[1])]
        return [parse_assertion(item, prose=prose)]
    if not isinstance(item, dict):
        raise wrong_type(f"an item of `{key}`", item, "text, such as \"contains 'done'\"")
    given = Keys(item)
    for part in ("config", "params"):
        given.add(given.take_if(dict, part) or {})
    is_typed = plain(str(given.left.get("check"))) in TYPES
    kind = plain(given.take(str, "type", "kind", *["check"] * is_typed) or "")
    kind = kind or "regex" * given.has("pattern")
    weight = given.take(float, "weight", "max_score", "points")
    title, is_worded = _title(given), given.has(*_WORDING[:-2])
    if kind or any(key in TYPES for key in given.left) or not title:
        checks = _built(scope, kind, given)
    else:
        given.drop(_WORDING)
        checks = [parse_assertion(title, prose=prose)]
        if not is_worded or any(isinstance(given.left[key], bool) for key in given.unread):
            checks = _whole(scope, given, checks, "sentence", title)
        else:
            for unread in given.unread:
                scope.reading.lacks(NOT_UNDERSTOOD, f"`{unread}`")
    share = (1 if weight is None else weight) / max(len(checks), 1)
    return [replace(check, weight=share) for check in checks]


def read_keyed_checks(scope: Scope, given: Keys) -> list[Check]:
    """Those that are written as a key with a value or a list, as `output_contains: [a, b]` is."""
    checks = []
    for key in [key for key in given.left if key in TYPES and key not in _ONLY_TYPES]:
        value = given.left.pop(key)
        is_one = (key in _TAKES_A_LIST and value is not None) or value == 0
        for item in [value] if is_one else as_list(value):
            is_spec = isinstance(item, dict) and key != "json_schema"
            checks += _built(scope, key, Keys(item if is_spec else {"value": item}))
    return checks


def not_run(reading: Reading, text: str, what: str) -> NotRun:
    reading.lacks(NOT_RUN, what)
    return NotRun(text, reason=f"{what} is not understood")


def _title(given: Keys) -> str:
    words = (given.left.get(key) for key in _WORDING)
    return next((each for each in words if isinstance(each, str) and each.strip()), "")


def _built(scope: Scope, kind: str, given: Keys) -> list[Check]:
    title = _title(given)
    is_group = not given.has(*_LITERAL[:-1], *_PATTERN, *_PATH) and kind in ("regex", "contains")
    try:
        if kind in _GROUPS or (is_group and any(key in TYPES for key in given.left)):
            checks = read_keyed_checks(scope, given)
        elif kind in TYPES:
            checks = TYPES[kind](scope, given)
        else:
            raise NotUnderstoodError
    except NotUnderstoodError as error:
        what = f"`{kind}`" + f" ({error})" * bool(error.args)
        return [not_run(scope.reading, title or kind, what)]
    if kind in _GROUPS and not checks and title and given.has("description", "text"):
        checks = [Criterion(title)]  # the type only sorts a sentence, as in `type: behavior`
    title = _title(given)  # not a `text` that was what to look for
    given.drop(_WORDING)
    if title and not isinstance(next(iter(checks), None), Criterion):
        is_one = len(checks) == 1
        checks = [replace(c, text=title if is_one else f"{title}: {c.text}") for c in checks]
    return _whole(scope, given, checks, kind, title)


def _whole(scope: Scope, given: Keys, checks: list[Check], kind: str, title: str) -> list[Check]:
    """A key that is left could turn a check's meaning around, unless it is a check itself."""
    unread = [f"`{key}`" + f" in `{kind}`" * bool(kind) for key in given.unread]
    stand_ins = [not_run(scope.reading, title or kind or what, what) for what in unread]
    if kind in _GROUPS and not any(isinstance(check, Criterion) for check in checks):
        return [*checks, *stand_ins]
    return [*stand_ins[:1]] or checks


def _path(written: str) -> str:
    try:
        return workspace_path(written.strip().removeprefix("/workspace/"))
    except SkillEvalError:
        raise NotUnderstoodError(f"{written} is outside the workspace") from None


def _texts(given: Keys, *names: str) -> list[str]:
    key, value = given.find(*names)
    if not (texts := [text_in(key, item) for item in as_list(value)]):
        raise NotUnderstoodError(f"it has no `{names[0]}`")
    return texts


def _text(
    scope: Scope,
    given: Keys,
    *,
    negated: bool = False,
    is_regex: bool = False,
    in_file: bool = False,
    cased: bool | None = None,
    any_one: bool = False,
    form: str = "{}",
) -> list[Check]:
    """`pattern` is a regex, and `value` is text unless the type says otherwise."""
    path = _path(_texts(given, *_PATH)[0]) if in_file or given.has(*_PATH) else ""
    where: dict[str, Any] = {"target": "file", "path": path} if path else {}
    is_pattern = is_regex or given.has(*_PATTERN)
    values = _texts(given, *_PATTERN, *_LITERAL, "text")
    negated ^= bool(given.take(bool, "negate", "negated"))
    flags = given.take(str, "flags") or ""
    if (said := given.take(bool, "case_sensitive")) is not None:
        cased = said
    elif given.take(bool, "ignore_case", "case_insensitive") or "i" in flags:
        cased = False
    elif cased is None:
        cased = scope.dialect != "scenarios" if is_pattern else bool(path)
    flags = "i" * (not cased) + "".join(flag for flag in "ms" if flag in flags)
    subject = f'file "{path}" ' if path else ""

    def as_regex(value: str) -> str:
        if is_regex:
            return value
        with suppress(SkillEvalError):  # `pattern: "run("` is meant as it stands
            return checked(value) if is_pattern else regex.escape(value)
        return regex.escape(value)

    def one(choices: list[str]) -> Check:
        if is_pattern:
            verb, shown = "does not match" if negated else "matches regex", "/{}/"
        else:
            verb, shown = "does not contain" if negated else "contains", '"{}"'
        text = f"{subject}{verb} {' or '.join(map(shown.format, choices))}"
        if not is_pattern and not cased and form == "{}":
            return Contains(text, values=tuple(choices), negated=negated, **where)
        pattern = checked(form.format("|".join(map(as_regex, choices))), flags)
        return Matches(text, pattern=pattern, count=0 if negated else None, **where)

    return [one(values)] if any_one else [one([value]) for value in values]


def _exists(
    scope: Scope, given: Keys, *, of: Literal["files", "folders", "both"], negated: bool = False
) -> list[Check]:
    if given.has(*_PATTERN) and given.has(*_PATH) and not negated:
        return _text(scope, given, in_file=True)
    negated ^= given.take(bool, "exists") is False
    verb, least, most = ("does not exist", 0, 0) if negated else ("exists", 1, None)
    return [
        HasPaths(f'"{path}" {verb}', path=path, of=of, at_least=least, at_most=most)
        for path in map(_path, _texts(given, *_PATH, "value", "pattern"))
    ]


def _file_count(scope: Scope, given: Keys) -> list[Check]:
    folder = (given.take(str, *_PATH) or ".").strip()
    glob = folder if "*" in folder else f"{folder}/**/*"
    most = int(given.need(float, "max", "value", "count"))
    text = f'"{folder}" has at most {most} files'
    return [HasPaths(text, path=_path(glob), at_least=0, at_most=most)]


def _content_patterns(scope: Scope, given: Keys) -> list[Check]:
    path = given.need(str, "path")
    return [
        check
        for key, negated in (("must_match", False), ("must_not_match", True))
        for each in given.texts(key)
        for check in _text(
            scope, Keys({"path": path, "value": each}), is_regex=True, negated=negated
        )
    ]


def _expected_file(scope: Scope, given: Keys) -> list[Check]:
    path = _path(given.need(str, "path", "value"))
    checks: list[Check] = []
    for each in given.texts("contains"):
        fragment = Keys({"path": path, "value": each[1:] if each[0] in "+-" else each})
        checks += _text(scope, fragment, negated=each[0] == "-")
    if snapshot := given.take(str, "snapshot"):
        lines = map(regex.escape, scope.text(snapshot).replace("\r\n", "\n").split("\n"))
        pattern = r"\A" + r"\r?\n".join(lines) + r"\Z"
        text = f'file "{path}" is the same as {snapshot}'
        checks.append(Matches(text, pattern=pattern, target="file", path=path))
    return checks or [HasPaths(f'"{path}" exists', path=path)]


def _schema(scope: Scope, given: Keys) -> list[Check]:
    if file := given.take(str, "schema_file"):
        with within(f"`{file}`"):
            schema = json.dumps(scope.reading.data(scope.file(file)))
    else:
        schema = json.dumps(given.need(dict, "schema", "value"))
    if found := re.search(r'"patternProperties"|"\$ref"(?=: "(?!#))', schema):
        raise NotUnderstoodError(f"it has a {found[0]} that cannot be followed safely")
    amid_prose = bool(given.take(bool, "extract_json"))
    check = FitsSchema("fits the JSON Schema", schema=schema, amid_prose=amid_prose)
    check.verify()
    return [check]


def _tool(item: object, *, is_regex: bool = False) -> ToolPattern:
    given = item if isinstance(item, Keys) else Keys(item if type(item) is dict else {"tool": item})
    name = given.need(str, "tool", "tool_name", "value", "name")
    arguments = {}
    for key, argument in (("command", "command"), ("path", "file_path"), ("skill", "skill")):
        if pattern := given.take(str, f"{key}_pattern"):
            arguments[argument] = checked(pattern, "i")
    matchers: dict[str, Any] = given.take(dict, "args") or {}
    for key, matcher in matchers.items():
        how, wanted = next(iter(matcher.items()), ("", "")) if type(matcher) is dict else ("", "")
        if how not in ("regex", "contains", "equals"):
            raise NotUnderstoodError(f"`args.{key}` is not by regex, contains or equals")
        pattern = as_text(wanted) if how == "regex" else regex.escape(as_text(wanted))
        if _ARGUMENTS.get(key) == "file_path":  # which an agent may give in full
            pattern = re.sub(r"^\^" if how != "equals" else "^", "(?:^|/)", pattern)
        elif how == "equals":
            pattern = f"^{pattern}"
        arguments[_ARGUMENTS.get(key, key)] = checked(pattern + r"\Z" * (how == "equals"))
    if given is not item and given.unread:
        raise NotUnderstoodError(f"it has `{given.unread[0]}`")
    is_name = re.fullmatch(r"[\w-]+", name) and not name.endswith(("-", "_"))
    names = name if is_regex and not is_name else f"^{regex.escape(name)}$"
    return ToolPattern(name, names=checked(names, "i"), arguments=arguments)


def _uses(scope: Scope, given: Keys, *, negated: bool = False) -> list[Check]:
    call = _tool(given, is_regex=True)
    if call.tool.lower() == "skill":
        wanted = call.arguments.get("skill", "")
        if any(regex.search(wanted, name, timeout=1) for name in scope.routing.names.own):
            scope.routing.should_trigger = not negated
        else:
            scope.reading.lacks(NO_OTHER_SKILLS, f"`{wanted}`")
        return []
    about = "".join(f" with {key} /{each}/" for key, each in call.arguments.items())
    if negated:
        return [UsesTool(f"does not use tool {call.tool}{about}", call=call, at_least=0, at_most=0)]
    return [UsesTool(f"uses tool {call.tool}{about}", call=call)]


def _only_tools(scope: Scope, given: Keys) -> list[Check]:
    calls = tuple(map(_tool, as_list(given.find("value")[1])))
    names = ", ".join(call.tool for call in calls) or "none"
    return [ToolSequence(f"uses only these tools: {names}", calls=calls, mode="only")]


def _sequence(scope: Scope, given: Keys) -> list[Check]:
    calls = tuple(map(_tool, _texts(given, "expected_actions", "value")))
    mode: Any = (given.take(str, "matching_mode", "mode") or "in_order").removesuffix("_match")
    if mode not in ("exact", "in_order", "any_order"):
        raise NotUnderstoodError(f"it has the mode `{mode}`")
    names = ", ".join(call.tool for call in calls)
    return [ToolSequence(f"calls {names} ({mode.replace('_', ' ')})", calls=calls, mode=mode)]


def _spends(scope: Scope, given: Keys, *, measure: Any, least: bool = False) -> list[Check]:
    number = int(given.need(float, "value", "min" if least else "max"))
    if not number and (least or scope.dialect == "waza"):  # where 0 means no limit
        return []
    if least:
        return [Spends(f"takes at least {number:,} {measure}", measure=measure, at_least=number)]
    return [Spends(f"takes at most {number:,} {measure}", measure=measure, at_most=number)]


def _runs_script(scope: Scope, given: Keys) -> list[Check]:
    def check(script: str) -> Check:
        name = regex.escape(script.strip().rpartition("/")[2])
        start = rf"(?:^|[;&|(\n])\s*+(?!(?:{_SHOWS_A_FILE})\s)[^;&|\n]*?"
        call = ToolPattern("Bash", arguments={"command": rf"{start}(?<![\w.-]){name}(?![\w.-])"})
        return UsesTool(f"runs {script}", call=call)

    return [check(each) for each in _texts(given, "script", "value") if not is_nothing(each)]


def _reads_file(scope: Scope, given: Keys) -> list[Check]:
    def check(path: str) -> Check:
        call = ToolPattern("Read", regex.escape(path.removeprefix("./")), "^(?:Read|Bash|Grep)$")
        return UsesTool(f"reads {path}", call=call)

    return list(map(check, _texts(given, "path", "value")))


def _command(scope: Scope, given: Keys, *, from_suite: bool = False) -> list[Check]:
    """A grader's program lies with the suite, and a command may try one of the skill's scripts."""
    command = given.need(str, "command", "value", "cmd")
    command += "".join(f" {shlex.quote(each)}" for each in given.texts("args"))
    programs = CaseCommands(scope.reading, scope.folder).files_for(
        command, lambda path: bool(SCRIPT.fullmatch(path)), from_suite=from_suite
    )
    code = int(given.take(float, "exit_code", "expected_exit_code") or 0)
    timeout = given.take(float, "timeout", "timeout_seconds") or SECONDS
    text = f"`{command}` exits with {code}"
    return [Command(text, command=command, exit_code=code, timeout=timeout, programs=programs)]


def _code(scope: Scope, given: Keys) -> list[Check]:
    language = given.take(str, "language") or "python"
    if language not in _INTERPRETERS:
        raise NotUnderstoodError(f"it is in {language}")
    return [
        Command(each, command=f"{_INTERPRETERS[language]} {shlex.quote(each)}", timeout=30)
        for each in _texts(given, "assertions")
    ]


def _judged(scope: Scope, given: Keys, *, form: str = "{}") -> list[Check]:
    given.drop(("model", "reasoning_effort", "continue_session", "evidence_context"))
    if given.take(str, "mode") == "pairwise":
        raise NotUnderstoodError("it compares two answers")
    if (rubric := given.take_if(str, "rubric")) and not given.has("prompt"):
        if rubric.endswith(".md"):
            with within(f"`{rubric}`"):
                rubric = frontmatter_values(scope.reading.document(scope.file(rubric)))[1]
        elif " " not in rubric.strip():
            raise NotUnderstoodError(f"the rubric `{rubric}` is not in the suite")
        given.left["prompt"] = rubric
    texts = _texts(given, "prompt", "value", "rubric", *_WORDING[:-2])
    verdict = r"(?i)(?:call )?`?set_waza_grade_(pass|fail)`?"
    return [Criterion(form.format(re.sub(verdict, r"\1 it", text.strip()))) for text in texts]


def _skills(scope: Scope, given: Keys) -> list[Check]:
    routing = scope.routing
    required, forbidden = given.texts("required_skills"), given.texts("forbidden_skills")
    given.drop(("mode", "allow_extra"))
    if required:
        routing.expect(required)
    if any(map(routing.names.is_own, forbidden)):
        routing.should_trigger = False
    # One other skill in place of this one is a routing label, which the query keeps.
    for name in (*forbidden, *(required if required[1:] else ())):
        if not routing.names.is_own(name):
            scope.reading.lacks(NO_OTHER_SKILLS, f"`{name}`")
    return []


def _trigger(scope: Scope, given: Keys) -> list[Check]:
    given.drop(("skill_path", "threshold"))
    scope.routing.should_trigger = given.need(str, "mode").lower() != "negative"
    return []


def _as_it_is(scope: Scope, given: Keys, *, check: Check) -> list[Check]:
    if given.take_if(bool, "value") is False:
        raise NotUnderstoodError("it is set to false")
    return [check]


_ROWS: dict[str, Builder] = {
    "contains output_contains contains_phrase contains_all icontains text_contains must_contain"
    " should_contain must_include expected_contains expected_keywords response_contains": _text,
    "not_contains output_not_contains not_contains_phrase not_icontains text_not_contains"
    " must_not_contain should_not_contain must_not_include does_not_contain forbidden_phrases"
    " response_not_contains": partial(_text, negated=True),
    "contains_any output_contains_any icontains_any": partial(_text, any_one=True),
    "contains_cs": partial(_text, cased=True),
    "not_contains_cs": partial(_text, cased=True, negated=True),
    "equals exact_match": partial(_text, cased=True, form=r"\A\s*(?:{})\s*\Z"),
    "starts_with": partial(_text, form=r"\A\s*(?:{})"),
    "ends_with": partial(_text, form=r"(?:{})\s*\Z"),
    "regex matches output_matches regex_match contains_pattern must_match matches_regex"
    " expected_patterns": partial(_text, is_regex=True),
    "not_regex not_matches output_not_matches regex_not_match not_contains_pattern must_not_match"
    " forbidden_patterns": partial(_text, is_regex=True, negated=True),
    "file_contains": partial(_text, in_file=True),
    "file_not_contains": partial(_text, in_file=True, negated=True),
    "file_matches": partial(_text, in_file=True, is_regex=True),
    "file_not_matches": partial(_text, in_file=True, is_regex=True, negated=True),
    "content_patterns": _content_patterns,
    "expected_files": _expected_file,
    "file_exists file_matches_glob": partial(_exists, of="files"),
    "file_not_exists": partial(_exists, of="files", negated=True),
    "dir_exists directory_exists": partial(_exists, of="folders"),
    "dir_not_exists directory_not_exists": partial(_exists, of="folders", negated=True),
    "must_exist": partial(_exists, of="both"),
    "must_not_exist": partial(_exists, of="both", negated=True),
    "max_file_count": _file_count,
    "is_json valid_json": partial(_as_it_is, check=ValidJson("is valid JSON")),
    "json_schema": _schema,
    "exit_success task_completed": partial(
        _as_it_is, check=Matches("gives an answer", pattern=r"\S")
    ),
    "expect_tools expected_tools required_tools tool_called tool_used expect": _uses,
    "reject_tools forbidden_tools tool_not_called": partial(_uses, negated=True),
    "allow_only": _only_tools,
    "action_sequence": _sequence,
    "max_tool_calls max_calls": partial(_spends, measure="tool calls"),
    "min_tool_calls min_calls": partial(_spends, measure="tool calls", least=True),
    "max_tokens": partial(_spends, measure="tokens"),
    "max_turns max_iterations": partial(_spends, measure="turns"),
    "max_duration_ms max_response_time_ms": partial(_spends, measure="milliseconds"),
    "expected_script expected_scripts script_invoked": _runs_script,
    "expected_references": _reads_file,
    "command_succeeds command run_command": _command,
    "program": partial(_command, from_suite=True),
    "code": _code,
    "prompt llm llm_judge llm_rubric judge rubric semantic qualitative subjective model_graded"
    " llm_grader": _judged,
    "must should must_do": _judged,
    "must_not should_not must_not_do forbidden_behavior forbidden_behaviors anti_patterns": partial(
        _judged, form="Does not do this: {}"
    ),
    "expected_workflow": partial(_judged, form="Follows this workflow: {}"),
    "skill_invocation": _skills,
    "trigger": _trigger,
}
TYPES = {name: build for names, build in _ROWS.items() for name in names.split()}
# Graders whose config is a set of the checks above.
_GROUPS = ("", "text", "keyword", "file", "diff", "behavior", "tool_constraint", "tool_calls")
# As the key of a case, each of these would mean something else.
_ONLY_TYPES = (
    "prompt",
    "command",
    "program",
    "code",
    "trigger",
    "judge",
    "llm",
    "rubric",
    "qualitative",
    "subjective",
)
_TAKES_A_LIST = ("contains_any", "output_contains_any", "allow_only", "action_sequence")
