"""Scripts call tools by Claude Code's names. This is the same call for any other client."""

import json
import re
import shlex

_GEMINI = {
    "Skill": "activate_skill",
    "Read": "read_file",
    "Write": "write_file",
    "Edit": "replace",
    "Glob": "glob",
    "Bash": "run_shell_command",
}
_OPENCODE_KEYS = {
    "skill": "name",
    "file_path": "filePath",
    "old_string": "oldString",
    "new_string": "newString",
}


def client_of(request):
    said = request.headers.get("user-agent", "").lower()
    return next((name for name in ("codex", "opencode", "gemini") if name in said), None)


def is_offered(request, name):
    """Whether the model has a tool for a call of that kind."""
    given = {"command": "", "file_path": "", "content": "", "pattern": ""}
    return as_offered(request, name, given)[0] in request.tools


def as_offered(request, name, given):
    """The tool and input that the client behind a request has for this call."""
    client = client_of(request)
    if name not in _GEMINI:
        return name, given
    if client == "codex":
        return _for_codex(request, name, given)
    if client == "gemini":
        extra = {"instruction": "Replace it."} if name == "Edit" else {}
        return _GEMINI[name], {"name": given["skill"]} if name == "Skill" else given | extra
    if client == "opencode":
        if name in ("Write", "Edit") and "apply_patch" in request.tools:
            return "apply_patch", {"patchText": _patch(given)}
        return name.lower(), {_OPENCODE_KEYS.get(key, key): value for key, value in given.items()}
    return name, given


def _patch(given):
    """An edit replaces whole lines."""

    def marked(mark, key):
        return [mark + line for line in given[key].splitlines()]

    if "content" in given:
        lines = [f"*** Add File: {given['file_path']}", *marked("+", "content")]
    else:
        lines = [f"*** Update File: {given['file_path']}", "@@"]
        lines += marked("-", "old_string") + marked("+", "new_string")
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch"])


def _command(request, name, given):
    if name == "Skill":
        roots = dict(re.findall(r"`(r\d+)` = `(.+)`", request.system))
        entry = rf"^- {re.escape(given['skill'])}:.*\(file: (r\d+)(.+)\)$"
        found = re.search(entry, request.system, re.MULTILINE)
        return f"cat {shlex.quote(roots[found[1]] + found[2] if found else given['skill'])}"
    if name == "Read":
        return f"cat {shlex.quote(given['file_path'])}"
    return f"rg --files -g {shlex.quote(given['pattern'])}" if name == "Glob" else given["command"]


def _for_codex(request, name, given):
    if name not in ("Write", "Edit"):
        tool, given = (
            "exec_command",
            {"cmd": _command(request, name, given), "yield_time_ms": 30000},
        )
    elif {"apply_patch", "exec"} & {*request.tools}:
        tool, given = "apply_patch", _patch(given)
    else:  # a model that it does not know
        tool, given = "exec_command", {"cmd": f"apply_patch <<'END'\n{_patch(given)}\nEND"}
    if "exec" in request.tools:  # its current models call tools from JavaScript
        call = f"const done = await tools.{tool}({json.dumps(given)});"
        return "exec", f'// @exec: {{"yield_time_ms": 60000}}\n{call} text(done.output ?? done);'
    return tool, given
