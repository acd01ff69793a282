"""`skill-eval trust`."""

import click

from skill_eval.audit.trust import give_trust, is_too_wide, remove_trust, trusted_folders
from skill_eval.render.backends.terminal import printable
from skill_eval.skill.work_tree import work_tree


@click.command("trust", short_help="Let a checkout's config silence critical findings.")
@click.argument("folder", metavar="[DIR]", required=False)
@click.option("--list", "wants_list", is_flag=True, help="Print the trusted folders, one a line.")
@click.option("--remove", is_flag=True, help="Stop trusting the folder.")
def command(folder: str | None, wants_list: bool, remove: bool) -> None:
    """Let the config and comments in a checkout silence critical security findings.

    DIR is by default the git work tree that you are in, or else the current folder. A repository
    inside it is not included. Trust only what you or your team wrote.

    \b
    Examples:
      skill-eval trust
      skill-eval trust --list
      skill-eval trust --remove ~/work/skills
    """
    if wants_list and (folder is not None or remove):
        raise click.UsageError("--list takes no DIR and no --remove.")
    if folder is None:
        top = work_tree(".")
        folder = top if top and not is_too_wide(top) else "."
    if wants_list:
        lines = trusted_folders()
    elif remove:
        lines = [f"No longer trusted: {remove_trust(folder)}"]
    else:
        lines = [f"Trusted: {give_trust(folder)}"]
    for line in lines:
        click.echo(printable(line))
