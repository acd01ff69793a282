"""From a model's name to its provider, id, effort and price."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from skill_eval.agents.protocol import Model, Price
from skill_eval.agents.providers.endpoints import PROVIDERS
from skill_eval.base import yamlio
from skill_eval.base.errors import ConfigError
from skill_eval.base.wording import suggestion

DEFAULT_MODEL = "sonnet"

_CLAUDE_EFFORTS = ("low", "medium", "high", "xhigh", "max")
_EFFORTS = ("none", "minimal", *_CLAUDE_EFFORTS)
# For advice alone: a name never picks its provider by looking like one of these.
_FAMILIES = {"openai": ("gpt-", "o1", "o3", "o4"), "google": ("gemini-",)}


@cache
def _packaged() -> Any:
    return yamlio.load_packaged(os.path.join(os.path.dirname(__file__), "models.yaml"))


def resolve_model(
    name: str, aliases: Mapping[str, str] = {}, prices: Mapping[str, Price] = {}
) -> Model:
    """`aliases` and `prices` override the packaged ones. A price's key is a name or an id."""
    model = _parse(name.strip(), {**_packaged()["aliases"], **aliases}, seen=())
    if model.provider == "anthropic" and model.effort not in (None, *_CLAUDE_EFFORTS):
        advice = f"Use one of: {', '.join(_CLAUDE_EFFORTS)}."
        raise ConfigError(f"model `{name}`: Claude has no effort `{model.effort}`. {advice}")
    plain = name.removesuffix(f".{model.effort}") if model.effort else name
    keys = (name, plain, f"{model.provider}.{model.id}", model.id)
    price = next((prices[key] for key in keys if key in prices), None)
    return replace(model, name=name, price=price or list_price(model))


def list_price(model: Model) -> Price | None:
    """Whatever the user's config says."""
    listed = _packaged()["prices"].get(model.provider, {}).get(model.id)
    return Price(**listed) if listed else None


def _parse(name: str, aliases: Mapping[str, str], seen: tuple[str, ...]) -> Model:
    if name in seen:
        raise ConfigError(f"the model aliases form a loop: {' -> '.join([*seen, name])}.")
    if name in aliases:
        return _parse(aliases[name], aliases, (*seen, name))
    stem, _, last = name.rpartition(".")
    if last in _EFFORTS and stem and stem not in PROVIDERS:
        return replace(_parse(stem, aliases, seen), effort=last)
    if stem.removeprefix("anthropic.") in aliases and stem not in PROVIDERS:
        raise ConfigError(f"model `{name}`: `{last}` is no effort.{suggestion(last, _EFFORTS)}")
    if name.startswith("claude-"):
        return _parse(f"anthropic.{name}", aliases, seen)
    provider, _, model_id = name.partition(".")
    if provider not in PROVIDERS or model_id.split() != [model_id]:
        raise ConfigError(f"unknown model `{name}`.{_advice(name, aliases)}")
    if provider == "anthropic":
        # The user's alias may lead to another provider, which this name has ruled out.
        if model_id in aliases and model_id not in seen:
            aliased = _parse(model_id, aliases, seen)
            if aliased.provider == provider:
                return aliased
        model_id = _packaged()["aliases"].get(model_id, model_id)
    return Model(name, provider, model_id)


def _advice(name: str, aliases: Mapping[str, str]) -> str:
    forms = f" Use {', '.join(aliases)}, or PROVIDER.MODEL with one of: {', '.join(PROVIDERS)}."
    for provider, prefixes in _FAMILIES.items():
        if name.startswith(prefixes):
            return f" Did you mean `{provider}.{name}`?"
    head = name.replace("/", ".").replace(":", ".").partition(".")[0]
    if rest := name[len(head) + 1 :].strip():
        close = suggestion(head, PROVIDERS)
        if close.startswith(" Did") and " " not in rest:
            return close.replace("`?", f".{rest}`?")
    close = suggestion(name, aliases)
    return close if close.startswith(" Did") else forms
