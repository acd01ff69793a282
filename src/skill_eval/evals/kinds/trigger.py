"""Does a skill fire when it should? The agent is offered what a client would list."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from skill_eval.agents.clients.catalog import CLIENTS
from skill_eval.agents.protocol import Model
from skill_eval.agents.staging import SkillCopy, read_skill
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.arms import ArmSummary, ratio
from skill_eval.evals.cases import ALL, Case, Filter, Query
from skill_eval.evals.checks.results import BaseCheck, CheckResult, Work
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.options import Setup
from skill_eval.evals.records.record import Run
from skill_eval.evals.runner.plan import Plan, repeats
from skill_eval.evals.statistics import Rate, rate_of, rounded
from skill_eval.evals.subject import Subject
from skill_eval.evals.suites import filtered, read_queries
from skill_eval.evals.suites.routing import bare
from skill_eval.evals.trials import Arm, Trial, digest_of
from skill_eval.skill.clients import clients
from skill_eval.skill.discovery import find_skills

OFFERED = "offered"
THRESHOLD = 0.5
NO_SKILL = "(none)"  # in a routing matrix
ANY_SKILL = "(any)"  # of a plugin's

_TIMEOUT = 60
_MAX_TURNS = 4
_MOST_NOTES = 5
_WANTED = {True: "loads the skill", False: "does not load the skill"}


@dataclass(frozen=True)
class Activation(BaseCheck):
    """One rule for both classes: the skill fired if the agent loaded it."""

    skill_name: str
    is_wanted: bool

    def run(self, work: Work) -> CheckResult:
        loaded = work.transcript.activated
        has_fired = self.skill_name in loaded
        evidence = f"It loaded {', '.join(loaded) or 'no skill'}."
        return self.result(has_fired == self.is_wanted, evidence, triggered=has_fired)


def query_id(query: Query) -> str:
    return f"query-{digest_of(query.text, query.test)[:8]}"


def trigger_trials(
    queries: Sequence[Query],
    skill: SkillCopy,
    rivals: Sequence[SkillCopy],
    models: Sequence[Model],
    runs: int,
) -> list[Trial]:
    # By name, as clients list them: a fixed first place would favour the skill under test.
    listed = sorted((each.listing() for each in (skill, *rivals)), key=lambda each: each.name)
    arm = Arm(OFFERED, offered=tuple(listed), choice_only=True)
    return [
        Trial(
            Case(query_id(query), query.text, (), timeout=_TIMEOUT, max_turns=_MAX_TURNS),
            arm,
            model,
            index,
            (Activation(_WANTED[query.should_trigger], skill.name, query.should_trigger),),
        )
        for index in repeats(runs)
        for query in {query_id(each): each for each in queries}.values()
        for model in models
    ]


def trigger_notes(subject: Subject, copy: SkillCopy, agent: str) -> list[str]:
    """Raises for a skill that cannot fire at all."""
    if not copy.description:
        raise SkillEvalError(f"{subject.shown_as} has no description, so nothing can trigger it.")
    if agent in CLIENTS:  # it reads the file as it was saved, and a note says what it made of that
        return []
    if fault := copy.unreadable:
        lost = f"Claude Code cannot read the frontmatter, as {fault.cause}"
        return [f"{lost}. It describes the skill as `{copy.listing().description}`."]
    if copy.is_manual:
        return ["`disable-model-invocation` is set, so the skill is not listed for the model."]
    if copy.paths:
        return [
            "`paths` is set, so the skill is listed only once the agent has read or written a "
            f"file that fits {', '.join(copy.paths)}. A query's workspace starts empty."
        ]
    return []


def _listing_notes(agent: str, skills: Sequence[SkillCopy]) -> list[str]:
    """The budget is Claude Code's own, and varies with its version and the model."""
    length = sum(len(skill.name + skill.listed_as) for skill in skills)
    note = (
        f"The {agent} agent lists all {length:,} characters of these descriptions. Claude Code may "
        "list some skills by name alone: --agent claude measures that."
    )
    lists_all = agent not in ("claude", *CLIENTS)
    return [note] * (lists_all and length > clients()["claude-code"].listing_characters)


class Rivals:
    """The skills that a client would list beside the one under test. Each is read once."""

    def __init__(self, folders: Sequence[str] = (), roots: Sequence[str] = ()) -> None:
        self._folders, self._roots = folders, roots
        self._wider: dict[str, Rivals] = {}

    def with_folder(self, folder: str) -> "Rivals":
        return self._wider.setdefault(folder, Rivals((*self._folders, folder), self._roots))

    @cached_property
    def _listings(self) -> dict[str, SkillCopy | SkillEvalError]:
        roots = list(self._roots)
        for folder in self._folders:
            if not (found := find_skills(folder) if os.path.isdir(folder) else []):
                raise SkillEvalError(f"--rivals: {folder} is not a folder that holds a skill.")
            roots += found
        return {root: _listing(root) for root in dict.fromkeys(map(os.path.realpath, roots))}

    def of(self, own_root: str, own_name: str) -> tuple[list[SkillCopy], list[str]]:
        """With notes on those that are left out."""
        rivals: dict[str, SkillCopy] = {}
        left_out: dict[str, str] = {}
        for root, rival in self._listings.items():
            if isinstance(rival, SkillEvalError):
                left_out[root] = str(rival)
            elif rival.name == own_name or rival.name in rivals:
                left_out[root] = f"another skill is named {rival.name}."
            else:
                rivals[rival.name] = rival
        left_out.pop(os.path.realpath(own_root), None)
        notes = [f"The rival in {root} is left out: {why}" for root, why in left_out.items()]
        if rest := notes[_MOST_NOTES:]:
            notes[_MOST_NOTES:] = [f"Further rivals that are left out: {len(rest)}."]
        return list(rivals.values()), notes


def _listing(root: str) -> SkillCopy | SkillEvalError:
    try:
        listing = read_skill(root).listing()
    except SkillEvalError as error:
        return error
    return listing if listing.description else SkillEvalError("it has no description.")


def plan_trigger(
    subject: Subject,
    setup: Setup,
    queries: str | None,
    runs: int,
    rivals: Rivals,
    wanted: Filter = ALL,
) -> Plan:
    suite = filtered(read_queries(subject.root, queries), wanted, cases=False).ready(setup.shell)
    copy, notes = subject.admit(setup, suite.sources)
    notes += trigger_notes(subject, copy, setup.agent)
    if any(query.is_for_plugin for query in suite.queries):
        rivals = rivals.with_folder(os.path.dirname(os.path.abspath(subject.root)))
    others, rival_notes = rivals.of(subject.root, copy.name)
    notes = [*suite.notes, *notes, *rival_notes, *_listing_notes(setup.agent, [copy, *others])]
    details = {
        "should_trigger": {query_id(query): query.should_trigger for query in suite.queries},
        "rivals": [rival.name for rival in others],
    }
    context = {
        "expected_skill": {
            query_id(q): q.expected_skill for q in suite.queries if q.expected_skill
        },
        "for_plugin": [query_id(query) for query in suite.queries if query.is_for_plugin],
        "acceptable_skills": {
            query_id(q): list(q.acceptable_skills) for q in suite.queries if q.acceptable_skills
        },
    }
    trials = trigger_trials(suite.queries, copy, others, setup.models, runs)
    skills = [subject.info(copy)]
    return Plan(
        "trigger", setup, trials, skills, suite.path, notes, details, context, is_shared=True
    )


@dataclass(frozen=True)
class QueryResult:
    text: str
    should_trigger: bool
    trials: ArmSummary
    planned: int
    expected_skill: str | None = None  # another, which should take it
    acceptable_skills: Sequence[str] = ()  # others that may
    is_for_plugin: bool = False

    @property
    def trigger_count(self) -> int:
        return sum(result.checks[0].details["triggered"] for result in self.trials.scored)

    @property
    def rate(self) -> float | None:
        return ratio(self.trigger_count, len(self.trials.scored))

    @property
    def has_fired(self) -> bool | None:
        """None unless every run has a score."""
        is_whole = len(self.trials.scored) == self.planned
        return self.rate >= THRESHOLD if is_whole and self.rate is not None else None

    @property
    def passed(self) -> bool | None:
        if self.has_fired is None or self.has_fired or not self.should_trigger:
            return None if self.has_fired is None else self.has_fired == self.should_trigger
        allowed = set(map(bare, self.acceptable_skills))
        well_taken = sum(
            each.checks[0].passed or not allowed.isdisjoint(map(bare, each.transcript.activated))
            for each in self.trials.scored
            if each.transcript
        )
        return well_taken >= THRESHOLD * self.planned

    @property
    def taken_by(self) -> dict[str, int]:
        """How often each skill was the first to be loaded."""
        firsts = (each.activated[0] for each in self.trials.transcripts if each.activated)
        return dict(Counter(firsts).most_common())

    def to_dict(self) -> dict[str, Any]:
        trials = self.trials
        return {
            "query": self.text,
            "should_trigger": self.should_trigger,
            "trigger_count": self.trigger_count,
            "run_count": len(trials.scored),
            "error_count": trials.error_count,
            "trigger_rate": rounded(self.rate),
            "passed": self.passed,
            "taken_by": self.taken_by,
            "expected_skill": self.expected_skill,
            "mean_input_tokens": rounded(trials.input_tokens, 1),
            "mean_output_tokens": rounded(trials.output_tokens, 1),
            "mean_total_tokens": rounded(trials.total_tokens, 1),
        }


def query_results(run: Run, trials: ArmSummary) -> list[QueryResult]:
    details = run.header.details
    wanted = details["should_trigger"]
    return [
        QueryResult(
            stored.case.prompt,
            wanted[name],
            trials.of_case(name),
            run.header.runs,
            details.get("expected_skill", {}).get(name),
            details.get("acceptable_skills", {}).get(name, ()),
            name in details.get("for_plugin", ()),
        )
        for name, stored in run.cases.items()
        if name in wanted
    ]


@dataclass(frozen=True)
class TriggerResult(Outcome):
    @cached_property
    def trials(self) -> ArmSummary:
        return ArmSummary(self.run.results)

    @cached_property
    def queries(self) -> list[QueryResult]:
        return query_results(self.run, self.trials)

    @property
    def meets_gate(self) -> bool:
        return all(query.passed for query in self.queries)

    @property
    def notes(self) -> list[str]:
        transcripts = self.trials.transcripts
        count = sum(each.ending == "turn_limit" and not each.activated for each in transcripts)
        note = f"Runs that used other tools for {_MAX_TURNS} turns, so did not fire: {count}."
        cut = [
            "The listing has {:,} characters, and Claude Code's budget for this model is {:,}, so "
            "it listed some skills by name alone.".format(*sizes)
            for each in transcripts
            if (sizes := each.details.get("listing_over_budget"))
        ]
        return super().notes + [note] * bool(count) + cut[:1]

    def _share_passed(self, queries: list[QueryResult]) -> Rate | None:
        return rate_of([float(each.passed) for each in queries if each.passed is not None])

    @property
    def pass_rate(self) -> Rate | None:
        return self._share_passed(self.queries)

    @property
    def recall(self) -> Rate | None:
        """Of the queries that should fire it, the share that did."""
        return self._share_passed([each for each in self.queries if each.should_trigger])

    @property
    def precision(self) -> Rate | None:
        """Of the queries that fired it, the share that should have."""
        return self._share_passed([each for each in self.queries if each.has_fired])

    def _class_rate(self, should_trigger: bool) -> float | None:
        queries = [each for each in self.queries if each.should_trigger == should_trigger]
        share = self._share_passed(queries)
        return rounded(share.value) if share else None if queries else 1.0

    @property
    def summary(self) -> dict[str, Any]:
        verdicts = Counter(query.passed for query in self.queries)
        rates = {"precision": self.precision, "recall": self.recall}
        return {
            "total_queries": len(self.queries),
            "passed": verdicts[True],
            "failed": verdicts[False],
            "unscored": verdicts[None],
            "trigger_precision": self._class_rate(True),
            "no_trigger_precision": self._class_rate(False),
            **{name: rate and rounded(rate.value) for name, rate in rates.items()},
            **{f"{name}_interval": rate and rate.to_dict() for name, rate in rates.items()},
            "mean_total_tokens_per_run": rounded(self.trials.total_tokens, 1),
            "estimated_cost": {"per_run": self.cost_of_one(self.trials), **self.cost_in_all()},
        }

    def to_dict(self) -> dict[str, Any]:
        own = routing_matrix([self]).get(self.run.header.skills[0].name, Counter[str]())
        fingerprints = self.case_fingerprints().values()
        return {
            **self.skill_dict(),
            "rivals": self.run.header.details["rivals"],
            "routing": dict(own),
            "summary": self.summary,
            "query_results": [
                {**query.to_dict(), "fingerprint": fingerprint}
                for query, fingerprint in zip(self.queries, fingerprints, strict=True)
            ],
        }


def routing_matrix(results: Sequence[TriggerResult]) -> dict[str, Counter[str]]:
    """For each skill that queries are meant for, the runs in which each skill was loaded first."""
    asked: dict[tuple[str, str], QueryResult] = {}  # one suite may serve several skills
    for result in results:
        header = result.run.header
        offered = {bare(name): name for name in header.details["rivals"]}
        for query in result.queries:
            other = offered.get(bare(query.expected_skill or ""))
            own = ANY_SKILL if query.is_for_plugin else header.skills[0].name
            if owner := own if query.should_trigger else other:
                asked.setdefault((owner, query.text), query)
    matrix: dict[str, Counter[str]] = {}
    for (owner, _), query in sorted(asked.items()):
        firsts = (
            each.activated[0] if each.activated else NO_SKILL for each in query.trials.transcripts
        )
        matrix.setdefault(owner, Counter()).update(firsts)
    return matrix
