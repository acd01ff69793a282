"""Notes on what trials went without, and the flag or the key that would give it."""

from collections.abc import Iterator

from skill_eval.agents.clients.catalog import CLIENTS
from skill_eval.agents.sandbox.environments import ENV_ADVICE, missing_in
from skill_eval.base.wording import first_few
from skill_eval.evals.checks.command import MISSING
from skill_eval.evals.records.record import Run
from skill_eval.evals.trials import WITHOUT_SKILL, TrialResult

_MOST_NAMED = 8
_LISTING_GAPS = {
    "unlisted": "{} did not list these skills, so its model could not choose them: {}. "
    "`skill-eval audit --target {}` may say why.",
    "listed_by_name_alone": "{} showed its model no description of these skills, so only a name "
    "could make one fire: {}.",
}


def listing_gaps(run: Run) -> Iterator[str]:
    """As they were seen in a client's requests."""
    agent = run.header.agent
    details = [each.transcript.details for each in run.results if each.transcript]
    for key, note in _LISTING_GAPS.items() if agent in CLIENTS else ():
        if names := list(dict.fromkeys(name for each in details for name in each.get(key, ()))):
            yield note.format(CLIENTS[agent].title, first_few(names, _MOST_NAMED), agent)


def shortfalls(run: Run) -> Iterator[str]:
    if run.header.kind in ("hub", "trigger") or run.header.details.get("description"):
        return  # their trials do no work, and so lack nothing
    failed = [each for each in run.results if each.score is not None and not each.passed]
    missing = [names for names in map(_missing, failed) if names]
    if missing:
        names = list(dict.fromkeys(f"`{name}`" for each in missing for name in each))
        yield (
            f"Failed trials that lacked a module or a program: {len(missing)} "
            f"({first_few(names, _MOST_NAMED)}). {ENV_ADVICE}"
        )
    with_skill = [each.transcript for each in failed if each.arm != WITHOUT_SKILL]
    if with_skill and run.header.shell == "off":
        if any(call.name == "Bash" for each in with_skill if each for call in each.tool_calls):
            yield "The agent asked for a shell in trials that failed. --allow-shell gives one."
        elif any(skill.runs_commands for skill in run.header.skills):
            yield (
                "The skill has commands, and the agent had no shell. "
                "If the failed cases need them to be run, --allow-shell gives one."
            )
    if asking := list(dict.fromkeys(f"`{t.case_id}`" for t in failed if _was_left_asking(run, t))):
        yield (
            "Cases that failed on a question that nobody answered: "
            f"{first_few(asking, _MOST_NAMED)}. A case's `user` or `turns` can answer it."
        )


def _missing(trial: TrialResult) -> list[str]:
    calls = trial.transcript.tool_calls if trial.transcript else ()
    by_agent = [name for call in calls if call.name == "Bash" for name in missing_in(call.output)]
    return by_agent + [name for check in trial.checks for name in check.details.get(MISSING, ())]


def _was_left_asking(run: Run, trial: TrialResult) -> bool:
    """A long answer that ends with an offer of more is no request."""
    stored, text = run.cases.get(trial.case_id), trial.transcript.text if trial.transcript else ""
    has_user = bool(stored and stored.case.session and stored.case.session.user)
    is_question = text.rstrip(" \n*_").endswith(("?", "？")) and len(text) < 600
    return is_question and not has_user and not trial.files
