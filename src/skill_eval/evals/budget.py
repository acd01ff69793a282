"""Keep a run's spending under `--max-cost`, however many calls are under way."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from skill_eval.errors import SkillEvalError
from skill_eval.evals.record import Call


class RunStoppedError(SkillEvalError):
    """No further call may be made in this run."""


class OverBudgetError(RunStoppedError):
    """Unlike other stops, this one lets the calls under way end, since they are paid for."""


class Budget:
    """A call's cost is known only afterwards, so each reserves what the dearest like it has cost.

    The first of its kind has nothing to go by, and runs alone.
    """

    def __init__(self, limit: float | None, earlier: Iterable[Call]) -> None:
        self.spent = 0.0
        self._limit = limit
        self._dearest: dict[tuple[str, str], float] = {}
        self._reserved: list[float] = []
        self._changed = asyncio.Event()
        self._unpriced: str | None = None
        for call in earlier:
            self.charge(call)

    def charge(self, call: Call) -> None:
        self.spent += call.cost_usd or 0
        kind = call.model, call.purpose
        if call.cost_usd is None:
            self._unpriced = call.model
        elif call.cost_usd or not call.error:
            self._dearest[kind] = max(call.cost_usd, self._dearest.get(kind, 0))

    @asynccontextmanager
    async def room_for(self, model: str, purpose: str) -> AsyncIterator[None]:
        while (amount := self._admit((model, purpose))) is None:
            self._changed.clear()
            await self._changed.wait()
        self._reserved.append(amount)
        try:
            yield
        finally:
            self._reserved.remove(amount)
            self._changed.set()

    def _admit(self, kind: tuple[str, str]) -> float | None:
        """How much to reserve, or None to wait for a call to end."""
        if self._limit is None:
            return 0
        if self._unpriced:
            raise OverBudgetError(
                f"The cost of a call to {self._unpriced} is unknown, so --max-cost cannot be kept."
            )
        left = self._limit - self.spent - sum(self._reserved)
        if kind in self._dearest and self._dearest[kind] <= left + 1e-12:
            return self._dearest[kind]
        if self._reserved:
            return None
        if kind not in self._dearest and left > 0:
            return left
        raise OverBudgetError(
            f"Stopped at --max-cost: ${self.spent:.4f} is spent, and the next call could pass the "
            "limit. Raise it, and add --resume to go on."
        )
