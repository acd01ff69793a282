"""`skill-eval leaderboard`."""

import click

from skill_eval.cli.leaderboard_access import endpoint_option
from skill_eval.cli.options import count_option, output_options
from skill_eval.cli.output import drawn, show


@click.command("leaderboard", short_help="Show a leaderboard's ranking, or one skill's history.")
@click.argument("name", required=False)
@endpoint_option
@click.option("--submitter", metavar="NAME", help="Whose skill, if several have that name.")
@click.option(
    "--search",
    metavar="WORDS",
    default="",
    help="Show only skills with all these words in their name, submitter, best model or its agent. "
    "Case is ignored.",
)
@count_option("--limit", default=20, about="How many skills, or results of NAME, up to 100.")
@count_option("--offset", default=0, least=0, about="How many to pass over, to reach later pages.")
@output_options()
def command(
    name: str | None,
    endpoint: str,
    submitter: str | None,
    search: str,
    limit: int,
    offset: int,
    format_name: str,
    output: str | None,
) -> None:
    """Show a leaderboard's ranking or, with NAME, that skill's results, newest first.

    \b
    Examples:
      skill-eval leaderboard --endpoint http://127.0.0.1:8891
      skill-eval leaderboard --search "pdf haiku" --endpoint https://skills.example.com
      skill-eval leaderboard tides --offset 20 --endpoint https://skills.example.com
    """
    from skill_eval.render.leaderboard import entry_blocks, ranking_blocks
    from skill_eval.server.leaderboard.client import LeaderboardClient

    if submitter and not name:
        raise click.UsageError("--submitter needs the NAME of a skill.")
    if search and name:
        raise click.UsageError("--search is for the ranking, so it takes no NAME.")
    client = LeaderboardClient(endpoint)
    if name:
        reply, entry = client.skill(name, submitter, limit, offset)
        blocks = list(entry_blocks(entry, offset))
    else:
        reply, ranking = client.ranking(search, limit, offset)
        blocks = ranking_blocks(ranking, search, offset)
    show(reply, lambda style: drawn(blocks, style=style), format_name, output)
