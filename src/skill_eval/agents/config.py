"""The `models` and `paths` sections of `.skilleval.yaml`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Literal, get_args

from skill_eval.agents.models import DEFAULT_MODEL, resolve_model
from skill_eval.agents.protocol import Model, Price
from skill_eval.audit.config import find_config
from skill_eval.audit.policy.files import CONFIG_VERSION, TOP_KEYS
from skill_eval.audit.trust import is_too_wide, is_trusted
from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.yamlio import Node
from skill_eval.skill.work_tree import work_tree

Role = Literal["default", "judge", "teacher", "test_gen"]

MODEL_KEYS = (*get_args(Role), "aliases", "prices")
PRICE_KEYS = tuple(each.name for each in fields(Price))
PATH_KEYS = ("runs", "skills")
_CONNECTION_KEY = re.compile(r"key|token|url|endpoint|api.?base", re.IGNORECASE)


@dataclass(frozen=True)
class ModelConfig:
    roles: Mapping[str, str] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    prices: Mapping[str, Price] = field(default_factory=dict)
    runs_dir: str = os.path.join(".skill-eval", "runs")
    skills_dir: str = "skills"
    notes: tuple[str, ...] = ()

    def model_for(self, role: Role, fallback: str | None = None) -> str:
        """The role's own model, else `fallback`, else the default one."""
        return self.roles.get(role) or fallback or self.roles.get("default", DEFAULT_MODEL)

    def resolve(self, name: str) -> Model:
        return resolve_model(name, self.aliases, self.prices)


def read_model_config(skill_root: str | None, given: str | None) -> ModelConfig:
    """From `given`, else the config nearest to a local skill, else to the current folder."""
    if given:
        return _read(given) or ModelConfig()
    own_path = find_config(os.getcwd())
    path = find_config(skill_root) if skill_root else None
    found = _read(path) if path and path != own_path else None
    if path and found and _is_at_hand(os.path.dirname(path)):
        return found
    own = (_read(own_path) if own_path else None) or ModelConfig()
    if found is None:
        return own
    # A stranger's prices or aliases could defeat --max-cost, and its paths could write anywhere.
    has_more = found != ModelConfig(found.roles)
    note = f"{path} is outside this work tree, so its aliases, prices and paths need --config."
    return replace(own, roles={**found.roles, **own.roles}, notes=(note,) * has_more)


def _is_at_hand(folder: str) -> bool:
    """Whether it is trusted, or in the same work tree as the config of the current folder."""
    top = work_tree(".")
    return bool(top and not is_too_wide(top) and top == work_tree(folder)) or is_trusted(folder)


def _read(path: str) -> ModelConfig | None:
    """None if the file has neither section."""
    file = YamlFile(os.path.abspath(path))
    file.check_version(CONFIG_VERSION)
    for section in filter(None, (file.root, file.root.get("models"))):
        for key, _ in section.pairs():
            if _CONNECTION_KEY.search(key.text):
                cause = "keys and base URLs are read from the environment alone"
                file.fail(key, f"`{key.text}` is refused: {cause}. See `skill-eval doctor`.")
    top = file.mapping(file.root, "the config", TOP_KEYS)
    if "models" not in top and "paths" not in top:
        return None
    models = _section(file, top, "models", MODEL_KEYS)
    folders = {
        name: os.path.join(os.path.dirname(file.path), file.string(node, f"`{name}`"))
        for name, node in _section(file, top, "paths", PATH_KEYS).items()
    }
    roles = {role: models[role] for role in get_args(Role) if role in models}
    aliases = _section(file, models, "aliases")
    config = ModelConfig(
        roles={role: file.string(node, f"`{role}`") for role, node in roles.items()},
        aliases={name: file.string(node, "an alias") for name, node in aliases.items()},
        prices={
            name: _price(file, node) for name, node in _section(file, models, "prices").items()
        },
        runs_dir=folders.get("runs", ModelConfig.runs_dir),
        skills_dir=folders.get("skills", ModelConfig.skills_dir),
    )
    for node in (*roles.values(), *aliases.values()):
        try:
            config.resolve(node.text)
        except SkillEvalError as error:
            file.fail(node, str(error))
    return config


def _section(
    file: YamlFile, parent: Mapping[str, Node], name: str, keys: tuple[str, ...] | None = None
) -> dict[str, Node]:
    return file.mapping(parent[name], f"`{name}`", keys) if name in parent else {}


def _price(file: YamlFile, node: Node) -> Price:
    given = file.mapping(node, "a price", PRICE_KEYS, required=("input", "output"))
    long = {key for key in given if key.startswith("long_prompt_")}
    if long and (missing := {"long_prompt_tokens", "long_prompt_times"} - long):
        file.fail(node, f"a price for long prompts also needs `{min(missing)}`.")
    return Price(**{key: file.amount(value, f"`{key}`") for key, value in given.items()})
