"""The files by which each client knows a plugin or a marketplace."""

import json
import os
import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

from skill_eval.base.disk import question
from skill_eval.base.local_paths import is_inside
from skill_eval.skill import limits
from skill_eval.skill.decoding import decode

# Each with the client that it is written for. Where they disagree on a name, the first wins.
PLUGIN_MANIFESTS = {
    ".claude-plugin/plugin.json": "claude-code",
    ".codex-plugin/plugin.json": "codex",
    ".cursor-plugin/plugin.json": "cursor",
    ".plugin/plugin.json": "copilot",
    ".github/plugin/plugin.json": "copilot",
    "plugin.json": "copilot",
    "gemini-extension.json": "gemini",
}
MARKETPLACES = {
    ".claude-plugin/marketplace.json": "claude-code",
    ".agents/plugins/marketplace.json": "codex",
    ".cursor-plugin/marketplace.json": "cursor",
    ".plugin/marketplace.json": "copilot",
    ".github/plugin/marketplace.json": "copilot",
}

_AGENT_KEYS = ("skills", "agents", "mcpServers", "lspServers")
_AGENT_PARTS = ("skills", "agents", "SKILL.md", "hooks.json", ".mcp.json")


@dataclass(frozen=True)
class Manifest:
    path: str  # from the root of its plugin or marketplace
    client: str
    kind: Literal["plugin", "marketplace"]
    data: dict[str, Any]  # empty if it cannot be read

    @property
    def entries(self) -> list[dict[str, Any]]:
        """The plugins that a marketplace lists."""
        listed = self.data.get("plugins") if self.kind == "marketplace" else None
        return [each for each in listed if isinstance(each, dict)] if type(listed) is list else []

    @cached_property
    def entries_by_folder(self) -> dict[str, list[dict[str, Any]]]:
        """Those whose plugin is in the marketplace's own folder."""
        by_folder: dict[str, list[dict[str, Any]]] = {}
        for entry in self.entries:
            if folder := self.folder_of(entry):
                by_folder.setdefault(folder, []).append(entry)
        return by_folder

    def is_remote(self, entry: dict[str, Any]) -> bool:
        return isinstance(entry.get("source"), str | dict) and local_source(entry) is None

    def folder_of(self, entry: dict[str, Any]) -> str | None:
        """Where an entry's plugin is, from the marketplace's root. None if it is not in there."""
        source, metadata = local_source(entry), self.data.get("metadata")
        if source is None:
            return None
        base = metadata.get("pluginRoot") if isinstance(metadata, dict) else None
        is_bare = isinstance(base, str) and not source.startswith(".")
        return inner_path(f"{base}/{source}" if is_bare else source)


def local_source(entry: dict[str, Any]) -> str | None:
    """The path that a marketplace's entry gives for its plugin, as it is written."""
    source = entry.get("source")
    if isinstance(source, dict):  # Codex's forms
        kind, url = source.get("source"), source.get("url")
        is_here = kind == "url" and str(url).startswith("./")
        source = source.get("path") if kind == "local" else url if is_here else None
    return source if type(source) is str and not re.match(r"[\w+]{2,}:|git@", source) else None


def inner_path(written: str) -> str | None:
    """A manifest's path from its root, which is ".". None if it leads out."""
    path = posixpath.normpath(re.sub(r"^\$\{\w+\}/", "", written.replace("\\", "/")))
    return None if re.match(r"\.\.(?:/|$)|/|[A-Za-z]:", path) or "\0" in path else path


def parse_loosely(text: str) -> Any:
    """JSON, even with comments or trailing commas, or a fragment of it. None for anything else."""
    try:
        return json.loads(text, strict=False, parse_int=str)
    except ValueError:
        try:
            bare = re.sub(r"(?m)^\s*//.*$|,(?=\s*[}\]])", "", text).strip()
            return json.loads(f"{{{bare}}}" if bare[:1] == '"' else bare, parse_int=str)
        except ValueError:
            return None


def marketplaces_in(root: str) -> list[Manifest]:
    return [_read(root, path) for path in _present_in(root, True)]


def plugin_manifests_in(root: str) -> list[Manifest]:
    return [_read(root, path) for path in _present_in(root, False)]


@question
def _present_in(root: str, are_marketplaces: bool, /) -> list[str]:
    paths = MARKETPLACES if are_marketplaces else PLUGIN_MANIFESTS
    return [path for path in paths if os.path.lexists(f"{root}/{path}")]


@question
def _has_agent_parts(root: str, /) -> bool:
    is_named = any(os.path.exists(f"{root}/{name}") for name in _AGENT_PARTS)
    return is_named or any(Path(root).glob("commands/*.md"))


def is_for_agents(root: str, data: dict[str, Any]) -> bool:
    """Many other programs have a `plugin.json`, and each client's own folder holds one."""
    if re.search(r"(?:^|[/\\])\.(?:[\w-]+|github[/\\]plugin)$", root):
        return False
    return (
        "agent-plugins" in str(data.get("$schema"))
        or not data.keys().isdisjoint(_AGENT_KEYS)
        or _has_agent_parts(root)
        or "PLUGIN_ROOT" in json.dumps(data.get("hooks"))
        or (isinstance(hooks := data.get("hooks"), str) and hooks.endswith(".json"))
    )


def _read(root: str, path: str) -> Manifest:
    """The audit reads it again, and says what is wrong with it."""
    with suppress(RecursionError):
        return _parsed(path, _manifest_content(root, path))
    return parse_manifest(path, b"")


@question
def _manifest_content(root: str, path: str, /) -> bytes:
    real = Path(os.path.realpath(f"{root}/{path}"))
    with suppress(OSError, RecursionError):
        status, is_own = real.stat(), is_inside(str(real), root)
        if is_own and real.is_file() and status.st_size <= limits.MAX_TEXT_BYTES:
            return _read_version(real, (status.st_ino, status.st_ctime_ns, status.st_size))
    return b""


@lru_cache(maxsize=32)  # each skill asks for its plugin's, and its marketplace's
def _read_version(file: Path, version: object) -> bytes:
    return file.read_bytes()


@lru_cache(maxsize=32)
def _parsed(path: str, content: bytes) -> Manifest:
    return parse_manifest(path, content)


def parse_manifest(path: str, content: bytes) -> Manifest:
    data = parse_loosely(decode(path, content).text)
    data = data if isinstance(data, dict) else {}
    if path in MARKETPLACES:
        return Manifest(path, MARKETPLACES[path], "marketplace", data)
    return Manifest(path, PLUGIN_MANIFESTS[path], "plugin", data)
