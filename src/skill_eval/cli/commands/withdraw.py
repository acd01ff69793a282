"""`skill-eval withdraw`."""

import click

from skill_eval.cli.leaderboard_access import client_and_key, endpoint_option, key_option
from skill_eval.cli.options import format_option
from skill_eval.cli.output import finish, rendered


@click.command("withdraw", short_help="Take a result of yours off a leaderboard.")
@click.argument("result_id", metavar="ID")
@endpoint_option
@key_option
@format_option()
def command(result_id: str, endpoint: str, api_key: str | None, format_name: str) -> None:
    """Delete a result that you published, with its report, from a leaderboard.

    ID is the result's id, or its first 8 characters, as `publish` and `leaderboard NAME`
    show it. Any key of the same submitter will do.

    \b
    Example:
      skill-eval withdraw 3fa9c1d2 --endpoint https://skills.example.com

    The skill is ranked again by its other results, and leaves the ranking with its last one. Your
    own files stay as they are, so you can publish the result again.
    """
    from skill_eval.render.blocks import Paragraph

    client, key = client_and_key(endpoint, api_key)
    reply, _ = client.withdraw(result_id.strip(), key)
    finish(rendered(reply, [Paragraph(f"Withdrew result {result_id}.")], format_name), [])
