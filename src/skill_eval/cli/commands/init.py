"""`skill-eval init`."""

import os
import shlex
from subprocess import list2cmdline
from typing import Any

import click

from skill_eval.base.errors import ConfigError
from skill_eval.cli import progress, run_flags
from skill_eval.cli.options import first_given
from skill_eval.cli.output import finish, print_error
from skill_eval.render.backends.terminal import printable
from skill_eval.skill.folder import pick_manifest

Report = tuple[list[str], str, list[str]]  # what was done, what to do next, and what failed


@click.command("init", cls=run_flags.RunCommand, short_help="Write starter tests for a skill.")
@click.argument("path")
@click.option("--generate", "--generate-tests", is_flag=True, help="Have a model draft real tests.")
@click.option("--overwrite", is_flag=True, help="With --generate, replace those two files.")
@click.option("--force", is_flag=True, help="Accept a skill that has a critical security finding.")
@run_flags.test_gen_option
@run_flags.model_option(about="The same as --test-gen-model")
@run_flags.call_options
def command(path: str, generate: bool, **options: Any) -> None:
    """Write two cases to evals/evals.json, and four queries to evals/eval_queries.json.

    PATH is a skill's folder. A file that is there already is kept as it is. With --generate, a
    model reads the skill and drafts ten cases, eight queries that should trigger it, and eight
    near misses that should not.

    \b
    Examples:
      skill-eval init skills/tides
      skill-eval init skills/tides --generate -m sonnet

    Exit 0: written or kept. 1: PATH has no SKILL.md. 2: a file could not be drafted or written.
    """
    from skill_eval.evals.suites.scaffold import NoSkillError

    if not generate and (flag := first_given(options)):
        raise ConfigError(f"{flag} has no effect without --generate.")
    if os.path.isfile(path) and pick_manifest([os.path.basename(path)]):
        path = os.path.dirname(path) or os.curdir
    try:
        lines, advice, errors = _draft(path, **options) if generate else _from_templates(path)
    except NoSkillError as error:
        print_error(str(error))
        raise click.exceptions.Exit(1) from None
    quoted = list2cmdline([path]) if os.name == "nt" else shlex.quote(path)
    commands = [f"  skill-eval {name} {quoted}" for name in ("functional", "trigger")]
    lines += [] if errors else ["", f"Next, {advice}run:", *commands]
    finish("".join(f"{printable(line)}\n" for line in lines), errors)


def _from_templates(path: str) -> Report:
    from skill_eval.evals.suites.scaffold import scaffold

    files, lines = scaffold(path), []
    for file in files:
        wrote, kept = f"Wrote {file.path} ({file.contents})", f"Kept {file.path} (already there)"
        lines.append(wrote if file.written else kept)
        if file.displaces:
            lines.append(f"  It is now read in place of the tests in {file.displaces}.")
    is_new = any(file.written for file in files)
    return lines, "follow each `tip` to make the tests your own, and " * is_new, []


def _draft(
    path: str, test_gen_model: str | None, overwrite: bool, force: bool, **options: Any
) -> Report:
    from skill_eval.evals.options import RunOptions, set_up
    from skill_eval.evals.subject import Subject
    from skill_eval.evals.suites.scaffold import NoSkillError
    from skill_eval.improve.drafting import (
        CASES,
        CASES_FILE,
        QUERIES_FILE,
        draft_tests,
        drafter_for,
        existing_tests,
        place_for_tests,
        save_tests,
    )
    from skill_eval.render.figures import spending
    from skill_eval.skill.sources import Source

    if not os.path.isdir(path) or not pick_manifest(os.listdir(path)):
        raise NoSkillError(f"{path}: no SKILL.md here. Name the folder of one skill.")
    subject = Subject(path, Source.local(path))
    setup = set_up(RunOptions(**options, force=force), os.path.abspath(path))
    model = drafter_for(setup, test_gen_model or options["model"])
    lines, wanted = [], {}
    for name in (CASES_FILE, QUERIES_FILE):
        if place := None if overwrite else existing_tests(path, name):
            lines.append(f"Kept {place} (already there; --overwrite drafts new tests)")
        else:
            wanted[name] = place_for_tests(subject, name, overwrite=overwrite)
    if not wanted:
        return lines, "", []
    cases, queries = CASES * (CASES_FILE in wanted), QUERIES_FILE in wanted
    tests = progress.run_to_end(
        lambda _: draft_tests(subject, setup, model, cases=cases, queries=queries)
    )
    for name, entries, content, noun in (
        (CASES_FILE, tests.cases, tests.cases_file, "cases"),
        (QUERIES_FILE, tests.queries, tests.queries, "trigger queries"),
    ):
        if entries:
            save_tests(wanted[name], content, overwrite=overwrite)
            lines.append(f"Wrote {wanted[name]} ({len(entries)} {noun})")
    lines += [f"note: {note}" for note in tests.run.header.notes]
    lines.append(f"Drafted by {model.name}: {spending(tests.run)}")
    errors = [*filter(None, [tests.run.header.stop_reason])]
    return lines, "read them, since a model's checks can be wrong, and ", errors
