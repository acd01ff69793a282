"""Turn an uploaded zip, or a folder's files, into a skill on disk."""

import io
import os
import re
import stat
import tarfile
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from skill_eval.base.errors import SkillEvalError, SourceError
from skill_eval.evals.subject import Subject
from skill_eval.server.refusals import RefusedError
from skill_eval.skill.decoding import SNIFF_BYTES, binary_kind, decode
from skill_eval.skill.discovery import find_skills
from skill_eval.skill.folder import MANIFEST
from skill_eval.skill.frontmatter import read_frontmatter
from skill_eval.skill.limits import MEGABYTE
from skill_eval.skill.sources import Source
from skill_eval.skill.sources.archive_formats import OverLimitError
from skill_eval.skill.sources.archives import read_members
from skill_eval.store.atomic import is_out_of_room

MAX_UPLOAD_BYTES = 10 * MEGABYTE
MAX_FILE_BYTES = MEGABYTE
MAX_FILES = 50
MAX_ENTRIES = 2000  # with the litter
LIMITS = "An upload holds up to 50 text files, of 1 MB each and 10 MB in all."
# What a computer adds to a folder by itself. It is dropped, and counts only toward the 10 MB.
LITTER = (".git", "__MACOSX", "__pycache__", ".DS_Store", "._*", "Thumbs.db", ".skill-eval")

_EXAMPLES = Path(__file__).with_name("examples")

Files = list[tuple[str, bytes]]


def too_large(cause: str) -> RefusedError:
    return RefusedError(413, f"{cause}. {LIMITS}")


def is_litter(name: str) -> bool:
    return any(fnmatchcase(part, each) for part in re.split(r"[/\\]", name) for each in LITTER)


def check_total_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise too_large("The upload is over 10 MB")


def check_file_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise too_large(f"`{name}` is over 1 MB")


def check_file_count(count: int) -> None:
    if count > MAX_FILES:
        raise too_large(f"There are more than {MAX_FILES} files")


def files_of_zip(name: str, data: bytes) -> Files:
    if not data.startswith(b"PK"):
        raise SkillEvalError(f"`{name}` is not a zip file. Zip the skill's folder, and send that.")
    files = _members(data)
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
        for info in archive.infolist():
            if stat.S_ISLNK(info.external_attr >> 16) and not is_litter(info.filename):
                raise SkillEvalError(f"`{info.filename}` is a link. Put the file in its place.")
    return files


def files_of_folder(files: Iterable[tuple[str, bytes]]) -> Files:
    """Packed and read back, so that their names are held to the same rules as a zip's."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", encoding="utf-8") as archive:
        for name, data in files:
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return _members(packed.getvalue())


def _members(archive: bytes) -> Files:
    try:
        members = read_members(archive, max_bytes=MAX_UPLOAD_BYTES, max_files=MAX_ENTRIES)
    except OverLimitError as error:
        raise too_large(f"The upload is refused: {error}") from None
    except SourceError as error:
        raise SkillEvalError(f"The upload is refused: {error}.") from None
    files = [(name, data) for name, data in members if not is_litter(name)]
    check_file_count(len(files))
    for name, data in files:
        check_file_size(name, len(data))
    if binary := [f"`{name}`" for name, data in files if binary_kind(data[:SNIFF_BYTES])]:
        verb, them = ("is", "it") if len(binary) == 1 else ("are", "them")
        raise SkillEvalError(
            f"{', '.join(binary)} {verb} not text. Upload the skill without {them}, "
            "or use `skill-eval optimize`, which takes any file."
        )
    return files


def examples() -> dict[str, str]:
    """Each bundled example's description, by its name."""
    return {
        manifest.parent.name: read_frontmatter(manifest.read_text("utf-8")).text("description")
        for manifest in sorted(_EXAMPLES.glob(f"*/{MANIFEST}"))
    }


def files_of_example(name: str) -> Files:
    if name not in examples():
        raise RefusedError(404, f"There is no such example. Choose from: {', '.join(examples())}.")
    paths = sorted(path for path in (_EXAMPLES / name).rglob("*") if path.is_file())
    files = [(path.relative_to(_EXAMPLES).as_posix(), path.read_bytes()) for path in paths]
    return [(name, data) for name, data in files if not is_litter(name)]


def place(files: Files, folder: Path) -> Subject:
    """Write the files under a new folder. As with any archive, nothing in them is trusted."""
    top = folder / _folder_name(files)
    top.mkdir(parents=True)
    for name, data in files:
        path = top.joinpath(*PurePosixPath(name).parts)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.chmod(0o700 if data.startswith(b"#!") else 0o600)
        except (OSError, ValueError) as error:
            if isinstance(error, OSError) and is_out_of_room(error):
                raise  # which is no fault of the upload's
            cause = getattr(error, "strerror", "its name is not valid")
            raise SkillEvalError(f"`{name[:100]}` cannot be saved: {cause}.") from None
    roots = find_skills(str(top), follow_links=False, untrusted=True)
    # A skill may hold others, as examples.
    roots = [each for each in roots if not any(each.startswith(up + os.sep) for up in roots)]
    if not roots:
        raise SkillEvalError(f"The upload has no {MANIFEST}. Send the folder that holds one.")
    if len(roots) > 1:
        first, second = (os.path.relpath(root, top) for root in roots[:2])
        raise SkillEvalError(
            f"The upload holds {len(roots)} skills, such as `{first}` and `{second}`. Send one."
        )
    root = Path(roots[0])
    return Subject(str(root), Source(root, "archive", root.name, None, root))


def _folder_name(files: Files) -> str:
    """Files that came without their folder get the one that the skill asks for."""
    manifest = decode(MANIFEST, dict(files).get(MANIFEST, b"")).text
    name = read_frontmatter(manifest).text("name")
    return name if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name) else "skill"
