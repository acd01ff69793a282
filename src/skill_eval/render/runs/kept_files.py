"""Where a page that stands alone finds the files that a run has kept."""

import base64
from contextlib import suppress

from skill_eval.agents.documents import kinds
from skill_eval.agents.documents.content import STAND_IN
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.records.record import FILES_FOLDER, Run
from skill_eval.evals.trials import TrialResult
from skill_eval.facts.scan.masking import mask_output
from skill_eval.render.blocks import Download, Downloads
from skill_eval.skill.decoding import binary_kind
from skill_eval.skill.limits import MEGABYTE

PAGE_BYTES = 10 * MEGABYTE


def saved_name(path: str, data: bytes) -> str:
    return path.rpartition("/")[2] + ".txt" * data.startswith(STAND_IN)


def embedded(run: Run, room: int = PAGE_BYTES) -> Downloads:
    """In the page itself, so that they go wherever it is sent, and are saved but never run.

    A file past `room`, or one that could not be searched for secrets, is linked in the record.
    """

    def download(trial: TrialResult, path: str) -> Download | None:
        nonlocal room
        if run.folder and (blob := trial.files[path]):
            with suppress(SkillEvalError):
                data = run.blob(blob)
                kind = kinds.real_kind(path, data)
                is_plain = kind == kinds.IMAGE or not (kind or binary_kind(data))
                if len(data) <= room and (is_plain or blob in trial.searched):
                    url = f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
                    if mask_output(url) == url:  # what looks like a key by chance would be starred
                        room -= len(data)
                        return Download(url, saved_name(path, data))
                place = run.folder.absolute() / FILES_FOLDER / blob
                return Download(place.as_uri(), saved_name(path, data), "in the run's folder")
        return None

    return download
