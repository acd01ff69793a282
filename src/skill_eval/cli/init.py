"""`skill-eval init`."""

import os
import shlex

import click

from skill_eval.cli.output import print_error
from skill_eval.evals.scaffold import NoSkillError, scaffold
from skill_eval.render.terminal import printable
from skill_eval.skill.folder import pick_manifest


@click.command("init", short_help="Write starter tests for a skill.")
@click.argument("path")
def command(path: str) -> None:
    """Write two cases to evals/evals.json, and four queries to evals/eval_queries.json.

    PATH is a skill's folder. A file that is there already is kept as it is.

    Exit 0: written or kept. 1: PATH has no SKILL.md. 2: a file could not be written.
    """
    if os.path.isfile(path) and pick_manifest([os.path.basename(path)]):
        path = os.path.dirname(path) or os.curdir
    try:
        files = scaffold(path)
    except NoSkillError as error:
        print_error(str(error))
        raise click.exceptions.Exit(1) from None
    lines = []
    for file in files:
        wrote, kept = f"Wrote {file.path} ({file.contents})", f"Kept {file.path} (already there)"
        lines.append(wrote if file.written else kept)
        if file.displaces:
            lines.append(f"  It is now read in place of the tests in {file.displaces}.")
    is_new = any(file.written for file in files)
    lines += [
        "",
        "Next, follow each `tip` to make the tests your own, and run:" if is_new else "Next, run:",
        f"  skill-eval functional {shlex.quote(path)}",
        f"  skill-eval trigger {shlex.quote(path)}",
    ]
    click.echo("\n".join(map(printable, lines)))
