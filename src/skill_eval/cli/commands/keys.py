"""`skill-eval keys`."""

import os
import sys

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import plural
from skill_eval.cli.options import format_option
from skill_eval.cli.output import print_note, show, style_for
from skill_eval.render.backends.terminal import as_text, table
from skill_eval.server.leaderboard.database import Database

database_option = click.option(
    "--db",
    metavar="FILE",
    default=os.path.join(".skill-eval", "leaderboard.db"),
    show_default=True,
    help="The leaderboard's database.",
)


@click.group(
    "keys", no_args_is_help=False, short_help="Manage the keys that publish to your leaderboard."
)
def command() -> None:
    """Manage the keys that publish to your leaderboard. A running server follows at once.

    \b
    Examples:
      skill-eval keys create ana
      skill-eval keys revoke ana
    """


@command.command("create")
@click.argument("submitter", metavar="NAME")
@database_option
@format_option()
def create(submitter: str, db: str, format_name: str) -> None:
    """Print a new key for the submitter NAME.

    Keys with the same NAME share their entries, so a key can be replaced.

    \b
    Example:
      skill-eval keys create ana > ana.key
    """
    from skill_eval.server.leaderboard.keys import create_key, revoke_keys

    database = Database(db)
    key, secret = create_key(database, submitter)
    try:
        show({**key._asdict(), "key": secret}, lambda _: f"{secret}\n", format_name)
        sys.stdout.flush()
    except OSError:  # nobody has the key, and nobody can get it
        revoke_keys(database, key.id)
        raise
    print_note(f"Made key {key.id} for {key.submitter} in {db}. It is shown only this once.")


@command.command("list")
@database_option
@format_option()
def list_(db: str, format_name: str) -> None:
    """Show each key's id, submitter and state.

    \b
    Example:
      skill-eval keys list --format json
    """
    from skill_eval.server.leaderboard.keys import list_keys

    keys = list_keys(_existing(db))
    rows = [
        [
            key.id,
            key.submitter,
            key.created_at,
            f"revoked {key.revoked_at}" if key.revoked_at else "active",
        ]
        for key in keys
    ]
    lines = table(("Id", "Submitter", "Created", "State"), rows, style_for(sys.stdout))
    text = as_text(lines if keys else ["No keys. Make one with `skill-eval keys create NAME`."])
    show([key._asdict() for key in keys], lambda _: text, format_name)


@command.command("revoke")
@click.argument("which", metavar="ID_OR_NAME")
@database_option
@click.option("--remove-results", is_flag=True, help="Also delete all that NAME has published.")
def revoke(which: str, db: str, remove_results: bool) -> None:
    """Revoke one key, or all of a submitter's. By default, what they published stays.

    \b
    Example:
      skill-eval keys revoke ana --remove-results
    """
    from skill_eval.server.leaderboard import board
    from skill_eval.server.leaderboard.keys import list_keys, revoke_keys

    database = _existing(db)
    if remove_results and which.lower() not in {k.submitter.lower() for k in list_keys(database)}:
        raise SkillEvalError(
            "--remove-results needs a submitter's NAME, as results belong to no one key. "
            "See `skill-eval keys list`."
        )
    for key in revoke_keys(database, which):
        sys.stdout.write(f"Revoked key {key.id} of {key.submitter}.\n")
    if remove_results:
        sys.stdout.write(f"Removed {plural(board.remove_results(database, which), 'result')}.\n")


def _existing(path: str) -> Database:

    if not os.path.exists(path):
        raise SkillEvalError(
            f"{path} does not exist. Run this where the server runs, or give --db. "
            "`skill-eval keys create NAME` starts a new one."
        )
    return Database(path)
