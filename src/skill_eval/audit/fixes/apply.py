"""Write a planned change to disk."""

import os
import stat

from skill_eval.audit.fixes.model import FileState
from skill_eval.audit.fixes.plan import FileChange
from skill_eval.base.errors import SkillEvalError
from skill_eval.store.atomic import remove_leftovers, replacing_bytes


def save(root: str, change: FileChange) -> None:
    """Raises SkillEvalError with the bare reason, for the caller to say which file."""
    before, after = change.before, change.after
    path = os.path.join(root, before.path)
    try:
        _check_writable(path, before)
        if after.data != before.data:
            remove_leftovers([path])
            with replacing_bytes(path) as stream:
                stream.write(after.data)
        if after.mode != before.mode:
            os.chmod(path, after.mode)
        if after.path != before.path:
            _rename(path, os.path.join(root, after.path))
    except OSError as error:
        raise SkillEvalError((error.strerror or "it cannot be written").lower()) from None


def _rename(old: str, new: str) -> None:
    os.rename(old, new)
    folder, name = os.path.split(new)
    if name not in os.listdir(folder):  # some file systems that ignore case see nothing to do
        os.rename(old, between := f"{new}.{os.getpid()}.tmp")
        os.rename(between, new)


def _check_writable(path: str, planned: FileState) -> None:
    # Replacing a file needs no permission on the file itself, and root needs none at all.
    if not planned.mode & stat.S_IWUSR or not os.access(path, os.W_OK):
        raise SkillEvalError("it is read-only")
    with open(path, "rb") as stream:
        if os.path.islink(path) or stream.read() != planned.data:
            raise SkillEvalError("it changed while it was being audited")
