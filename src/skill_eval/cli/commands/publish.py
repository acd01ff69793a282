"""`skill-eval publish`."""

from pathlib import Path

import click

from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.cli.commands.leaderboard import endpoint_option
from skill_eval.cli.options import format_option
from skill_eval.cli.output import finish, print_note, rendered


@click.command("publish", short_help="Send a benchmark's result to a leaderboard.")
@click.argument("path", metavar="RESULT.json", type=click.Path(path_type=Path))
@endpoint_option
@click.option(
    "--api-key",
    metavar="KEY",
    envvar=["SKILL_EVAL_API_KEY", "SKILLMARK_API_KEY"],
    help="Your key there. Or set SKILL_EVAL_API_KEY or SKILLMARK_API_KEY.",
)
@click.option(
    "--report", metavar="FILE", type=click.Path(path_type=Path), help="Also send this report.md."
)
@format_option()
def command(
    path: Path, endpoint: str, api_key: str | None, report: Path | None, format_name: str
) -> None:
    """Send the result.json that `benchmark` wrote to a leaderboard.

    \b
    Example:
      skill-eval publish results/result.json --endpoint https://skills.example.com

    Whoever can read the leaderboard can then read the whole file, with its prompts and answers.
    Sending a result twice stores it once.
    """
    from skill_eval.render.leaderboard import receipt_blocks
    from skill_eval.server.leaderboard.client import LeaderboardClient
    from skill_eval.server.leaderboard.submission import read_submission
    from skill_eval.server.refusals import parse_object

    client, key = LeaderboardClient(endpoint), (api_key or "").strip()
    if not key:
        raise ConfigError(
            "Publishing needs a key: give --api-key, or set SKILL_EVAL_API_KEY. "
            "The leaderboard's owner makes one with `skill-eval keys create NAME`."
        )
    path = path / "result.json" if path.is_dir() else path
    result = parse_object(path.read_bytes(), str(path))
    markdown = report.read_text(encoding="utf-8", errors="replace") if report else None
    try:
        submission = read_submission(result, markdown)
    except SkillEvalError as error:
        raise SkillEvalError(f"{path} cannot be published. {error}") from None
    if client.is_exposed:
        print_note(f"warning: {client.url} is plain HTTP, so others on the way can read your key.")
    reply, receipt = client.publish(submission, key)
    blocks = receipt_blocks(receipt, submission.figures["skillName"])
    finish(rendered(reply, blocks, format_name), [])
