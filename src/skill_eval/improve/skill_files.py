"""Put a skill on disk, in a folder of its own or over its SKILL.md, and record what was written."""

import codecs
import difflib
import json
import os
import re
import stat
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from skill_eval.agents.staging import File, SkillCopy
from skill_eval.audit.fixes.apply import save
from skill_eval.audit.fixes.model import FileState
from skill_eval.audit.fixes.plan import FileChange
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.evals.records.record import Run
from skill_eval.evals.suites import every_test_source
from skill_eval.evals.trials import blob_name
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.skill.folder import MANIFEST, Skill
from skill_eval.skill.limits import MAX_SKILL_BYTES
from skill_eval.skill.own_files import is_own_file
from skill_eval.store.atomic import copy_access, remove_leftovers, replacing_bytes
from skill_eval.store.files import write_json
from skill_eval.store.guard import is_ours
from skill_eval.store.markers import destination_of, is_own_output

_LINE = re.compile(rb"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")

_DIGESTS = "written.json"


@dataclass(frozen=True)
class Original:
    """What a skill had on disk, beyond what an agent is given."""

    manifest: FileState
    tests: Mapping[str, File]

    @classmethod
    def read(cls, root: str) -> "Original":
        skill, sources = Skill(root), every_test_source(root)
        path = Path(root, skill.manifest_name)
        tests: dict[str, File] = {}
        for name, file in skill.files.items():
            is_test = any(is_inside(os.path.join(root, name), source) for source in sources)
            is_test = is_test and file.kind == "file" and not destination_of(name)
            if is_test and not (is_own_output(name) and is_own_file(skill, name)):
                data = skill.read_bytes(name, MAX_SKILL_BYTES)
                if isinstance(data, bytes):
                    tests[name] = File.like(os.path.join(root, name), data)
        return cls(
            FileState(path.name, path.read_bytes(), stat.S_IMODE(path.stat().st_mode)), tests
        )

    @property
    def is_utf8(self) -> bool:
        data = self.manifest.data
        return b"\0" not in data and data.decode(errors="ignore").encode() == data

    def change_to(self, text: str) -> FileChange:
        """Lines that stay keep their bytes, and new ones end as most of the others do."""
        data = text.encode(errors="replace")
        edited = _in_manner_of(self.manifest.data, data) if self.is_utf8 else data
        return FileChange(self.manifest, self.manifest._replace(data=edited), ())

    def files_with(self, skill: SkillCopy) -> dict[str, File]:
        manifest = self.change_to(skill.manifest).after
        return {**self.tests, **skill.files, manifest.path: File(manifest.data)}

    def check_writable(self, root: str) -> None:
        path = os.path.join(root, self.manifest.path)
        if os.path.islink(path):
            raise SkillEvalError(f"--write: {path} is a link. Name the skill that it leads to.")
        if not self.is_utf8:
            raise SkillEvalError(f"--write: {path} is not UTF-8. Run `skill-eval audit --fix`.")
        if not self.manifest.mode & stat.S_IWUSR or not os.access(path, os.W_OK):
            raise SkillEvalError(f"--write: {path} is read-only. Make it writable.")

    def write_back(self, root: str, text: str) -> None:
        path = Path(root, self.manifest.path)
        try:
            if not path.is_file() or path.read_bytes() != self.manifest.data:
                raise SkillEvalError("it changed during the run")
            save(root, self.change_to(text))
        except SkillEvalError as error:
            advice = "Apply the saved diff yourself."
            raise SkillEvalError(f"--write: {path} is left alone, as {error}. {advice}") from None


def _in_manner_of(old: bytes, new: bytes) -> bytes:
    bom = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    written, wanted = _LINE.findall(old[len(bom) :]), _LINE.findall(new)
    ends = re.findall(rb"\r\n|\r|\n", old) or [b"\n"]
    usual = max(dict.fromkeys(ends), key=ends.count)
    lines = [line.replace(b"\n", usual) for line in wanted]
    read = [re.sub(rb"\r\n?", b"\n", line) for line in written]
    for was, now, size in difflib.SequenceMatcher(None, read, wanted, False).get_matching_blocks():
        lines[now : now + size] = written[was : was + size]
    return bom + b"".join(lines)


def files_of(skill: SkillCopy) -> dict[str, File]:
    return {**skill.files, MANIFEST: File(skill.manifest.encode(errors="replace"))}


def write_files(folder: Path, files: Mapping[str, File], like: Path | None = None) -> None:
    """Each is replaced whole, and none is reached through a link that leaves the folder.

    Copies of the files in the folder `like` are no more widely readable than those.
    """
    for name in files:
        if not is_inside(str((folder / name).parent), str(folder)):
            raise SkillEvalError(f"{folder / name} leads outside {folder}. Choose another with -o.")
    remove_leftovers(str(folder / name) for name in files)
    for name, file in files.items():
        path, mode = folder / name, 0o777 if file.executable else 0o666
        mode &= 0o700 if file.is_private else 0o777
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing_bytes(str(path), 0o600 if like else mode) as stream:
                stream.write(file.data)
            if like:
                copy_access(str(like / name), str(path))
            elif file.executable and not (kept := path.stat().st_mode) & 0o111:
                path.chmod(stat.S_IMODE(kept) | (kept & 0o444) >> 2)  # or the script would not run
        except OSError as error:
            raise SkillEvalError(f"{path}: cannot be written: {error.strerror}.") from None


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


def check_free(folder: Path, *, is_models_choice: bool = False) -> None:
    files = (each for each in folder.rglob("*") if each.is_symlink() or not each.is_dir())
    if not os.path.lexists(folder) or (
        folder.is_dir() and all(destination_of(f.name) for f in files)
    ):
        return
    if is_models_choice:
        raise SkillEvalError(
            f"{folder} exists, and a model chose that name. Choose another folder with -o, or to "
            f"replace that one, give it as -o and add --overwrite."
        )
    raise SkillEvalError(f"{folder} exists. Choose another folder with -o, or add --overwrite.")
