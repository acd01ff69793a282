"""How a command reaches a leaderboard: its address, and the user's key there."""

from typing import TYPE_CHECKING

import click

from skill_eval.base.errors import ConfigError
from skill_eval.cli.output import print_note

if TYPE_CHECKING:
    from skill_eval.server.leaderboard.client import LeaderboardClient

endpoint_option = click.option(
    "--endpoint",
    metavar="URL",
    envvar="SKILL_EVAL_ENDPOINT",
    required=True,
    show_envvar=True,
    help="The leaderboard's address. There is no default.",
)
key_option = click.option(
    "--api-key",
    metavar="KEY",
    envvar=["SKILL_EVAL_API_KEY", "SKILLMARK_API_KEY"],
    help="Your key there. Or set SKILL_EVAL_API_KEY or SKILLMARK_API_KEY.",
)


def client_and_key(endpoint: str, api_key: str | None) -> "tuple[LeaderboardClient, str]":
    from skill_eval.server.leaderboard.client import LeaderboardClient

    client, key = LeaderboardClient(endpoint), (api_key or "").strip()
    if not key:
        raise ConfigError(
            "This needs a key: give --api-key, or set SKILL_EVAL_API_KEY. "
            "The leaderboard's owner makes one with `skill-eval keys create NAME`."
        )
    if not (key.isascii() and key.isprintable()):
        raise ConfigError("The key holds a character that no key has. Copy it again.")
    if client.is_exposed:
        print_note(f"warning: {client.url} is plain HTTP, so others on the way can read your key.")
    return client, key
