"""The part of the Python API that calls models. Each function imports what it needs."""

import os
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypedDict, TypeVar, Unpack

from skill_eval.base.arguments import StrPath, as_tuple, check_arguments, path_text
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.statistics import Lift, RunMean
from skill_eval.facts.scan.masking import masking_errors

if TYPE_CHECKING:
    from skill_eval.evals.options import RunOptions, Setup
    from skill_eval.evals.subject import Subject
    from skill_eval.improve.result import Searched, Verdict

P = ParamSpec("P")
T = TypeVar("T")


class ModelOptions(TypedDict, total=False):
    """The keywords that every function takes. Each but `api_key` is the flag of the same name."""

    model: str | None
    judge_model: str | None
    agent: str | None
    api_key: str | None
    config: StrPath | None
    max_cost: float | None
    timeout: float | None
    jobs: int
    runs_dir: StrPath | None
    log_runs: bool
    resume: bool
    overwrite: bool
    force: bool


@dataclass(frozen=True)
class Evaluation:
    passed: bool
    with_skill: float  # the pass rate
    without_skill: float
    lift: Lift
    failures: list[str]  # with the skill, as `refine_skill` takes them
    report: dict[str, Any] = field(repr=False)  # what `--format json` prints
    lift_on_these_cases: RunMean


@dataclass(frozen=True)
class Improvement:
    verdict: "Verdict"
    lift: Lift | None  # on the held-out cases, if they were run
    text: str  # of the best SKILL.md
    path: Path | None  # the skill's folder, if it was saved
    error: str | None  # why the run did not finish
    report: dict[str, Any] = field(repr=False)


def _masking_errors(
    function: Callable[P, Coroutine[Any, Any, T]],
) -> Callable[P, Coroutine[Any, Any, T]]:
    @wraps(function)
    async def masking(*args: P.args, **options: P.kwargs) -> T:
        with masking_errors(str(options.get("api_key") or "")):
            return await function(*args, **options)

    return masking


@_masking_errors
async def generate_skill(
    task: str,
    *,
    examples: Sequence[str] = (),
    source: StrPath | None = None,
    tools: Sequence[str] = (),
    output: StrPath | None = None,
    eval_model: str | None = None,
    test_gen_model: str | None = None,
    evaluate: bool = True,
    max_refine: int = 2,
    cases: int = 20,
    **options: Unpack[ModelOptions],
) -> Improvement:
    """Write a skill and its tests to `output`, or else `skills/NAME`. `model` is the teacher."""
    from skill_eval.improve.generate.plan import Brief, plan_generate
    from skill_eval.improve.generate.run import generate

    check_arguments(generate_skill, locals())
    brief = Brief(
        task=task,
        examples=as_tuple(examples),
        source=path_text(source),
        tools=as_tuple(tools),
        output=path_text(output),
        eval_model=eval_model,
        test_gen_model=test_gen_model,
        no_eval=not evaluate,
        max_refine=max_refine,
        cases=cases,
    )
    result = await generate(plan_generate(brief, _run_options(options)))
    return _improvement(result, result.folder)


@_masking_errors
async def generate_tests(
    skill: StrPath, *, cases: int = 10, **options: Unpack[ModelOptions]
) -> dict[str, Any]:
    """Draft test cases, as the object that `evals/evals.json` holds. Nothing is saved."""
    from skill_eval.improve.drafting import draft_tests, drafter_for
    from skill_eval.improve.optimize import MOST_CASES, check_count

    check_arguments(generate_tests, locals())
    check_count("`cases`", cases, 1, MOST_CASES)
    with _opened(skill, options) as (subject, setup):
        model = drafter_for(setup, setup.options.model)
        tests = await draft_tests(subject, setup, model, cases=cases, queries=False)
    return tests.cases_file


@_masking_errors
async def evaluate_skill(
    skill: StrPath,
    *,
    evals: StrPath | None = None,
    runs: int = 1,
    min_pass_rate: float | None = None,
    max_reruns: int = 60,
    **options: Unpack[ModelOptions],
) -> Evaluation:
    """Run its tests with and without it. Raises SkillEvalError unless every trial has a score."""
    from skill_eval.evals.kinds.functional import FunctionalResult, plan_functional
    from skill_eval.evals.kinds.gate import Gate
    from skill_eval.improve.search.advice import failure_text

    check_arguments(evaluate_skill, locals())
    gate = Gate(min_pass_rate=min_pass_rate, max_reruns=max_reruns)
    with _opened(skill, options) as (subject, setup):
        plan = plan_functional(subject, setup, path_text(evals), runs, gate)
    result = FunctionalResult(await plan.run())
    after, before = result.with_skill, result.without_skill
    if result.problem or not (result.lift and after.rate and before.rate):
        raise SkillEvalError(result.problem)
    failed = {each.case_id: each for each in after.scored if not each.passed}
    failures = [failure_text(result.run.cases[k].case.prompt, each) for k, each in failed.items()]
    rates = after.rate.value, before.rate.value
    report, on_these_cases = result.to_dict(), result.standing.lift
    return Evaluation(result.passed, *rates, result.lift, failures, report, on_these_cases)


@_masking_errors
async def refine_skill(
    skill: StrPath, failures: Sequence[str], **options: Unpack[ModelOptions]
) -> str:
    """SKILL.md's text after one audited edit. That is neither measured nor saved."""
    from skill_eval.improve.search.advice import refine

    check_arguments(refine_skill, locals())
    with _opened(skill, options) as (subject, setup):
        return await refine(subject, setup, as_tuple(failures))


@_masking_errors
async def optimize_skill(
    skill: StrPath,
    *,
    evals: StrPath | None = None,
    output: StrPath | None = None,
    description: bool = False,
    target: float = 1.0,
    max_rounds: int = 20,
    cases: int = 40,
    runs: int = 1,
    teacher_model: str | None = None,
    test_gen_model: str | None = None,
    **options: Unpack[ModelOptions],
) -> Improvement:
    """The skill itself is never changed. With `output`, the command's files are saved there."""
    from skill_eval.improve.optimize import (
        Goal,
        check_output,
        optimize,
        plan_optimize,
        skill_folder,
    )
    from skill_eval.render.optimize_files import write_outputs

    check_arguments(optimize_skill, locals())
    goal = Goal(
        description=description,
        target=target,
        max_rounds=max_rounds,
        cases=cases,
        runs=runs,
        teacher_model=teacher_model,
        test_gen_model=test_gen_model,
    )
    with _opened(skill, options) as (subject, setup):
        plan = plan_optimize(subject, setup, goal, path_text(evals))
    if output is not None:
        check_output(plan, Path(output), subject.local_root, path_text(evals))
    result = await optimize(plan)
    if result.original_scores is None:
        raise SkillEvalError(result.problem)
    if output is None:
        return _improvement(result, None)
    write_outputs(result, Path(output))
    return _improvement(result, Path(output, skill_folder(plan)))


@contextmanager
def _opened(skill: StrPath, options: ModelOptions) -> Iterator[tuple["Subject", "Setup"]]:
    from skill_eval.evals.options import set_up
    from skill_eval.evals.subject import open_subject

    with open_subject(os.fspath(skill)) as subject:
        yield subject, set_up(_run_options(options), subject.local_root)


def _improvement(result: "Searched", path: Path | None) -> Improvement:
    text = result.best.manifest
    return Improvement(result.verdict, result.lift, text, path, result.problem, result.to_dict())


def _run_options(options: ModelOptions) -> "RunOptions":
    from skill_eval.evals.options import RunOptions

    given: dict[str, Any] = dict(options)
    given |= {key: path_text(given.get(key)) for key in ("config", "runs_dir")}
    return RunOptions(**given)
