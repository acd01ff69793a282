"""Keep on disk the uploads that hold work, so that they outlast an idle hour and the server."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.records.journal import make_folder
from skill_eval.evals.records.record import fault_in, from_json, to_json
from skill_eval.server.workbench.choices import Choices
from skill_eval.server.workbench.unpacking import Archive
from skill_eval.store.atomic import replacing_bytes
from skill_eval.store.files import json_text, refuse_newer, timestamp

FORMAT_VERSION = 1

_FOLDER, _FILE = "uploads", "upload.json"


@dataclass(frozen=True, kw_only=True)
class Work:
    """All that an upload has besides its files. It never holds a key."""

    format_version: int = FORMAT_VERSION
    timestamp: str = ""  # of its last saving
    name: str = ""
    picked: str | None = None  # the folder of one skill, out of the several in the archive
    choices: Choices
    runs: tuple[str, ...] = ()  # their ids, newest first
    started_with: Choices | None = None  # of the newest run, to resume it


class Shelf:
    """The files stay packed, so that no client or audit takes them for a skill of the project's."""

    def __init__(self, runs_dir: Path) -> None:
        self._runs_dir = runs_dir

    def _folder(self, upload_id: str) -> Path:
        return self._runs_dir / _FOLDER / upload_id

    def holds(self, upload_id: str) -> bool:
        is_an_id = re.fullmatch("[0-9a-f]{32}", upload_id)
        return bool(is_an_id) and (self._folder(upload_id) / _FILE).is_file()

    def save(self, upload_id: str, work: Work, archive: Path) -> None:
        folder = self._folder(upload_id)
        files = {} if self.holds(upload_id) else {archive.name: archive.read_bytes()}
        stamped = replace(work, timestamp=timestamp())
        if not folder.is_dir():
            make_folder(self._runs_dir, f"{_FOLDER}/{upload_id}")
        for name, data in {**files, _FILE: json_text(to_json(stamped)).encode()}.items():
            with replacing_bytes(str(folder / name), 0o600) as stream:
                stream.write(data)

    def work(self, upload_id: str) -> Work:
        path = self._folder(upload_id) / _FILE
        try:
            data = json.loads(path.read_bytes())
            version = data.get("format_version") if isinstance(data, dict) else None
            refuse_newer(path, version, FORMAT_VERSION)
            return from_json(Work, data)
        except (ValueError, RecursionError) as error:
            raise SkillEvalError(f"{path} is damaged: {fault_in(error)}.") from None

    def archive(self, upload_id: str) -> Archive:
        folder = self._folder(upload_id)
        for path in (*folder.glob("upload.zip"), *folder.glob("upload.tar")):
            return Archive(path.read_bytes(), path.suffix)
        raise SkillEvalError(f"{folder} is damaged: it lacks the files that were uploaded.")

    def listing(self) -> Iterator[tuple[str, Work | SkillEvalError]]:
        """The last to be changed comes first."""
        paths = (self._runs_dir / _FOLDER).glob(f"*/{_FILE}")
        for path in sorted(paths, key=lambda each: each.stat().st_mtime, reverse=True):
            try:
                yield path.parent.name, self.work(path.parent.name)
            except SkillEvalError as error:
                yield path.parent.name, error

    def remove(self, upload_id: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._folder(upload_id))
