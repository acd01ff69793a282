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
from skill_eval.evals.checks.command import SuiteFile, why_no_commands
from skill_eval.evals.checks.needs import require_extra
from skill_eval.evals.checks.results import STORED_IF_USED
from skill_eval.facts.scan.secrets import mask_secrets, masked_name

CaseType = Literal["knowledge", "task", "security"]

# An agent would take these for its own settings, and run the commands in them.
AGENT_SETTINGS = (".claude", ".git", ".mcp.json")

SETUP_FOLDER = "/tmp/.setup"  # where setup commands find the suite's files, in the sandbox

LACK_A_SHELL = "these checks count as not passed"

_MOST_NAMED = 20


@dataclass(frozen=True)
class Step:
    """A command that prepares the workspace."""

    command: str
    may_fail: bool = False  # if so, only a command that cannot be run is an error
    is_optional: bool = False  # its own runner goes without it, unless it is asked not to


@dataclass(frozen=True)
class Session:
    """How a trial goes, if it is more than one prompt with the skill already loaded."""

    preloads: bool = True  # if not, the skill is only offered
    setup: tuple[Step, ...] = ()
    setup_files: dict[str, SuiteFile] = field(default_factory=dict)
    mocks: dict[str, SuiteFile] = field(default_factory=dict)  # and the files beside them
    earlier_prompts: tuple[str, ...] = ()  # each in a conversation of its own, and not graded
    follow_ups: tuple[str, ...] = ()
    user: str = ""  # instructions for a model that answers the agent, as its user
    most_replies: int = 0  # of that model

    @property
    def most_calls(self) -> int:
        """To the agent."""
        return len(self.earlier_prompts) + 1 + len(self.follow_ups) + self.most_replies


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
    executable: tuple[str, ...] = field(default=(), metadata=STORED_IF_USED)  # of its files
    session: Session | None = field(default=None, metadata=STORED_IF_USED)
    tags: tuple[str, ...] = field(default=(), compare=False, metadata={"exclude": True})
    # It names no skill, in a plugin that has several.
    is_for_plugin: bool = field(default=False, compare=False, metadata={"exclude": True})

    def __post_init__(self) -> None:
        # Trials, records and results find a case by its id, so all must have it in one form.
        object.__setattr__(self, "id", masked_name(self.id))

    @property
    def needs_judge(self) -> bool:
        """The judge's model also plays the user."""
        has_user = bool(self.session and self.session.user)
        return has_user or any(isinstance(check, Criterion) for check in self.checks)

    @property
    def command_texts(self) -> list[str]:
        """Of its setup, its mocks, and the files that any of its commands use."""
        session = self.session or Session()
        groups = [c.programs for c in self.checks if isinstance(c, Command)]
        files = (f for each in (*groups, session.setup_files, session.mocks) for f in each.values())
        return [step.command for step in session.setup] + [
            file.content for file in files if not file.is_base64
        ]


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
        left_out, failing, bare = [], [], []
        for case in self.cases:
            session = case.session or Session()
            if cause and session.setup and all(step.is_optional for step in session.setup):
                session = replace(session, setup=(), setup_files={})
                case = replace(case, session=None if session == Session() else session)
                bare.append(f"`{case.id}`")
            is_unready = (cause and session.setup) or (shell == "off" and session.mocks)
            stuck = [check for check in case.checks if _needs_shell(check, shell, cause)]
            has_checks = any(c not in stuck and not isinstance(c, NotRun) for c in case.checks)
            if is_unready or (stuck and not has_checks):
                left_out.append(case.id)
            else:
                require_extra(case.checks, case.prompt, case.files)
                cases.append(case)
                failing += [f"`{check.text}`" for check in stuck]
        if failing:
            gaps.append(shell_gap(cause, failing))
        if bare:
            named = first_few(bare, _MOST_NAMED)
            gaps.append(
                f"these cases lack what their `scaffold_script` makes, as {cause}: {named}."
            )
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
