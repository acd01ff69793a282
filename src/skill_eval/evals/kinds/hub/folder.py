"""The files of a dataset benchmark. Only an earlier one's are ever replaced."""

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from skill_eval.evals.kinds.hub.result import HubResult
from skill_eval.store.atomic import replacing
from skill_eval.store.files import json_text
from skill_eval.store.guard import ANOTHER_FOLDER, check_replaceable
from skill_eval.store.markers import MARKER

REPORT, SUMMARY, ROWS = "report.md", "summary.json", "rows.jsonl"
POOL_ROWS, PLOT = "selection.jsonl", "selection.svg"

_MAKER = "a dataset benchmark"


def check_folder(folder: str, is_input: Callable[[str], bool] = lambda _: False) -> None:
    """Raise unless the files can be written. Asked first, as a run is paid for."""
    refusal = f"is not from {_MAKER}, and is never replaced. {ANOTHER_FOLDER}"
    for name in (REPORT, SUMMARY, ROWS, POOL_ROWS, PLOT):
        check_replaceable(
            os.path.join(folder, name),
            refusal,
            elsewhere=ANOTHER_FOLDER,
            is_input=is_input,
            maker=_MAKER,
        )


def save(result: HubResult, folder: str, report: str, plot: str) -> list[str]:
    """Returns the files' names."""
    check_folder(folder)
    files: dict[str, Iterable[str]] = {
        REPORT: [report],
        SUMMARY: [json_text(result.to_dict())],
        ROWS: (json.dumps(row) + "\n" for row in result.rows()),
    }
    if result.details["pool_sizes"]:
        files[POOL_ROWS] = (json.dumps(row) + "\n" for row in result.pool_rows())
        files[PLOT] = [MARKER, "\n", plot]
    for name, parts in files.items():
        with replacing(os.path.join(folder, name)) as stream:
            stream.writelines(parts)
    return list(files)


def leftovers(folder: str, written: list[str]) -> list[str]:
    """An earlier benchmark's files, which could be taken for this one's."""
    return [
        name for name in (POOL_ROWS, PLOT) if name not in written and Path(folder, name).exists()
    ]
