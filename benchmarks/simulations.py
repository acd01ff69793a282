"""Seeded simulations of the gate of `functional`, and of the headline of `optimize`.

Only the trials' outcomes are drawn. The reruns, splits, intervals and verdicts are the product's.

    python benchmarks/simulations.py [--repeats 2000] [--seed 1]
"""

import argparse
import hashlib
import random
from dataclasses import asdict, replace
from statistics import fmean

from skill_eval.agents.protocol import Model
from skill_eval.evals.cases import Case
from skill_eval.evals.checks.results import CheckResult
from skill_eval.evals.kinds.functional import (
    FunctionalResult,
    reruns_for,
)
from skill_eval.evals.kinds.gate import Gate
from skill_eval.evals.records.record import Header, Run
from skill_eval.evals.trials import WITH_SKILL, WITHOUT_SKILL, Arm, Trial, TrialResult
from skill_eval.improve.result import OPTIMIZED, ORIGINAL, Measured
from skill_eval.improve.splitting.splits import Item, three_ways

CHECKS = 4
MODEL = Model("simulated", "generic", "simulated")
HEADER = Header(kind="simulated", signature="", agent="api", models=(MODEL,), state="finished")
GRADES = CheckResult("check", False, ""), CheckResult("check", True, "")

# How often the checks of a trial all pass or fail as one.
CORRELATIONS = {"independent": 0, "half": 0.5, "as one": 1}
# Pass rates without the skill, for each of four cases.
BASES = {
    "50%": [0.5] * 4,
    "65%": [0.65] * 4,
    "80%": [0.8] * 4,
    "95%": [0.95] * 4,
    "100%": [1] * 4,
    "mixed": [0.4, 0.6, 0.9, 1],
}
# An edit's true gain on a scenario, given a draw and whether the edit was made for that scenario.
EDITS = {
    "no effect": lambda draw, is_seen: 0,
    "helps all": lambda draw, is_seen: 0.5,
    "helps half": lambda draw, is_seen: 0.8 * (draw < 0.5),
    "helps and harms": lambda draw, is_seen: 0.8 if draw < 0.3 else -0.2,
    "fits what it saw": lambda draw, is_seen: 0.8 * is_seen,
}


def drawn(trial, chance, rate, correlation):
    shared = chance.random() if chance.random() < correlation else None
    grades = [GRADES[(shared or chance.random()) < rate] for _ in range(CHECKS)]
    place = trial.case.id, trial.arm.name, MODEL.name, trial.run_index
    return TrialResult(str(place), *place, checks=tuple(grades))


def functional(chance, bases, change, correlation, gate):
    rates = {f"c{number}": base for number, base in enumerate(bases)}
    cases, arms = [Case(name, name, ()) for name in rates], (Arm(WITH_SKILL), Arm(WITHOUT_SKILL))
    reruns, results = reruns_for(gate, cases, arms, MODEL, 1), []
    trials = [Trial(case, arm, MODEL) for case in cases for arm in arms]
    while trials:
        for trial in trials:
            rate = rates[trial.case.id] + change * (trial.arm.name == WITH_SKILL)
            results.append(drawn(trial, chance, rate, correlation))
        trials = reruns.after(results)
    header = replace(HEADER, details={"gate": asdict(gate)})
    return FunctionalResult(Run(header, trials={each.id: each for each in results}))


def gate_figures(bases, change, correlation, repeats, seed=1, **flags):
    """How often the gate fails, how often the interval on these cases covers, and the trials."""
    chance, gate = random.Random(f"{seed} {bases} {change} {correlation}"), Gate(**flags)
    rows = []
    for _ in range(repeats):
        result = functional(chance, bases, change, correlation, gate)
        lift = result.lift_on_these_cases
        rows.append((result.status == "failed", lift.low <= change <= lift.high, lift.trials))
    return [fmean(column) for column in zip(*rows, strict=True)]


def splits_of(scenarios, cases=40):
    def item(number):
        code = hashlib.sha256(bytes([number])).hexdigest()
        prompt = f"Where is {code[:8]} {code[8:16]} {code[16:24]} moored?"
        return Item(Case(f"c{number}", prompt, ()), f"c{number % scenarios}")

    return three_ways([item(number) for number in range(cases)], "")


def headline_figures(scenarios, edit, repeats, seed=1):
    """How often the interval covers the gain on new scenarios, and how often it is "proven"."""
    chance, splits = random.Random(f"{seed} {scenarios} {edit}"), splits_of(scenarios)
    gain = EDITS[edit]
    truth = fmean(gain((step + 0.5) / 100, False) for step in range(100))
    seen = {item.scenario for item in splits.training.items + splits.validation.items}
    rows, rounds = [], [argparse.Namespace(kept=True)]
    for _ in range(repeats):
        gains = {f"c{n}": gain(chance.random(), f"c{n}" in seen) for n in range(scenarios)}
        results = [
            drawn(Trial(item.case, Arm(arm), MODEL), chance, 0.2 + change, 0.5)
            for item in splits.test.items
            for arm, change in ((ORIGINAL, 0), (OPTIMIZED, gains[item.scenario]))
        ]
        run = Run(HEADER, trials={each.id: each for each in results})
        result = Measured(run, splits, None, rounds, "target")
        rows.append((result.lift.low <= truth <= result.lift.high, result.verdict == "proven_gain"))
    return [fmean(column) for column in zip(*rows, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    given = vars(parser.parse_args())
    print("functional: fails / covered / trials")
    columns = "neutral", "30-point drop", "that, --min-pass-rate 0", "30-point gain"
    print(f"{'base':6}{'checks':12}" + "".join(f"{column:>25}" for column in columns))
    for base, bases in BASES.items():
        for name, correlation in CORRELATIONS.items():
            worlds = [(0, {}), (-0.3, {}), (-0.3, {"min_pass_rate": 0})]
            worlds += [(0.3, {})] * (max(bases) <= 0.7)
            found = (gate_figures(bases, c, correlation, **given, **flags) for c, flags in worlds)
            cells = "".join("{:13.1%}{:7.1%}{:5.0f}".format(*each) for each in found)
            print(f"{base:6}{name:12}{cells}", flush=True)
    print(f"\noptimize: covered / proven\n{'scenarios':10}" + "".join(f"{e:>18}" for e in EDITS))
    for scenarios in (1, 2, 4, 5, 10, 20, 40):
        found = (headline_figures(scenarios, edit, **given) for edit in EDITS)
        print(f"{scenarios:<10}" + "".join("{:11.1%}{:7.1%}".format(*each) for each in found))


if __name__ == "__main__":
    main()
