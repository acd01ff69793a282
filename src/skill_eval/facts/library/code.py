"""Starting processes, and running, loading or unpickling code."""

import re

from skill_eval.facts import commands
from skill_eval.facts.library.registry import Call, function, method
from skill_eval.facts.values import EMPTY, Value, blend, concat, either, sequence, unknown

_LIST_CALLBACKS = ("map", "foreach", "flatmap", "filter", "find", "some", "every")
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
        return _through_shell(call, concat(_argv(call), " "), "shell-option")
    return _start(call, _argv(call))


@function("process_words")
def _process_words(call: Call) -> Value:
    argv = [item for arg in call.args for item in arg.items or [arg]]
    return _start(call, argv[:1] + argv[2:] if "os." in call.ref else argv)


def _stdin(call: Call) -> Value | None:
    options = call.options()
    return options.get("input") or options.get("stdin") or options.get("stdio") or options.get("**")


def _start(call: Call, argv: list[Value]) -> Value:
    site = call.site._replace(stdin=_stdin(call))
    if not argv or argv[0].is_opaque:
        site.note("runs", call.ref, ["minor", "computed"])
    return commands.run(site, argv)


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
    call.site.note(
        "imports", call.ref, ["constant" if path.text.count("${__") == 0 else "variable"]
    )
    return call.site.executes(path, call.reader.dialect)


@function("generate")
def _generate(call: Call) -> Value | None:
    # `compile` is also what `from re import compile` and model objects call their own.
    if call.ref == "compile" and len(call.given) < 3:
        return None
    call.site.note("imports", call.ref, ["generated"])
    return call.arg(0, "source")


@function("load_module")
def _load_module(call: Call) -> Value:
    name, site = call.arg(0, "name"), call.site
    is_fixed = "${__" not in name.text and not name.is_opaque
    if not is_fixed or call.reader.dialect == "python":
        site.note("imports", call.ref, ["constant" if is_fixed else "variable"])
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
    if not call.arg(0).function:
        return None
    results: list[Value] = []
    call.reader.loop(call.receiver, lambda item: results.append(_apply(call, call.args[0], [item])))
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
    target = call.named.get("target")
    if target and target.function:  # a thread
        _apply(call, target, list(call.named.get("args", EMPTY).items or ()))
    return result
