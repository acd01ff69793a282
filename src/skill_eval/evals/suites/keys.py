"""The names that authors give to each part of a test, and an object read by any of them."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.suites.fields import wrong_type

T = TypeVar("T")

# Each is in order of preference.
CASES = (
    *("evals", "cases", "tests", "scenarios", "expects", "tasks", "queries", "test_cases"),
    *("eval_cases", "evaluations", "examples", "prompts", "items"),
)
PROMPT = (
    *("prompt", "question", "query", "task", "input", "user_prompt", "user_input", "user_message"),
    *("user_query", "request", "instruction", "message"),
)
REFERENCE = (
    *("expected_output", "ground_truth", "expected_answer", "expected_response", "expected_result"),
    *("expected_outcome", "reference_answer", "reference", "ideal", "answer"),
)
CHECKS = (
    *("assertions", "expectations", "expected_behavior", "expected_behaviors", "checks", "rubric"),
    *("expected_behaviour", "expected_behaviours", "graders", "criteria", "checklist", "assert"),
    *("success_criteria", "acceptance_criteria", "grading_criteria", "rubrics", "validators"),
    *("outcomes", "expects", "expected", "expect"),
)
FILES = ("files", "input_files", "fixtures", "fixture", "attachments")
SKILL = ("skill_name", "skill", "skills", "target_skill")
EXPECTED_SKILL = ("expected_skill", "expected_skills", "expect_skill", "expected_skill_name")
ACCEPTABLE_SKILLS = ("acceptable_skills", "acceptable_alternates")
SHOULD_TRIGGER = (
    *("should_trigger", "expect_activation", "should_activate", "should_fire", "should_invoke"),
    *("should_load", "expected_trigger", "expect_trigger", "expected_activation", "trigger"),
)
TIMEOUT = ("timeout_seconds", "timeout", "timeout_sec")
# A file may give these once, for each case that lacks its own.
FOR_EVERY_CASE = ("setup", "mocks", "user", "max_turns")
# How often, and on which model, is for the user's flags to say.
RUN_SETTINGS = (
    *("trials_per_task", "runs", "model", "judge_model", "executor", "parallel", "workers"),
    *("max_workers", "metrics", "total", "fail_fast", "max_attempts", "group_by", "baseline"),
    *("reasoning_effort", "judge_reasoning_effort", "skill_directories", "trigger_skill_routing"),
)
# Lists of requests, by whether they should load the skill.
QUERY_LISTS = {
    True: ("should_trigger_prompts", "should_trigger", "positive_triggers", "positive"),
    False: ("should_not_trigger_prompts", "should_not_trigger", "negative_triggers", "negative"),
}

NOT_UNDERSTOOD = "these keys are not understood, so nothing checks them"
NO_MACHINE = "the tests were written for a machine that is not set up here"

# These describe a test to people, and ask for nothing.
_LABEL = re.compile(
    r"[_$].*|(?:\w+_)?(?:id|name|version|note)|title|description|notes|tip|comments?|tags|category"
    r"|owner|author|difficulty|priority|severity|metadata|rationale|reason|why|confidence|scope"
    r"|license|created(?:_at)?|updated(?:_at)?|generation|review|golden|group|required|critical"
)
_KINDS: dict[type, str] = {
    str: "text in quotes",
    bool: "true or false, without quotes",
    dict: "an object with keys and values",
    float: "a number from 0, without quotes or a unit",
}


def plain(key: str) -> str:
    """`shouldTrigger`, `should-trigger` and `Should Trigger` are all `should_trigger`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[- ]", "_", key.strip()).lower()


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def text_in(key: str, value: object) -> str:
    """YAML makes a number of `contains: [404]`."""
    if isinstance(value, bool) or not isinstance(value, str | int | float) or value == "":
        raise wrong_type(f"an item of `{key}`", value, "some text in quotes")
    return str(value)


def message_in(turn: object) -> object:
    """A user's message is text, or an object that holds it."""
    if not isinstance(turn, dict) or turn.get("role", "user") != "user":
        return turn
    return next((turn[key] for key in ("content", "user", "text", *PROMPT) if key in turn), turn)


class Keys:
    """An object in a test file. What is taken is gone, so that what is left can be named."""

    def __init__(self, data: object, what: str = "it") -> None:
        if not isinstance(data, dict):
            raise wrong_type(what, data, _KINDS[dict])
        self.left: dict[str, Any] = {}
        self.add(data)

    def add(self, data: dict[str, Any]) -> None:
        """Two keys of one meaning are joined if they are lists. If not, the second stays unread."""
        for written, value in data.items():
            key = plain(written)
            if isinstance(value, list) and isinstance(self.left.get(key), list):
                value = self.left.pop(key) + value
            self.left[key if self.left.get(key) is None else f"{written}, again"] = value

    def has(self, *names: str) -> bool:
        return any(name in self.left for name in names)

    def find(self, *names: str) -> tuple[str, Any]:
        """Take the first of the keys that has a value."""
        for name in names:
            if (value := self.left.pop(name, None)) is not None:
                return name, value
        return names[0], None

    def take(self, kind: type[T], *names: str) -> T | None:
        name, value = self.find(*names)
        is_number = type(value) in (int, float) and 0 <= value < 1e15
        if value is not None and not (is_number if kind is float else isinstance(value, kind)):
            raise wrong_type(f"`{name}`", value, _KINDS[kind])
        taken: T | None = value
        return taken

    def take_if(self, kind: type[T], *names: str) -> T | None:
        """For a key that means something else when its value is of another kind."""
        return self.take(kind, "", *(n for n in names if isinstance(self.left.get(n), kind)))

    def need(self, kind: type[T], *names: str) -> T:
        if (value := self.take(kind, *names)) is None:
            raise NotUnderstoodError(f"it has no `{names[0]}`")
        return value

    def texts(self, *names: str) -> list[str]:
        """Those of all the keys, each of which may have one text or a list."""
        return [text_in(n, item) for n in names for item in as_list(self.left.pop(n, None))]

    def drop(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self.left.pop(name, None) is not None]

    @property
    def unread(self) -> list[str]:
        asking = (key for key, value in self.left.items() if value not in (None, "", [], {}))
        return [key for key in asking if not _LABEL.fullmatch(key)]


class NotUnderstoodError(SkillEvalError):
    """A check may well be sound for its own tool, so this is no reason to refuse its file."""
