"""The flags of `--review`, and running one. Nothing heavy is imported until it is asked for."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn

import click

from skill_eval.cli import run_flags
from skill_eval.cli.options import all_of, first_given
from skill_eval.cli.output import finish, print_note, rendered

if TYPE_CHECKING:
    from skill_eval.audit.results.result import AuditResult
    from skill_eval.audit.run import AuditRun
    from skill_eval.evals.options import RunOptions
    from skill_eval.installed.verify import Survey, Verification
    from skill_eval.review.reviewer import Reviewer

_SETTINGS = "model agent max_cost max_tokens timeout retries resume runs_dir log_runs"
SECTION = {"A model's second opinion": f"review dry_run {_SETTINGS}"}

review_options = all_of(
    click.option(
        "--review", is_flag=True, help="Also send the text to a model, which can only add findings."
    ),
    run_flags.model_option(about="The model that reviews"),
    run_flags.agent_option("api, or claude to use its login."),
    run_flags.limit_options,
    run_flags.resume_option,
    run_flags.dry_run_option,
)


def take_review(options: dict[str, Any], *own: str) -> "RunOptions | None":
    """Move those flags out of `options`. `own` are any others that only a review uses.

    None without --review.
    """
    settings = {name: options.pop(name) for name in _SETTINGS.split()}
    is_asked, is_dry = options.pop("review"), options.pop("dry_run")
    if not is_asked:
        if flag := first_given([*settings, "dry_run", *own]):
            raise click.UsageError(f"{flag} has no effect without --review.")
        return None
    from skill_eval.evals.options import RunOptions

    given = click.get_current_context().params
    if given.get("preview") or (is_dry and given.get("fix")):
        flags = ("--diff", "--review") if given["preview"] else ("--fix", "--dry-run")
        raise click.UsageError(f"{flags[0]} cannot be combined with {flags[1]}.")
    if is_dry and given["format_name"] not in ("text", "json", "markdown"):
        raise click.UsageError("--dry-run prints an estimate, as text, json or markdown.")
    return RunOptions(**settings, config=given.get("config"), jobs=given.get("jobs") or 4)


def reviewed(
    run: "AuditRun", results: Iterable["AuditResult"], options: "RunOptions"
) -> list["AuditResult"]:
    from skill_eval.cli.progress import run_to_end
    from skill_eval.review.of_audit import AuditReview

    review = AuditReview(run, results, options)
    if click.get_current_context().params["dry_run"]:
        _show_estimate(review.reviewer, [*map(run.error_for, run.failures), *run.errors])
    done = run_to_end(review.results)
    _tell_spending(review.reviewer)
    return done


def verified(
    survey: "Survey", check: Callable[..., "Verification"], options: "RunOptions", trust: bool
) -> "Verification":
    from skill_eval.cli.progress import run_to_end
    from skill_eval.review.of_verify import VerifyReview

    review = VerifyReview(survey, options, trust)
    result = check(on_audit=review.add)
    if click.get_current_context().params["dry_run"]:
        _show_estimate(review.reviewer, result.errors)
    run_to_end(lambda on_progress: review.finish(result, on_progress))
    _tell_spending(review.reviewer)
    return result


def _show_estimate(reviewer: "Reviewer", errors: list[Any]) -> NoReturn:
    from skill_eval.render.runs import dry_run

    estimate, format_name = reviewer.estimate(), click.get_current_context().params["format_name"]
    finish(rendered(estimate.to_dict(), dry_run.body(estimate), format_name), errors)


def _tell_spending(reviewer: "Reviewer") -> None:
    from skill_eval.render.backends.terminal import short_path
    from skill_eval.render.figures import spending

    if record := reviewer.record:
        kept = f". Recorded in {short_path(str(record.folder))}" if record.folder else ""
        print_note(f"Review: {spending(record)}{kept}")
