"""Every call to a model goes through here, to be timed, retried, paid for and recorded."""

import asyncio
import logging
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from skill_eval.agents.protocol import (
    Agent,
    AgentError,
    CostLimitError,
    ImagesRefusedError,
    Model,
    Task,
    Transcript,
    Usage,
)
from skill_eval.agents.registry import api_problem, can_run, create_agent, shell_problem
from skill_eval.base.errors import ConfigError
from skill_eval.evals.options import Setup
from skill_eval.evals.records.journal import Journal
from skill_eval.evals.records.record import ModelCall, to_json
from skill_eval.evals.runner.budget import Budget, RunStoppedError, ShareSpentError, Tab
from skill_eval.evals.trials import Failure

T = TypeVar("T")

TRIAL = "trial"

_FATAL = ("auth", "setup")
_OUTAGE = ("rate_limit", "server", "connection")
_WORTH_RETRYING = (*_OUTAGE, "truncated", "crash")
_CUT_SHORT = ("timeout", "truncated")
_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 60
_OUTAGE_LIMIT = 12  # calls in a row that fail for good


class Agents:
    """One agent for each model and use. Making one raises if it could not work."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._made: dict[tuple[Model, bool], Agent] = {}

    def get(self, model: Model, *, is_tested: bool) -> Agent:
        if (model, is_tested) not in self._made:
            setup = self._setup
            if setup.options.max_cost is not None and model.price is None:
                raise ConfigError(
                    f"--max-cost needs the price of {model.name}, which is unknown. "
                    "Add it under `models: prices:` in .skilleval.yaml."
                )
            if is_tested and (problem := shell_problem(setup.agent, setup.shell)):
                raise ConfigError(problem)
            settings = setup.settings_for(model, is_tested=is_tested)
            name = setup.agent if is_tested else self._for_plain_replies(model)
            self._made[model, is_tested] = create_agent(name, settings)
        return self._made[model, is_tested]

    def _for_plain_replies(self, model: Model) -> str:
        """The API is quickest. Without a key, the run's agent may have a login of its own."""
        setup = self._setup
        if setup.judge_agent and model == setup.judge:
            return setup.judge_agent
        can_serve = can_run(setup.agent, model)
        return setup.agent if can_serve and api_problem(model, setup.options.api_key) else "api"

    def prepare(self, tested: Iterable[Model], others: Iterable[Model]) -> None:
        """So that a missing key is known before anything is paid for."""
        for models, is_tested in ((tested, True), (others, False)):
            for model in models:
                self.get(model, is_tested=is_tested)

    async def aclose(self) -> None:
        for agent in self._made.values():
            await agent.close()


@dataclass(frozen=True)
class Answer:
    transcript: Transcript  # with its cost, if that is known
    seconds: float  # without any wait for the budget


class Caller:
    def __init__(self, setup: Setup, agents: Agents, journal: Journal, budget: Budget) -> None:
        self.setup = setup
        self.budget = budget
        self.stop: RunStoppedError | None = None
        self.journal = journal
        self._agents = agents
        self._failures_in_a_row: Counter[str] = Counter()  # by model
        self._given_up: dict[str, Failure] = {}
        self._held_until: dict[str, float] = {}  # by a model's id, as its server asked
        budget.include(journal.run)

    async def retrying(self, attempt: Callable[[bool], Awaitable[T]]) -> T:
        """Repeat an attempt while that can help. It is told whether it is the last."""
        for number in range(self.setup.options.retries):
            try:
                return await _with_enough(attempt, False)
            except AgentError as error:
                if error.kind not in _WORTH_RETRYING:
                    raise
                backoff = _FIRST_PAUSE_SECONDS * 2 ** min(number, 10) * random.uniform(1, 1.5)
                await asyncio.sleep(min(error.retry_after or backoff, _LONGEST_PAUSE_SECONDS))
        return await _with_enough(attempt, True)

    async def call(
        self, model: Model, task: Task, purpose: str, timeout: float, is_last: bool
    ) -> Answer:
        """One attempt. Raises AgentError, or RunStoppedError if the run must end."""
        if purpose != TRIAL:  # only the model under test may be shown a secret
            task = replace(task, prompt=self.journal.masks(task.prompt))
        try:
            run, jobs = self.journal.run, self.setup.options.jobs
            async with self.budget.tab_for(run, model, purpose, task, jobs) as tab:
                await self._wait_for_server(model)
                if self.stop:
                    raise self.stop
                if purpose == TRIAL and (lost := self._given_up.get(model.name)):
                    raise AgentError(lost.kind, lost.message)
                limit = self.setup.options.timeout or timeout
                return await self._paid_call(model, task, purpose, limit, is_last, tab)
        except RunStoppedError as stop:
            self.stop = self.stop or stop
            raise

    async def _wait_for_server(self, model: Model) -> None:
        while (left := self._held_until.get(model.id, 0) - time.monotonic()) > 0 and not self.stop:
            await asyncio.sleep(left)

    async def _paid_call(
        self,
        model: Model,
        task: Task,
        purpose: str,
        timeout: float,
        is_last: bool,
        tab: Tab,
    ) -> Answer:
        """However it ends, what it has spent is recorded."""
        agent, waited = self._agents.get(model, is_tested=purpose == TRIAL), 0.0
        if task.images and not getattr(agent, "takes_images", False):
            raise ImagesRefusedError("request", f"the agent {self.setup.agent} takes no images.")
        deadline = asyncio.timeout(timeout)

        async def reserve(prompt_tokens: int) -> None:
            """A wait for the server or the budget is none of the agent's time."""
            nonlocal waited
            due, since = deadline.when() or 0, time.monotonic()
            deadline.reschedule(None)
            await self._wait_for_server(model)
            await tab.reserve(prompt_tokens)
            waited += (pause := time.monotonic() - since)
            deadline.reschedule(due + pause)

        def record(cost: float | None, is_cut: bool, error: Failure | None = None) -> None:
            is_retried = bool(error and not is_last and error.kind in _WORTH_RETRYING)
            uncounted = tab.close(is_cut=is_cut)
            call = ModelCall(purpose, model.name, tab.usage, cost, error, is_retried, uncounted)
            if not is_cut or error or uncounted or tab.usage != Usage():
                self.budget.charge(self.journal.run, self.journal.add(call))

        def cost_so_far() -> float | None:
            return tab.cost if model.price or tab.usage == Usage() else None

        task = replace(
            task, on_turn=tab.on_turn, max_cost=tab.max_cost, reserve=reserve, on_bill=tab.on_bill
        )
        started = time.monotonic()
        try:
            transcript = await _run(agent, task, deadline, timeout)
        except AgentError as error:
            tab.count(error.usage)
            record(cost_so_far(), error.kind in _CUT_SHORT, Failure(error.kind, str(error)))
            self._failed(model, purpose, error, is_last)
            raise
        except (RunStoppedError, CostLimitError, asyncio.CancelledError):
            record(cost_so_far(), True)
            raise
        self._failures_in_a_row[model.name] = 0
        tab.count(transcript.usage)
        # A price in the config outranks the agent's own figure, as the user may pay another rate.
        is_priced = model.price and not transcript.details.get("usage_missing")
        cost = tab.cost if is_priced else transcript.cost_usd
        record(cost, False)
        output_cost = tab.output_cost if is_priced else None
        transcript = replace(transcript, cost_usd=cost, output_cost_usd=output_cost)
        return Answer(transcript, time.monotonic() - started - waited)

    def _failed(self, model: Model, purpose: str, error: AgentError, is_last: bool) -> None:
        is_retried = not is_last and error.kind in _WORTH_RETRYING
        failure = Failure(error.kind, str(error))
        cause = f"{model.name}: {error}"
        if error.kind in _FATAL:
            self._give_up(model, purpose, failure, cause)
        if error.retry_after and error.kind in _OUTAGE:
            until = time.monotonic() + min(error.retry_after, _LONGEST_PAUSE_SECONDS)
            self._held_until[model.id] = max(until, self._held_until.get(model.id, 0))
        self._failures_in_a_row[model.name] += error.kind in _OUTAGE and not is_retried
        if self._failures_in_a_row[model.name] >= _OUTAGE_LIMIT:
            why = f"The last {_OUTAGE_LIMIT} calls in a row failed."
            self._give_up(model, purpose, Failure("setup", why), f"{why} {cause}")

    def _give_up(self, model: Model, purpose: str, failure: Failure, cause: str) -> None:
        """Stop the run, unless another model is under test: then only this one's trials end."""
        self._given_up[model.name] = failure
        if purpose != TRIAL or all(each.name in self._given_up for each in self.setup.models):
            raise RunStoppedError(cause)


async def _with_enough(attempt: Callable[[bool], Awaitable[T]], is_last: bool) -> T:
    """Each share is larger than the last, until the budget has no more."""
    while True:
        with suppress(ShareSpentError):
            return await attempt(is_last)


async def _run(agent: Agent, task: Task, deadline: asyncio.Timeout, timeout: float) -> Transcript:
    try:
        async with deadline:
            return _recordable(await agent.run(task))
    except TimeoutError:
        raise AgentError("timeout", f"no answer in {timeout:g} s. Raise --timeout.") from None
    except (AgentError, RunStoppedError, CostLimitError):
        raise
    except Exception as error:  # an agent's bug must cost one trial, and must not pass it
        logging.getLogger("skill_eval").debug("an agent failed", exc_info=True)
        raise AgentError("crash", f"the agent failed with {error!r}") from error


def _recordable(transcript: Transcript) -> Transcript:
    """A model can nest a tool's input too deeply, and an agent can return what is no JSON."""
    usage = transcript.usage
    try:
        to_json(transcript)
    except ValueError as error:
        message = f"the transcript cannot be recorded: {error}"
        raise AgentError("bad_reply", message, usage=usage) from None
    return transcript
