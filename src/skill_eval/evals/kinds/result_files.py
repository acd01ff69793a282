"""The result files that are kept in a skill's `evals/` folder."""

import os
from collections.abc import Callable

from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.store.atomic import replacing
from skill_eval.store.files import json_text, stored_path
from skill_eval.store.guard import free_place, moved_note
from skill_eval.store.markers import RESULT_FILES

OnNote = Callable[[str], None]


def save_by_default(wanted: str, text: str, on_note: OnNote) -> str:
    """At a path that the user did not name, or else beside it. Returns which."""
    path = free_place(wanted)
    with replacing(path) as stream:
        stream.write(text)
    if path != wanted:
        on_note(moved_note(wanted, path))
    return path


def save_in_evals(skill_root: str, name: str, text: str, on_note: OnNote) -> str:
    folder = stored_path(skill_root)
    return save_by_default(os.path.join(folder, name), text, on_note)


def save_outcome(skill_root: str, outcome: Outcome, on_note: OnNote) -> None:
    """A run with no score at all, as from a bad key or an outage, leaves the last result alone."""
    run = outcome.run
    if run.header.kind in RESULT_FILES and len(run.errors) < len(run.trials):
        name = RESULT_FILES[run.header.kind]
        save_in_evals(skill_root, name, json_text(outcome.to_dict()), on_note)
