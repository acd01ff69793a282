"""How two versions of a config differ. The old one need not be valid any more."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from skill_eval.audit.config import AUDIT_KEYS, Config, find_config
from skill_eval.audit.policy import POLICY_KEYS
from skill_eval.audit.results.change import ConfigChange
from skill_eval.base import yamlio
from skill_eval.base.local_paths import relative_path
from skill_eval.base.yamlio import Node
from skill_eval.facts.scan.secrets import mask_secrets
from skill_eval.skill.decoding import decode

Settings = Mapping[str, tuple[str, ...]]  # each key of these sections, with its values as text
_SECTIONS = ("audit", "policy")


def parse_settings(data: bytes) -> Settings:
    try:
        root = yamlio.parse(decode("", data).text)
    except yamlio.YamlError:
        return {}
    audit, policy = (section.pairs() if (section := root.get(name)) else [] for name in _SECTIONS)
    # An empty list allows nothing, and so differs from none.
    lists = {f"policy.{key.text}": _values(value) or ("[]",) for key, value in policy}
    return {key.text: _values(value) for key, value in audit} | lists


def read_settings(path: str | None) -> Settings:
    with suppress(OSError):
        if path and Path(path).is_file():
            return parse_settings(Path(path).read_bytes())
    return {}


def config_changes(path: str, old: Settings, new: Settings) -> tuple[ConfigChange, ...]:
    def only_in(one: Settings, other: Settings, key: str) -> tuple[str, ...]:
        values = [value for value in one.get(key, ()) if value not in other.get(key, ())]
        return tuple(map(mask_secrets, values))

    changes = (
        ConfigChange(path, key, only_in(new, old, key), only_in(old, new, key))
        for key in (*AUDIT_KEYS, *(f"policy.{name}" for name in POLICY_KEYS))
    )
    return tuple(change for change in changes if change.added or change.removed)


def changes_between(old_path: str | None, new_path: str | None) -> tuple[ConfigChange, ...]:
    shown = relative_path(new_path or old_path or ".")
    return config_changes(shown, read_settings(old_path), read_settings(new_path))


def was_excluded(root: str, searched: str) -> bool:
    """Whether the configs around an old folder kept a skill out of a search. It need not exist."""
    paths = {find_config(searched), find_config(root)}
    return any(excludes(path, read_settings(path), root, searched) for path in paths)


def excludes(path: str | None, settings: Settings, root: str, below: str | None = None) -> bool:
    """Whether some settings would exclude a folder, if they were those of the config at a path."""
    return hiding_as(Config((), path), settings).excludes(root, below)


def hiding_as(config: Config, settings: Settings) -> Config:
    """The same rules, with what other settings hide."""
    return config._replace(
        ignore=settings.get("ignore", ()),
        safe_domains=settings.get("safe_domains", ()),
        approved_downloads=settings.get("approved_downloads", ()),
        exclude=settings.get("exclude", ()),
    )


def _values(node: Node) -> tuple[str, ...]:
    if node.kind == "mapping":
        return tuple(f"{key.text}: {_text(value)}" for key, value in node.pairs())
    if node.kind == "list":
        return tuple(map(_text, node.children))
    return () if node.kind == "null" else (node.text,)


def _text(node: Node) -> str:
    if node.kind == "mapping":
        return f"{{{', '.join(sorted(_values(node)))}}}"
    return f"[{', '.join(_values(node))}]" if node.kind == "list" else node.text
