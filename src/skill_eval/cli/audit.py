"""`skill-eval audit`."""

from contextlib import AbstractContextManager
from typing import Any

import click

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.run import AuditRun, open_run
from skill_eval.cli.output import open_output, print_error, print_note, style_for, with_progress
from skill_eval.render.formats import FORMATS, RunInfo, reporter_for
from skill_eval.render.terminal import printable
from skill_eval.render.text import TextOptions
from skill_eval.skill.clients import clients


def _comma_list(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(item.strip() for value in values for item in value.split(",") if item.strip())


@click.command("audit", short_help="Check that skills load, and what they can do to a machine.")
@click.argument("paths", metavar="PATH...", nargs=-1)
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
@click.option(
    "--since",
    metavar="GIT_REF",
    help="Audit the skills changed since a ref, and gate on new findings alone.",
)
@click.option(
    "--changed-files",
    is_flag=True,
    help="The paths are changed files: skip those in no skill or an excluded one.",
)
@click.option("--fix", is_flag=True, help="First repair what has one right answer.")
@click.option("--diff", "preview", is_flag=True, help="Show what --fix would change, and stop.")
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
    since: str | None,
    fix: bool,
    preview: bool,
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
    if not paths and since is None and not options["changed_files"]:
        raise click.UsageError("Missing argument 'PATH...'. Use . for the current folder.")
    audit_options, code = AuditOptions(**options), 0
    if fix or preview:
        from skill_eval.cli.fix import fix_skills

        with _open(paths, audit_options, since) as run:
            code = fix_skills(run, preview)
        if preview:
            context.exit(code)

    is_text = format_name == "text" and not quiet and not output
    with _open(paths, audit_options, since) as run:
        for note in run.notes:
            if is_text:
                click.echo(printable(note))
            else:
                print_note(note)
        if run.jobs or run.failures or not run.errors:
            with open_output(output) as stream:
                text_options = TextOptions(style_for(stream), verbose, explain, fail_on_warning)
                info = RunInfo(
                    run.is_single,
                    run.excluded,
                    run.notes,
                    text_options,
                    run.errors,
                    fail_on_collection,
                )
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


def _open(
    paths: tuple[str, ...], options: AuditOptions, since: str | None
) -> AbstractContextManager[AuditRun]:
    if since is None:
        return open_run(paths, options)
    from skill_eval.history.since import open_since_run

    return open_since_run(paths or (".",), options, since)
