"""`skill-eval diff`."""

from typing import Any

import click

from skill_eval.audit.options import AuditOptions
from skill_eval.changes.diff import diff_sources
from skill_eval.cli import options as shared
from skill_eval.cli.output import show, text_marker
from skill_eval.render.audit.diff import diff_markdown, diff_text
from skill_eval.render.backends.terminal import Style


@click.command("diff", short_help="Show what an update to a skill newly does.")
@click.argument("old")
@click.argument("new")
@shared.audit_options
@shared.output_options(("text", "json", "markdown"))
def command(old: str, new: str, format_name: str, output: str | None, **options: Any) -> None:
    """Show what an update newly does, and what went away. Nothing in it is run.

    OLD and NEW are each a skill or a collection: a folder, an archive, a git URL or owner/repo.

    \b
    Examples:
      skill-eval diff ~/.agents/skills/pdf ~/Downloads/pdf.zip
      skill-eval diff acme/skills@v1.2 acme/skills@v1.3 --format markdown

    Exit 0: nothing new. 1: capabilities grew or a finding is new. 2: it could not be done.
    """
    diff = diff_sources(old, new, AuditOptions(**options))

    def as_text(style: Style) -> str:
        if format_name == "markdown":
            return diff_markdown(diff)
        return text_marker(output) + diff_text(diff, style)

    show(diff.to_dict(), as_text, format_name, output)
    click.get_current_context().exit(int(diff.has_grown))
