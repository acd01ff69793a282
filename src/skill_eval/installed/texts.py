"""The text that was approved, and how the text now differs from it."""

import difflib
import gzip
import hashlib
import json
import os
import re
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from skill_eval.audit.results.change import Status
from skill_eval.base.errors import SkillEvalError
from skill_eval.changes.git_history import Repository
from skill_eval.facts.scan.secrets import Masker, secret_values
from skill_eval.facts.tables.paths import classify
from skill_eval.installed.contents import EXECUTABLE, LINK, Contents, is_digest_of
from skill_eval.skill.document import Document
from skill_eval.skill.folder import content_of
from skill_eval.skill.limits import MAX_TEXT_BYTES
from skill_eval.skill.work_tree import run_git, work_tree
from skill_eval.store.atomic import replacing_bytes
from skill_eval.store.files import config_folder

Texts = dict[str, str | None]  # by path, with secrets masked; None for what is not text

_COMMITS_SEARCHED = 200
MOST_LINES_MATCHED = 20_000  # beyond which finding the shortest edit can take minutes


class FileChange(NamedTuple):
    path: str
    status: Status
    lines: list[str]  # a unified diff, without its header
    note: str = ""

    def to_dict(self) -> dict[str, Any]:
        diff = "".join(f"{line}\n" for line in self.lines)
        return {"path": self.path, "status": self.status, "diff": diff, "note": self.note or None}


def texts_of(contents: Contents) -> Texts:
    return _masked((path, contents.read(path)) for path in contents.files)


def _masked(files: Iterable[tuple[str, bytes | None]]) -> Texts:
    """Whole and together, as a line or a file alone may not show that a value is a secret."""
    read = ((path, None if data is None else content_of(path, data)) for path, data in files)
    texts = {path: each.text if isinstance(each, Document) else None for path, each in read}
    secrets = {value for text in texts.values() if text for value in secret_values(text)}
    mask = Masker(secrets) if secrets else str
    return {
        path: text and mask(_names_only(text) if _holds_credentials(path) else text)
        for path, text in texts.items()
    }


def _holds_credentials(path: str) -> bool:
    """Such as the `.env` in which a user keeps a skill's keys, however weak they look."""
    return not classify(path).isdisjoint(("credentials", "dotenv"))


def _names_only(text: str) -> str:
    return re.sub(r'(?m)^([ \t]*(?:export )?"?[\w.-]{1,60}"?(?: ?=(?!=*$)|: ))?.+', r"\1****", text)


def _kept_at(files: Mapping[str, str]) -> Path:
    name = hashlib.sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()
    return config_folder() / "approved-text" / f"{name}.json.gz"


def keep(files: Mapping[str, str], texts: Texts) -> None:
    path = _kept_at(files)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with replacing_bytes(str(path), mode=0o600) as stream:
        stream.write(gzip.compress(json.dumps(texts).encode(), compresslevel=3))


def keep_only(approved: Iterable[Mapping[str, str]]) -> None:
    """Delete the text that no approval has any more."""
    wanted = set(map(_kept_at, approved))
    for path in set(_kept_at({}).parent.glob("*.json.gz")) - wanted:
        path.unlink()


def approved_texts(files: Mapping[str, str], paths: Collection[str], root: str) -> Texts:
    """From the user's own folder or, if someone else approved them, from git's history."""
    with suppress(OSError, EOFError, ValueError, zlib.error):
        kept = json.loads(gzip.decompress(_kept_at(files).read_bytes()))
        if isinstance(kept, dict) and all(isinstance(each, str | None) for each in kept.values()):
            return kept
    with suppress(SkillEvalError):
        return _masked(_from_history({path: files[path] for path in paths if path in files}, root))
    return {}


def _from_history(files: Mapping[str, str], root: str) -> Iterator[tuple[str, bytes]]:
    """The digest decides, so it does not matter who made the commit."""
    top = work_tree(root)
    listed = top and run_git(root, "rev-list", f"-{_COMMITS_SEARCHED}", "HEAD", "--", ".")
    commits = listed.stdout.split() if listed else []
    for path in (path for path in files if commits and "\n" not in path):
        names = b"".join(b"%s:./%s\n" % (commit, os.fsencode(path)) for commit in commits)
        found = run_git(root, "cat-file", "--batch-check", stdin=names)
        rows = (line.split() for line in os.fsdecode(found.stdout if found else b"").splitlines())
        blobs = [row for row in rows if len(row) == 3 and row[1] == "blob" and row[2].isdigit()]
        small = (row[0] for row in blobs if int(row[2]) <= MAX_TEXT_BYTES)
        for data in Repository(root, is_trusted=False).blobs(small).values():
            if is_digest_of(files[path], path, data):
                yield path, data
                break


def file_changes(
    old: Mapping[str, str], old_texts: Texts, new: Contents, paths: Collection[str]
) -> list[FileChange]:
    """The instructions come first, as that is where wording counts most."""
    texts = texts_of(new) if paths else {}
    ordered = sorted(paths, key=lambda path: (not path.lower().endswith("skill.md"), path))
    return [_change(path, old.get(path), old_texts, new, texts.get(path)) for path in ordered]


def _change(
    path: str, was: str | None, old_texts: Texts, new: Contents, text: str | None
) -> FileChange:
    if (now := new.files.get(path)) is None:
        return FileChange(path, "removed", [])
    status: Status = "added" if was is None else "changed"
    if path in new.unread:
        return FileChange(path, status, [], f"Not read: {new.unread[path]}.")
    notes, lines = [], []
    if (mode := _mode(now)) != (_mode(was) if was else _mode("")):
        notes.append(f"It is now {mode}." if was else f"It is {mode}.")
    if was and was.split()[0] == now.split()[0]:
        return FileChange(path, status, [], " ".join(notes))
    notes += ["It is for credentials, so its values are not shown."] * _holds_credentials(path)
    if text is None:
        notes.append("It is not text, or is too long to show.")
    elif was and path not in old_texts:
        notes.append("The approved text is not on this machine, so only the new text is shown.")
        lines = _diff("", text)
    elif not (lines := _diff(old_texts.get(path) or "", text)) and was:
        hidden = "Only a masked value, its encoding or its line endings changed."
        notes.append("What it leads to has changed." if now.endswith(LINK) else hidden)
    return FileChange(path, status, lines, " ".join(notes))


def _mode(digest: str) -> str:
    if digest.endswith(LINK):
        return "a link"
    return "executable" if digest.endswith(EXECUTABLE) else "a file that is not executable"


def _diff(old: str, new: str) -> list[str]:
    before, after = (text.removesuffix("\n").split("\n") if text else [] for text in (old, new))
    if min(len(before), len(after)) <= MOST_LINES_MATCHED:
        return list(difflib.unified_diff(before, after, n=2, lineterm=""))[2:]
    start = _shared(before, after)
    end = _shared(before[start:][::-1], after[start:][::-1])
    removed, added = (lines[start : len(lines) - end] for lines in (before, after))
    header = [f"@@ -{start + 1},{len(removed)} +{start + 1},{len(added)} @@"] * (before != after)
    return [*header, *(f"-{line}" for line in removed), *(f"+{line}" for line in added)]


def _shared(one: list[str], other: list[str]) -> int:
    """How many lines both start with."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))
