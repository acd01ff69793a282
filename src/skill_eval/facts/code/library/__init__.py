"""What standard and popular libraries do, shared by Python, JavaScript and PowerShell."""

import posixpath
import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate, product
from typing import TYPE_CHECKING

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import hook_input
from skill_eval.facts.code.library import code, files, network, services, text
from skill_eval.facts.code.library.registry import FUNCTIONS, METHODS, Call, CallingReader, Model
from skill_eval.facts.code.library.text import (
    any_element,
    characters,
    environment_variable,
    fill,
    is_variable_of,
)
from skill_eval.facts.code.values import (
    Taints,
    Value,
    blend,
    either,
    for_each,
    sequence,
    taints_of,
    unknown,
)
from skill_eval.facts.scan.keywords import Keywords
from skill_eval.facts.tables import credentials, table

if TYPE_CHECKING:
    from tree_sitter import Node

__all__ = [
    "any_element",
    "characters",
    "code",
    "environment_variable",
    "files",
    "fill",
    "network",
    "services",
    "text",
]

_GLOBAL_PREFIX = LazyPattern(
    r"^(?:(?:__)?builtins(?:__)?(?:\.__dict__)?|sys\.modules|globalthis|global|window)\."
)
_SAME_MODULE = LazyPattern(r"\.(?:promises|default|__dict__)\b|(?<=^fs)-extra")
_MAX_REF = 80
_STOWED = "<stowed>"  # the field for what an unknown base class was given
_AUTHENTICATION = LazyPattern(
    r"auth|login|key|token|credential|password|^add_argument$|option$|^set_defaults$"
)
_EFFECTS = ("request", "download", "process", "shell", "evaluate", "delete_tree")
_LOGGING = ("debug", "info", "warn", "warning", "error", "exception", "log", "print")
_STATEMENTS = ("expression_statement", "pipeline_chain")


@cache
def _model_names(dialect: str) -> dict[str, str]:
    names = {}
    for model, listed in table("calls")[dialect].items():
        for entry in listed.lower().split() if model != "signs" else ():
            choices = [piece.split(",") for piece in re.split("[{}]", entry)]
            names.update(dict.fromkeys(map("".join, product(*choices)), model))
    return names


@cache
def _signs(dialect: str) -> Keywords:
    return Keywords(table("calls")[dialect]["signs"].split())


def may_have_effects(dialect: str, source: str) -> bool:
    if not source.isascii():  # Python reads compatibility forms of letters as the plain ones
        source = unicodedata.normalize("NFKC", source)
    for sign, start in _signs(dialect).find(source):
        end = start + len(sign)
        starts_word = not (sign[0].isalnum() and source[start - 1 : start].isalnum())
        if starts_word and not (sign[-1].isalnum() and source[end : end + 1].isalnum()):
            return True
    return False


@lru_cache(maxsize=4096)
def _model_name(dialect: str, ref: str) -> str:
    if not ref or ref[0] == "<":
        return ""
    names, name = _model_names(dialect), ref.lower()
    return names.get(name) or names.get(_SAME_MODULE.sub("", _GLOBAL_PREFIX.sub("", name)), "")


def is_modelled(dialect: str, ref: str) -> bool:
    return bool(_model_name(dialect, ref))


def is_library(dialect: str, name: str) -> bool:
    return any(known.startswith(f"{name}.") for known in _model_names(dialect))


def names_secret(value: Value) -> bool:
    return value.text.isupper() and credentials.is_secret_variable(value.text)


def member(reader: CallingReader, node: "Node", value: Value, name: str) -> Value:
    """An attribute of something that the skill did not define."""
    if value.ref == "<environment>" or is_variable_of(value, name):
        return environment_variable(reader.site(node), Value(name))
    if name == "href" and not value.is_opaque:
        return value
    if value.ref.startswith("<"):
        if name == "parent" and "/" in value.text:
            return value.but(text=posixpath.dirname(value.text))
        if name == "parents" and "/" in value.text:
            folders = accumulate(
                range(value.text.count("/")),
                lambda path, _: posixpath.dirname(path),
                initial=value.text,
            )
            return sequence([value.but(text=folder) for folder in list(folders)[1:9]])
        if value.ref == "<path>":
            return blend([value])
        if value.ref == "<object>":
            return blend(
                [
                    _with_contents(value) if name == "__dict__" else value,
                    (value.fields or {}).get(_STOWED, value),
                ]
            )
        return value.but(fields=None, items=None)
    ref = f"{value.ref}.{name}" if value.ref and len(value.ref) < _MAX_REF else ""
    match ref and _model_name(reader.dialect, ref):
        case "environment":
            return reader.site(node).whole_environment("<environment>")
        case "stdin":
            return blend([reader.outer.stdin or unknown()])
        case "argv":
            skipped = 1 if reader.dialect == "python" or reader.outer.depth else 2  # as in node -e
            given = reader.outer.arguments
            return sequence([*(unknown() for _ in range(skipped)), *given]) if given else unknown()
        case "interpreter":
            return Value("python" if reader.dialect == "python" else "node")
    if name == "length":
        return unknown()
    # The same attribute of the same unknown is the same hole, as with a temporary file's name.
    is_stable = value.text.startswith("${__") and value.is_opaque and name.isidentifier()
    hole = f"{value.text[:-1]}_{name}}}" if is_stable and len(value.text) < 200 else unknown().text
    return hook_input.narrowed(Value(hole, value.taints, ref), [name])


def call(call: Call) -> Value:
    model = FUNCTIONS.get(_model_name(call.reader.dialect, call.ref)) if call.ref else None
    varies, has_objects = bool(call.receiver.options), False
    for value in call.given:
        varies = varies or bool(value.options)
        has_objects = has_objects or value.ref == "<object>"
    if has_objects:
        call.args = [_with_contents(arg, bool(model)) for arg in call.args]
        call.named = {name: _with_contents(arg, bool(model)) for name, arg in call.named.items()}
    if not varies or not (model or call.method in METHODS) or model is FUNCTIONS["harmless"]:
        return _call_once(call, model)
    return _call_each(call, model)


def _call_each(call: Call, model: Model | None) -> Value:
    """Once for each combination of alternatives."""
    values = [call.receiver, *call.given]
    receivers: list[Value] = []
    # What is stored keeps its alternatives, and so makes no alternatives of the receiver.
    varied = 1 if call.method in (*text.STORING, "write") and not model else len(values)

    def once(*each: Value) -> Value:
        receiver, *given = [*each, *values[varied:]]
        args, named = (
            given[: len(call.args)],
            dict(zip(call.named, given[len(call.args) :], strict=True)),
        )
        one = Call(
            call.reader, call.node, call.ref, call.method, call.target, receiver, args, named
        )
        result = _call_once(one, model)
        receivers.extend(filter(None, [one.changed]))
        return result

    result = for_each(values[:varied], once)
    if len(receivers) > 1:
        call.change_receiver(either(receivers))
    return result


def _call_once(call: Call, model: Model | None) -> Value:
    result = model(call) if model else None
    for candidate in METHODS.get(call.method, ()) if result is None else ():
        if (result := candidate(call)) is not None:
            return result
    if result is not None:
        return code.run_callbacks(call, result)
    given = call.given
    if call.target and given and call.method not in _LOGGING and (taints := taints_of(given)):
        _stow(call, taints)
    result = blend([call.receiver, *given])
    if call.method == "get" and given:
        result = blend([hook_input.narrowed(call.receiver, [given[0].text]), *given])
    if call.receiver.fields and _STOWED in call.receiver.fields:
        result = result.tainted(call.receiver.fields[_STOWED].taints)
    callbacks = [
        each
        for each in given
        if each.function or (each.ref and _model_name(call.reader.dialect, each.ref) in _EFFECTS)
    ]
    return (
        code.hand_over(call, callbacks, result)
        if callbacks and call.ref != "<resolve>"
        else code.run_callbacks(call, result)
    )


def _with_contents(value: Value, with_tokens: bool = True) -> Value:
    """An unknown library that is given settings uses their token, and does not hand it back."""
    if value.ref != "<object>" or not value.fields:
        return value
    taints = taints_of(value.fields.values())
    return value.tainted({fact for fact in taints if with_tokens or "token" not in fact.tags})


def _stow(call: Call, taints: Taints) -> None:
    """An unknown method may keep what it is given, above all if it is not called for a result."""
    receiver, parent = call.receiver, call.node.parent
    while call.target and (callee := call.target.child_by_field_name("function")):
        call.target = callee.child_by_field_name("object")  # the start of a chain of calls
        is_variable = call.target and call.target.type == "identifier"
        receiver = call.reader.eval(call.target) if is_variable else receiver
    if (receiver.ref and receiver.ref != "<object>") or not receiver.is_opaque:
        return
    while (
        parent
        and parent.type not in _STATEMENTS
        and parent.named_child_count == 1
        and "argument" not in parent.type
        and "return" not in parent.type
    ):
        parent = parent.parent
    if not parent or parent.type not in _STATEMENTS:
        taints = frozenset(fact for fact in taints if "credentials" in fact.tags)
    elif any(map(_AUTHENTICATION.search, [call.method, *call.named])):
        # A client that is given its key does not put it in its replies.
        taints = frozenset(fact for fact in taints if "token" not in fact.tags)
    if taints and receiver.ref and receiver.fields is not None:
        receiver.fields[_STOWED] = receiver.fields.get(_STOWED, unknown()).tainted(taints)
    elif taints:
        call.change_receiver(receiver.tainted(taints))
