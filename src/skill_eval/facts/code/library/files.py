"""Paths and files."""

import posixpath
import re

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.library.registry import Call, function, method
from skill_eval.facts.code.values import EMPTY, Value, blend, concat, unknown

_NAME_TEST = LazyPattern(
    r"(?i)\b(?:if|filter)\b.*(?:swith\(|match|test\(|suffix|name|==|time| in )"
)


def _is_path(value: Value) -> bool:
    return value.ref in ("<path>", "<listing>")


@function("path")
def _path(call: Call) -> Value:
    return concat(call.args or [Value(".")], "/").but(ref="<path>")


@method("joinpath")
def _joinpath(call: Call) -> Value:
    return concat([call.receiver, *call.args], "/").but(ref="<path>")


@function("home")
def _home(call: Call) -> Value:
    return Value("~", ref="<path>")


@function("special_folder")
def _special_folder(call: Call) -> Value | None:
    folders = {"userprofile": "~", "mydocuments": "~/Documents", "desktop": "~/Desktop"}
    folders["startup"] = "~/Start Menu/Programs/Startup"
    name = (call.arg(0).ref or call.arg(0).text).lower().rpartition(".")[2]
    return Value(folders[name]) if name in folders else None


@function("dirname")
def _dirname(call: Call) -> Value:
    path = call.arg(0)
    return path.with_text(posixpath.dirname(path.text)) if "/" in path.text else blend([path])


def _opened(call: Call, path: Value, mode: Value) -> Value:
    if mode.is_known and re.search("[wax+]", mode.text):
        call.site.writes(path)
        return Value(path.text, ref="<file>")
    return call.site.reads(path)


@function("open")
def _open(call: Call) -> Value:
    return _opened(call, call.arg(0, "file", "filename"), call.arg(1, "mode"))


@method("open")
def _open_path(call: Call) -> Value | None:
    return _opened(call, call.receiver, call.arg(0, "mode")) if _is_path(call.receiver) else None


@function("open_archive")
def _open_archive(call: Call) -> Value:
    target, mode = call.arg(0, "file", "name", "fileobj"), call.arg(1, "mode")
    if mode.text[:1] in ("w", "a", "x"):
        return Value(target.text, ref="<archive>")
    return blend([target, call.site.reads(target)])


@method("write add")
def _add_to_archive(call: Call) -> Value | None:
    if call.receiver.ref != "<archive>":
        return None
    content = call.site.reads(call.arg(0))
    call.site.writes(call.receiver, content)
    variables = call.reader.scope.variables
    for name, value in variables.items():
        if value.text == call.receiver.text:  # an in-memory buffer
            variables[name] = value.tainted(content.taints)
    return EMPTY


@method("extractall")
def _extract(call: Call) -> Value:
    call.site.writes(call.args[0] if call.args else Value("."), call.receiver, ["unpacked"])
    return EMPTY


@function("archive")
def _archive(call: Call) -> Value:
    target = concat([call.arg(0, "base_name"), call.arg(1, "format")], ".")
    call.site.writes(target, call.site.reads(call.arg(2, "root_dir")))
    return target


@function("read")
def _read(call: Call) -> Value:
    is_dotenv = not call.given and "dotenv" in call.ref
    return call.site.reads(Value(".env") if is_dotenv else call.arg(0, "path"))


@method("read_text read_bytes")
def _read_path(call: Call) -> Value:
    return call.site.reads(call.receiver)


@function("list glob")
def _list(call: Call) -> Value:
    folder = call.arg(0, "path", "pathname")
    names = call.site.reads(folder, ["listing"])
    text = folder.text if "glob" in call.ref or call.ref.endswith("walk") else names.text
    return Value(text, names.taints, "<listing>")


@method("iterdir glob rglob")
def _list_path(call: Call) -> Value:
    pattern = concat([call.receiver, *(call.args[:1] or [Value("*")])], "/")
    return Value(pattern.text, call.site.reads(pattern, ["listing"]).taints, "<listing>")


@function("write")
def _write(call: Call) -> Value:
    content = call.args[1] if len(call.args) > 1 and "stream" not in call.ref.lower() else EMPTY
    call.site.writes(call.arg(0), content)
    return Value(call.arg(0).text, ref="<file>")


@method("write_text write_bytes")
def _write_path(call: Call) -> Value:
    call.site.writes(call.receiver, call.arg(0, "data"))
    return EMPTY


@method("write writelines end")
def _write_handle(call: Call) -> Value | None:
    receiver = call.receiver
    if not call.args or not (receiver.ref in ("<file>", "<interpreter>") or call.args[0].taints):
        return None
    _pour_into(call, call.args[0], receiver)
    call.change_receiver(receiver.tainted(call.args[0].taints))
    return EMPTY


def _pour_into(call: Call, content: Value, target: Value) -> None:
    if target.ref == "<connection>":
        call.site.sends(target.taints, [content])
    elif target.ref == "<interpreter>":
        for shell in target.taints:
            shell.inputs |= content.taints
    elif target.ref == "<file>":
        call.site.writes(target, content)
    elif target.text.startswith("${__") and target.is_opaque:  # perhaps a temporary file
        call.site.writes(Value(f"{target.text[:-1]}_name}}"), content)


@function("dump pour")
def _dump(call: Call) -> Value:
    if len(call.args) < 2:
        return call.arg(0)
    _pour_into(call, call.args[0], call.args[1])
    return EMPTY


@method("pipe pipeto")
def _pipe(call: Call) -> Value:
    _pour_into(call, call.receiver, call.arg(0))
    return call.arg(0).tainted(call.receiver.taints)


@function("copy")
def _copy(call: Call) -> Value:
    call.site.writes(call.arg(1, "dst"), call.site.reads(call.arg(0, "src"), ["copied"]))
    return call.arg(1, "dst")


def _delete(call: Call, target: Value, recursive: bool) -> Value:
    listed = [fact.text.removesuffix("/*") for fact in target.taints if "listing" in fact.tags]
    is_entry = any(
        re.fullmatch(rf"{re.escape(top)}/(?:\*|\$\{{\w+\}})", target.text) for top in listed
    )
    # Deleting each entry of a folder, with no test of its name, empties the folder.
    if is_entry and not _NAME_TEST.search(
        call.reader.source[max(call.node.start_byte - 300, 0) : call.node.start_byte]
    ):
        target = Value(f"{posixpath.dirname(target.text)}/*")
    elif is_entry:
        target = unknown()
    call.site.deletes(target, recursive)
    return EMPTY


@function("delete")
def _delete_file(call: Call) -> Value:
    return _delete(call, call.arg(0, "path"), recursive=False)


@function("delete_tree")
def _delete_tree(call: Call) -> Value:
    return _delete(call, call.arg(0, "path"), recursive=True)


@method("unlink")
def _unlink(call: Call) -> Value | None:
    return _delete(call, call.receiver, recursive=False) if _is_path(call.receiver) else None
