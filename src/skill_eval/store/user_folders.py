"""Where the user's own files are kept."""

from pathlib import Path

import click


def config_folder() -> Path:
    folder = Path(click.get_app_dir("skill-eval"))
    # A relative path would let the checkout that the user stands in bring its own files.
    return folder if folder.is_absolute() else Path.home() / ".config" / "skill-eval"
