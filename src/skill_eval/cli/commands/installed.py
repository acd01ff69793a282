"""`skill-eval installed`."""

from functools import partial

import click

from skill_eval.cli.options import lock_trust_option, output_options
from skill_eval.cli.output import finish, print_note, show


@click.command("installed", short_help="Audit every skill and plugin that your clients have.")
@click.option("-v", "--verbose", is_flag=True, help="Show every finding, and every result.")
@lock_trust_option
@output_options()
def command(verbose: bool, trust: bool, format_name: str, output: str | None) -> None:
    """Find the skills and plugins of every known client, and audit them as untrusted.

    It covers yours and the current project's, and shows each one's clients, origin, verdict and
    approval, the names that shadow each other, and each client's listing.

    \b
    Examples:
      skill-eval installed
      skill-eval installed --format json

    Exit 0: no CRITICAL finding, or only approved ones. 2: another, or something could not be read.
    """
    from skill_eval.installed.overview import overview
    from skill_eval.installed.verify import Survey
    from skill_eval.render.installed import overview_text

    survey = Survey(trust)
    survey.check_output(output)
    found = overview(survey)
    show(found.to_list(), partial(overview_text, found, verbose=verbose), format_name, output)
    for note in found.notes if format_name == "json" else ():
        print_note(note)
    finish("", found.errors, found.exit_code)
