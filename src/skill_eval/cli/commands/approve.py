"""`skill-eval approve`."""

import sys

import click

from skill_eval.base.wording import first_few, plural
from skill_eval.cli.options import expand_paths, lock_trust_option
from skill_eval.cli.output import finish, style_for, with_progress
from skill_eval.render.backends.terminal import as_text, printable, short_path


@click.command("approve", short_help="Record a skill or plugin as it is now.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, callback=expand_paths)
@click.option("--all", "everything", is_flag=True, help="Accept all that `verify` would report.")
@click.option("--remove", is_flag=True, help="Withdraw the approval of each PATH.")
@click.option("--force", is_flag=True, help="Approve one whose verdict is `block`, too.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first, even on a terminal.")
@click.option(
    "-v", "--verbose", is_flag=True, help="Show INFO findings, whole lists and every changed line."
)
@lock_trust_option
def command(
    paths: tuple[str, ...],
    everything: bool,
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
      skill-eval approve --remove pdf

    Exit 0: recorded. 1: you said no. 2: one was refused, or something could not be read.
    """
    if bool(paths) == everything or (remove and everything):
        raise click.UsageError("Give one of PATH, --all and --remove PATH.")
    from skill_eval.facts.scan.secrets import masked_name
    from skill_eval.installed.approve import propose, propose_removal
    from skill_eval.render.drift import drift_lines

    if remove:
        proposal = propose_removal(paths)
    else:
        proposal = propose(paths, with_progress, trust=trust, force=force)
    shown = [*drift_lines(proposal.drifts, style_for(sys.stdout), verbose)]
    for line in (*shown, *map(printable, proposal.survey.notes)):
        click.echo(line)
    errors = [*proposal.survey.errors, *proposal.refusals]
    accepted, dropped = len(proposal.accepted), plural(len(proposal.dropped), "approval")
    lines = [f"{proposal.unchanged:,} already approved."] * bool(proposal.unchanged)
    if not (proposal.accepted or proposal.dropped):
        finish(as_text([*lines, "Nothing was recorded."]), errors)
    steps = [f"approve {accepted:,}"] * bool(accepted)
    steps += [f"drop {dropped}"] * bool(proposal.dropped)
    is_asked = not (yes or remove) and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if is_asked and not click.confirm(f"{' and '.join(steps).capitalize()}?"):
        finish("Nothing was recorded.\n", errors, 1)
    files = " and ".join(printable(short_path(path)) for path in proposal.save())
    names = first_few([masked_name(item.name) for item in proposal.accepted], 3)
    lines += [printable(f"Approved {names}.")] * bool(accepted)
    lines += [f"Dropped {dropped}."] * bool(proposal.dropped)
    finish(as_text([f"{' '.join(lines)} Saved in {files}"]), errors)
