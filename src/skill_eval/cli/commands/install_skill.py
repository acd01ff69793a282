"""`skill-eval install-skill`."""

import click

from skill_eval.render.backends.terminal import printable
from skill_eval.skill.install import CLIENT_FOLDERS, SHARED_FOLDER, client_folder, install_skill


@click.command("install-skill", short_help="Teach your agent to use this tool.")
@click.option(
    "--target", type=click.Choice(list(CLIENT_FOLDERS)), help="Use this client's skills folder."
)
@click.option("-d", "--dir", "folder", metavar="DIR", help="Use this skills folder.")
@click.option("--overwrite", is_flag=True, help="Replace a copy that differs.")
@click.option("--force", is_flag=True, expose_value=False, help="No effect: see --overwrite.")
def command(target: str | None, folder: str | None, overwrite: bool) -> None:
    """Install the skill that teaches an agent when and how to call this tool.

    It is one file, skill-eval/SKILL.md, and goes in ~/.agents/skills by default.

    \b
    Examples:
      skill-eval install-skill --target claude-code
      skill-eval install-skill --dir .claude/skills
    """
    if target and folder:
        raise click.UsageError("--target and --dir each name a folder. Give one of them.")
    path, was_current = install_skill(
        client_folder(target) if target else folder or SHARED_FOLDER, overwrite
    )
    click.echo(printable(f"{path} is up to date" if was_current else f"Installed {path}"))
