"""The calls that each arm makes for one sample, trimmed to fit, and the checks on their outcome."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from skill_eval.agents.protocol import AgentError, Task, Transcript
from skill_eval.base.wording import shortened
from skill_eval.evals.checks.results import BaseCheck, CheckResult, Work
from skill_eval.evals.kinds.hub import prompts
from skill_eval.evals.kinds.hub.labels import Labels
from skill_eval.evals.kinds.hub.prompts import Step
from skill_eval.evals.kinds.hub.sampling import Sample
from skill_eval.evals.kinds.hub.skills import Hub, HubSkill, named
from skill_eval.evals.kinds.hub.task import DatasetTask
from skill_eval.evals.trials import Attempt
from skill_eval.store.files import timestamp

NO_SKILL, ALL_SKILLS, SELECTED = "agent_simple", "agent_skill_full_context", "agent_skill_based"
ARM_NAMES = {NO_SKILL: "no-skill", ALL_SKILLS: "all-skills", SELECTED: "select"}
MOST_DISCOVERY_ROUNDS = 5

TRIMMING_RULE = (
    "When a model refuses a prompt as too long, the record or the skills' text, whichever is "
    "longer, is halved, and the call is made again. A record keeps its start and end, and each "
    "skill keeps its name and its start."
)
_SHORTEST_FIELD = 200
_SHORTEST_SKILL = 40

_GAP = " […] "


def pool_arm(size: int) -> str:
    return f"selection_from_{size}"


def texts_for(step: Step, skills: Sequence[HubSkill]) -> dict[str, str]:
    return {skill.name: skill.body if step.shows_bodies else skill.description for skill in skills}


@dataclass(frozen=True)
class Procedure:
    """Each method is an arm's solver. It needs no files, so no skill is staged."""

    task: DatasetTask
    hub: Hub
    sample: Sample
    seed: int

    async def without_skills(self, attempt: Attempt, base: Task) -> Transcript:
        talk = _Conversation(self, attempt, base)
        return talk.ended(await talk.ask(prompts.EXECUTE, []))

    async def with_all_skills(self, attempt: Attempt, base: Task) -> Transcript:
        talk = _Conversation(self, attempt, base)
        skills = self.hub.pool(str(self.seed))  # one order for the run, which a server can cache
        return talk.ended(await talk.ask(prompts.EXECUTE_PASTED, skills))

    async def selection_only(self, size: int, attempt: Attempt, base: Task) -> Transcript:
        talk, pool = _Conversation(self, attempt, base), self.hub.pool(self.sample.draw, size)
        reply = await talk.ask(prompts.SELECT, pool)
        selected = named(prompts.names_in(reply.text), pool)
        return talk.ended(reply, pool=_names(pool), selected=_names(selected))

    async def select_discover_execute(self, attempt: Attempt, base: Task) -> Transcript:
        talk, pool = _Conversation(self, attempt, base), self.hub.pool(self.sample.draw)
        selected = named(prompts.names_in((await talk.ask(prompts.SELECT, pool)).text), pool)
        loaded, unread, rounds = list(selected), selected, 0
        while unread and rounds < MOST_DISCOVERY_ROUNDS:
            reply = await talk.ask(prompts.DISCOVER, unread)
            referred = named(prompts.names_in(reply.text), pool)
            unread = [skill for skill in referred if skill not in loaded]  # which ends a cycle
            loaded, rounds = loaded + unread, rounds + 1
        return talk.ended(
            await talk.ask(prompts.EXECUTE, loaded),
            selected=_names(selected),
            discovered=_names(loaded[len(selected) :]),
            discovery_rounds=rounds,
            discovery_capped=bool(unread),
        )


def _names(skills: Sequence[HubSkill]) -> list[str]:
    return [skill.name for skill in skills]


@dataclass
class _Conversation:
    procedure: Procedure
    attempt: Attempt
    base: Task
    history: list[dict[str, Any]] = field(default_factory=list)
    is_usage_missing: bool = False

    async def ask(self, step: Step, skills: Sequence[HubSkill]) -> Transcript:
        """One reply, to a prompt that is trimmed until the model takes it."""
        fields = {} if step is prompts.DISCOVER else self.procedure.sample.record.fields
        record = _PromptPart(fields, _SHORTEST_FIELD)
        shown = _PromptPart(texts_for(step, skills), _SHORTEST_SKILL)
        plain, trims = replace(self.base, tools=False, schema=step.schema), 0
        while True:
            task = self.procedure.task.prompt(record.cut(keep_end=True)) if fields else ""
            system, prompt = step.write(task, step.skills_text(shown.cut(keep_end=False)))
            try:
                reply = await self.attempt(replace(plain, prompt=prompt, system=system))
                break
            except AgentError as error:
                if error.kind != "context":
                    raise
                if not (shorter := _trimmed(record, shown)):
                    raise _still_too_long(step, len(skills), error) from None
                (record, shown), trims = shorter, trims + 1
        system, prompt = step.write(task, _stand_in(step, skills))
        kept = {"record_kept": round(record.kept, 4), "skills_kept": round(shown.kept, 4)}
        said = {"system": system, "user": prompt, "reply": reply.text, "ending": reply.ending}
        self.history.append({"step": step.name, **said, "trims": trims, **kept})
        self.is_usage_missing |= bool(reply.details.get("usage_missing"))
        return reply

    def ended(self, last: Transcript, **facts: Any) -> Transcript:
        details = {**last.details, **facts, "chat_history": self.history, "timestamp": timestamp()}
        if self.is_usage_missing:
            details["usage_missing"] = True
        return replace(last, turns=len(self.history), details=details)


def _stand_in(step: Step, skills: Sequence[HubSkill]) -> str:
    """For the record, which would otherwise hold the whole hub for each trial."""
    which = ", ".join(_names(skills)) if len(skills) <= 10 else f"{len(skills)} skills"
    return f"[the {'text' if step.shows_bodies else 'descriptions'} of {which}]" if skills else ""


def _still_too_long(step: Step, skills: int, error: AgentError) -> AgentError:
    fewer = "use fewer skills, " if skills else ""
    return AgentError(
        "context",
        f"the {step.name} prompt does not fit, even with nothing left to trim: {fewer}shorten "
        f"the task's prompt, lower --max-tokens, or give the model a larger context. {error}",
    )


@dataclass(frozen=True)
class GivesLabel(BaseCheck):
    labels: Labels
    label: str

    def run(self, work: Work) -> CheckResult:
        given = prompts.label_in(work.transcript.text, self.labels)
        evidence = f"It gives {given}." if given else "It is unparseable: it gives no one label."
        return self.result(given == self.label, evidence, predicted_label=given)


@dataclass(frozen=True)
class Selects(BaseCheck):
    skill: str

    def run(self, work: Work) -> CheckResult:
        selected = work.transcript.details["selected"]
        evidence = f"It selected {', '.join(selected) or 'nothing'}."
        return self.result(self.skill in selected, evidence)


@dataclass(frozen=True)
class _PromptPart:
    """Texts under one limit of length, so that the longest lose first."""

    texts: Mapping[str, str]
    floor: int
    limit: int | None = None

    def size_at(self, limit: int | None) -> int:
        lengths = map(len, self.texts.values())
        return sum(length if limit is None else min(length, limit) for length in lengths)

    @property
    def size(self) -> int:
        return self.size_at(self.limit)

    @property
    def kept(self) -> float:
        whole = self.size_at(None)
        return self.size / whole if whole else 1.0

    def halved(self) -> "_PromptPart":
        limit = bisect_right(range(self.size), self.size // 2, key=self.size_at) - 1
        return replace(self, limit=max(limit, self.floor))

    def cut(self, keep_end: bool) -> dict[str, str]:
        def within_limit(text: str) -> str:
            if self.limit is None or len(text) <= self.limit:
                return text
            kept = shortened(text, self.limit, _GAP) if keep_end else text[: self.limit] + _GAP
            return kept.rstrip()

        return {name: within_limit(text) for name, text in self.texts.items()}


def _trimmed(record: _PromptPart, skills: _PromptPart) -> tuple[_PromptPart, _PromptPart] | None:
    """One step of the rule, or None if nothing is left to cut."""
    steps = [(record, (record.halved(), skills)), (skills, (record, skills.halved()))]
    for _, after in sorted(steps, key=lambda step: -step[0].size):
        if sum(part.size for part in after) < record.size + skills.size:
            return after
    return None
