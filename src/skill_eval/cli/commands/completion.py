"""`skill-eval completion`."""

import click

from skill_eval.cli.completing import answer
from skill_eval.cli.main import COMPLETION_VARIABLE, PROGRAM, main


@click.command("completion", short_help="Print a script that completes commands in your shell.")
@click.argument("shell", metavar="SHELL", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print a script that completes commands, flags and their values. SHELL is bash, zsh or fish.

    \b
    Examples:
      skill-eval completion bash > ~/.local/share/bash-completion/completions/skill-eval
      skill-eval completion zsh > ~/.zfunc/_skill-eval
      skill-eval completion fish > ~/.config/fish/completions/skill-eval.fish
    """
    answer(main, PROGRAM, COMPLETION_VARIABLE, f"{shell}_source")
