"""The result of `optimize` and `generate` in words, the same in every format."""

from pathlib import Path

from skill_eval.base.wording import plural
from skill_eval.improve.generate.run import GenerateResult
from skill_eval.improve.result import ENOUGH_TEST_CASES, Searched
from skill_eval.improve.search.advice import PASTED
from skill_eval.improve.search.rounds import ENDINGS, OriginalScores, Round
from skill_eval.render.backends.terminal import clipped, short_path
from skill_eval.render.runs import figures

VERDICTS = {
    "proven_gain": "Proven gain",
    "no_proven_gain": "No proven gain",
    "worse": "Worse",
    "unconfirmed": "Unconfirmed",
}


def headline(result: Searched) -> str:
    """The test's result, or why there is none."""
    if result.lift:
        detail = f"{figures.lift_text(result.lift)} on held-out cases"
        if isinstance(result, GenerateResult) and result.has_original:
            detail += ", against the original"
    elif not result.is_finished:
        detail = "the run ended without a test result"
    elif isinstance(result, GenerateResult) and result.keeps_original:
        detail = "the rewrite did worse than the original, so the original is kept"
    elif result.is_unchanged:
        detail = "no edit was kept, so the skill is as it was"
    elif not result.splits.groups:
        detail = "the skill was not measured"
    else:
        detail = "there were too few cases to hold any out for a test"
    return f"{VERDICTS[result.verdict]}: {detail}."


def caveats(result: Searched) -> list[str]:
    """What a reader needs so as not to take the headline for more than it is."""
    lift, lines = result.lift, []
    if lift and result.verdict == "unconfirmed":
        lines.append(
            f"That is too few to tell: a gain of 33 points takes about {ENOUGH_TEST_CASES} test "
            "cases to prove. Add cases that differ, or raise --cases."
        )
    elif lift and lift.verdict == "inconclusive":
        lines.append(figures.lift_advice(lift))
    if lift and (count := result.scenario_count):
        lines.append(
            f"The test cases come from {plural(count, 'scenario')}, by model-written variation. "
            "The interval holds for requests like those, and for no other kind."
        )
    if result.kept and not result.is_unchanged:
        lines.append("The rounds' scores chose the edits, so they overstate the gain.")
    if pasted := next((each for each in result.rounds if each.why.startswith(PASTED)), None):
        lines.append(
            f"Round {pasted.number}'s edit was rejected. {pasted.why} If that is a general rule, "
            "put it in SKILL.md yourself, or check for it in two more scenarios."
        )
    return lines


def replaced_text(copy: Path) -> str:
    return f"The files that were replaced are kept in {short_path(str(copy.absolute()))}"


def deciding_name(result: Searched) -> str:
    return "Validation" if result.splits.validation else "Training"


def split_text(result: Searched) -> str:
    splits = result.splits
    counts = ", ".join(f"{len(split)} {name}" for name, split in splits.named.items() if split)
    repeats = sum(len(group) - 1 for group in splits.groups)
    folded = f" (and {plural(repeats, 'near-duplicate')}, not counted)" if repeats else ""
    return f"Cases: {counts}{folded}" if counts else "No case was run"


def ending_text(result: Searched) -> str:
    played = f"{plural(len(result.rounds), 'round')}, {plural(len(result.kept), 'edit')} kept"
    return f"{played}. It ended as {ENDINGS[result.ending]}."


def decision_text(played: Round) -> str:
    return played.decision.replace("_", " ")


def event_line(event: OriginalScores | Round) -> str:
    """For a log, as the search goes."""
    if isinstance(event, Round):
        return f"Round {event.number}: {decision_text(event)}. {clipped(event.why, 200)}"
    scores = {"training": event.training, "validation": event.score}
    shown = (f"{name} {figures.percent(s)}" for name, s in scores.items() if event.cases[name])
    return f"Baseline: {', '.join(shown)}. {event.warning}".rstrip()
