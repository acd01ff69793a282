"""`skill-eval audit`."""

from typing import Any

import click

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.run import open_run
from skill_eval.cli.output import open_output, print_error, print_note, style_for, with_progress
from skill_eval.render.formats import FORMATS, RunInfo, reporter_for
from skill_eval.render.terminal import printable
from skill_eval.render.text import TextOptions
from skill_eval.skill.clients import clients


def _comma_list(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(item.strip() for value in values for item in value.split(",") if item.strip())


@click.command("audit", short_help="Check that skills load, and what they can do to a machine.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--untrusted",
    is_flag=True,
    help="Vet a stranger's skill: read every file, and ignore its config and suppressions.",
)
@click.option(
    "--trust",
    is_flag=True,
    help="Let a skill outside this git work tree suppress critical security findings.",
)
@click.option(
    "--include-all", is_flag=True, help="Also read the files that SKILL.md never reaches."
)
@click.option("--target", type=click.Choice(list(clients())), help="Hold skills to one client.")
@click.option(
    "--config", metavar="FILE", help="Use this config in place of the nearest .skilleval.yaml."
)
@click.option(
    "--select",
    metavar="CODES",
    multiple=True,
    callback=_comma_list,
    help="Run only these rules: codes, names or prefixes.",
)
@click.option(
    "--ignore",
    metavar="CODES",
    multiple=True,
    callback=_comma_list,
    help="Hide these rules' findings.",
)
@click.option(
    "--allowlist",
    metavar="DOMAINS",
    multiple=True,
    callback=_comma_list,
    help="Hosts that need no finding.",
)
@click.option(
    "--min-score", metavar="N", type=click.IntRange(0, 100), help="Exit 1 if a skill scores less."
)
@click.option("--fail-on-warning", is_flag=True, help="Exit 1 if a skill has a warning.")
@click.option(
    "--fail-on-collection", is_flag=True, help="Exit 1 if there is a finding about the collection."
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS),
    default="text",
    help="The report's format.",
)
@click.option("-o", "--output", metavar="FILE", help="Write the report to a file.")
@click.option(
    "-v", "--verbose", is_flag=True, help="Show info findings, every location, and capabilities."
)
@click.option("-q", "--quiet", is_flag=True, help="Print one line a skill, whatever the format.")
@click.option("--explain", is_flag=True, help="Say why each finding matters.")
@click.pass_context
def command(
    context: click.Context,
    /,
    paths: tuple[str, ...],
    fail_on_warning: bool,
    fail_on_collection: bool,
    format_name: str,
    output: str | None,
    verbose: bool,
    quiet: bool,
    explain: bool,
    **options: Any,
) -> None:
    """Check that skills load, and what they can do to a machine. Nothing in them is run.

    A PATH is a skill folder, a file inside one, a folder to search, a .zip, .skill or .tar.gz
    archive, a git URL, or owner/repo.

    \b
    Examples:
      skill-eval audit .claude/skills
      skill-eval audit --untrusted ~/Downloads/pdf-tools.zip
      skill-eval audit skills --min-score 80 --format json

    Exit 0: passed. 1: the gate failed. 2: a critical finding, or the audit could not be done.
    """
    code = 0
    with open_run(paths, AuditOptions(**options)) as run:
        is_text = format_name == "text" and not quiet and not output
        for source in run.fetched:
            if is_text:
                click.echo(printable(source.announcement))
            else:
                print_note(source.announcement)
        if run.jobs or run.failures:
            with open_output(output) as stream:
                text_options = TextOptions(style_for(stream), verbose, explain, fail_on_warning)
                info = RunInfo(run.is_single, run.excluded, text_options)
                reporter = reporter_for("quiet" if quiet else format_name, info)
                for result in with_progress(run.results(), len(run.jobs), "Auditing"):
                    stream.write(reporter.add(result))
                    stream.flush()
                    is_crowded = fail_on_collection and bool(result.collection_findings)
                    code = max(code, result.exit_code(fail_on_warning), int(is_crowded))
                stream.write(reporter.finish())
    for failure in run.failures if not is_text else ():
        print_error(f"{failure.skill_path}: {failure.findings[0].title}")
    for error in run.errors:
        print_error(str(error))
    context.exit(2 if run.errors else code)
