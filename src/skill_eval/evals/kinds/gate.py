"""When `functional` fails a skill, and which cases it runs again to be sure."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from skill_eval.base.errors import ConfigError
from skill_eval.evals.statistics import RunMean, Scores, lift_on_cases, rate_on_cases

PASS_MARK = 0.5

# These are tuned in benchmarks/simulations.py.
_SURELY_BELOW = 3.0  # standard errors. More than the verdict asks, as it is tried each round.
_SURELY_ABOVE = 2.1
_LARGE_DROP = 0.3  # is looked for even if the runs so far show none
_SMALL_DROP = 0.05  # is not looked for
_SHARE_OF_DOUBT = 0.25  # of the most doubtful case's, below which a case is left alone


@dataclass(frozen=True, kw_only=True)
class Gate:
    """Each is the flag of the same name."""

    min_pass_rate: float | None = None
    max_reruns: int = 60

    def __post_init__(self) -> None:
        if self.min_pass_rate is not None and not 0 <= self.min_pass_rate <= 1:
            wanted = "a share from 0 to 1, such as 0.8"
            raise ConfigError(f"--min-pass-rate is {self.min_pass_rate:g}, but must be {wanted}.")
        if self.max_reruns < 0:
            raise ConfigError(f"--max-reruns is {self.max_reruns}, but must be 0 or more.")

    @property
    def mark(self) -> float:
        return PASS_MARK if self.min_pass_rate is None else self.min_pass_rate


@dataclass(frozen=True)
class Standing:
    """How the scores so far stand against the gate. Both arms have every case."""

    gate: Gate
    with_skill: Scores
    without_skill: Scores
    runs: int  # of each case, before any rerun

    @cached_property
    def lift(self) -> RunMean:
        lift = lift_on_cases(self.with_skill, self.without_skill, self.reruns > 0)
        assert lift
        return lift

    @cached_property
    def rate(self) -> RunMean:
        return rate_on_cases(self.with_skill, self.reruns > 0)

    @property
    def reruns(self) -> int:
        return sum(len(scores) - self.runs for scores in self.with_skill.values())

    @property
    def has_dropped(self) -> bool:
        return self.lift.verdict == "worse"

    @property
    def is_under_mark(self) -> bool:
        """A mark that the user did not set forgives what chance explains, after every rerun."""
        gate = self.gate
        is_forgiving = gate.min_pass_rate is None and 0 < gate.max_reruns <= self.reruns
        return (self.rate.high if is_forgiving else self.rate.value) < gate.mark

    @property
    def doubts(self) -> Mapping[str, float]:
        """How much each case adds to what is in doubt. Empty once the outcome is settled."""
        lift, rate, mark = self.lift, self.rate, self.gate.mark
        if any(m.value + _SURELY_BELOW * m.error < bar for m, bar in ((lift, 0), (rate, mark))):
            return {}
        drop = _SMALL_DROP if lift.value < 0 else _LARGE_DROP
        if lift.value - _SURELY_ABOVE * lift.error < -drop:
            return lift.variances
        return rate.variances if rate.value < mark else {}

    def next_reruns(self) -> list[tuple[str, int]]:
        """Each a case and the index of its run, in both arms. A case gains half as many again."""
        doubts = self.doubts
        enough = _SHARE_OF_DOUBT * max(doubts.values(), default=0)
        counts = {case: len(self.with_skill[case]) for case in doubts if doubts[case] >= enough}
        reruns = sorted(
            (step, -doubts[case], -self._gap(case), case, count + step)
            for case, count in counts.items()
            for step in range(max(1, count // 2))
        )
        room = max(0, self.gate.max_reruns - self.reruns)
        return [(case, index) for *_, case, index in reruns[:room]]

    def _gap(self, case: str) -> float:
        """Either way, or the choice of reruns would favour an arm."""
        return abs(sum(self.with_skill[case]) - sum(self.without_skill[case]))
