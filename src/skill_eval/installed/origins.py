"""Where a skill came from, as its installer recorded it."""

import os
import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from skill_eval.base.errors import SkillEvalError
from skill_eval.installed.places import INSTALLER_LOCK
from skill_eval.skill.folder import MANIFEST, Skill
from skill_eval.skill.json_file import read_json
from skill_eval.skill.limits import MAX_TEXT_BYTES

GEMINI_RECORD = ".gemini-extension-install.json"


class Origin(NamedTuple):
    installer: str
    source: str  # a repository, which may come with credentials, or a folder
    ref: str = ""
    path: str = ""  # in the source
    marketplace: str = ""  # that lists a plugin, as an address
    can_fetch: bool = True  # unlike a package or a web page

    @property
    def address(self) -> str:
        """For a policy's `sources`. Empty for a folder of the project itself."""
        return "" if self.source.startswith(".") else without_credentials(on_github(self.source))

    def to_dict(self) -> dict[str, str]:
        fields = {key: value for key, value in self._asdict().items() if isinstance(value, str)}
        return {key: without_credentials(value) for key, value in fields.items() if value}


def without_credentials(address: str) -> str:
    return re.sub(r"(?<=://)(?!git@)[^/]*@|\?[^#]*", "", address)


def origin_label(origin: dict[str, str] | None) -> str:
    if not origin:
        return "unknown"
    label = origin.get("source", "") + (f"#{origin['ref']}" if "ref" in origin else "")
    label += f" ({origin['path']})" if "path" in origin else ""
    label += ", by its own account" * (origin.get("installer") == "gh")
    listed_by = origin.get("marketplace", "")
    is_other = listed_by and listed_by.partition("#")[0] != origin.get("source")
    return f"{label}, listed by {listed_by}" if is_other else label


def text_in(record: object, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return value if isinstance(value, str) and "\0" not in value else ""


def on_github(source: str) -> str:
    is_shorthand = re.fullmatch(r"\w[\w-]*/[\w.-]+", source)
    return f"https://github.com/{source}" if is_shorthand else source


def inner_folder(written: str) -> str:
    """A folder of a source, which is "" for its top."""
    path = posixpath.normpath(written.replace("\\", "/").removesuffix(MANIFEST) or ".")
    return "" if path == "." else path


class Records:
    """Reads installers' files. One that is damaged is named in `errors`, and counts as empty."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self.paths: list[str] = []  # all that were looked for
        self._skills_in: Callable[[str], dict[str, Origin]] = cache(self._read_skills_lock)

    def mapping(self, path: str, key: str | None = None) -> dict[str, Any]:
        """The object that a file holds, or the one under a `key` of that."""
        self.paths.append(path)
        if not os.path.lexists(path):
            return {}
        try:
            if not os.path.isfile(path):
                raise SkillEvalError(f"{path}: cannot be read: it is not a regular file.")
            data = read_json(path)
        except SkillEvalError as error:
            self.errors.append(str(error))
            return {}
        found = data.get(key) if key and isinstance(data, dict) else data
        if not isinstance(found, dict):
            self.damaged(path, f"`{key}` is not an object" if key else "it is not an object")
        return found if isinstance(found, dict) else {}

    def damaged(self, path: str, cause: str) -> None:
        self.errors.append(f"{path} is not as its installer writes it: {cause}.")

    def installed_skills(self, base: str | None) -> dict[str, Origin]:
        """By folder name, from a project's folder, or with None for the user."""
        if base:
            return self._skills_in(os.path.join(base, INSTALLER_LOCK))
        origins = self._skills_in(os.path.expanduser(os.path.join("~", ".agents/.skill-lock.json")))
        if os.path.isabs(state := os.environ.get("XDG_STATE_HOME", "")):
            return origins | self._skills_in(os.path.join(state, "skills", ".skill-lock.json"))
        return origins

    def _read_skills_lock(self, path: str) -> dict[str, Origin]:
        origins = {}
        for name, record in self.mapping(path, "skills").items():
            kind = text_in(record, "sourceType")
            if not (source := text_in(record, "sourceUrl") or text_in(record, "source")):
                self.damaged(path, f"`{name}` has no source")
                continue
            folder = re.sub(r"[^a-z0-9._]+", "-", name.lower()).strip(".-")  # as it names them
            origins[folder] = origins[name] = Origin(
                "skills",
                on_github(source) if kind == "github" else source,
                text_in(record, "ref"),
                inner_folder(text_in(record, "skillPath")),
                can_fetch=kind in ("github", "gitlab", "git", "local"),
            )
        return origins

    def of_extension(self, root: str) -> tuple[str, Origin | None]:
        """The folder that Gemini CLI loads, which is elsewhere for a link, and its origin."""
        record = self.mapping(os.path.join(root, GEMINI_RECORD))
        if not (source := text_in(record, "source")):
            return root, cloned_from(root)
        kind = text_in(record, "type")
        origin = Origin(
            "gemini", source, text_in(record, "ref"), can_fetch=kind != "github-release"
        )
        return source if kind == "link" and os.path.isabs(source) else root, origin


def stamped_origin(root: str) -> Origin | None:
    """`gh skill` writes it in the frontmatter, and updates by that."""
    skill = Skill(root)
    head = skill.read_bytes(MANIFEST, MAX_TEXT_BYTES)
    if not isinstance(head, bytes) or not (b"github-repo" in head or b"local-path" in head):
        return None
    metadata = skill.frontmatter.value("metadata")
    stamp = {key.text: value.text for key, value in metadata.pairs()} if metadata else {}
    if not (source := text_in(stamp, "github-repo") or text_in(stamp, "local-path")):
        return None
    ref = text_in(stamp, "github-ref")
    is_followed = stamp.get("github-pinned") or not ref.startswith("refs/tags/")
    path = inner_folder(text_in(stamp, "github-path"))
    return Origin("gh", source, ref if is_followed else "", path)


def cloned_from(root: str) -> Origin | None:
    """For a folder that is a clone of its own."""
    config, head = (os.path.join(root, ".git", name) for name in ("config", "HEAD"))
    with suppress(OSError):
        if os.path.isfile(config) and os.path.isfile(head):
            settings, branch = (_start_of(path) for path in (config, head))
            if url := re.search(r'(?m)^\[remote "origin"\][^\[]*?^\s*url\s*=\s*(.*\S)', settings):
                ref = re.match(r"ref: refs/heads/(\S+)", branch)
                return Origin("git", url[1].replace("\0", ""), ref[1] if ref else "")
    return None


def _start_of(path: str) -> str:
    with open(path, encoding="utf-8", errors="replace") as stream:
        return stream.read(65536)
