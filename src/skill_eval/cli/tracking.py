"""The flags, output and exit that `snapshot`, `regression` and `lifecycle` share."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NoReturn, TypeVar

import click

from skill_eval.audit.run import AuditRun
from skill_eval.cli.options import all_of, config_option, expand_paths, output_options, trust_option
from skill_eval.cli.output import finish, open_output, print_note, style_for, text_marker
from skill_eval.render.audit.wording import excluded_line, silenced_notes
from skill_eval.render.backends.terminal import Style
from skill_eval.store.files import json_text

if TYPE_CHECKING:  # these load pydantic, which `--help` has no need of
    from skill_eval.snapshots.lifecycle import Lifecycle
    from skill_eval.snapshots.regression import Regression
    from skill_eval.snapshots.snapshot import Snapshot

T = TypeVar("T", bound="Snapshot | Regression | Lifecycle")

tracking_options = all_of(
    click.argument("paths", metavar="PATH...", nargs=-1, required=True, callback=expand_paths),
    config_option,
    trust_option,
    output_options(),
)


def report_skills(
    run: AuditRun,
    results: Sequence[T],
    as_text: Callable[[Sequence[T], Style], str],
    format_name: str,
    output: str | None,
) -> NoReturn:
    for note in (*run.notes, *silenced_notes(run.silenced)):
        print_note(note)
    # Even for nothing, or an earlier report would stand.
    with open_output(output, format_name) as stream:
        stream.write(text_marker(output, format_name))
        if format_name == "json" and (results or not run.is_single):
            documents = [each.to_dict() for each in results]
            stream.write(json_text(documents[0] if run.is_single else documents))
        elif results:
            stream.write(as_text(results, style_for(stream)))
            stream.write(excluded_line(len(run.excluded)))
    finish("", run.errors, max((each.exit_code for each in results), default=0))
