"""`skill-eval leaderboard`."""

import click

from skill_eval.cli.options import count_option, output_options
from skill_eval.cli.output import drawn, show

endpoint_option = click.option(
    "--endpoint",
    metavar="URL",
    envvar="SKILL_EVAL_ENDPOINT",
    required=True,
    show_envvar=True,
    help="The leaderboard's address. There is no default.",
)


@click.command("leaderboard", short_help="Show a leaderboard's ranking, or one skill's history.")
@click.argument("name", required=False)
@endpoint_option
@click.option("--submitter", metavar="NAME", help="Whose skill, if several have that name.")
@count_option("--limit", default=20, about="Entries to show, up to 100.")
@count_option("--offset", default=0, least=0, about="Entries to pass over.")
@output_options()
def command(
    name: str | None,
    endpoint: str,
    submitter: str | None,
    limit: int,
    offset: int,
    format_name: str,
    output: str | None,
) -> None:
    """Show a leaderboard's ranking or, with NAME, that skill's latest results.

    \b
    Example:
      skill-eval leaderboard --endpoint http://127.0.0.1:8891
    """
    from skill_eval.render.leaderboard import entry_blocks, ranking_blocks
    from skill_eval.server.leaderboard.client import LeaderboardClient

    if submitter and not name:
        raise click.UsageError("--submitter needs the NAME of a skill.")
    client = LeaderboardClient(endpoint)
    if name:
        reply, entry = client.skill(name, submitter)
        blocks = list(entry_blocks(entry))
    else:
        reply, ranking = client.ranking(limit, offset)
        blocks = ranking_blocks(ranking, offset)
    show(reply, lambda style: drawn(blocks, style=style), format_name, output)
