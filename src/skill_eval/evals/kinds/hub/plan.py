"""Turn a hub, a dataset and a task into trials, all checked before any is paid for."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from skill_eval.agents.protocol import Usage
from skill_eval.base.errors import ConfigError
from skill_eval.base.wording import suggestion
from skill_eval.evals.cases import Case
from skill_eval.evals.kinds.hub import prompts
from skill_eval.evals.kinds.hub.procedures import (
    ALL_SKILLS,
    ARM_NAMES,
    NO_SKILL,
    SELECTED,
    GivesLabel,
    Procedure,
    Selects,
    pool_arm,
    texts_for,
)
from skill_eval.evals.kinds.hub.prompts import Step
from skill_eval.evals.kinds.hub.result import HubResult, case_id
from skill_eval.evals.kinds.hub.sampling import Drawn, draw_sample, fitting_task
from skill_eval.evals.kinds.hub.skills import Hub, HubSkill, load_hub
from skill_eval.evals.kinds.hub.task import SHIPPED, DatasetTask, find_task, shipped_tasks
from skill_eval.evals.options import Setup
from skill_eval.evals.runner.estimate import ANSWER_TOKENS, Estimate, EstimateLine
from skill_eval.evals.runner.plan import Plan
from skill_eval.evals.runner.trial_runner import OnProgress
from skill_eval.evals.trials import Arm, LocalCheck, Solver, Trial, digest_of
from skill_eval.skill.document import estimate_tokens

KIND = "hub"


@dataclass(frozen=True)
class HubRequest:
    """Each is the flag of the same name."""

    hub: Sequence[str]
    dataset: str
    task: str | None = None
    sample: int | None = None
    seed: int = 0
    pool_sizes: Sequence[int] = ()
    arms: Sequence[str] = ()


@dataclass(frozen=True)
class HubPlan:
    plan: Plan
    task: DatasetTask
    hub: Hub
    drawn: Drawn

    async def run(self, on_progress: OnProgress | None = None) -> HubResult:
        return HubResult(await self.plan.run(on_progress), self.drawn.samples, self.plan.masks)

    def estimate(self) -> Estimate:
        """As if the model chose one skill, and found no other in it."""
        plan, hub = self.plan, self.hub
        chosen, details = [hub.expected or hub.skills[0]], plan.details
        steps: dict[str, list[tuple[Step, Sequence[HubSkill]]]] = {
            NO_SKILL: [(prompts.EXECUTE, [])],
            ALL_SKILLS: [(prompts.EXECUTE_PASTED, hub.skills)],
            SELECTED: [
                (prompts.SELECT, hub.skills),
                (prompts.DISCOVER, chosen),
                (prompts.EXECUTE, chosen),
            ],
        }
        calls = {ARM_NAMES[arm]: steps[arm] for arm in details["arms"]}
        for size in details["pool_sizes"]:
            calls[f"pool of {size}"] = [(prompts.SELECT, hub.pool("", size))]
        lines = []
        for purpose, listed in calls.items():
            made = [each for step, skills in listed for each in _requests(step, skills, plan.cases)]
            lines += [EstimateLine.of(purpose, model, made) for model in plan.setup.models]
        return Estimate(plan.header, tuple(lines), {c.id: plan.masks(c.prompt) for c in plan.cases})


def _requests(step: Step, skills: Sequence[HubSkill], cases: Sequence[Case]) -> list[Usage]:
    fixed = estimate_tokens("".join(step.write("", step.skills_text(texts_for(step, skills)))))
    tasks = (0 if step is prompts.DISCOVER else estimate_tokens(case.prompt) for case in cases)
    return [Usage(fixed + task, ANSWER_TOKENS) for task in tasks]


def plan_hub(request: HubRequest, setup: Setup) -> HubPlan:
    arms = _arms(request.arms)
    if setup.shell != "off" or setup.options.mcp_config:
        raise ConfigError("With --hub the model has no tools: drop --allow-shell and --mcp-config.")
    task, dataset = _task_and_dataset(request)
    if request.pool_sizes and not task.expected_skill:
        raise ConfigError("--pool-sizes needs an `expected_skill` in the task file. Add it.")
    drawn = draw_sample(dataset, task, request.sample, request.seed)
    folders = [str(SHIPPED / "skills") if _is_shipped(spec) else spec for spec in request.hub]
    hub = load_hub(folders, task, setup)
    sizes = sorted({min(size, len(hub.skills)) for size in request.pool_sizes})
    labels = task.labels
    details = {
        "task": task.name,
        "task_fingerprint": digest_of(
            task.template, labels.names, dict(labels.aliases), labels.longest_wins, labels.is_iob
        ),
        "labels": list(labels.names),
        "expected_skill": hub.expected and hub.expected.name,
        "hub_fingerprint": hub.fingerprint,
        "hub_size": len(hub.skills),
        "records": drawn.records,
        "seed": request.seed,
        "arms": arms,
        "pool_sizes": sizes,
    }
    trials = list(_trials(setup, task, hub, drawn, arms, sizes))
    skills = [hub.expected.info] if hub.expected else []
    notes = [*_notes(request, task, hub, drawn), *hub.notes]
    plan = Plan(KIND, setup, trials, skills, os.path.abspath(dataset), notes, details)
    return HubPlan(plan, task, hub, drawn)


def _is_shipped(spec: str) -> bool:
    return spec == "shipped" and not os.path.lexists(spec)


def _arms(names: Sequence[str]) -> list[str]:
    for name in names:
        if name not in ARM_NAMES and name not in ARM_NAMES.values():
            raise ConfigError(f"--arms: `{name}` is no arm.{suggestion(name, ARM_NAMES.values())}")
    return [arm for arm, name in ARM_NAMES.items() if not names or {arm, name} & set(names)]


def _task_and_dataset(request: HubRequest) -> tuple[DatasetTask, str]:
    task = find_task(request.task) if request.task else None
    if not _is_shipped(request.dataset):
        return task or fitting_task(request.dataset), request.dataset
    if not (task and task.is_shipped):
        raise ConfigError(
            f"--dataset shipped needs --task, as one of {', '.join(shipped_tasks())}."
        )
    return task, str(SHIPPED / "samples" / f"{task.name}.jsonl")


def _notes(request: HubRequest, task: DatasetTask, hub: Hub, drawn: Drawn) -> Iterator[str]:
    if _is_shipped(request.dataset):
        yield "These records and their labels are model-written. They are not the real dataset."
    if not request.task:
        yield f"No --task was given. The shipped task {task.name} fits these records, and was used."
    if (request.sample or 0) > drawn.records:
        yield f"--sample is more than the {drawn.records:,} records, so all of them are used."
    if drawn.unlabelled:
        yield f"Rows passed over, as they are marked as having no label: {drawn.unlabelled:,}."
    if max(request.pool_sizes, default=0) > len(hub.skills):
        yield f"Pools are capped at {len(hub.skills):,}, the size of the hub. Add another --hub."


def _trials(
    setup: Setup, task: DatasetTask, hub: Hub, drawn: Drawn, arms: list[str], sizes: list[int]
) -> Iterator[Trial]:
    """The trials of a sample are neighbours, so that a run that stops leaves whole samples."""
    for sample in drawn.samples:
        record, procedure = sample.record, Procedure(task, hub, sample, drawn.seed)
        case = Case(case_id(sample), task.prompt(record.fields), (), expected_output=record.label)
        solvers: dict[str, Solver] = {
            NO_SKILL: procedure.without_skills,
            ALL_SKILLS: procedure.with_all_skills,
            SELECTED: procedure.select_discover_execute,
        }
        right: LocalCheck = GivesLabel(f"The answer is {record.label}", task.labels, record.label)
        checked = [(Arm(arm, solver=solvers[arm]), right) for arm in arms]
        for size in sizes:
            assert hub.expected
            selects = Selects(f"The model selects {hub.expected.name}", hub.expected.name)
            solver = partial(procedure.selection_only, size)
            checked.append((Arm(pool_arm(size), solver=solver), selects))
        for model in setup.models:
            yield from (Trial(case, arm, model, checks=(check,)) for arm, check in checked)
