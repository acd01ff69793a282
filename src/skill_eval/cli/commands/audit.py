"""`skill-eval audit`."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, closing
from typing import Any, ClassVar, TextIO

import click
from click.core import ParameterSource

from skill_eval.audit.options import AuditOptions, Shard
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.run import AuditRun, open_run
from skill_eval.cli import options as shared
from skill_eval.cli.output import (
    open_output,
    print_error,
    print_note,
    style_for,
    text_marker,
    with_progress,
)
from skill_eval.cli.review import SECTION, review_options, reviewed, take_review
from skill_eval.installed.settling import SettlingRun
from skill_eval.render.audit.formats import FORMATS, reporter_for
from skill_eval.render.audit.text import RunInfo, TextOptions
from skill_eval.render.backends.terminal import printable


class _Command(shared.GroupedCommand):
    sections: ClassVar = {
        "Which skills and files": "include_all since changed_files shard",
        "Which findings": "target select ignore allowlist approved_downloads",
        "The gate": "min_score fail_on_warning fail_on_collection",
        "Repairs": "fix preview",
        **SECTION,
        "Output": "format_name output verbose quiet explain",
    }

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(
            ctx, _with_safe_files(args) if "--changed-files" in args else args
        )


def _with_safe_files(args: list[str]) -> list[str]:
    """pre-commit puts files last with no `--` before them, so `-x.md` would be read as options."""
    flags, files = list(args), dict[str, None]()
    while flags and os.path.lexists(flags[-1]) and flags[-1] not in files:  # it names each once
        files[flags.pop()] = None
    return [*flags, *(f"./{name}" if name.startswith("-") else name for name in reversed(files))]


@click.command(
    "audit", cls=_Command, short_help="Check that skills load, and what they can do to a machine."
)
@click.argument("paths", metavar="PATH...", nargs=-1, callback=shared.expand_paths)
@shared.audit_options
@click.option(
    "--min-score",
    metavar="N",
    type=shared.whole_number(0, 100),
    help="Exit 1 if a skill scores less than N.",
)
@click.option(
    "--since",
    metavar="GIT_REF",
    help="Audit the skills changed since a ref, and gate on new findings alone.",
)
@click.option(
    "--changed-files",
    is_flag=True,
    help="The paths are changed files: skip those in no skill or plugin, or an excluded one.",
)
@click.option("--fix", is_flag=True, help="First repair what has one right answer.")
@click.option("--diff", "preview", is_flag=True, help="Show what --fix would change, and stop.")
@click.option("--fail-on-warning", is_flag=True, help="Exit 1 if a skill has a warning.")
@click.option(
    "--fail-on-collection", is_flag=True, help="Exit 1 if skills clash with each other (COL rules)."
)
@click.option(
    "-j",
    "--jobs",
    metavar="N",
    type=shared.whole_number(1),
    help="Audit in N processes. By default, one a core if there are enough skills.",
)
@click.option(
    "--no-cache",
    "cache",
    is_flag=True,
    callback=lambda _context, _option, is_given: not is_given,
    help="Audit every skill afresh, and keep no result for the next run.",
)
@click.option(
    "--shard",
    metavar="I/N",
    callback=lambda _context, _option, text: None if text is None else Shard.parse(text),
    help="Audit only the Ith of N stable parts of the skills, for a CI matrix.",
)
@review_options
@shared.output_options(FORMATS)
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
    """Check that skills and plugins load, and what they can do. Nothing in them is run.

    A PATH is a skill or plugin, a file inside one, a folder to search, a .zip, .skill or .tar.gz
    archive, a git URL, or owner/repo.

    \b
    Examples:
      skill-eval audit .claude/skills
      skill-eval audit --untrusted ~/Downloads/pdf-tools.zip
      skill-eval audit skills --min-score 80 --format json
      skill-eval audit skills --review -m haiku --max-cost 1

    Exit 0: passed. 1: the gate failed. 2: a critical finding, or the audit could not be done.
    """
    if not paths and since is None and not options["changed_files"]:
        raise click.UsageError("Missing argument 'PATH...'. Use . for the current folder.")
    if preview and context.get_parameter_source("format_name") is not ParameterSource.DEFAULT:
        raise click.UsageError("--diff prints a patch, so it takes no --format.")
    review = take_review(options)
    audit_options, code = AuditOptions(**options), 0
    if fix or preview:
        from skill_eval.cli.fix import fix_skills

        # In turn, as a worker must not read ahead into a skill that is being repaired.
        with _open(paths, audit_options._replace(jobs=1, cache=False), since) as run:
            code = fix_skills(run, preview, output)
        if preview:
            context.exit(code)

    format_name = "quiet" if quiet else format_name
    is_text = format_name == "text" and not output
    with _open(paths, audit_options, since) as run, closing(run.results()) as arriving:
        if shard := audit_options.shard:
            share = f"{len(run.jobs_in_shard())} of the {len(run.jobs)} found"
            run.notes.append(f"Shard {shard.number}/{shard.total} has {share}.")
        results = _audited(run, arriving)
        results = reviewed(run, results, review) if review else results
        for note in run.notes:
            if is_text:
                click.echo(printable(note))
            else:
                print_note(note)
        if run.jobs or run.failures or run.silenced or not run.errors:
            with open_output(output, format_name) as stream:
                stream.write(text_marker(output, format_name))
                gate = fail_on_warning, fail_on_collection, audit_options.min_score is not None
                shown = TextOptions(style_for(stream), verbose, explain, *gate)
                code = max(code, _report(run, results, stream, format_name, shown))
    unseen = [] if is_text else map(run.error_for, run.failures)
    for error in (*unseen, *run.errors):
        print_error(str(error))
    context.exit(2 if run.errors else code)


def _audited(run: AuditRun, arriving: Iterable[AuditResult]) -> Iterable[AuditResult]:
    """As a generator, so that the bar comes after the notes."""
    yield from with_progress(arriving, len(run.jobs_in_shard()), "Auditing")


def _report(
    run: AuditRun,
    results: Iterable[AuditResult],
    stream: TextIO,
    format_name: str,
    shown: TextOptions,
) -> int:
    """Write each result as it arrives, and return the worst exit code."""
    info = RunInfo(run.is_single, run.excluded, run.notes, shown, run.errors)
    reporter, code = reporter_for(format_name, info._replace(silenced=run.silenced)), 0
    for result in results:
        stream.write(reporter.add(result))
        stream.flush()
        is_crowded = shown.fail_on_collection and bool(result.collection_findings)
        code = max(code, result.exit_code(shown.fail_on_warning), int(is_crowded))
    stream.write(reporter.finish())
    return code


def _open(
    paths: tuple[str, ...], options: AuditOptions, since: str | None
) -> AbstractContextManager[AuditRun]:
    if since is None:
        return open_run(paths, options, SettlingRun)
    from skill_eval.changes.since import open_since_run

    return open_since_run(paths or (".",), options, since)
