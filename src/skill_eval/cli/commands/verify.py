"""`skill-eval verify`."""

import click

from skill_eval.cli.options import expand_paths, lock_trust_option, output_options
from skill_eval.cli.output import finish, show
from skill_eval.render.backends.terminal import Style


@click.command("verify", short_help="Check that all is as you approved it.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, callback=expand_paths)
@click.option("--updates", is_flag=True, help="Also fetch each origin, and show what it would do.")
@click.option("-v", "--verbose", is_flag=True, help="Show INFO findings, and every changed line.")
@lock_trust_option
@output_options(("text", "json", "markdown"))
def command(
    paths: tuple[str, ...],
    updates: bool,
    verbose: bool,
    trust: bool,
    format_name: str,
    output: str | None,
) -> None:
    """Compare what is installed with what was approved, and show what has changed.

    A PATH, or a name, narrows it to that skill or plugin, or to those in that folder. Nothing is
    installed or written, and only --updates uses the network.

    \b
    Examples:
      skill-eval verify
      skill-eval verify --updates
      skill-eval verify . --trust --format markdown

    Exit 0: all is as approved. 1: something is new, changed or gone, or has an update. 2: that
    brings a CRITICAL finding, or something could not be read.
    """
    from skill_eval.installed.verify import Survey, verify
    from skill_eval.render.drift import verification_markdown, verification_text

    survey = Survey(trust, paths)
    survey.check_output(output)
    result = verify(survey, updates)

    def as_text(style: Style) -> str:
        if format_name == "markdown":
            return verification_markdown(result, verbose)
        return verification_text(result, style, verbose)

    show(result.to_dict(), as_text, format_name, output)
    finish("", result.errors, result.exit_code)
