"""Questions about the user's own repository, asked with commands that write and run nothing."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skill_eval.base.errors import SkillEvalError
from skill_eval.skill.work_tree import run_git
from skill_eval.store.markers import destination_of

FILE, EXECUTABLE, LINK, SUBMODULE = "100644", "100755", "120000", "160000"

_DEEPEN = (
    "In GitHub Actions, give actions/checkout `fetch-depth: 0`. "
    "Elsewhere, run `git fetch --deepen=100` or `git fetch --unshallow`."
)


class TreeEntry(NamedTuple):
    mode: str
    object_id: str


class Repository:
    """Paths count from the top of the work tree, with forward slashes."""

    def __init__(self, top: str, is_trusted: bool) -> None:
        self.top = top
        self.is_trusted = is_trusted

    def merge_base(self, ref: str) -> str | None:
        """Where HEAD left `ref`, as for a pull request. None before the branch's first commit."""
        commit = self.commit(ref)
        if (commit or ref in ("HEAD", "@")) and self.commit("HEAD") is None:
            return None
        if commit is None:
            raise SkillEvalError(f"--since: git does not know `{ref}` in {self.top}. {self._fetch}")
        if base := self._ask("merge-base", commit, "HEAD"):
            return base
        if self._is_shallow:
            raise SkillEvalError(
                f"--since: this clone is too shallow to show where HEAD left `{ref}`. {_DEEPEN}"
            )
        raise SkillEvalError(
            f"--since: `{ref}` and HEAD share no history. Name a ref that this branch started from."
        )

    def commit(self, ref: str) -> str | None:
        # In two steps, as a suffix would become part of the pattern in `:/text`.
        found = self._ask("rev-parse", "-q", "--verify", "--end-of-options", ref)
        if not found.isalnum():
            return None
        return self._ask("rev-parse", "-q", "--verify", f"{found}^{{commit}}") or None

    def tree(self, commit: str) -> dict[str, TreeEntry]:
        if self.commit(commit) is None:
            raise SkillEvalError(f"--since: {self.top} lacks the commit {commit}. {_DEEPEN}")
        entries = {}
        for record in _records(self._run("ls-tree", "-r", "-z", commit)):
            details, _, path = record.partition("\t")
            mode, _, object_id = details.split()
            entries[path] = TreeEntry(mode, object_id)
        return entries

    def work_paths(self) -> tuple[set[str], set[str]]:
        """What is tracked or could be added, and the part that a sparse checkout may leave out."""
        listing = self._run("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
        tagged = [(record[0], record[2:].rstrip("/")) for record in _records(listing)]
        tagged = [(tag, path) for tag, path in tagged if tag != "?" or not destination_of(path)]
        return {path for _, path in tagged}, {path for tag, path in tagged if tag == "S"}

    def pin(self, submodule: str) -> str:
        """The commit that the index has for a submodule."""
        return "".join(self._ask("ls-files", "-s", "--", f":(literal){submodule}").split()[1:2])

    def blobs(self, object_ids: Iterable[str]) -> dict[str, bytes]:
        """The committed bytes, with no filter applied."""
        wanted = list(dict.fromkeys(object_ids))
        if not wanted:
            return {}
        output = self._run("cat-file", "--batch", stdin="\n".join([*wanted, ""]).encode())
        blobs, start = {}, 0
        for object_id in wanted:
            end = output.index(b"\n", start)
            size = output[start:end].split()[-1]
            if not size.isdigit():
                raise SkillEvalError(f"--since: {self.top} lacks the file {object_id}. {_DEEPEN}")
            blobs[object_id] = output[end + 1 : end + 1 + int(size)]
            start = end + int(size) + 2
        return blobs

    def committed_with_lf(self, paths: Sequence[str]) -> set[str]:
        """The paths in which git turns CRLF into LF when it commits them."""
        by_default = self._setting("core.autocrlf", "false") != "false"
        names = b"".join(os.fsencode(path) + b"\0" for path in paths)
        fields = _records(self._run("check-attr", "-z", "--stdin", "text", "eol", stdin=names))
        return {
            path
            for path, text, eol in zip(fields[::6], fields[2::6], fields[5::6], strict=True)
            if text != "unset" and (by_default or text != "unspecified" or eol in ("lf", "crlf"))
        }

    def records_modes(self) -> bool:
        return self._setting("core.fileMode", "true") == "true"

    @property
    def _is_shallow(self) -> bool:
        return self._ask("rev-parse", "--is-shallow-repository") == "true"

    @property
    def _fetch(self) -> str:
        if self._is_shallow:
            return (
                f"The clone is shallow, so it may lack that commit. {_DEEPEN} "
                "Another branch also needs `git fetch origin BRANCH:refs/remotes/origin/BRANCH`."
            )
        return (
            "Check the spelling, or run `git fetch` and name the remote's branch, as in "
            "origin/main. In GitHub Actions, give actions/checkout `fetch-depth: 0`."
        )

    def _setting(self, name: str, default: str) -> str:
        return self._ask("config", "--type=bool-or-str", "--get", name) or default

    def _ask(self, *arguments: str) -> str:
        """One line, which is empty if git answers no."""
        return os.fsdecode(self._run(*arguments, worst_code=1)).strip()

    def _run(self, *arguments: str, stdin: bytes = b"", worst_code: int = 0) -> bytes:
        done = run_git(self.top, *arguments, stdin=stdin, may_fetch=self.is_trusted)
        if done is None:
            raise SkillEvalError("--since needs git, which is not installed.")
        cause = done.stderr.decode("utf-8", "replace").strip().removeprefix("fatal: ")
        if not 0 <= done.returncode <= worst_code:
            raise SkillEvalError(f"--since: git {arguments[0]} failed in {self.top}: {cause}")
        return done.stdout


def _records(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
