"""Keep a run's spending under `--max-cost`, however many calls are under way."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.records.record import ModelCall


class RunStoppedError(SkillEvalError):
    """No further call may be made in this run."""


class OverBudgetError(RunStoppedError):
    """Unlike other stops, this one lets the calls under way end, since they are paid for."""


@dataclass(eq=False)
class _Hold:
    """What a call that is under way has set aside, and has used."""

    reserved: float
    used: float = 0


class Budget:
    """A call's cost is known only afterwards, so each reserves what the dearest like it has cost.

    The first of its kind has nothing to go by, and runs alone.
    """

    def __init__(self, limit: float | None, earlier: Iterable[ModelCall]) -> None:
        self.spent = 0.0
        self._limit = limit
        self._dearest: dict[tuple[str, str], float] = {}
        self._holds: list[_Hold] = []
        self._changed = asyncio.Event()
        self._unpriced: str | None = None
        for call in earlier:
            self.charge(call)

    def charge(self, call: ModelCall) -> None:
        self.spent += call.cost_usd or 0
        kind = call.model, call.purpose
        if call.cost_usd is None:
            self._unpriced = call.model
        elif call.cost_usd or not call.error:
            self._dearest[kind] = max(call.cost_usd, self._dearest.get(kind, 0))

    @asynccontextmanager
    async def room_for(self, model: str, purpose: str) -> AsyncIterator[Callable[[float], None]]:
        """Yields a function that takes the call's cost so far, and raises once that is too much."""
        while (amount := self._admit((model, purpose))) is None:
            self._changed.clear()
            await self._changed.wait()
        hold = _Hold(amount)

        def has_used(cost: float) -> None:
            hold.used = cost
            spent = self.spent + sum(each.used for each in self._holds)
            if self._limit is not None and spent >= self._limit:
                raise _over_budget(spent)

        self._holds.append(hold)
        try:
            yield has_used
        finally:
            self._holds.remove(hold)
            self._changed.set()

    def _admit(self, kind: tuple[str, str]) -> float | None:
        """How much to reserve, or None to wait for a call to end."""
        if self._limit is None:
            return 0
        if self._unpriced:
            raise OverBudgetError(
                f"The cost of a call to {self._unpriced} is unknown, so --max-cost cannot be kept."
            )
        left = self._limit - self.spent - sum(max(each.reserved, each.used) for each in self._holds)
        if kind in self._dearest and self._dearest[kind] <= left + 1e-12:
            return self._dearest[kind]
        if self._holds:
            return None
        if kind not in self._dearest and left > 0:
            return left
        raise _over_budget(self.spent)


def _over_budget(spent: float) -> OverBudgetError:
    return OverBudgetError(
        f"Stopped at --max-cost: ${spent:.4f} is spent, and the next call could pass the limit. "
        "Raise it, and add --resume to go on."
    )
