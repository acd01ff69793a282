"""What `generate` is asked for, read and checked before anything is paid for."""

import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from skill_eval.agents.config import read_model_config
from skill_eval.agents.protocol import Model
from skill_eval.agents.staging import SkillCopy
from skill_eval.base.errors import ConfigError
from skill_eval.evals.cases import Case
from skill_eval.evals.inputs import Inputs
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import RunOptions, Setup, set_up
from skill_eval.evals.records.record import Header, to_json
from skill_eval.evals.runner.estimate import Estimate
from skill_eval.evals.runner.plan import repeats
from skill_eval.evals.subject import open_subject
from skill_eval.evals.suites import read_cases
from skill_eval.evals.trials import digest_of
from skill_eval.improve import costs
from skill_eval.improve.drafting import (
    CASES_FILE,
    QUERIES_FILE,
    QUERIES_OF_A_CLASS,
    drafter_for,
    existing_tests,
)
from skill_eval.improve.generate.traces_and_tools import read_tool, read_trace
from skill_eval.improve.optimize import MOST_CASES, MOST_ROUNDS, check_count
from skill_eval.improve.search.loop import Executor
from skill_eval.improve.skill_files import Original, check_free
from skill_eval.improve.splitting.splits import Item
from skill_eval.improve.teacher import tagged
from skill_eval.skill.document import estimate_tokens
from skill_eval.skill.folder import ARCHIVE_SUFFIXES, MANIFEST, pick_manifest
from skill_eval.store.guard import ANOTHER_FOLDER, check_creatable, check_replaceable

WRITER = "writer"

_SKILL_TOKENS = 1000
_LONGEST_NAME = 64


@dataclass(frozen=True, kw_only=True)
class Brief:
    """Each is the flag of that name, but for `source`, which is --from."""

    task: str
    examples: Sequence[str] = ()
    source: str | None = None
    tools: Sequence[str] = ()
    output: str | None = None
    eval_model: str | None = None
    test_gen_model: str | None = None
    no_eval: bool = False
    max_refine: int = 2
    cases: int = 20
    runs: int = 1

    def __post_init__(self) -> None:
        if not self.task.strip():
            raise ConfigError("The task is empty. Say what the skill should do.")
        repeats(self.runs)
        check_count("--max-refine", self.max_refine, 0, MOST_ROUNDS)
        check_count("--cases", self.cases, 1, MOST_CASES)
        if self.no_eval and self.eval_model:
            raise ConfigError("--eval-model has no effect with --no-eval.")


@dataclass(frozen=True)
class StartingSkill:
    """An existing skill to start from. Its own tests are used, and never replaced."""

    skill: SkillCopy
    original: Original
    cases: Sequence[Case]
    has_queries: bool


@dataclass(frozen=True)
class GeneratePlan:
    setup: Setup  # whose model is the student
    brief: Brief
    teacher: Model
    drafter: Model
    teacher_prompt: str  # all that the teacher is given, masked
    base: StartingSkill | None
    notes: Sequence[str]

    @property
    def name(self) -> str | None:
        """None if the teacher is to choose it."""
        if self.brief.output:
            return os.path.basename(os.path.abspath(self.brief.output))
        return (self.base and valid_name(self.base.skill.name)) or None

    def folder_for(self, name: str) -> Path:
        return Path(self.brief.output or Path(self.setup.config.skills_dir, name))

    @property
    def own_cases(self) -> Sequence[Case]:
        return self.base.cases if self.base else ()

    @property
    def holds_out_all(self) -> bool:
        """Or else half of the cases choose: among edits, and between a rewrite and its original."""
        return not self.brief.max_refine and not self.base

    @property
    def executor(self) -> Executor:
        return Executor(self.setup.model, self.brief.runs)

    @cached_property
    def header(self) -> Header:
        setup, brief = self.setup, self.brief
        roles = setup.model, setup.judge, self.teacher, self.drafter
        cases = [[c.prompt, *map(to_json, c.checks)] for c in self.own_cases]
        given = self.teacher_prompt, self.base and self.base.skill.fingerprint, cases
        asked = brief.cases, brief.runs, bool(brief.max_refine), [each.id for each in roles]
        return Header(
            kind="generate",
            signature=digest_of(given, asked, setup.conditions),
            agent=setup.agent,
            models=(setup.model,),
            judge=setup.judge,
            shell=setup.shell,
            runs=brief.runs,
            notes=tuple(dict.fromkeys((*setup.config.notes, *self.notes))),
            details={"teacher": self.teacher.name},
        )

    def estimate(self) -> Estimate:
        brief, given = self.brief, estimate_tokens(self.teacher_prompt)
        total = len(self.own_cases) or brief.cases
        batches = [] if self.own_cases else [total]
        batches += [] if self.base and self.base.has_queries else [QUERIES_OF_A_CLASS] * 2
        lines = costs.asking(WRITER, self.teacher, 1, given, _SKILL_TOKENS)
        lines += costs.drafting_lines(self.drafter, batches, given)
        note = f"This is for {total} cases and {brief.max_refine} refinements."
        if not brief.no_eval:
            trained = 0 if self.holds_out_all else (total + 1) // 2
            case_runs = trained * (1 + brief.max_refine) + 2 * (total - trained)
            case_runs += total if self.base else 0
            samples = [*map(Item.of, self.own_cases)] or [costs.TYPICAL_CASE]
            skill = SkillCopy("word" * _SKILL_TOKENS, {}, "typical")
            lines += costs.search_lines(
                self.setup, self.executor, self.teacher, skill, samples, case_runs, brief.max_refine
            )
        notes = (*self.header.notes, *[note] * (not brief.no_eval))
        return Estimate(replace(self.header, notes=notes), tuple(lines), {})


def plan_generate(brief: Brief, options: RunOptions) -> GeneratePlan:
    """`options.model` is the teacher, who also judges unless another model is named."""
    config = read_model_config(None, options.config)
    teacher = config.resolve(options.model or config.model_for("teacher"))
    student = brief.eval_model or config.model_for("default", teacher.name)
    judge = options.judge_model or config.model_for("judge", teacher.name)
    setup = set_up(replace(options, judge_model=judge), None, [student])
    masks, base, trace, notes = Masks(options.api_key), None, "", []
    if brief.source is not None and _is_trace(brief.source):
        trace, is_cut = read_trace(brief.source, masks)
        notes += [f"{brief.source} is long, so the teacher read a condensed copy."] * is_cut
    elif brief.source is not None:
        base, notes = _read_base(brief.source, setup)
    teacher_prompt = tagged(
        task=brief.task.strip(),
        examples="\n\n".join(brief.examples),
        tools="\n".join(read_tool(spec, masks) for spec in brief.tools),
        trace=trace,
        skill_to_start_from=base.skill.manifest if base else "",
        its_files="\n".join(list(base.skill.files)[:100]) if base else "",
    )
    drafter = drafter_for(setup, brief.test_gen_model, teacher)
    plan = GeneratePlan(setup, brief, teacher, drafter, masks(teacher_prompt), base, notes)
    if plan.name is not None and plan.name != valid_name(plan.name or "-"):
        raise ConfigError(
            f"-o {brief.output}: a skill is named as its folder is, in lowercase letters, digits "
            f"and hyphens. End the path with a name such as {valid_name(plan.name) or 'my-skill'}."
        )
    check_creatable(plan.folder_for(plan.name or ""), ANOTHER_FOLDER)
    if plan.name and not options.overwrite and not options.resume:
        check_free(plan.folder_for(plan.name))
    if plan.name:
        _check_inputs(plan, plan.folder_for(plan.name))
    return plan


def _check_inputs(plan: GeneratePlan, folder: Path) -> None:
    """The skill to rewrite is not among them: a copy is kept of all that is replaced in it."""
    brief, base = plan.brief, plan.base
    given = {"trace": None if base else brief.source, "tools": brief.tools}
    inputs = Inputs(vars(plan.setup.options) | given)
    names = base.original.files_with(base.skill) if base else [MANIFEST]
    for name in (*names, f"evals/{CASES_FILE}", f"evals/{QUERIES_FILE}"):
        check_replaceable(str(folder / name), overwrite=True, is_input=inputs.holds)


def _is_trace(source: str) -> bool:
    name = os.path.basename(source)
    is_skill = name.lower().endswith(ARCHIVE_SUFFIXES) or pick_manifest([name])
    return os.path.isfile(source) and not is_skill


def _read_base(source: str, setup: Setup) -> tuple[StartingSkill, list[str]]:
    with open_subject(source) as subject:
        root = subject.root
        skill, notes = subject.admit(setup)
        cases = (
            read_cases(root).ready(setup.shell).cases if existing_tests(root, CASES_FILE) else ()
        )
        has_queries = bool(existing_tests(root, QUERIES_FILE))
        return StartingSkill(skill, Original.read(root), cases, has_queries), notes


def valid_name(text: str) -> str:
    """The nearest name that the spec allows, which is also one plain folder name. May be empty."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return re.sub("[^a-z0-9]+", "-", letters).strip("-")[:_LONGEST_NAME].strip("-")
