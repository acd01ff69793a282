"""Where policies are kept: in the user's config folder, and in any config above a skill."""

import os
from typing import TYPE_CHECKING

from skill_eval.audit.policy import POLICY_KEYS
from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.errors import ConfigError
from skill_eval.base.patterns import LazyPattern
from skill_eval.skill.decoding import decode
from skill_eval.skill.limits import MAX_TEXT_BYTES
from skill_eval.store.files import config_folder

if TYPE_CHECKING:
    from skill_eval.audit.policy.model import Policy

CONFIG_NAMES = (".skilleval.yaml", ".skilleval.yml")
CONFIG_VERSION = 1
TOP_KEYS = ("version", "audit", "policy", "models", "paths")  # agents/config.py reads the last two
_MAY_HOLD_ONE = LazyPattern(rf"(?im)^[^#\n]*\b(?:po?l\w*y\w*|poli\w*|{'|'.join(POLICY_KEYS)})\W*:")


def policies_in(file: YamlFile) -> tuple["Policy", ...]:
    """The one that a config holds, or none. Its top level is checked, so that no slip hides it."""
    file.check_version(CONFIG_VERSION)
    for key, _ in file.root.pairs():
        if key.text in POLICY_KEYS:
            file.fail(key, f"unknown key `{key.text}` at the top level. Indent it under `policy:`.")
    file.mapping(file.root, "the config", TOP_KEYS)
    if (section := file.root.get("policy")) is None:
        return ()
    from skill_eval.audit.policy.model import read_policy

    return (read_policy(file, section),)


def found_policies(path: str) -> tuple["Policy", ...]:
    """Of a config that is otherwise not used, whose faults matter only if it has a policy."""
    try:
        if not os.path.isfile(path):
            return ()
        with open(path, "rb") as stream:
            text = decode(path, stream.read(MAX_TEXT_BYTES)).text
    except OSError as error:
        raise ConfigError(f"{path}: cannot be read: {error.strerror}") from None
    return policies_in(YamlFile(path)) if _MAY_HOLD_ONE.search(text) else ()


def user_policies() -> tuple["Policy", ...]:
    """Every YAML file in the folder is one, so that no choice of name leaves the gate open."""
    folder = config_folder()
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        if os.path.isdir(folder) or os.path.islink(folder):
            raise ConfigError(f"{folder}: cannot be read: {error.strerror}") from None
        return ()
    policies: list[Policy] = []
    for name in (name for name in names if name.lower().endswith((".yaml", ".yml"))):
        file = YamlFile(str(folder / name))
        policies += policies_in(file)
        file.mapping(file.root, "a file in your config folder", ("version", "policy"), ["policy"])
    return tuple(policies)
