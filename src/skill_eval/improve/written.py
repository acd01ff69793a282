"""A run's record of the files that it wrote, which tells them from the user's own."""

import json
import os
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from skill_eval.agents.staging import File
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.records.record import Run
from skill_eval.evals.trials import blob_name
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.improve.skill_files import write_files
from skill_eval.store.files import write_json
from skill_eval.store.guard import is_ours

_DIGESTS = "written.json"


def digests_in(record: Path | None) -> dict[str, list[str]]:
    """Of each version that the run wrote, by path. With none, every file counts as the user's."""
    try:
        stored = json.loads((record / _DIGESTS).read_bytes())["files"] if record else {}
        return {masked_name(name): list(digests) for name, digests in stored.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def not_written_by(record: Path | None, folder: Path, names: Iterable[str]) -> list[str]:
    """Those of these files that are in the folder, and not as the run left them."""
    digests = digests_in(record)
    present = (name for name in sorted(names) if os.path.lexists(folder / name))
    return [
        n for n in present if not is_ours(str(folder / n), digests=digests.get(masked_name(n), ()))
    ]


def write_for(run: Run, folder: Path, files: Mapping[str, File]) -> Path | None:
    """Write them. Returns where the user's files that they replace are kept, if there were any."""
    foreign = not_written_by(run.folder, folder, files)
    old = {name: _read(folder / name) for name in foreign if (folder / name).is_file()}
    lost = {name: File(data) for name, data in old.items() if data != files[name].data}
    copy = None
    if lost:
        parent = run.folder or Path(".skill-eval", "replaced", run.header.id)
        copy = next(path for n in count(1) if not (path := parent / f"replaced-{n}").exists())
        write_files(copy, lost, like=folder)
    if run.folder:  # first, so that a kill leaves no file of ours looking edited
        digests = digests_in(run.folder)
        for name, file in files.items():
            key = masked_name(name)
            digests[key] = sorted({*digests.get(key, ()), blob_name(file.data)})
        write_json(str(run.folder / _DIGESTS), {"format_version": 1, "files": digests})
    write_files(folder, files)
    return copy


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        advice = "Choose another folder with -o."
        raise SkillEvalError(f"{path}: cannot be read: {error.strerror}. {advice}") from None
