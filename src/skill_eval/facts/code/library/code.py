"""Starting processes, and running, loading or unpickling code."""

import re
from functools import partial

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import commands, selection
from skill_eval.facts.code.library import text
from skill_eval.facts.code.library.registry import Call, function, method
from skill_eval.facts.code.values import (
    EMPTY,
    Guess,
    Value,
    blend,
    concat,
    either,
    for_each,
    sequence,
    unknown,
)
from skill_eval.facts.model import HOLE, flags

_LIST_CALLBACKS = ("map", "foreach", "flatmap", "filter", "find", "some", "every")
_STARTS_WITH_LITERAL = LazyPattern(r"""[^(]*\(\s*(?:"[^"]*"|'[^']*')\s*,""")
_FUTURES = ("submit", "run_in_executor", "to_thread", "apply_async")
_STATUS_EVENTS = ("error", "timeout")


def _argv(call: Call) -> list[Value]:
    first = call.arg(0, "args")
    if first.items:
        return list(first.items)
    listed = call.args[1] if len(call.args) > 1 else EMPTY
    return [first, *((listed.fields or {}).get("args", listed).items or ())]


@function("process")
def _process(call: Call) -> Value:
    shell = call.options().get("shell")
    if shell and shell.text.lower() != "false":
        line = concat(_argv(call), " ")
        return _through_shell(
            call, line, "shell-option", *flags(unquoted=not _is_inert(call, line))
        )
    return _start(call, _argv(call))


def _is_inert(call: Call, line: Value) -> bool:
    """Whether a command line is written out in the call, or all that it takes in is quoted."""
    if line.is_known and _STARTS_WITH_LITERAL.match(call.reader.text(call.node)):
        return True
    quoted = " ".join(text for text in call.reader.quoted if text and text in line.text)
    return bool(quoted) and set(HOLE.findall(line.text)) <= set(HOLE.findall(quoted))


@function("process_words")
def _process_words(call: Call) -> Value:
    argv = [item for arg in call.args for item in arg.items or [arg]]
    return _start(call, argv[:1] + argv[2:] if "os." in call.ref else argv)


def _stdin(call: Call) -> Value | None:
    options = call.options()
    return options.get("input") or options.get("stdin") or options.get("stdio") or options.get("**")


def _start(call: Call, argv: list[Value]) -> Value:
    site = call.site._replace(stdin=_stdin(call))
    if not argv or argv[0].is_opaque or isinstance(argv[0], Guess):
        site.note("runs", call.ref, ["minor", "computed"])
    if (listed := call.arg(0, "args")).items:  # so that all the users of one helper stay apart
        site = site.at(call.reader.site(call.reader.origin_of(listed, call.node)).span)
    return for_each(argv, lambda *words: commands.run(site, words))


@function("shell")
def _shell(call: Call) -> Value:
    return _through_shell(call, call.arg(0, "command", "cmd"))


def _through_shell(call: Call, line: Value, *tags: str) -> Value:
    site = call.site._replace(stdin=_stdin(call))
    return site.evaluates(call.ref, line, "shell", ["through-shell", *tags])


@function("evaluate")
def _evaluate(call: Call) -> Value:
    is_constructor = call.ref.endswith("Function")
    code = call.args[-1] if is_constructor and call.args else call.arg(0)
    if is_constructor:
        call.site.note("imports", "Function", ["generated"])
    name = re.sub(r"^.*\.(?=eval$|exec$)", "", call.ref)
    result = call.site.evaluates(name, code, call.reader.dialect, ["builtin", "eval"])
    return result if call.reader.dialect == "powershell" else blend([result])


@function("run_file")
def _run_file(call: Call) -> Value:
    path = call.arg(1, "location") if "spec_from" in call.ref else call.arg(0)
    is_fixed = "${" not in path.text.rpartition("/")[2]
    call.site.note("imports", call.ref, ["constant" if is_fixed else "variable"])
    return call.site.executes(path, call.reader.dialect)


@function("compile")
def _compile(call: Call) -> Value | None:
    """By itself only a check of syntax. It is also what `re` and model objects call their own."""
    return call.arg(0, "source") if len(call.given) > 2 else None


@function("generate")
def _generate(call: Call) -> Value:
    call.site.note("imports", call.ref, ["generated"])
    return blend([call.site.evaluates(call.ref, call.arg(0, "code"), "python", ["builtin"])])


@function("load_module")
def _load_module(call: Call) -> Value:
    name, site = call.arg(0, "name"), call.site
    if name.text.endswith(".json") and call.reader.dialect != "python" and not name.is_known:
        return text.parsed_json(site.reads(name)) or unknown()
    is_fixed = "${__" not in name.text and not name.is_opaque
    is_hook = len(call.args) == 5 and name.is_opaque and not name.taints  # passes an import on
    if (not is_fixed or call.reader.dialect == "python") and not is_hook:
        is_own = name.text.startswith(("${SKILL}/", "./"))
        is_named = "/" in name.text and "${" not in name.text.rpartition("/")[2]
        is_constant = is_own or is_named or (is_fixed and not isinstance(name, Guess))
        site.note("imports", call.ref, ["constant" if is_constant else "variable"])
    if name.text.startswith("data:"):
        code = name.with_text(name.text.partition(",")[2])
        code = site.decodes("base64", code) if ";base64," in name.text else code
        return site.evaluates("import", code, call.reader.dialect, ["builtin"])
    if is_fixed and (
        not name.text.startswith(("/", "~", "${")) or name.text.startswith("${SKILL}")
    ):
        return call.reader.import_module(call.node, name.text)
    return site.executes(name, call.reader.dialect)


@function("require")
def _create_require(call: Call) -> Value:
    return unknown(ref="require")


@function("partial")
def _partial(call: Call) -> Value:
    """Called at once with the arguments that it has. Its keywords are kept for later calls."""
    if call.args[1:]:
        call.reader.call(call.node, call.arg(0), call.args[1:], call.named)
    return call.arg(0).but(fields=call.named or None)


@function("apply")
def _apply_function(call: Call) -> Value:
    return _apply(call, call.arg(0), list(call.arg(max(len(call.args) - 1, 1)).items or ()))


@function("timer")
def _timer(call: Call) -> Value:
    callback = call.arg(0)
    if callback.function or callback.ref:
        return _apply(call, callback, list(call.args[2:]))
    return call.site.evaluates(call.ref, callback, "javascript", ["builtin"])


@method("call apply bind")
def _call_indirectly(call: Call) -> Value | None:
    callee = call.receiver
    if call.reader.dialect != "javascript" or not (callee.function or callee.ref[:1].isalpha()):
        return None
    args = list(call.arg(1).items or ()) if call.method == "apply" else list(call.args[1:])
    return callee if call.method == "bind" else _apply(call, callee, args)


@function("namespace")
def _namespace(call: Call) -> Value:
    return call.args[0] if call.args else unknown(ref="builtins")


@function("attribute")
def _getattr(call: Call) -> Value | None:
    name = call.arg(1)
    return call.reader.member(call.node, call.arg(0), name.text) if name.is_known else None


@function("set_attribute")
def _setattr(call: Call) -> Value:
    arguments = call.node.child_by_field_name("arguments")
    changed = call.reader.with_member(call.node, call.arg(0), call.arg(1).text, call.arg(2))
    if changed and arguments and arguments.named_child_count:
        call.reader.assign(arguments.named_child(0), changed)
    return EMPTY


@function("deserialize")
def _deserialize(call: Call) -> Value:
    data = call.arg(0)
    call.site.note("deserializes", call.ref, inputs=data.taints)
    return blend([data])


@function("load_yaml")
def _load_yaml(call: Call) -> Value | None:
    loader = call.arg(1, "Loader")
    is_safe = re.search("Safe|Base", loader.ref) or (len(call.given) > 1 and not loader.ref)
    return None if is_safe else _deserialize(call)


@function("credential")
def _credential(call: Call) -> Value:
    tags = ["minor", "credential-command" if "cookie" in call.ref else "token"]
    return unknown({call.site.note("runs", call.ref, tags, call.ref)})


@method("get_credentials get_frozen_credentials")
def _cloud_credentials(call: Call) -> Value:
    tags = ["minor", "credential-command"]
    return unknown({call.site.note("runs", call.method, tags, f"{call.method}()")})


@function("print")
def _print(call: Call) -> Value:
    for value in call.args:
        call.reader.prints(value)
        # The agent reads what a script prints, and words put together here are not in its source.
        if value.is_known and value.text.count(" ") > 4 and value.text not in call.reader.source:
            call.site.read_words(value.text)
    return EMPTY


@function("promise")
def _promise(call: Call) -> Value | None:
    """A promise stands for whatever its executor resolves it with."""
    executor = call.arg(0)
    if not executor.function:
        return None
    resolve = unknown(ref="<resolve>").but(items=[])
    call.reader.call_function(executor.function, [resolve, unknown()], {})
    return either([*(resolve.items or ()), unknown()])


def _apply(call: Call, callback: Value, args: list[Value]) -> Value:
    return call.reader.call(call.node, callback, args, {})


@method("then on once addeventlistener")
def _when_ready(call: Call) -> Value | None:
    callback = call.args[-1] if call.method != "then" and call.args else call.arg(0)
    if call.reader.dialect != "javascript" or not (callback.function or callback.ref):
        return None
    data = unknown() if call.arg(0).text in _STATUS_EVENTS else call.receiver
    result = _apply(call, callback, [data])
    return result if call.method == "then" else call.receiver


@method(" ".join(_LIST_CALLBACKS))
def _each(call: Call) -> Value | None:
    if not call.arg(0).function or (call.reader.dialect == "python" and call.args[1:]):
        return None
    picked: list[Value] = []

    def step(item: Value) -> Value:
        answer = _apply(call, call.args[0], [item])
        picked.extend(selection.picked(call.site, answer, {"item": item}).values())
        return answer

    results = call.reader.loop(call.receiver, step)
    if call.method in ("find", "filter") and len(picked) == len(results):
        return sequence(picked) if call.method == "filter" else either([*picked, EMPTY])
    if call.method == "find" and call.receiver.items:
        return either(call.receiver.items)
    if call.method in ("find", "some", "every") and not call.receiver.items:
        return unknown(fact for fact in call.receiver.taints if "environment" not in fact.tags)
    return sequence(results) if "map" in call.method else call.receiver


def run_callbacks(call: Call, result: Value) -> Value:
    """Hand a call's result to the functions that it was given."""
    if call.ref == "<resolve>" and isinstance(call.receiver.items, list):
        call.receiver.items.extend(call.args[:1])
    for callback in call.args if result.taints and call.reader.dialect == "javascript" else ():
        if callback.function:
            _apply(call, callback, [result, result, result])
    return result


def hand_over(call: Call, callbacks: list[Value], result: Value) -> Value:
    """An unknown function may call those that it is given, with whatever else it is given."""
    for callback in callbacks:
        position = next((i for i, arg in enumerate(call.args) if arg is callback), len(call.args))
        args = [arg for arg in call.args[position + 1 :] if not arg.function]
        named = {key: value for key, value in call.named.items() if value is not callback}
        if "args" in named or "kwargs" in named:
            args = list(named.pop("args", EMPTY).items or ())
            named = named.pop("kwargs", EMPTY).fields or {}
        elif "apply" in call.method and args and args[0].items:
            args = list(args[0].items)
        if args and "map" in (call.method or call.ref):
            results = call.reader.loop(args[0], partial(_apply_to_item, call, callback, args[1:]))
            result = sequence(results).tainted(call.receiver.taints)
        elif args or named or result.taints or call.method in _FUTURES:
            args = args or ([] if named else [result] * 3)
            result = blend([result, call.reader.call(call.node, callback, args, named)])
    return result


def _apply_to_item(call: Call, callback: Value, others: list[Value], item: Value) -> Value:
    args = list(item.items) if "star" in call.method and item.items else [item]
    return _apply(call, callback, [*args, *others])
