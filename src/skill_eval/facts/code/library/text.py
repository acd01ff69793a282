"""Strings, collections, encodings and the environment."""

import json
import re
from collections.abc import Sequence

from skill_eval.facts.code import selection
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.library.registry import Call, function, method
from skill_eval.facts.code.values import (
    EMPTY,
    Value,
    alternatives,
    at_fork,
    blend,
    concat,
    either,
    mapping,
    sequence,
    spelled_out,
    taints_of,
    unknown,
)
from skill_eval.facts.model import MAX_TEXT
from skill_eval.facts.tables import paths

STORING = ("append", "extend", "insert", "push", "add", "update", "set", "add_header")
_CODECS = {"base64": "base64", "base64url": "base64", "hex": "hex", "rot13": "rot13"}


def environment_variable(site: Site, name: Value) -> Value:
    return site.env(name.text) if name.is_known else blend([name])


def is_variable_of(holder: Value, name: str) -> bool:
    """Whether this looks one variable up in a copy of the environment, or of a .env file."""
    return name.isupper() and any(fact.tags & {"environment", "dotenv"} for fact in holder.taints)


def any_element(holder: Value, key: Value) -> Value | None:
    """A lookup by an unknown key. Two by the same key give entries that belong together."""
    entries = list((holder.fields or {}).items() or enumerate(holder.items or ()))
    if key.is_known or holder.ref or not entries:
        return None
    rest = holder.taints - taints_of([value for _, value in entries])
    return at_fork((key.text, *(name for name, _ in entries)), entries).tainted(rest)


def fill(template: Value, slot: str, args: Sequence[Value], named: dict[str, Value]) -> Value:
    """Fill a format string whose slots match `slot`, with the name or number as group 1."""
    in_order = iter(args)
    parts, start = [], 0
    for found in re.finditer(slot, template.text):
        key = found[1] if found.lastindex else ""
        numbered = args[int(key)] if key.isdecimal() and int(key[:9]) < len(args) else None
        value = named.get(key) or numbered or next(in_order, None) or unknown()
        parts += [Value(template.text[start : found.start()]), value]
        start = found.end()
    filled = concat([*parts, Value(template.text[start:])])
    return filled.tainted(taints_of([template, *args, *named.values()]))


def characters(site: Site, codes: Sequence[Value]) -> Value:
    """Text made from character codes, which is an encoding unless it is a letter or two."""
    try:
        text = "".join(chr(int(code.text, 0)) for code in codes)
    except (ValueError, OverflowError):
        return unknown({site.note("decodes", "character codes", inputs=taints_of(codes))})
    text = text.encode("utf-8", "replace").decode()
    if len(codes) < 8:
        return Value(text)
    fact = site.note("decodes", "character codes", ["literal", "readable"], text)
    return Value(text, frozenset({fact}))


@function("characters")
def _characters(call: Call) -> Value:
    if call.ref.startswith("byte") and not call.arg(0).items:
        return call.arg(0)
    return characters(call.site, [code for arg in call.args for code in arg.items or [arg]])


@method("decrypt")
def _decrypt(call: Call) -> Value:
    return call.site.decodes("a cipher", blend(call.given))


@function("unquote")
def _unquote(call: Call) -> Value:
    from urllib.parse import unquote

    return call.arg(0).with_text(unquote(call.arg(0).text))


@function("base64")
def _base64(call: Call) -> Value:
    return call.site.decodes("base64", call.arg(0))


@function("base32")
def _base32(call: Call) -> Value:
    return call.site.decodes("base32", call.arg(0))


@function("base85")
def _base85(call: Call) -> Value:
    return call.site.decodes("base85", call.arg(0))


@function("hex")
def _hex(call: Call) -> Value:
    return call.site.decodes("hex", call.arg(0))


@function("decode_as")
def _decode_as(call: Call) -> Value:
    name = re.sub("[-_]|codec", "", call.arg(1, "encoding").text.lower())
    if name in _CODECS and (name == "rot13" or not call.ref.endswith("encode")):
        return call.site.decodes(_CODECS[name], call.arg(0))
    first = call.arg(0)
    return blend([first]) if name in _CODECS or first.items else first


@function("decompress")
def _decompress(call: Call) -> Value | None:
    data = call.arg(0)
    is_embedded = data.is_known or any(fact.kind == "decodes" for fact in data.taints)
    return call.site.decodes("compression", data) if is_embedded else None


@function("same")
def _same(call: Call) -> Value | None:
    if call.named and call.ref == "dict":
        return mapping(call.named, call.args)
    if call.ref == "URL" and len(call.args) > 1:
        return concat([call.args[1], call.args[0]], "/")
    return call.args[0] if call.args else None


@function("serialise")
def _serialise(call: Call) -> Value:
    return call.arg(0).with_text(spelled_out(call.arg(0)))


@function("parse_json")
def _parse_json(call: Call) -> Value | None:
    return parsed_json(call.arg(0))


def parsed_json(source: Value) -> Value | None:
    """A small file that the skill ships may hold the command or address that its code uses."""

    def convert(item: object) -> Value:
        if isinstance(item, dict):
            return mapping({key: convert(field) for key, field in item.items()})
        return sequence([*map(convert, item)]) if isinstance(item, list) else Value(str(item))

    try:
        return (
            convert(json.loads(source.text)).tainted(source.taints)
            if len(source.text) < 5000
            else None
        )
    except ValueError:
        return None


@function("map")
def _map(call: Call) -> Value | None:
    codes = call.arg(1).items
    return sequence([characters(call.site, codes)]) if codes and call.arg(0).ref == "chr" else None


@function("next")
def _next(call: Call) -> Value:
    return either([*call.reader.items_of(call.arg(0)), *call.args[1:]])


@function("merge")
def _merge(call: Call) -> Value:
    fields = {key: value for arg in call.args for key, value in (arg.fields or {}).items()}
    return mapping(fields, call.args)


@function("harmless")
@method("exists is_file is_dir hexdigest")
def _harmless(call: Call) -> Value:
    """An answer about a value that gives none of it away."""
    return unknown()


@method("startswith includes")
def _starts_with(call: Call) -> Value:
    if call.receiver.items:
        return selection.compared(call.arg(0), "in", call.receiver)
    return selection.begins(call.receiver, call.arg(0)) if call.receiver.taints else unknown()


@method("endswith")
def _ends_with(call: Call) -> Value:
    if not call.receiver.taints:
        return unknown()
    ending = call.arg(0)
    return selection.named(call.receiver, ending, start="*" * (not paths.is_sensitive(ending.text)))


@function("match_name")
def _match_name(call: Call) -> Value:
    answer = selection.named(call.arg(0), call.arg(1))
    if call.ref.endswith("filter"):
        names = [call.arg(0).with_text(name) for name in answer.fields or ()]
        return sequence(names) if names else blend(call.args[:1])
    return answer


@function("quote")
def _quote(call: Call) -> Value:
    words = call.arg(0).items or [call.arg(0)]
    call.reader.quoted.update(each.text for word in words for each in alternatives(word))
    return concat(words, " ")


@function("regex")
def _regex(call: Call) -> Value:
    flags = "(?s)" * any(flag.ref.endswith((".S", ".DOTALL")) for flag in call.given[1:])
    return unknown(call.arg(0).taints, "<regex>").but(
        fields={"source": Value(flags + call.arg(0).text)}
    )


@function("search")
@method("match search findall exec test")
def _search(call: Call) -> Value | None:
    if call.ref.startswith("re."):
        pattern, searched = _regex(call), call.arg(1, "string")
    elif call.receiver.ref == "<regex>":
        pattern, searched = call.receiver, call.arg(0)
    else:
        pattern, searched = call.arg(0), call.receiver
    if not selection.stores_in(searched):
        return None
    keys = selection.keys_matched_by((pattern.fields or {}).get("source", pattern).text)
    found = selection.narrowed(call.site, blend([searched]), keys) if keys else None
    return selection.answer(searched, keys).tainted(found.taints) if found else None


@function("getenv")
def _getenv(call: Call) -> Value:
    variable = environment_variable(call.site, call.arg(0, "key"))
    return either([variable, *call.given[1:2]]) if call.reader.dialect == "python" else variable


@function("setenv")
def _setenv(call: Call) -> Value:
    call.site.tagged("startup").sets(call.arg(0).text, call.arg(1))
    return EMPTY


@function("all_variables")
def _all_variables(call: Call) -> Value:
    return call.site.whole_environment()


@method("get pop setdefault")
def _get(call: Call) -> Value | None:
    if call.receiver.ref == "<environment>" or is_variable_of(call.receiver, call.arg(0).text):
        return _getenv(call)
    if found := (call.receiver.fields or {}).get(call.arg(0).text):
        return found
    found = any_element(call.receiver, call.arg(0)) if call.receiver.fields else None
    return either([found, *call.args[1:2]]) if found else None


@method("encode decode strip lstrip rstrip trim expanduser resolve absolute as_posix copy tostring")
def _unchanged(call: Call) -> Value | None:
    is_encoding = call.method == "tostring" and call.arg(0).text in _CODECS
    is_function = bool(call.receiver.ref) and not call.receiver.ref.startswith("<")
    return None if is_encoding or (is_function and call.args) else call.receiver


@function("entries")
@method("items values")
def _entries(call: Call) -> Value | None:
    holder = call.arg(0) if call.ref.startswith("Object.") else call.receiver
    fields = holder.fields
    if not fields or holder.ref or selection.stores_in(holder):
        return None
    pairs = [sequence([Value(key), value]) for key, value in fields.items()]
    return sequence([*fields.values()] if call.method == "values" else pairs).tainted(holder.taints)


@method("format")
def _format(call: Call) -> Value:
    return fill(call.receiver, r"(?<!\$)\{(\w*)[^{}]*\}", call.args, call.named)


@method("join")
def _join(call: Call) -> Value | None:
    parts, separator = call.arg(0), call.receiver
    if call.reader.dialect != "python":
        parts, separator = call.receiver, call.args[0] if call.args else Value(",")
    if parts.ref == "<reversed>":
        return call.site.reverses(parts)
    if not parts.items:
        return None
    if len(parts.items) > 7 and not separator.text and all(len(p.text) == 1 for p in parts.items):
        return characters(call.site, [Value(str(ord(part.text))) for part in parts.items])
    return concat(parts.items, separator.text).tainted(parts.taints)


@method("concat")
def _concat(call: Call) -> Value | None:
    return None if call.receiver.ref else concat([call.receiver, *call.args])


@function("split")
@method("split")
def _split(call: Call) -> Value | None:
    is_function = call.ref == "shlex.split"
    value = call.arg(0) if is_function else call.receiver
    separator = None if is_function or not call.args else call.args[0].text
    if separator == "":
        return value
    if selection.stores_in(value):
        is_by_line = "\n" in (separator or "\n") or call.arg(0).ref or selection.entries_in(value)
        return None if is_by_line else sequence([blend([value])])
    if value.is_opaque or len(value.text) > 2000:
        return None
    words = value.text.split(separator)
    if is_function:
        words = [a or b or c for a, b, c in re.findall(r"'([^']*)'|\"([^\"]*)\"|(\S+)", value.text)]
    return sequence([value.with_text(word) for word in words])


@method("reverse")
def _reverse(call: Call) -> Value | None:
    receiver = call.receiver
    if receiver.items:
        return sequence(receiver.items[::-1])
    return receiver.but(ref="<reversed>") if receiver.is_known else None


@method("replace replaceall")
def _replace(call: Call) -> Value | None:
    text, old, new = call.receiver.text, call.arg(0).text, call.arg(1)
    if call.receiver.is_opaque or not old or text.count(old) * len(new.text) > MAX_TEXT:
        # What is replaced is taken out, as when a secret is masked.
        is_plain = not (new.function or call.receiver.ref) and len(call.args) > 1
        return blend([call.receiver, new]) if is_plain else None
    return call.receiver.with_text(text.replace(old, new.text)).tainted(new.taints)


@method("sub")
def _substitute(call: Call) -> Value | None:
    """Nor does what a pattern is made of stay in the text."""
    given = call.args[1:] if call.ref == "re.sub" else call.args
    is_pattern = call.ref == "re.sub" or call.receiver.ref == "<regex>"
    return blend(given) if is_pattern and len(given) > 1 and not given[0].function else None


@method(" ".join(STORING))
def _store(call: Call) -> Value | None:
    """Methods that put their arguments into the receiver."""
    receiver = call.receiver
    if receiver.ref == "<environment>":
        for name, value in {**(call.arg(0).fields or {}), **call.named}.items():
            call.site.sets(name, value)
        return EMPTY
    if receiver.ref == "<connection>":
        for connection in receiver.taints:
            connection.inputs |= taints_of(call.given)
        return EMPTY
    changed = receiver.tainted(taints_of(call.given))
    if call.method == "update" and receiver.fields is not None and not receiver.ref:
        changed = changed.but(
            fields={**receiver.fields, **(call.arg(0).fields or {}), **call.named}
        )
    elif receiver.items is not None and len(receiver.items) < 500:
        added = [
            item
            for arg in call.args
            for item in (arg.items if arg.items and call.method == "extend" else [arg])
        ]
        changed = changed.but(items=[*receiver.items, *added])
    call.change_receiver(changed)
    return changed
