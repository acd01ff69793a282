"""Check out one commit of an untrusted repository, without running anything from it."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from skill_eval.base.errors import SourceError
from skill_eval.base.local_paths import find_program, folded
from skill_eval.skill.limits import MAX_SKILL_BYTES, MAX_SKILL_FILES, MEGABYTE
from skill_eval.skill.sources.git_address import GitAddress, check_ref

# A repository may hold many skills.
MAX_REPOSITORY_BYTES = 5 * MAX_SKILL_BYTES
MAX_REPOSITORY_ENTRIES = 5 * MAX_SKILL_FILES
TIMEOUT_SECONDS = 300.0

_MAX_DEPTH = 64
# A few trees that name each other many times can list billions of files.
_MAX_OUTPUT_BYTES = 32 * MEGABYTE
_COMMIT = re.compile(r"[0-9a-fA-F]{40}")

_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "core.longpaths=true",
    "core.sparseCheckout=false",
    "credential.interactive=false",
    "fetch.unpackLimit=1",  # One pack file, so that the download is cheap to measure.
    "gc.auto=0",
    "maintenance.auto=false",
    "protocol.ext.allow=never",
    "submodule.recurse=false",
)
# Outranks every .gitattributes, so files hold the committed bytes and no filter (LFS) runs.
_NO_CONVERSIONS = "* -text -eol -filter -ident -working-tree-encoding\n"
_ENVIRONMENT = {
    "GCM_INTERACTIVE": "never",
    "GIT_ASKPASS": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
    "SSH_ASKPASS_REQUIRE": "never",
}
# Inside a git hook, these describe the user's own repository.
_REPOSITORY_VARIABLES = re.compile(
    "GIT_(ALTERNATE_OBJECT_DIRECTORIES|ATTR_SOURCE|COMMON_DIR|CONFIG|DEFAULT_HASH|DIR|GRAFT_FILE"
    "|IMPLICIT_WORK_TREE|INDEX_FILE|NAMESPACE|OBJECT_DIRECTORY|PREFIX|QUARANTINE_PATH"
    "|REPLACE_REF_BASE|SHALLOW_FILE|WORK_TREE)"
)


class _GitError(Exception):
    """Git failed or was stopped. The message gives the cause and the fix."""


def check_out(address: GitAddress, root: Path, *, scratch: Path) -> tuple[Path, str]:
    """Fill the empty folder `root`. Return the folder that `address` names, and the commit.

    Git's own files go in `scratch`, a new folder outside `root`.
    """
    try:
        git = _Git(scratch)
        ref, subfolder = _resolve_ref(git, address)
        git.run("fetch", "-q", "--depth=1", "--no-tags", "--recurse-submodules=no",
                "--", address.url, ref or "HEAD")  # fmt: skip
        commit = git.run("rev-parse", "--verify", "FETCH_HEAD^{commit}").strip()
        _check_tree(git.run("ls-tree", "-r", "-t", "-l", "-z", commit), git.ignores_case)
        git.run(f"--work-tree={root}", "read-tree", "--reset", "-u", commit)
    except _GitError as error:
        raise SourceError(_describe_failure(address, str(error))) from None
    return _find_subfolder(root, subfolder, address.label), commit


class _Git:
    """A throwaway repository, whose commands share one deadline."""

    def __init__(self, scratch: Path) -> None:
        program = find_program("git")
        if program is None:
            raise _GitError("git is not installed. Install git, or give a folder or an archive.")
        self._folder = scratch / "repository"
        self._stdout, self._stderr = scratch / "stdout", scratch / "stderr"
        self._deadline = time.monotonic() + TIMEOUT_SECONDS
        self._command = [program, f"--git-dir={self._folder}"]
        self._command += [word for setting in _SETTINGS for word in ("-c", setting)]
        self._env = {k: v for k, v in os.environ.items() if not _REPOSITORY_VARIABLES.fullmatch(k)}
        self._env |= _ENVIRONMENT
        (self._folder / "info").mkdir(parents=True)
        (self._folder / "info" / "attributes").write_text(_NO_CONVERSIONS, encoding="utf-8")
        self.run("init", "-q", "--bare", "--template=")
        self._use_ssh_batch_mode()

    @property
    def ignores_case(self) -> bool:
        """Whether the file system takes two names that differ in case for one."""
        return (self._folder / "head").exists()

    def run(self, *arguments: str) -> str:
        with self._stdout.open("wb") as stdout, self._stderr.open("wb") as stderr:
            process = subprocess.Popen(
                [*self._command, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                cwd=self._folder,
                env=self._env,
                start_new_session=True,  # No terminal to prompt on, and one group to kill.
            )
            try:
                self._supervise(process)
            finally:
                _stop(process)
        if process.returncode:
            raise _GitError(_explain(self._stderr.read_text("utf-8", "replace")))
        return self._stdout.read_text("utf-8", "surrogateescape")

    def _use_ssh_batch_mode(self) -> None:
        """Add to the user's own ssh command, which may choose their key."""
        command = self._env.get("GIT_SSH_COMMAND")
        command = command or self.run("config", "--default=", "--get", "core.sshCommand").strip()
        # GIT_SSH and PuTTY take other options.
        if (command or "GIT_SSH" not in self._env) and "plink" not in command.lower():
            self._env["GIT_SSH_COMMAND"] = f"{command or 'ssh'} -o BatchMode=yes"

    def _supervise(self, process: subprocess.Popen[bytes]) -> None:
        while process.poll() is None:
            if time.monotonic() > self._deadline:
                raise _GitError(
                    f"git did not finish in {TIMEOUT_SECONDS:g} seconds. "
                    "Check the connection, or clone it yourself and give the folder."
                )
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=0.1)
            if _total_size(self._stdout, self._stderr) > _MAX_OUTPUT_BYTES:
                raise _too_large("git's listing of it is too long")
            if _total_size(*self._folder.glob("objects/pack/*")) > MAX_REPOSITORY_BYTES:
                raise _too_large(f"the download is over {MAX_REPOSITORY_BYTES / MEGABYTE:g} MB")


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End git and its helpers, so that none writes to the folder while it is removed."""
    if process.poll() is None:
        if sys.platform == "win32":
            # The git.exe on PATH is a launcher, so even git itself is a child.
            if taskkill := find_program("taskkill"):
                subprocess.run(
                    [taskkill, "/F", "/T", "/PID", str(process.pid)], capture_output=True
                )
            process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):  # macOS, if it has just ended
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _total_size(*paths: Path) -> int:
    total = 0
    for path in paths:
        with suppress(OSError):  # Git renames a pack when it is complete.
            total += path.stat().st_size
    return total


def _resolve_ref(git: _Git, address: GitAddress) -> tuple[str, str]:
    """Return the ref and the subfolder, asking the repository where the address is ambiguous."""
    if address.page:
        ref, _, subfolder = address.page.partition("/")
        if subfolder and not _COMMIT.fullmatch(ref):
            known = _remote_refs(git, address.url)
            matches = [name for name in known if f"{address.page}/".startswith(f"{name}/")]
            ref = max(matches, key=len, default=ref)
        return check_ref(ref), address.page[len(ref) + 1 :]
    if address.ref and address.ref_is_version:
        known = _remote_refs(git, address.url)
        if address.ref not in known and f"v{address.ref}" in known:
            return f"v{address.ref}", address.subfolder
    return address.ref, address.subfolder


def _remote_refs(git: _Git, url: str) -> set[str]:
    """The branches and tags, by both their short and their full names."""
    listing = git.run("ls-remote", "--heads", "--tags", "--refs", "--", url)
    found = re.findall(r"\t(refs/(?:heads|tags)/(.+))", listing)
    return {name for names in found for name in names}


def _check_tree(listing: str, ignores_case: bool) -> None:
    """Refuse a tree from its `ls-tree` listing, before any of it is written."""
    entries = listing.split("\0")[:-1]
    if len(entries) > MAX_REPOSITORY_ENTRIES:
        raise _too_large(f"it holds more than {MAX_REPOSITORY_ENTRIES:,} files and folders")
    total = 0
    seen: set[str] = set()
    for entry in entries:
        details, _, name = entry.partition("\t")
        size = details.split()[-1]
        total += int(size) if size.isdigit() else 0
        if name.count("/") >= _MAX_DEPTH:
            raise _too_large(f"its folders are more than {_MAX_DEPTH} deep")
        key = folded(name) if ignores_case else name
        if key in seen:
            raise _GitError(f"it holds {name!r} twice, and one would hide the other.")
        seen.add(key)
    if total > MAX_REPOSITORY_BYTES:
        raise _too_large(f"its files add up to more than {MAX_REPOSITORY_BYTES / MEGABYTE:g} MB")


def _find_subfolder(root: Path, subfolder: str, label: str) -> Path:
    wanted = root / subfolder
    if subfolder and wanted.name.lower() == "skill.md" and os.path.isfile(wanted):
        wanted = wanted.parent
    with suppress(OSError):
        found = Path(os.path.realpath(wanted, strict=True))
        if found.is_relative_to(root) and found.is_dir():
            return found
    raise SourceError(
        f"{subfolder!r} is not a folder inside {label}. "
        "Check the ref, and give the path from the top of the repository."
    )


def _too_large(cause: str) -> _GitError:
    return _GitError(f"{cause}. Clone it yourself and give the skill's folder.")


def _explain(stderr: str) -> str:
    """Boil git's complaint down to one line, and add what to do about it."""
    lines = [line for line in stderr.splitlines() if line.strip()]
    causes = [line for line in lines if re.match(r"fatal:|error:|ssh:|Host key|.*denied", line)]
    cause = re.sub(r"^(fatal|error): ", "", (causes or lines or ["git failed"])[0]).rstrip(". ")
    if "remote ref HEAD" in cause:
        return "it has no default branch. Name a branch or a tag with #REF."
    if "remote ref" in cause or "not our ref" in cause:
        return f"{cause}. Give a branch, a tag or a full commit that the repository has."
    return f"{cause}. Check the address, and that git can reach it without asking for a password."


def _describe_failure(address: GitAddress, cause: str) -> str:
    cause = cause.replace(address.url, address.label)
    # Git also quotes URLs after `insteadOf`, and servers can send escape sequences.
    cause = re.sub(r"://[^/\s]*@", "://", cause)
    if password := re.match(r"\w+://[^/:]*:([^/]+)@", address.url):
        cause = cause.replace(password[1], "***")
    cause = "".join(char for char in cause if char.isprintable())
    if address.shorthand:
        return (
            f"{address.shorthand} is neither a local path nor a repository "
            f"that can be fetched from {address.label}: {cause}"
        )
    return f"Cannot fetch {address.label}: {cause}"
