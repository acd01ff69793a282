"""HTML for the results of runs: tables, transcripts, and a case's answers side by side."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from skill_eval.agents.protocol import ToolCall
from skill_eval.base.wording import plural
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.cases import Case
from skill_eval.evals.checks.results import CheckResult
from skill_eval.evals.trials import TrialResult
from skill_eval.render.backends.elements import Content, Html, folded, lines, tag
from skill_eval.render.backends.terminal import clipped
from skill_eval.render.runs import figures

_MOST_CHARACTERS = 20_000
_MOST_OF_A_TOOL_CALL = 2000


def html_table(
    head: Sequence[str], rows: Iterable[Sequence[Content]], right: Container[int] = ()
) -> Html:
    """Columns whose index is in `right` hold numbers. A wide table scrolls, by keyboard too."""

    def cells(name: str, row: Sequence[Content]) -> Html:
        return tag("tr", [tag(name + ".number" * (i in right), cell) for i, cell in enumerate(row)])

    body = tag("tbody", [cells("td", row) for row in rows])
    return tag("div.scroll", tag("table", tag("thead", cells("th", head)), body), tabindex=0)


def said(text: str, most: int = _MOST_CHARACTERS) -> Html:
    cut = len(text) - most
    shown = text[:most] + (f"\n[{cut:,} more characters are in the run record]" * (cut > 0))
    return tag("div.said", lines(shown) if text else tag("span.muted", "Nothing was said."))


def score_pill(label: str, arm: ArmSummary) -> Html:
    is_whole = bool(arm.scored) and not arm.error_count
    tones = {1.0: "pass", 0.0: "fail"}
    tone = tones.get(arm.pass_rate or 0, "inconclusive") if is_whole else "neutral"
    return tag(f"span.pill.{tone}", f"{label} {figures.case_score(arm)}".strip())


def trial_card(title: str, result: TrialResult) -> Html:
    transcript = result.transcript
    return tag(
        "article.trial",
        tag(
            "header",
            tag("h4", title),
            score_pill("", ArmSummary([result])),
            tag("span.muted", figures.trial_spending(result)),
        ),
        tag("p.alert", f"{result.error.kind}: {result.error.message}") if result.error else None,
        said(transcript.text) if transcript else None,
        _tool_calls(transcript.tool_calls) if transcript and transcript.tool_calls else None,
        tag("p.muted", f"Files: {clipped(', '.join(result.files), 500)}") if result.files else None,
        tag("ul.checks", map(_check, result.checks)) if result.checks else None,
    )


def _tool_calls(calls: Sequence[ToolCall]) -> Html:
    def one(call: ToolCall) -> Html:
        given = clipped(json.dumps(call.input, ensure_ascii=False), _MOST_OF_A_TOOL_CALL // 2)
        return said(f"{call.name} {given}\n\n{call.output}".strip(), _MOST_OF_A_TOOL_CALL)

    return folded(plural(len(calls), "tool call"), map(one, calls))


def _check(check: CheckResult) -> Html:
    tone, sign = ("pass", "✓") if check.passed else ("fail", "✕")
    judge = "Judge, unsure: " if check.uncertain else "Judge: " if check.method == "llm" else ""
    return tag(
        f"li.{tone}",
        tag("b", sign, role="img", aria_label=tone),
        tag("span", check.text),
        tag("small", judge + check.evidence),
    )


def case_panel(case: Case, arms: Mapping[str, ArmSummary], *, is_open: bool = False) -> Html:
    """A row that opens to each arm's answer, run by run. `arms` is by the label to show."""
    arms = {label: arm.of_case(case.id) for label, arm in arms.items()}
    row = tag(
        "summary",
        tag("div.name", tag("h2", case.id), tag("code", clipped(case.prompt, 200))),
        tag("span.pills", [score_pill(label, arm) for label, arm in arms.items()]),
    )
    prompt = tag("div.prompt", tag("h3", "Prompt"), said(case.prompt))
    return tag("details.panel", row, tag("div.body", prompt, _answers(arms)), open=is_open)


def _answers(arms: Mapping[str, ArmSummary]) -> Iterator[Html]:
    by_run = {label: {each.run_index: each for each in arm.results} for label, arm in arms.items()}
    indexes = sorted({index for results in by_run.values() for index in results})
    for index in indexes:
        which = f", run {index + 1}" if len(indexes) > 1 else ""
        cards = [
            trial_card(label + which, results[index])
            if index in results
            else tag("p.muted", f"{label}{which}: not run")
            for label, results in by_run.items()
        ]
        yield tag("div.columns", cards)
