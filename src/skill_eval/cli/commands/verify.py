"""`skill-eval verify`."""

from functools import partial
from typing import Any

import click

from skill_eval.cli.options import config_option, expand_paths, lock_trust_option, output_options
from skill_eval.cli.output import finish, show, with_progress
from skill_eval.cli.review import review_options, take_review, verified


@click.command("verify", short_help="Check that all is as you approved it.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, callback=expand_paths)
@click.option("--updates", is_flag=True, help="Also fetch each origin, and show what it would do.")
@click.option("-v", "--verbose", is_flag=True, help="Show INFO findings, and every changed line.")
@lock_trust_option
@review_options
@config_option
@output_options()
def command(
    paths: tuple[str, ...],
    updates: bool,
    verbose: bool,
    trust: bool,
    format_name: str,
    output: str | None,
    **options: Any,
) -> None:
    """Compare what is installed with what was approved, and show what has changed.

    A PATH, or a name, narrows it to that skill or plugin, or to those in that folder. Nothing is
    installed, and only --updates and --review use the network.

    \b
    Examples:
      skill-eval verify
      skill-eval verify --updates
      skill-eval verify . --trust --format json

    Exit 0: all is as approved. 1: something is new, changed or gone, or has an update. 2: that
    brings a CRITICAL finding, or something could not be read.
    """
    from skill_eval.installed.verify import Survey, verify
    from skill_eval.render.drift import verification_text

    review, survey = take_review(options, "config"), Survey(trust, paths)
    survey.check_output(output)
    check = partial(verify, survey, updates, with_progress)
    result = verified(survey, check, review, trust) if review else check()
    show(result.to_dict(), partial(verification_text, result, verbose=verbose), format_name, output)
    finish("", result.errors, result.exit_code)
