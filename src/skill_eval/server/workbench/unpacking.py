"""Turn an uploaded archive, or a folder's files, into files on disk."""

import io
import re
import tarfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from skill_eval.base.errors import SkillEvalError, SourceError
from skill_eval.server.refusals import RefusedError
from skill_eval.skill.decoding import decode
from skill_eval.skill.folder import MANIFEST
from skill_eval.skill.frontmatter import read_frontmatter
from skill_eval.skill.limits import MEGABYTE
from skill_eval.skill.sources import Source, top_folder
from skill_eval.skill.sources.archive_formats import OverLimitError
from skill_eval.skill.sources.archives import unpack
from skill_eval.store.atomic import is_out_of_room

MAX_UPLOAD_BYTES = 50 * MEGABYTE
MAX_FILES = 2000
LIMITS = f"An upload holds up to {MAX_FILES:,} files and {MAX_UPLOAD_BYTES // MEGABYTE} MB."
NOT_SENT = (".git", ".skill-eval")  # of a folder. An archive is audited whole.

_EXAMPLES = Path(__file__).with_name("examples")

Files = list[tuple[str, bytes]]


class Archive(NamedTuple):
    data: bytes
    suffix: str  # which decides how a file that is both a zip and a tar is read

    @classmethod
    def named(cls, name: str, data: bytes) -> "Archive":
        return cls(data, ".zip" if name.lower().endswith((".zip", ".skill")) else ".tar")

    @classmethod
    def of_folder(cls, files: Iterable[tuple[str, bytes]]) -> "Archive":
        """Packed, so that their names are held to the same rules as an archive's."""
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w", encoding="utf-8") as archive:
            for name, data in files:
                info = tarfile.TarInfo(name)
                info.size, info.mode = len(data), 0o755 if data.startswith(b"#!") else 0o644
                archive.addfile(info, io.BytesIO(data))
        return cls(packed.getvalue(), ".tar")

    def save_in(self, folder: Path) -> Path:
        (path := folder / f"upload{self.suffix}").write_bytes(self.data)
        return path


def too_large(cause: str) -> RefusedError:
    advice = "Send a part of it, or use `skill-eval audit`, which takes more."
    return RefusedError(413, f"{cause}. {LIMITS} {advice}")


def is_not_sent(name: str) -> bool:
    return any(part in NOT_SENT for part in re.split(r"[/\\]", name))


def check_total_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise too_large(f"The upload is over {MAX_UPLOAD_BYTES // MEGABYTE} MB")


def examples() -> dict[str, str]:
    """Each bundled example's description, by its name."""
    return {
        manifest.parent.name: read_frontmatter(manifest.read_text("utf-8")).text("description")
        for manifest in sorted(_EXAMPLES.glob(f"*/{MANIFEST}"))
    }


def example(name: str) -> Archive:
    if name not in examples():
        raise RefusedError(404, f"There is no such example. Choose from: {', '.join(examples())}.")
    paths = sorted(path for path in (_EXAMPLES / name).rglob("*") if path.is_file())
    return Archive.of_folder((p.relative_to(_EXAMPLES).as_posix(), p.read_bytes()) for p in paths)


def unpacked(archive: Path, folder: Path) -> Source:
    """Under a new folder. As with any archive, nothing in it is trusted."""
    (root := folder / "upload").mkdir(parents=True)
    try:
        unpack(archive, root, max_bytes=MAX_UPLOAD_BYTES, max_files=MAX_FILES)
    except OverLimitError as error:
        raise too_large(f"The upload is refused: {error}") from None
    except SourceError as error:
        raise SkillEvalError(f"The upload is refused: {error}.") from None
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and is_out_of_room(error):
            raise  # which is no fault of the upload's
        cause = getattr(error, "strerror", "its name is not valid")
        raise SkillEvalError(f"A file in the upload cannot be saved: {cause}.") from None
    if (root / MANIFEST).is_file():
        root = root.rename(folder / _name_in(root / MANIFEST))
    top = top_folder(root)
    return Source(top, "archive", top.name, None, root)


def _name_in(manifest: Path) -> str:
    """Files that came without their folder get the one that the skill asks for."""
    name = read_frontmatter(decode(MANIFEST, manifest.read_bytes()).text).text("name")
    return name if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name) else "skill"
