"""Parse the spellings of a git source. Nothing here runs git or uses the network."""

import os
import re
from typing import NamedTuple
from urllib.parse import unquote

from skill_eval.base.errors import SourceError
from skill_eval.skill.folder import ARCHIVE_SUFFIXES

_SCHEMES = ("https", "http", "ssh", "git", "file")
_FORGES = ("github.com", "gitlab.com", "bitbucket.org")

_REPOSITORY = r"(?P<owner>[A-Za-z0-9][\w-]*)/(?P<repo>\.?[\w-][\w.-]*)/?(?:@(?P<ref>.+))?"
_SHORTHAND = re.compile(_REPOSITORY, re.ASCII)
_SKILL_SH = re.compile(r"skillsh:|(?:https?://)?skill\.sh/")
_URL = re.compile(
    r"(?P<scheme>[A-Za-z][\w+.-]+)://(?:(?P<user>[^/]*)@)?(?P<host>[^/]*)(?P<path>[^?]*)"
)
_HOST = re.compile(r"(?:\w[\w.-]*|\[[0-9A-Fa-f:.]+\])(?::\d+)?")
# Without a user, only `.git` tells `host:path` from a file name.
_SCP = re.compile(r"\w[\w.-]*@\w[\w.-]*:[^-].*|\w[\w.-]+:[^-@][^@]*\.git/?(?:@.+)?")
_PAGE = re.compile(r"(/.+?)/-/(tree|blob)/(.+)|(/[^/]+/[^/]+)/(tree|blob)/(.+)")
_BITBUCKET_PAGE = re.compile(r"(/[^/]+/[^/]+)/(src)/(.+)")
# What git would read as an option, a refspec or a revision expression.
_NOT_A_REF = re.compile(r"^[-+]|[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{")


class GitAddress(NamedTuple):
    """A repository, and what to take from it."""

    url: str
    """For git only: it may hold credentials."""
    label: str
    """The URL without credentials."""
    ref: str = ""
    subfolder: str = ""
    page: str = ""
    """`REF/sub/folder` from a web page. Only the repository knows where the ref ends."""
    ref_is_version: bool = False
    """Whether `1.2.0` may mean the tag `v1.2.0`."""
    shorthand: str = ""
    """`owner/repo` as typed, which may have been meant as a local path."""

    @property
    def name(self) -> str:
        """The folder name that `git clone` would choose."""
        return re.split(r"[/\\:]", self.label.removesuffix(".git").rstrip("/\\"))[-1]


def parse_address(spec: str) -> GitAddress | None:
    """Return the repository that `spec` names, or None if it can only be a local path."""
    if re.match(r"-|[\w+.-]+::", spec):
        raise SourceError(
            "A source cannot start with '-' or name a git transport helper such as 'ext::'. "
            "Give a path, or an https, ssh, git or file URL."
        )
    location, _, fragment = spec.partition("#")
    address = _parse_location(location)
    if address is None:
        return None
    if "\0" in address.url + address.page + fragment:
        raise SourceError("A git address cannot hold a NUL character.")
    if address.page:  # A page's fragment is an anchor, such as #L10.
        return address
    ref, _, subfolder = fragment.partition(":")
    if ref and address.ref:
        raise SourceError(f"{address.label} is given two refs. Use either @REF or #REF.")
    return address._replace(ref=check_ref(ref or address.ref), subfolder=subfolder)


def check_ref(ref: str) -> str:
    """Return `ref` if git can take it for nothing but a name."""
    if _NOT_A_REF.search(ref):
        raise SourceError(f"{ref!r} is not a valid ref. Give a branch, a tag or a full commit.")
    return ref


def _parse_location(location: str) -> GitAddress | None:
    if prefix := _SKILL_SH.match(location):
        return _parse_skill_sh(location[prefix.end() :])
    if location.lower().removeprefix("www.").startswith(tuple(f"{host}/" for host in _FORGES)):
        location = f"https://{location}"
    if url := _URL.match(location):
        return _parse_url(url)
    path, ref = _split_ref(location)
    if path.endswith(".git") and os.path.exists(path):
        return GitAddress(os.path.abspath(path), os.path.abspath(path), ref)
    if _SCP.fullmatch(location):
        return GitAddress(path, path, ref)
    return _parse_shorthand(location)


def _split_ref(path: str) -> tuple[str, str]:
    repository, marker, ref = path.partition(".git@")
    return (f"{repository}.git", ref) if marker else (path.rstrip("/"), "")


def _on_github(match: re.Match[str]) -> GitAddress:
    url = f"https://github.com/{match['owner']}/{match['repo']}"
    return GitAddress(url, url, match["ref"] or "")


def _parse_skill_sh(name: str) -> GitAddress:
    match = _SHORTHAND.fullmatch(name.removesuffix("@latest"))
    if not match:
        raise SourceError("Write a skill.sh source as skill.sh/USER/NAME[@VERSION].")
    return _on_github(match)._replace(ref_is_version=True)


def _parse_shorthand(location: str) -> GitAddress | None:
    """Take `owner/repo` for GitHub, unless it looks more like a mistyped local path."""
    match = _SHORTHAND.fullmatch(location)
    if not match or os.path.isdir(match["owner"]):
        return None
    if match["repo"] == "SKILL.md" or match["repo"].lower().endswith(ARCHIVE_SUFFIXES):
        return None
    return _on_github(match)._replace(shorthand=location)


def _parse_url(match: re.Match[str]) -> GitAddress:
    scheme, user, host = match["scheme"].lower(), match["user"], match["host"]
    if scheme not in _SCHEMES:
        raise SourceError(f"{scheme}:// is not supported. Use an https, ssh, git or file URL.")
    if scheme != "file" and (not _HOST.fullmatch(host) or (user or "").startswith("-")):
        # Not quoted, since what looks like the host may be half of a password.
        raise SourceError("The URL has no valid host. Percent-encode any password in it.")
    path, ref = _split_ref(match["path"])
    page = ""
    if scheme in ("https", "http"):
        path, page = _split_page(host.lower().removeprefix("www."), path)
    url = f"{scheme}://{user}@{host}{path}" if user else f"{scheme}://{host}{path}"
    # Over HTTP a lone user name is often a token. Over SSH it is part of the address.
    public = scheme == "ssh" and ":" not in (user or "")
    return GitAddress(url, url if public else f"{scheme}://{host}{path}", ref, page=page)


def _split_page(host: str, path: str) -> tuple[str, str]:
    """Split the path of a web page into the repository and `REF/sub/folder`."""
    repository, view, page = path, "", ""
    if match := (_BITBUCKET_PAGE if host == "bitbucket.org" else _PAGE).fullmatch(path):
        repository, view, page = filter(None, match.groups())
    # Repositories and folders can have names such as `notes.skill` too.
    is_folder = view == "tree" or (host in _FORGES and path.count("/") == 2)
    if path.lower().endswith(ARCHIVE_SUFFIXES) and not is_folder:
        raise SourceError(
            f"{host}{path} is an archive, not a git repository: "
            "download it first, then give the path of the file."
        )
    return repository, unquote(page)
