"""Keep spending under `--max-cost`, however many calls are under way, in one run or several."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import TypeVar

from skill_eval.agents.protocol import Bill, CostLimitError, Model, Task, Usage
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.records.record import ModelCall, Run

T = TypeVar("T")

_SLACK = 1e-12  # for sums of floats
_AGENT_TOKENS = 20_000  # the most that an agent's own instructions and tools are taken to be


class RunStoppedError(SkillEvalError):
    """No further call may be made in this run."""


class StopRequestedError(RunStoppedError):
    """The user has asked for it, so nothing has failed."""


class OverBudgetError(RunStoppedError):
    """Unlike other stops, this one lets the calls under way end, since they are paid for."""


class ShareSpentError(SkillEvalError):
    """A call has used its share, and the budget has more. It can be made again."""


class Budget:
    """Each call gets a share, going by the dearest like it. The first of its kind runs alone.

    Shares keep a run from starting what it cannot finish. What holds the limit is a `Tab`.
    """

    def __init__(self, limit: float | None) -> None:
        self.limit = limit
        self.spent = 0.0
        self.has_run_out = False
        self._uncounted = 0.0
        self._dearest: dict[Hashable, float] = {}
        self._runs: set[str] = set()
        self._tabs: list[Tab] = []
        self._changed = asyncio.Event()
        self._unpriced: str | None = None

    def include(self, run: Run) -> None:
        """What a run spent before it was resumed counts too, once."""
        if run.header.id not in self._runs:
            self._runs.add(run.header.id)
            for call in run.calls:
                self.charge(run, call)

    def charge(self, run: Run, call: ModelCall) -> None:
        self.spent += call.cost_usd or 0
        self._uncounted += call.uncounted_usd
        if call.cost_usd is None:
            self._unpriced = call.model
        elif call.cost_usd or not call.error:
            self._expect((run.header.id, call.model, call.purpose), call.cost_usd)

    def _expect(self, kind: Hashable, cost: float) -> None:
        self._dearest[kind] = max(cost, self._dearest.get(kind, 0))

    @property
    def _left(self) -> float:
        """Asked only if there is a limit."""
        return (self.limit or 0) - self.spent - self._uncounted

    @asynccontextmanager
    async def tab_for(
        self, run: Run, model: Model, purpose: str, task: Task, jobs: int
    ) -> AsyncIterator["Tab"]:
        """The call is to be charged before the block is left."""
        tab, kind = Tab(self, model, task), (run.header.id, model.name, purpose)
        has_all = False
        if self.limit is not None:
            tab.share = await self._when(lambda: self._share_for(kind, tab, jobs))
            has_all = tab.share >= self._left
        self._tabs.append(tab)
        try:
            yield tab
        except CostLimitError:
            if has_all:
                raise self._stop("the agent's next turn could pass the limit") from None
            self._expect(kind, tab.share or 0)
            raise ShareSpentError("The call has used its share of --max-cost.") from None
        finally:
            self._tabs.remove(tab)
            self.wake()

    def _share_for(self, kind: Hashable, tab: "Tab", jobs: int) -> float | None:
        """None to wait for a call to end."""
        if self._unpriced:
            raise OverBudgetError(
                f"The cost of a call to {self._unpriced} is unknown, so --max-cost cannot be kept."
            )
        left, dearest = self._left, self._dearest.get(kind)
        if dearest is not None:
            wanted = max(2 * (dearest + tab.longest_reply), left / (2 * jobs))
            if wanted <= left - sum(max(each.share or 0, each.claim) for each in self._tabs):
                return wanted
        if self._tabs:
            return None
        if left > 0 and (dearest or 0) <= left + _SLACK:
            return left
        raise self._stop("the next call could pass the limit")

    async def room_for(self, tab: "Tab", most: float) -> None:
        """Until one more request of that cost fits, beside the worst of all that are under way."""

        def fits() -> bool | None:
            if tab.claim + most <= self._left - sum(t.claim for t in self._others(tab)) + _SLACK:
                return True
            if any(other.is_open for other in self._others(tab)):
                return None
            advice = "Raise it or lower --max-tokens"
            raise self._stop(f"the next request could cost ${most:.4f}", advice)

        if self.limit is not None:
            await self._when(fits)

    def _others(self, tab: "Tab") -> list["Tab"]:
        return [each for each in self._tabs if each is not tab]

    async def _when(self, outcome: Callable[[], T | None]) -> T:
        while (found := outcome()) is None:
            await self._changed.wait()
        return found

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _stop(self, cause: str, advice: str = "Raise it") -> OverBudgetError:
        self.has_run_out = True
        spent = self.spent + sum(tab.cost for tab in self._tabs if not tab.is_charged)
        uncounted = f" (and up to ${self._uncounted:.4f} on requests that were cut short)"
        return OverBudgetError(
            f"Stopped at --max-cost: ${spent:.4f} is spent{uncounted * bool(self._uncounted)}, "
            f"and {cause}. {advice}, and add --resume to go on."
        )


class Tab:
    """What one call has spent, and may yet."""

    def __init__(self, budget: Budget, model: Model, task: Task) -> None:
        self.share: float | None = None
        self.usage = Usage()
        self.cost = 0.0
        self.output_cost = 0.0  # a part of `cost`
        self.is_open = True  # a request may be under way
        self.is_charged = False
        self._budget, self._model, self._max_tokens = budget, model, task.max_tokens
        self._uncounted = 0.0
        self._reserves = False  # whether its agent asks before each request
        given = "".join([task.prompt, task.system, *(skill.body for skill in task.loaded)])
        images = len(task.images) * model.image_tokens
        self._most = self._worst(_AGENT_TOKENS + len(given) + images)  # of the request under way

    @property
    def longest_reply(self) -> float:
        return self._model.cost_of_request(Usage(output_tokens=self._max_tokens))

    @property
    def max_cost(self) -> float | None:
        """An agent stops only after the turn that passes its limit, so room is kept for that."""
        return self.share and max(self.share - self.longest_reply, self.share / 2)

    @property
    def claim(self) -> float:
        """What no other request may count on."""
        if self._reserves:
            return self.cost + self._uncounted + self._most * self.is_open
        return max(self.share or 0, self.cost)

    async def reserve(self, prompt_tokens: int) -> None:
        self._reserves, self.is_open = True, False
        self._most = self._worst(prompt_tokens)
        self._budget.wake()
        await self._budget.room_for(self, self._most)
        self.is_open = True

    def on_turn(self, usage: Usage) -> None:
        if (last := usage - self.usage) == Usage():
            return
        another = self.count(usage)  # if the next turn is like the last
        self._most = self._worst(last.tokens_with_cache)
        if self.share and self.cost + another > self.share + _SLACK:
            raise CostLimitError("The call has used its share of --max-cost.")

    def on_bill(self, bill: Bill) -> None:
        counted = self.count(bill.usage)
        self.cost = max(self.cost, bill.cost_usd or 0)
        self._uncounted += 0 if bill.is_whole else max(0, self._most - counted)
        self.is_open = False
        self._budget.wake()

    def count(self, usage: Usage) -> float:
        """From the total so far. Returns the cost of what is new in it, as one request."""
        new = usage - self.usage
        cost = self._model.cost_of_request(new)
        self.usage, self.cost = self.usage + new, self.cost + cost
        self.output_cost += self._model.price.output_cost(new) if self._model.price else 0
        return cost

    def close(self, *, is_cut: bool) -> float:
        """Returns what requests that ended without a count may have cost, beyond `cost`."""
        self.is_charged = True
        return self._uncounted + self._most * (is_cut and self.is_open)

    def _worst(self, prompt_tokens: int) -> float:
        """Whether or not the server writes the prompt to its cache."""
        plain = Usage(prompt_tokens, self._max_tokens)
        cached = Usage(0, self._max_tokens, cache_creation_input_tokens=prompt_tokens)
        return max(map(self._model.cost_of_request, (plain, cached)))
