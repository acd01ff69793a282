"""The folder that `optimize` leaves: the skill, its diff, a changelog, a chart and the result."""

import os
from collections.abc import Iterator
from pathlib import Path

from skill_eval.agents.staging import File, folder_names
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.inputs import Inputs
from skill_eval.evals.records.journal import resumable
from skill_eval.evals.suites.files import is_inside
from skill_eval.facts.scan.secrets import Masker, masked_name, secret_values
from skill_eval.improve.drafting import as_entries, cases_file
from skill_eval.improve.generate.plan import check_free
from skill_eval.improve.optimize import OptimizePlan, OptimizeResult
from skill_eval.improve.search.rounds import Round
from skill_eval.improve.skill_files import digests_in, write_for
from skill_eval.render.audit.patch import render_patch
from skill_eval.render.backends.charts import Point, Series, line_chart, svg_file
from skill_eval.render.backends.elements import Html
from skill_eval.render.backends.markup import MARKER, markdown_block, markdown_text
from skill_eval.render.backends.terminal import Style, as_text
from skill_eval.render.runs import figures, improve_words
from skill_eval.store.files import json_text
from skill_eval.store.guard import ANOTHER_FOLDER, check_replaceable
from skill_eval.store.markers import is_own_output

CHANGELOG, DIFF, CHART, RESULT = "CHANGELOG.md", "SKILL.diff", "scores.svg", "result.json"
SCENARIOS = "scenarios.json"


def skill_folder(plan: OptimizePlan) -> str:
    """One plain name, whatever the skill calls itself."""
    return next(folder_names(plan.skill.name))


def check_output(
    plan: OptimizePlan, folder: Path, skill_root: str | None, evals: str | None
) -> None:
    """Before the run. Files are in the way, unless the run to be resumed left them so."""
    target = str(folder / skill_folder(plan))
    is_within = skill_root and is_inside(target, skill_root)
    if is_within and not is_own_output(Path(os.path.relpath(target, skill_root)).as_posix()):
        advice = "Choose a folder outside it, or use --write."
        raise SkillEvalError(f"-o {folder} would write in the skill itself. {advice}")
    options, written = plan.setup.options, digests_in(resumed_record(plan))
    inputs = Inputs({**vars(options), "evals": evals, "rivals": plan.goal.rivals})
    fault = "is not as this run left it" if written else "exists"
    names = [CHANGELOG, DIFF, CHART, RESULT, *[SCENARIOS] * (not plan.seeds)]
    names += [f"{skill_folder(plan)}/{name}" for name in plan.original.files_with(plan.skill)]
    for name in names:
        check_replaceable(
            str(folder / name),
            f"{fault}. Choose another -o, or add --overwrite.",
            elsewhere=ANOTHER_FOLDER,
            overwrite=options.overwrite,
            is_input=inputs.holds,
            digests=written.get(masked_name(name), ()),
        )
    if not options.overwrite and not written:
        check_free(folder / skill_folder(plan))


def resumed_record(plan: OptimizePlan) -> Path | None:
    return resumable(plan.header, plan.setup.runs_dir) if plan.setup.options.resume else None


def output_files(result: OptimizeResult) -> dict[str, File]:
    """By path. The skill is whole, with its tests; in all the rest, secrets are masked."""
    texts = {
        DIFF: diff_text(result),
        CHANGELOG: changelog(result),
        CHART: svg_file(score_chart(result)),
        RESULT: json_text(result.to_dict(), readable=True),
    }
    if result.drafted:
        texts[SCENARIOS] = json_text(_scenarios(result), readable=True)
    skill, folder = result.plan.original.files_with(result.best), skill_folder(result.plan)
    return {
        **{f"{folder}/{path}": file for path, file in skill.items()},
        **{name: File(text.encode(errors="replace")) for name, text in texts.items()},
    }


def write_outputs(result: OptimizeResult, folder: Path) -> Path | None:
    """Returns where the user's files that were replaced are kept, if there were any."""
    return write_for(result.run, folder, output_files(result))


def _scenarios(result: OptimizeResult) -> object:
    items = result.drafted
    if result.plan.goal.description:
        return [{"query": i.case.prompt, "should_trigger": i.should_trigger} for i in items]
    return cases_file(result.best.name, as_entries([item.case for item in items]))


def diff_text(result: OptimizeResult) -> str:
    """For `git apply` or `patch -p1` in the skill's folder. Empty if no edit was kept."""
    if not result.kept:
        return ""
    text, change = result.plan.skill.manifest, result.plan.original.change_to(result.best.manifest)
    mask = Masker(secret_values(text))
    return result.masks(render_patch(change, ".", mask, Style(False), for_terminal=False))


def score_chart(result: OptimizeResult) -> Html:
    start = [Point(0, result.original_scores.score)] if result.original_scores else []
    best = [Point(each.number, each.best) for each in result.rounds]
    reverted = [
        Point(r.number, r.score) for r in result.rounds if r.score is not None and not r.kept
    ]
    name = improve_words.deciding_name(result)
    series = [Series(f"{name}, best so far", start + best, tone=0)]
    series += [Series("Reverted edit", reverted, joined=False, tone=1)] if reverted else []
    before, after = result.rate(result.before), result.rate(result.after)
    if before and after:
        tests = [Point(x, r.value, r.low, r.high) for x, r in ((0, before), (len(best), after))]
        series.append(Series("Test, with 95% interval", tests, joined=False, tone=2))
    return line_chart("Score by round", series, x_label="Round")


def changelog(result: OptimizeResult) -> str:
    lines = [MARKER, f"# Optimizing {markdown_text(result.masks(result.best.name))}", ""]
    lines += [f"**{improve_words.headline(result)}**", ""]
    facts = [*improve_words.caveats(result), *filter(None, [result.problem]), *result.notes]
    if result.lift:
        before, after = (figures.rate_text(result.rate(a)) for a in (result.before, result.after))
        facts.insert(0, f"Checks passed in the test: {before} before, and {after} after.")
    facts.append(f"{improve_words.split_text(result)}; {figures.conditions(result.run.header)}.")
    facts += [improve_words.event_line(result.original_scores)] if result.original_scores else []
    facts += [improve_words.ending_text(result), f"{figures.spending(result.run)}."]
    lines += [*(f"- {markdown_text(fact)}" for fact in facts), "", f"![Score by round]({CHART})"]
    return as_text([*lines, *(line for each in result.rounds for line in _round_lines(each))])


def _round_lines(played: Round) -> Iterator[str]:
    yield from ("", f"## Round {played.number}: {improve_words.decision_text(played)}", "")
    parts = {
        "Training score before it": figures.percent(played.training),
        "Cause": played.reason,
        "Strategy": played.strategy,
        "Edit": played.summary,
        "Decision": played.why,
    }
    yield from (f"- {label}: {markdown_text(text)}" for label, text in parts.items() if text)
    if played.diff:
        yield from ("", markdown_block(played.diff, "diff"))
