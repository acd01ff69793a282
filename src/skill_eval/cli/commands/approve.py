"""`skill-eval approve`."""

import sys

import click

from skill_eval.base.wording import plural
from skill_eval.cli.options import expand_paths, lock_trust_option
from skill_eval.cli.output import finish, style_for
from skill_eval.render.backends.terminal import as_text, printable, short_path


@click.command("approve", short_help="Record a skill or plugin as it is now.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, callback=expand_paths)
@click.option("--all", "everything", is_flag=True, help="Accept all that `verify` would report.")
@click.option("--prune", is_flag=True, help="Only drop the approvals of what is gone.")
@click.option("--remove", is_flag=True, help="Withdraw the approval of each PATH.")
@click.option("--force", is_flag=True, help="Approve one whose verdict is `block`, too.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first, even on a terminal.")
@click.option("-v", "--verbose", is_flag=True, help="Show INFO findings, and every changed line.")
@lock_trust_option
def command(
    paths: tuple[str, ...],
    everything: bool,
    prune: bool,
    remove: bool,
    force: bool,
    yes: bool,
    verbose: bool,
    trust: bool,
) -> None:
    """Show what a skill or plugin can do, or what has changed, and record it for `verify`.

    PATH is a skill, a plugin, a folder of them, or the name of one that is installed. A project's
    are recorded in its skill-eval.lock, and the rest in your own config folder.

    \b
    Examples:
      skill-eval approve --all
      skill-eval approve .claude/skills/pdf
      skill-eval approve --prune

    Exit 0: recorded. 1: you said no. 2: one was refused, or something could not be read.
    """
    if bool(paths) + everything + prune != 1 or (remove and not paths):
        raise click.UsageError("Give one of PATH, --all, --prune and --remove PATH.")
    from skill_eval.installed.approve import propose, propose_removal
    from skill_eval.render.drift import drift_lines

    if remove:
        proposal = propose_removal(paths)
    else:
        proposal = propose(paths, trust=trust, force=force, only_gone=prune)
    shown = [*drift_lines(proposal.drifts, style_for(sys.stdout), verbose)]
    for line in (*shown, *map(printable, proposal.survey.notes)):
        click.echo(line)
    errors = [*proposal.survey.errors, *proposal.refusals]
    accepted, dropped = len(proposal.accepted), plural(len(proposal.dropped), "approval")
    lines = [f"{proposal.unchanged:,} already approved."] * bool(proposal.unchanged)
    if not (proposal.accepted or proposal.dropped):
        finish(as_text([*lines, "Nothing was recorded."]), errors)
    steps = [f"approve {accepted:,}"] * bool(accepted) + [f"drop {dropped}"] * bool(
        proposal.dropped
    )
    is_asked = not (yes or remove) and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if is_asked and not click.confirm(f"{' and '.join(steps).capitalize()}?"):
        finish("Nothing was recorded.\n", errors, 1)
    files = " and ".join(printable(short_path(path)) for path in proposal.save())
    lines += [f"Approved {accepted:,}."] * bool(accepted)
    lines += [f"Dropped {dropped}."] * bool(proposal.dropped)
    finish(as_text([f"{' '.join(lines)} Saved in {files}"]), errors)
