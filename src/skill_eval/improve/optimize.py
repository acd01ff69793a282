"""Improve a skill by rounds of edits, then test the result once against the original."""

import asyncio
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from skill_eval.agents.protocol import Model
from skill_eval.agents.staging import SkillCopy, folder_names
from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.evals.cases import Query, Suite
from skill_eval.evals.inputs import Inputs
from skill_eval.evals.kinds.trigger import Rivals
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import Setup
from skill_eval.evals.records.journal import resumable
from skill_eval.evals.records.record import Header, SkillInfo, to_json
from skill_eval.evals.runner.estimate import Estimate
from skill_eval.evals.runner.grading import JUDGE_INSTRUCTIONS
from skill_eval.evals.runner.plan import repeats
from skill_eval.evals.runner.trial_runner import OnProgress, TrialRunner, open_runner
from skill_eval.evals.statistics import rounded
from skill_eval.evals.subject import Subject
from skill_eval.evals.suites import NoTestsError, read_cases, read_queries
from skill_eval.evals.trials import digest_of
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.improve import costs, drafting
from skill_eval.improve.edits import Edit
from skill_eval.improve.result import OPTIMIZED, ORIGINAL, Searched
from skill_eval.improve.scenarios import (
    MOST_SCENARIOS,
    SCENARIOS,
    Draft,
    shares,
    with_variations,
    write_scenarios,
)
from skill_eval.improve.search.loop import Executor, Search
from skill_eval.improve.search.rounds import OriginalScores, Round
from skill_eval.improve.search.stored import store_splits
from skill_eval.improve.skill_files import Original, check_free, digests_in
from skill_eval.improve.splitting.splits import Item, Splits, three_ways
from skill_eval.improve.teacher import add_note, once, unless_stopped
from skill_eval.skill.document import estimate_tokens
from skill_eval.store.guard import ANOTHER_FOLDER, check_replaceable
from skill_eval.store.markers import is_own_output

MOST_ROUNDS, MOST_CASES = 50, 500

# The files in the folder that a run leaves.
CHANGELOG, DIFF, CHART, RESULT = "CHANGELOG.md", "SKILL.diff", "scores.svg", "result.json"
SCENARIOS_FILE = "scenarios.json"
_FEWEST_FOR_A_PROOF = 12  # scenarios, of which five are then held out


@dataclass(frozen=True, kw_only=True)
class Goal:
    """Each is the flag of the same name."""

    description: bool = False
    target: float = 1.0
    max_rounds: int = 20
    cases: int = 40
    runs: int = 1
    teacher_model: str | None = None
    test_gen_model: str | None = None
    rivals: Sequence[str] = ()

    def __post_init__(self) -> None:
        repeats(self.runs)
        check_count("--max-rounds", self.max_rounds, 1, MOST_ROUNDS)
        check_count("--cases", self.cases, 1, MOST_CASES)
        if not 0 < self.target <= 1:
            raise ConfigError(f"--target is {self.target:g}, but must be a share, such as 0.9.")
        if self.rivals and not self.description:
            raise ConfigError("--rivals has no effect without --description.")

    @property
    def scenarios(self) -> int:
        """How many to draft for a skill that has no tests. Only these can prove a gain."""
        return max(SCENARIOS, min(self.cases // 2, MOST_SCENARIOS))


def check_count(flag: str, value: int, least: int, most: int) -> None:
    if value not in range(least, most + 1):
        raise ConfigError(f"{flag} is {value}, but must be from {least} to {most}.")


@dataclass(frozen=True)
class OptimizePlan:
    """All that is needed is in memory, so the skill's folder may go."""

    setup: Setup
    goal: Goal
    skill: SkillCopy
    info: SkillInfo
    original: Original
    seeds: Sequence[Item]  # none if they are still to be drafted
    executor: Executor
    teacher: Model
    drafter: Model
    tests_path: str | None
    notes: Sequence[str]

    @cached_property
    def header(self) -> Header:
        setup, goal = self.setup, self.goal
        # A drafted check may be prose.
        is_judged = len(self.seeds) < goal.cases or any(s.case.needs_judge for s in self.seeds)
        judge = setup.judge if is_judged and not goal.description else None
        trials = [each.id for each in self.executor.trials({ORIGINAL: self.skill}, self.seeds)]
        seeds = [
            [s.should_trigger, s.case.expected_output, *map(to_json, s.case.checks)]
            for s in self.seeds
        ]
        models = [each and each.id for each in (setup.model, self.teacher, self.drafter, judge)]
        rivals = [rival.fingerprint for rival in self.executor.rivals]
        # When to end is no part of it, so that a stopped run can be given other limits.
        asked = self.skill.fingerprint, goal.description, goal.cases, goal.runs, rivals
        return Header(
            kind="optimize",
            signature=digest_of(asked, trials, seeds, models, setup.conditions, JUDGE_INSTRUCTIONS),
            agent=setup.agent,
            models=(setup.model,),
            judge=judge,
            shell=setup.shell,
            skills=(self.info,),
            tests_path=self.tests_path,
            runs=goal.runs,
            notes=tuple(dict.fromkeys((*setup.config.notes, *self.notes))),
            details={"description": goal.description, "teacher": self.teacher.name},
        )

    def estimate(self) -> Estimate:
        """If every round is played, and every edit kept."""
        goal = self.goal
        typical = Item.of(Query("word " * 20, True)) if goal.description else costs.TYPICAL_CASE
        drafted = 2 * drafting.QUERIES_OF_A_CLASS if goal.description else goal.scenarios
        count = len(self.seeds) or drafted
        total, given = max(count, goal.cases), estimate_tokens(self.skill.manifest)
        batches = [*([] if self.seeds else [drafted]), *shares(count, total)]
        trained, tested = total * 3 // 10, total * 2 // 5
        case_runs = (total - tested) * (1 + goal.max_rounds) - trained + 2 * tested
        samples = self.seeds or [typical]
        lines = costs.drafting_lines(self.drafter, batches, given)
        lines += costs.search_lines(
            self.setup, self.executor, self.teacher, self.skill, samples, case_runs, goal.max_rounds
        )
        note = f"This is for {total} cases and all {goal.max_rounds} rounds, with every edit kept."
        if total > len(self.seeds):
            note += f" {total - len(self.seeds)} of the cases are still to be drafted."
        if count < _FEWEST_FOR_A_PROOF:
            note += (
                f" No gain can be proven from {count} scenarios and their variations: "
                f"that takes {_FEWEST_FOR_A_PROOF} or more."
            )
        header = replace(self.header, notes=(*self.header.notes, note))
        prompts = {seed.case.id: self.masks(seed.case.prompt) for seed in self.seeds}
        return Estimate(header, tuple(lines), prompts)

    @cached_property
    def masks(self) -> Masks:
        return Masks(self.setup.options.api_key, [self.skill], (seed.case for seed in self.seeds))


@dataclass(frozen=True)
class OptimizeResult(Searched):
    plan: OptimizePlan
    drafted: Sequence[Item]  # the scenarios, if this run wrote them


Event = OriginalScores | Round | OptimizeResult


def plan_optimize(
    subject: Subject, setup: Setup, goal: Goal, tests: str | Draft | None = None
) -> OptimizePlan:
    """`tests` is a path, or scenarios. By default they are the skill's own, or else drafted."""
    suite, seeds = _read_seeds(subject.root, goal, tests, setup)
    skill, notes = subject.admit(setup, suite.sources if suite else ())
    rivals, rival_notes = Rivals(goal.rivals).of(subject.root, skill.name)
    if goal.description:
        try:
            Edit(None, f"Not {skill.description[:100]}").apply(skill.manifest)
        except ValueError as error:
            advice = "Run `skill-eval audit` on it."
            raise SkillEvalError(f"{subject.shown_as} cannot be tuned: {error}. {advice}") from None
    config = setup.config
    return OptimizePlan(
        setup,
        goal,
        skill,
        subject.info(skill),
        Original.read(subject.root),
        seeds,
        Executor(setup.model, goal.runs, goal.description, rivals),
        config.resolve(goal.teacher_model or config.model_for("teacher", setup.model.name)),
        drafting.drafter_for(setup, goal.test_gen_model),
        suite.path if suite else None,
        [*(suite.notes if suite else ()), *notes, *rival_notes],
    )


def _read_seeds(
    root: str, goal: Goal, tests: str | Draft | None, setup: Setup
) -> tuple[Suite | None, list[Item]]:
    if isinstance(tests, Draft):
        if goal.description:
            raise ConfigError("A description is tuned on trigger queries, and not on scenarios.")
        return None, list(map(Item.of, tests.cases()))
    try:
        suite = (read_queries if goal.description else read_cases)(root, tests).ready(setup.shell)
    except NoTestsError:
        return None, []
    return suite, [Item.of(each) for each in (suite.queries if goal.description else suite.cases)]


async def optimize(
    plan: OptimizePlan,
    *,
    on_event: Callable[[Event], None] = lambda _: None,
    on_progress: OnProgress | None = None,
    on_step: Callable[[OptimizeResult], None] = lambda _: None,
    stop: asyncio.Event | None = None,
) -> OptimizeResult:
    """Setting `stop` ends it at once, with the best version so far and no test. Saves no file.

    `on_step` is given all that there is so far: at the start, after drafting, and with each event.
    """
    header = plan.header
    others = [plan.teacher, plan.drafter, *filter(None, [header.judge])]
    seeds = plan.seeds

    def so_far() -> OptimizeResult:
        figures = search.splits, search.original_scores, tuple(search.rounds), search.ending
        drafted = () if plan.seeds else seeds
        return OptimizeResult(runner.run, *figures, search.best, plan.masks, plan, drafted)

    def tell(event: OriginalScores | Round) -> None:
        on_step(so_far())
        on_event(event)

    async def work() -> None:
        nonlocal seeds
        on_step(so_far())
        if not seeds:
            seeds = await _draft_seeds(runner, plan)
            on_step(so_far())
        search.splits = await _split(runner, plan, seeds)
        store_splits(runner, search.splits)
        await search.run(plan.goal.target, plan.goal.max_rounds)
        if search.splits.test and any(each.kept for each in search.rounds):
            await search.test({ORIGINAL: plan.skill, OPTIMIZED: search.best})
        else:
            search.check_that_it_ended_well()

    async with open_runner(
        plan.setup, header, plan.masks, tested=header.models, others=others, on_progress=on_progress
    ) as runner:
        search = Search(runner, plan.executor, plan.teacher, plan.skill, Splits(), tell)
        await unless_stopped(work(), stop)
    result = so_far()
    if result.is_finished:  # for a list of runs, which reads only their headers
        summary = {"verdict": result.verdict, "lift": result.lift and rounded(result.lift.value)}
        runner.journal.update(details={**runner.run.header.details, **summary})
    on_event(result)
    return result


async def _draft_seeds(runner: TrialRunner, plan: OptimizePlan) -> list[Item]:
    skill, model = plan.skill, plan.drafter
    if plan.goal.description:
        found = await once(runner, "queries", lambda: drafting.write_queries(runner, model, skill))
        return [Item.of(Query(each["query"], each["should_trigger"])) for each in found]
    draft = await write_scenarios(runner, model, skill, plan.goal.scenarios)
    return list(map(Item.of, draft.cases()))


async def _split(runner: TrialRunner, plan: OptimizePlan, seeds: Sequence[Item]) -> Splits:
    wanted = plan.goal.cases
    items = await with_variations(runner, plan.drafter, plan.skill, seeds, wanted)
    if len(items) < wanted:
        got, asked = len(items) - len(seeds), wanted - len(seeds)
        note = f"{plan.drafter.name} wrote {got} new variations of the {asked} asked for."
        add_note(runner, note)
    if plan.goal.description and len({item.should_trigger for item in items}) == 1:
        add_note(runner, drafting.ONE_CLASS)
    return three_ways(items, plan.skill.manifest)


def skill_folder(plan: OptimizePlan) -> str:
    """One plain name, whatever the skill calls itself."""
    return next(folder_names(plan.skill.name))


def check_output(
    plan: OptimizePlan, folder: Path, skill_root: str | None, evals: str | None
) -> None:
    """Before the run. Files are in the way, unless the run to be resumed left them so."""
    target = str(folder / skill_folder(plan))
    is_within = skill_root and is_inside(target, skill_root)
    if is_within and not is_own_output(Path(os.path.relpath(target, skill_root)).as_posix()):
        advice = "Choose a folder outside it, or use --write."
        raise SkillEvalError(f"-o {folder} would write in the skill itself. {advice}")
    options, written = plan.setup.options, digests_in(resumed_record(plan))
    inputs = Inputs({**vars(options), "evals": evals, "rivals": plan.goal.rivals})
    fault = "is not as this run left it" if written else "exists"
    names = [CHANGELOG, DIFF, CHART, RESULT, *[SCENARIOS_FILE] * (not plan.seeds)]
    names += [f"{skill_folder(plan)}/{name}" for name in plan.original.files_with(plan.skill)]
    for name in names:
        check_replaceable(
            str(folder / name),
            f"{fault}. Choose another -o, or add --overwrite.",
            elsewhere=ANOTHER_FOLDER,
            overwrite=options.overwrite,
            is_input=inputs.holds,
            digests=written.get(masked_name(name), ()),
        )
    if not options.overwrite and not written:
        check_free(folder / skill_folder(plan))


def resumed_record(plan: OptimizePlan) -> Path | None:
    setup, options = plan.setup, plan.setup.options
    return resumable(plan.header, setup.runs_dir, options.resumed_id) if options.resume else None
