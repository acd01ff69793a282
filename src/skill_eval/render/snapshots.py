"""Snapshots, regression checks and lifecycles, as text for people."""

from collections import Counter
from collections.abc import Iterator, Sequence

from skill_eval.audit.results.findings import Location
from skill_eval.audit.results.result import AuditResult
from skill_eval.base.wording import out_of_100, plural
from skill_eval.render.audit.places import where
from skill_eval.render.audit.text import TextOptions, skill_heading
from skill_eval.render.audit.wording import counted, severity_counts, silenced_notes
from skill_eval.render.backends.terminal import Style, as_text, printable, short_path, table
from skill_eval.snapshots.baselines import StoredFinding
from skill_eval.snapshots.evaluations import EvaluationChange, StoredEvaluation
from skill_eval.snapshots.lifecycle import Lifecycle, Version
from skill_eval.snapshots.regression import Regression
from skill_eval.snapshots.snapshot import Snapshot

_CHANGE_COLORS = {"added": "green", "modified": "yellow", "deleted": "red"}
_FINGERPRINT_COLUMNS = 12
_UPSTREAM_NOTE = (
    "This baseline has no fingerprints, so findings were matched by code and file, and rules that "
    "its tool lacked may show as new. `skill-eval snapshot` saves an exact one."
)


def _score(result: AuditResult) -> str:
    return f"{result.score}/100 (Grade: {result.grade})"


def snapshots_text(snapshots: Sequence[Snapshot], style: Style) -> str:
    if len(snapshots) == 1:
        return as_text(_snapshot_lines(snapshots[0], style))
    rows = [
        (f"{each.result.score:>5}", each.result.grade, each.version, *_identity(each.result))
        for each in snapshots
    ]
    listed = table(("Score", "Grade", "Version", "Skill", "Path"), rows, style)
    saved = style(f"Saved {plural(len(snapshots), 'baseline')}", "green")
    silenced = silenced_notes(each.result for each in snapshots)
    return as_text([*listed, "", *silenced, f"{saved}, each in its skill's evals/baselines."])


def _identity(result: AuditResult) -> tuple[str, str]:
    return result.skill_name[:40], short_path(result.skill_path)


def _snapshot_lines(snapshot: Snapshot, style: Style) -> Iterator[str]:
    result, verb = snapshot.result, "Replaced" if snapshot.replaced else "Saved"
    yield skill_heading(result.skill_name, result.skill_path, style)
    yield ""
    yield from silenced_notes([result])
    yield f"Score: {_score(result)}"
    yield severity_counts(Counter(finding.severity for finding in result.findings))
    for each in snapshot.evaluations:
        rate = out_of_100(100 * each.pass_rate)
        yield printable(f"{_measured_as(each)}: {rate}%, run at {each.timestamp}")
    if not result.passed:
        yield style("`regression` now accepts these critical findings. `audit` does not.", "yellow")
    saved = style(f"{verb} baseline {printable(snapshot.version)}", "green")
    yield f"{saved} in {printable(short_path(snapshot.path))}"


def regressions_text(regressions: Sequence[Regression], style: Style) -> str:
    """Among several skills, only those with news get a report."""
    lines = []
    for each in regressions:
        if len(regressions) == 1 or _has_news(each):
            heading = skill_heading(each.result.skill_name, each.result.skill_path, style)
            lines += [heading, "", *_regression_lines(each, style), ""]
    if len(regressions) > 1:
        failed = [each.result.skill_name for each in regressions if not each.passed]
        verdict = (
            style(f"{len(failed)} regressed", "red") + printable(f" ({', '.join(failed)})")
            if failed
            else style("none regressed", "green")
        )
        lines.append(f"{plural(len(regressions), 'skill')}: {verdict}")
    return as_text(lines)


def _has_news(regression: Regression) -> bool:
    has_changed = (
        regression.evaluations
        or regression.regressions
        or regression.improvements
        or not regression.passed
    )
    return bool(has_changed or regression.accepted or regression.result.silenced)


def _regression_lines(regression: Regression, style: Style) -> Iterator[str]:
    result, baseline = regression.result, regression.baseline
    if regression.regressions:
        yield from (style("New since the baseline", "bold"), "")
    for finding in regression.regressions:
        yield from TextOptions(style).paragraph(finding, result.skill_path)
    if regression.improvements:
        yield style("No longer found", "bold")
        yield from (_gone_line(stored, result.skill_path) for stored in regression.improvements)
        yield ""
    yield from silenced_notes([result])
    for finding in regression.accepted:
        yield printable(f"Accepted by the baseline: CRITICAL[{finding.code}] {finding.title}")

    name = f"baseline {baseline.version}" if baseline.version else "the baseline"
    yield printable(f"Score: {_score(result)}, was {baseline.score} ({baseline.grade}) in {name}")
    counts = {
        "new": len(regression.regressions),
        "no longer found": len(regression.improvements),
        "unchanged": regression.unchanged,
        "suppressed": len(result.suppressed),
    }
    yield ", ".join(counted(counts)) or "No findings"
    yield from (printable(_evaluation_line(change)) for change in regression.evaluations)
    if baseline.is_upstream:
        yield style(style.wrap(_UPSTREAM_NOTE, 0), "dim")
    yield style(regression.message, "green" if regression.passed else "red")


def _measured_as(evaluation: StoredEvaluation) -> str:
    return f"{evaluation.kind.capitalize()} ({evaluation.agent}, {evaluation.model})"


def _evaluation_line(change: EvaluationChange) -> str:
    before, lift, (was, now) = change.before, change.lift, change.rates
    if now is None or lift is None:
        advice = f"`skill-eval {before.kind} --agent {before.agent} -m {before.model}`"
        cause = "this content has no result on those tests"
        return f"{_measured_as(before)}: not compared, as {cause}. Run {advice}."
    rates = f"{out_of_100(100 * now)}%, was {out_of_100(100 * was)}%"
    if lift.cases < len(before.scores):
        rates += f", on the {lift.cases} of {len(before.scores)} tests that are unchanged"
    could_be_chance = now < was and not change.reason
    return f"{_measured_as(before)}: {rates}" + ", a drop that could be chance" * could_be_chance


def _gone_line(stored: StoredFinding, skill_path: str) -> str:
    place = f" in {where(skill_path, Location(stored.path))}" if stored.path else ""
    return printable(f"  {stored.severity}[{stored.code}] {stored.title}{place}")


def lifecycles_text(lifecycles: Sequence[Lifecycle], style: Style) -> str:
    """Among several skills, only those with changes or versions to list get a report."""
    lines = []
    for each in lifecycles:
        if len(lifecycles) == 1 or each.status in ("changed", "history"):
            heading = skill_heading(each.skill_name, each.skill_path, style)
            lines += [heading, "", *_lifecycle_lines(each, style), ""]
    statuses = Counter(each.status for each in lifecycles)
    if len(lifecycles) > 1 and not statuses["history"]:
        counts = {
            "changed": statuses["changed"],
            "regressed": sum(each.exit_code for each in lifecycles if each.regression),
            "unchanged": statuses["unchanged"],
            "saved for the first time": statuses["initial"],
            "saved": statuses["saved"],
        }
        lines.append(f"{plural(len(lifecycles), 'skill')}: {', '.join(counted(counts))}")
    return as_text(lines)


def _lifecycle_lines(lifecycle: Lifecycle, style: Style) -> Iterator[str]:
    if lifecycle.status == "history":
        yield from _version_lines(lifecycle.versions, style)
        return
    last = lifecycle.versions[-1]
    since = printable(f"since version {last.label} ({last.timestamp})")
    if lifecycle.status == "changed":
        yield f"{style('Changed', 'yellow')} {since}"
        for kind, paths in lifecycle.changes.items():
            for path in paths:
                yield f"  {style(f'{kind:<8}', _CHANGE_COLORS[kind])}  {printable(path)}"
    elif lifecycle.status == "unchanged":
        yield f"{style('Unchanged', 'green')} {since}"
    else:
        saved = style(f"Saved version {printable(last.label)}", "green")
        files = plural(len(last.file_hashes), "file")
        yield f"{saved}: {files}, fingerprint {last.fingerprint[:_FINGERPRINT_COLUMNS]}"
    if lifecycle.regression:
        yield from ("", *_regression_lines(lifecycle.regression, style))


def _version_lines(versions: Sequence[Version], style: Style) -> list[str]:
    if not versions:
        return ["No version has been saved. `skill-eval lifecycle --save` saves one."]
    rows = [
        (
            version.timestamp,
            version.fingerprint[:_FINGERPRINT_COLUMNS],
            f"{len(version.file_hashes):>5}",
            version.label,
        )
        for version in versions
    ]
    return table(("Saved", "Fingerprint", "Files", "Label"), rows, style)
