"""The result of `optimize` and of `generate`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from skill_eval.audit.results.findings import Severity
from skill_eval.base.wording import plural
from skill_eval.evals.records.record import Header
from skill_eval.evals.trials import WITH_SKILL, WITHOUT_SKILL
from skill_eval.improve.generate.run import GenerateResult
from skill_eval.improve.optimize import CHART, OptimizeResult
from skill_eval.improve.result import ENOUGH_TEST_CASES, Measured, VersionName
from skill_eval.improve.search.advice import PASTED
from skill_eval.improve.search.rounds import ENDINGS, OriginalScores, Round
from skill_eval.improve.vetting import described
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.terminal import clipped, short_path
from skill_eval.render.runs import parts

_TONES: dict[str, b.Tone] = {"proven_gain": "good", "worse": "bad"}
_ARM_LABELS = {WITHOUT_SKILL: "Without", WITH_SKILL: "With skill"}
VERDICTS = {
    "proven_gain": "Proven gain",
    "no_proven_gain": "No proven gain",
    "worse": "Worse",
    "unconfirmed": "Unconfirmed",
}
VERSIONS: dict[VersionName, str] = {
    "improved": "the improved skill",
    "unproven": "the unproven version",
    "worse": "the worse version",
    "untested": "the untested version",
    "unchanged": "the unchanged skill",
}


def optimize_blocks(result: OptimizeResult, saved: Sequence[str] = ()) -> Iterator[b.Block]:
    """`saved` says what was written, and where."""
    for title in parts.titles(result.run.header, _split_text(result), "Optimizing"):
        yield title._replace(name=result.masks(title.name))
    yield from search_blocks(result, saved)


def search_blocks(result: Measured, saved: Sequence[str] = ()) -> Iterator[b.Block]:
    """The same from a run that has just ended, and from its record."""
    yield from _search(result, saved, "original")
    chart = [score_chart(result)] * bool(result.original_scores)
    yield b.Detail([*chart, *map(_round, result.rounds)])


def generate_blocks(result: GenerateResult) -> Iterator[b.Block]:
    audit, folder = result.audit, short_path(str(result.folder.absolute()))
    drafted = {"test case": result.cases, "trigger query": result.queries}
    tests = [plural(n, noun) for noun, n in drafted.items() if n]
    version = "original" if result.keeps_original else "skill"
    warning = "" if result.keeps_original else " A model wrote it, so read it before use."
    saved = [
        f"Saved the {version} in {folder}" + f", with {' and '.join(tests)}" * bool(tests),
        f"Its audit gives {audit.score}/{audit.grade}.{warning}",
        *([replaced_text(result.replaced)] if result.replaced else []),
    ]
    yield from parts.titles(result.run.header, _split_text(result))
    yield from _search(result, saved, "first draft")
    seen = "Drove refinement" if result.rounds else "Not held out"
    for title, split in {seen: result.splits.training, "Held out": result.splits.test}.items():
        yield b.Items(title, [", ".join(item.case.id for item in split.items)] if split else [])
    found = [described(each) for each in audit.findings if each.severity is not Severity.INFO]
    for kind, entries in audit.capabilities.items():
        found += [f"Its {kind}: {', '.join(entry.value for entry in entries)}"] * bool(entries)
    yield b.Items("From the audit", found)


def _search(result: Measured, saved: Sequence[str], first: str) -> Iterator[b.Block]:
    """`first` is what to call the version that the rounds start from."""
    verdict = b.Paragraph(headline(result), tone(result))
    problem = b.Detail([b.Paragraph(result.problem or "")])
    upshot = b.Card([verdict, *map(b.Paragraph, caveats(result)), problem])
    yield b.Summary([upshot, *map(b.Paragraph, saved), *parts.spending(result.run)])
    labels = [_ARM_LABELS.get(name, name.capitalize()) for name in result.arms]
    rates = [figures.rate_text(result.rate(arm)) for arm in result.arms.values()]
    tokens = [figures.number(arm.tokens_with_cache) for arm in result.arms.values()]
    test = [["Pass rate", *rates], ["Tokens", *tokens]] if result.lift else []
    troubles = parts.troubles(result.run, result.notes, "Errors, which are no scores")
    yield b.Summary([b.Table(["Held-out test", *labels], test, (1, 2, 3)), *troubles])
    if start := result.original_scores:
        rows = [["0", "", figures.percent(start.score), first, ""]]
        for each in result.rounds:
            score = "" if each.score is None else figures.percent(each.score)
            about = each.why if each.score is None else each.summary
            rows.append([str(each.number), each.strategy or "", score, _decision(each), about])
        head = ["Round", "Strategy", deciding_name(result), "Decision", "Edit"]
        yield b.Detail([b.Paragraph(event_line(start))])
        yield b.Table(head, rows, (0, 2), elastic=4)
    yield (b.Card if start else b.Detail)([b.Paragraph(ending_text(result))])


def _round(played: Round) -> b.Chapter:
    facts = {
        "Training score before it": figures.percent(played.training),
        "Cause": played.reason,
        "Strategy": played.strategy or "",
        "Edit": played.summary,
        "Decision": played.why,
    }
    heading = f"Round {played.number}: {_decision(played)}"
    return b.Chapter(heading, [b.FactList(facts), b.Code(played.diff, "diff")])


def score_chart(result: Measured) -> b.LineChart:
    start = [b.Point(0, result.original_scores.score)] if result.original_scores else []
    best = [b.Point(each.number, each.best) for each in result.rounds]
    lost = [b.Point(r.number, r.score) for r in result.rounds if r.score is not None and not r.kept]
    series = [b.Series(f"{deciding_name(result)}, best so far", start + best)]
    series += [b.Series("Reverted edit", lost, joined=False, color=1)] if lost else []
    before, after = result.rate(result.before), result.rate(result.after)
    if before and after:
        tests = [b.Point(x, r.value, r.low, r.high) for x, r in ((0, before), (len(best), after))]
        series.append(b.Series("Test, with 95% interval", tests, joined=False, color=2))
    return b.LineChart("Pass rate by round", series, "Round", file=CHART)


def headline(result: Measured) -> str:
    """The test's result, or why there is none."""
    if result.has_failed:
        return "Failed: the run could not finish, so it has no verdict."
    if result.lift:
        lift = result.shown_worse_by or result.lift
        where = "requests like the held-out ones" if lift is result.lift else "the held-out cases"
        detail = f"{figures.lift_text(lift, _noun(result))} on {where}"
        if isinstance(result, GenerateResult) and result.has_original:
            detail += ", against the original"
    elif result.run.header.state == "unfinished":
        detail = "the run has not come to its test result"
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


def tone(result: Measured) -> b.Tone:
    return "bad" if result.has_failed else _TONES.get(result.verdict, "doubtful")


def verdict_mark(header: Header) -> b.Mark | None:
    """Of a finished `optimize`, in a few words."""
    verdict, lift = str(header.details.get("verdict")), header.details.get("lift")
    if verdict not in VERDICTS or header.state != "finished":
        return None
    gain = f", {figures.points(lift)} points" if isinstance(lift, float | int) else ""
    return b.Mark(VERDICTS[verdict] + gain, _TONES.get(verdict, "doubtful"))


def caveats(result: Measured) -> list[str]:
    """What a reader needs so as not to take the headline for more than it is."""
    lift, lines = result.lift, []
    noun, on_these = _noun(result), result.lift_on_these_cases
    if on_these and on_these is not result.shown_worse_by:
        lines.append(
            f"On the held-out cases themselves: {figures.lift_text(on_these)}, {on_these.verdict}."
        )
    if lift and result.has_seen_scenarios:
        lines.append(
            "They are model-written variations of the scenarios that the edits were made for, so "
            "they say nothing of other kinds of request."
        )
    if lift and result.verdict == "unconfirmed":
        lines.append(
            f"For other requests, a gain of 33 points takes about {ENOUGH_TEST_CASES} held-out "
            f"{noun}s to prove. Add {noun}s that differ."
        )
    elif lift and result.verdict == "no_proven_gain":
        lines.append(figures.lift_advice(lift, noun))
    if result.kept and not result.is_unchanged and result.verdict != "worse":
        lines.append("The rounds' scores chose the edits, so they overstate the gain.")
    if (failed := [each for each in result.rounds if each.has_failed]) and not result.has_failed:
        count = f"{len(failed)} of {plural(len(result.rounds), 'round')}"
        lines.append(f"{count} failed. Round {failed[-1].number}: {failed[-1].why}")
    if pasted := next((each for each in result.rounds if each.why.startswith(PASTED)), None):
        lines.append(
            f"Round {pasted.number}'s edit was rejected. {pasted.why} If that is a general rule, "
            "put it in SKILL.md yourself, or check for it in two more scenarios."
        )
    return lines


def _noun(result: Measured) -> str:
    """What the interval counts."""
    return "scenario" if result.is_varied else "case"


def replaced_text(copy: Path) -> str:
    return f"The files that were replaced are kept in {short_path(str(copy.absolute()))}"


def deciding_name(result: Measured) -> str:
    scores = result.original_scores
    return "Training" if scores and not scores.cases["validation"] else "Validation"


def _split_text(result: Measured) -> str:
    splits = result.splits
    counts = ", ".join(f"{len(split)} {name}" for name, split in splits.named.items() if split)
    repeats = sum(len(group) - 1 for group in splits.groups)
    folded = f" (and {plural(repeats, 'near-duplicate')}, not counted)" if repeats else ""
    return f"Cases: {counts}{folded}" if counts else "No case was run"


def ending_text(result: Measured) -> str:
    played = f"{plural(len(result.rounds), 'round')}, {plural(len(result.kept), 'edit')} kept"
    ending = result.is_finished and result.ending  # or else the headline has said why
    return f"{played}. It ended as {ENDINGS[ending]}." if ending else f"{played}."


def _decision(played: Round) -> str:
    return played.decision.replace("_", " ")


def event_line(event: OriginalScores | Round) -> str:
    """For a log, as the search goes."""
    if isinstance(event, Round):
        return f"Round {event.number}: {_decision(event)}. {clipped(event.why, 200)}"
    scores = {"training": event.training, "validation": event.score}
    shown = (f"{name} {figures.percent(s)}" for name, s in scores.items() if event.cases[name])
    return f"The original: {', '.join(shown)}. {event.warning}".rstrip()
