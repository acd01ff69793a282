"""`skill-eval serve`."""

import os
from importlib.util import find_spec
from typing import Any

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.commands.keys import database_option
from skill_eval.cli.options import (
    ABOVE_ZERO,
    config_option,
    count_option,
    runs_dir_option,
    whole_number,
)
from skill_eval.cli.output import print_note

_EXTRA = ("fastapi", "jinja2", "python_multipart", "uvicorn")


@click.command("serve", short_help="Start the web workbench and the leaderboard.")
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on.",
)
@click.option(
    "--port",
    metavar="N",
    type=whole_number(0, 65535),
    default=8891,
    show_default=True,
    help="The port, or 0 for any that is free.",
)
@click.option("--public-url", metavar="URL", help="The address that others use, as behind a proxy.")
@click.option(
    "--leaderboard-only", is_flag=True, help="Turn the workbench and the run history off."
)
@database_option
@count_option("--max-runs", default=2, about="Workbench runs at once.")
@click.option(
    "--max-cost",
    metavar="USD",
    type=ABOVE_ZERO,
    help="The most that one workbench run may spend.",
)
@runs_dir_option()
@config_option
def command(host: str, port: int, public_url: str | None, **options: Any) -> None:
    """Serve a workbench that audits and optimises skills, the run history, and a leaderboard.

    \b
    Examples:
      skill-eval serve
      skill-eval serve --leaderboard-only --public-url https://skills.example.com

    If other machines can reach it, the workbench needs an access token: SKILL_EVAL_ACCESS_TOKEN,
    or else a new one, which is printed.
    """
    if missing := [name for name in _EXTRA if not find_spec(name)]:
        raise SkillEvalError(
            f"`serve` needs {missing[0]}, which is not installed. "
            "Run `pip install 'skill-eval[server]'`."
        )
    from skill_eval.server.settings import (
        TOKEN_VARIABLE,
        Settings,
        access_token,
        is_loopback,
        public_origin,
    )
    from skill_eval.server.web.app import serve

    host = host.strip("[] ").lower()
    if not host:
        raise click.UsageError("--host is empty. For every address, give 0.0.0.0.")
    origin = public_origin(public_url) if public_url else None
    token = None if options["leaderboard_only"] else access_token(host, origin)

    def announce(address: str) -> None:
        if not (is_loopback(host) or (origin or "").startswith("https:")):
            print_note(
                "warning: keys and tokens cross the network unencrypted. Use an HTTPS proxy."
            )
        if token and os.environ.get(TOKEN_VARIABLE, "").strip():
            print_note(f"The workbench asks for the token in {TOKEN_VARIABLE}.")
        elif token:
            print_note(
                f"Open the workbench with its token: {origin or address}/login?token={token}"
            )
        what = "the leaderboard" if options["leaderboard_only"] else "the workbench and leaderboard"
        click.echo(f"Serving {what} on {address} (Ctrl-C stops it)")

    serve(Settings(host=host, public_url=origin, token=token, **options), port, announce)
