"""`skill-eval list`."""

from functools import partial

import click

from skill_eval.audit.inventory import list_skills
from skill_eval.cli.options import output_options
from skill_eval.cli.output import print_note, show
from skill_eval.render.audit.listing import skill_tree
from skill_eval.skill.sources import open_source


@click.command("list", short_help="Show the skills in a folder.")
@click.argument("given", metavar="[DIR]", required=False)
@click.option("-d", "--dir", "folder", metavar="DIR", help="The same as the argument.")
@click.option("-v", "--verbose", is_flag=True, help="Show whole descriptions and every file.")
@output_options()
def command(
    given: str | None, folder: str | None, verbose: bool, format_name: str, output: str | None
) -> None:
    """Show the skills and plugins in a folder, with their files and token estimates.

    DIR may also be an archive or a git URL. Tokens are estimated as characters / 4.

    \b
    Example:
      skill-eval list ~/.claude/skills -v
    """
    if given and folder:
        raise click.UsageError("DIR and --dir each name a folder. Give one of them.")
    with open_source(given or folder or ".") as source:
        skills = list_skills(source)
    if source.kind != "local":
        print_note(source.announcement)
    tree = partial(skill_tree, source.label, skills, verbose=verbose)
    show([skill._asdict() for skill in skills], tree, format_name, output)
