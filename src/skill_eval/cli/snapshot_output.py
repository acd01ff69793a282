"""The output and exit that `snapshot`, `regression` and `lifecycle` share."""

from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn, TypeVar

from skill_eval.audit.run import AuditRun
from skill_eval.cli.destinations import text_marker
from skill_eval.cli.output import finish, note_if_misnamed, open_output, print_note, style_for
from skill_eval.render.audit.text import excluded_line, silenced_notes
from skill_eval.render.backends.terminal import Style
from skill_eval.render.snapshots import Outcome, json_document

T = TypeVar("T", bound=Outcome)


def report_outcomes(
    run: AuditRun,
    outcomes: Sequence[T],
    format_name: str,
    output: str | None,
    as_text: Callable[[Sequence[T], Style], str],
    exit_codes: Iterable[int] = (),
) -> NoReturn:
    for note in (*run.notes, *silenced_notes(run.silenced)):
        print_note(note)
    with open_output(output) as stream:  # even for nothing, or an earlier report would stand
        stream.write(text_marker(output, format_name))
        if format_name == "json" and (outcomes or not run.is_single):
            stream.write(json_document(outcomes, run.is_single))
        elif outcomes:
            stream.write(as_text(outcomes, style_for(stream)))
            stream.write(excluded_line(len(run.excluded)))
    note_if_misnamed(output, format_name)
    finish("", run.errors, 2 if run.errors else max(exit_codes, default=0))
