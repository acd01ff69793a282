"""`skill-eval publish`."""

from pathlib import Path

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.leaderboard_access import client_and_key, endpoint_option, key_option
from skill_eval.cli.options import format_option
from skill_eval.cli.output import finish, print_note, rendered

_ABOUT_ONE_RESULT = (400, 409, 413)  # after any other refusal, the next result would fare no better


@click.command("publish", short_help="Send a benchmark's results to a leaderboard.")
@click.argument("path", metavar="PATH", type=click.Path(path_type=Path))
@endpoint_option
@key_option
@click.option(
    "--report",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Send this Markdown as the report, in place of any that the result has.",
)
@format_option()
def command(
    path: Path, endpoint: str, api_key: str | None, report: Path | None, format_name: str
) -> None:
    """Send what `benchmark` wrote to a leaderboard.

    PATH is a benchmark's folder, or one result.json. From a folder, the result of each model and
    agent is sent, with the report.md beside it.

    \b
    Examples:
      skill-eval publish results --endpoint https://skills.example.com
      skill-eval publish result.json --report notes.md --endpoint http://127.0.0.1:8891

    Whoever can read the leaderboard can then read each whole file, with its prompts and answers,
    until you `withdraw` it. A result that is sent twice is stored once, with the later report.

    Exit 0: every result is stored. 2: one or more is not, and the error says why.
    """
    from skill_eval.render.leaderboard import receipt_blocks
    from skill_eval.server.leaderboard.outbox import read_outbox
    from skill_eval.server.refusals import RefusedError

    client, key = client_and_key(endpoint, api_key)
    outbox = read_outbox(path, report)
    if earlier := ", ".join(map(str, outbox.leftovers)):
        print_note(f"From an earlier benchmark, so sent only if you name them: {earlier}")
    replies, receipts, errors = [], [], list(outbox.errors)
    waiting = dict(outbox.submissions)
    for file, submission in outbox.submissions.items():
        try:
            reply, receipt = client.publish(submission, key)
        except SkillEvalError as error:
            if not (isinstance(error, RefusedError) and error.status in _ABOUT_ONE_RESULT):
                errors.append(f"{error}\nNot published: {', '.join(map(str, waiting))}")
                break
            errors.append(f"{file} cannot be published. {error}")
        else:
            replies.append(reply)
            receipts.append((submission.figures, receipt))
        del waiting[file]
    if not replies:
        raise SkillEvalError("\n".join(errors))
    document = replies if errors or replies[1:] else replies[0]
    finish(rendered(document, receipt_blocks(receipts), format_name), errors)
