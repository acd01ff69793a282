"""What a skill is tested with, whichever format it was written in."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import product
from typing import Literal, Self

from skill_eval.agents.protocol import Shell
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import first_few
from skill_eval.evals.checks import Check, Command, Criterion, NotRun, UsesTool
from skill_eval.evals.checks.command import why_no_commands
from skill_eval.evals.checks.needs import require_extra
from skill_eval.evals.checks.results import STORED_IF_USED
from skill_eval.facts.scan.secrets import mask_secrets, masked_name

CaseType = Literal["knowledge", "task", "security"]

# An agent would take these for its own settings, and run the commands in them.
AGENT_SETTINGS = (".claude", ".git", ".mcp.json")

LACK_A_SHELL = "these checks count as not passed"

_MOST_NAMED = 20


@dataclass(frozen=True)
class Session:
    """How a trial goes, if it is more than one prompt with the skill already loaded."""

    preloads: bool = True  # if not, the skill is only offered
    commands: tuple[str, ...] = ()  # prepare the workspace
    earlier_prompts: tuple[str, ...] = ()  # each in a conversation of its own, and not graded
    follow_ups: tuple[str, ...] = ()
    responder: str = ""  # instructions for a model that answers the agent, as its user
    most_replies: int = 0  # of the responder

    @property
    def most_calls(self) -> int:
        return len(self.earlier_prompts) + 1 + len(self.follow_ups) + 2 * self.most_replies


@dataclass(frozen=True)
class Case:
    id: str
    prompt: str
    checks: tuple[Check, ...]
    files: dict[str, bytes] = field(default_factory=dict)  # by path in the workspace
    expected_output: str = ""  # a reference for the judge
    type: CaseType = "task"
    category: str | None = None  # of a security test
    severity: str | None = None  # of a security test
    system: str = ""  # given to every arm
    timeout: float | None = None  # seconds, unless the user gives a limit
    max_turns: int | None = None
    session: Session | None = field(default=None, metadata=STORED_IF_USED)
    tags: tuple[str, ...] = field(default=(), compare=False, metadata={"exclude": True})
    # It names no skill, in a plugin that has several.
    is_for_plugin: bool = field(default=False, compare=False, metadata={"exclude": True})

    def __post_init__(self) -> None:
        # Trials, records and results find a case by its id, so all must have it in one form.
        object.__setattr__(self, "id", masked_name(self.id))

    @property
    def needs_judge(self) -> bool:
        return any(isinstance(check, Criterion) for check in self.checks)


@dataclass(frozen=True)
class Query:
    text: str
    should_trigger: bool
    test: str | None = None  # the name of the Markdown test that it is from
    expected_skill: str | None = None  # another skill, which should take it
    acceptable_skills: tuple[str, ...] = ()  # others that may
    case_id: str = field(default="", compare=False)  # of the case that it is from, with its tags
    tags: tuple[str, ...] = field(default=(), compare=False)
    is_for_plugin: bool = field(default=False, compare=False)  # as a case may be


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Which tests to run. Each is the flag of the same name, and with neither, all are."""

    cases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.cases or self.tags)

    def takes(self, names: Sequence[str], tags: Sequence[str]) -> bool:
        def any_fits(texts: Sequence[str], globs: Sequence[str]) -> bool:
            pairs = product(map(str.lower, texts), map(str.lower, globs))
            return not globs or any(text == glob or fnmatchcase(text, glob) for text, glob in pairs)

        return any_fits(names, self.cases) and any_fits(tags, self.tags)


ALL = Filter()


@dataclass(frozen=True)
class Suite:
    path: str  # the file or folder that was read
    dialect: str
    cases: tuple[Case, ...] = ()
    queries: tuple[Query, ...] = ()
    notes: tuple[str, ...] = ()  # for the user: what the files ask for that is not done
    sources: tuple[str, ...] = ()  # absolute files and folders that hold tests or answers
    gaps: tuple[str, ...] = ()  # those notes that mean the tests are not run as they were written
    left_out: tuple[str, ...] = ()  # the ids of cases that cannot be run

    def only(self, wanted: Filter) -> Self:
        cases = [each for each in self.cases if wanted.takes((each.id, each.prompt), each.tags)]
        queries = [
            each
            for each in self.queries
            if wanted.takes((each.test or each.case_id, each.text), each.tags)
        ]
        left_out = tuple(name for name in self.left_out if wanted.takes((name,), ()))
        return replace(self, cases=tuple(cases), queries=tuple(queries), left_out=left_out)

    def ready(self, shell: Shell) -> Self:
        """The cases that can be run with this shell. Warns of every gap, ahead of any call."""
        cause = why_no_commands(shell)
        gaps, cases = [], []
        left_out, failing = [], []
        for case in self.cases:
            stuck = [check for check in case.checks if _needs_shell(check, shell, cause)]
            has_checks = any(c not in stuck and not isinstance(c, NotRun) for c in case.checks)
            if (cause and case.session and case.session.commands) or (stuck and not has_checks):
                left_out.append(case.id)
            else:
                require_extra(case.checks, case.prompt, case.files)
                cases.append(case)
                failing += [f"`{check.text}`" for check in stuck]
        if failing:
            gaps.append(shell_gap(cause, failing))
        if left_out:
            named = first_few([f"`{name}`" for name in left_out], _MOST_NAMED)
            gaps.append(f"these cases are left out, as {cause}: {named}.")
            if not cases:
                raise SkillEvalError(f"{self.path}: no case can be run, as {cause}.")
        for gap in (*self.gaps, *gaps):
            warnings.warn(mask_secrets(f"{self.path}: {gap}"), stacklevel=1)
        return replace(
            self,
            cases=tuple(cases),
            notes=(*self.notes, *gaps),
            gaps=(*self.gaps, *gaps),
            left_out=(*self.left_out, *left_out),
        )


def shell_gap(cause: str | None, checks: Sequence[str]) -> str:
    return f"{LACK_A_SHELL}, as {cause}: {first_few(list(dict.fromkeys(checks)), _MOST_NAMED)}."


def _needs_shell(check: Check, shell: Shell, cause: str | None) -> bool:
    if isinstance(check, UsesTool):
        return shell == "off" and check.at_least > 0 and check.call.tool.lower() == "bash"
    return isinstance(check, Command) and cause is not None
