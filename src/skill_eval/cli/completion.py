"""`skill-eval completion`."""

import click
from click.shell_completion import get_completion_class

from skill_eval.cli.main import COMPLETION_VARIABLE, PROGRAM, main


@click.command("completion", short_help="Print a script that completes commands in your shell.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print a script that completes commands, flags and their values.

    \b
    Examples:
      skill-eval completion bash > ~/.local/share/bash-completion/completions/skill-eval
      skill-eval completion zsh > ~/.zfunc/_skill-eval
      skill-eval completion fish > ~/.config/fish/completions/skill-eval.fish
    """
    completer = get_completion_class(shell)
    assert completer is not None
    click.echo(completer(main, {}, PROGRAM, COMPLETION_VARIABLE).source())
