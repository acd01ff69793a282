"""The `opencode` agent."""

import json
import os
import re
import shutil
from pathlib import Path

from skill_eval.agents.clients import wires
from skill_eval.agents.clients.client import (
    Client,
    Launch,
    google_endpoint,
    renamed,
    with_stored_key,
)
from skill_eval.agents.clients.upstream import Upstream
from skill_eval.agents.headless import json_object
from skill_eval.agents.protocol import AgentError, AgentSettings, Model, ToolCall
from skill_eval.agents.providers.chat import Json
from skill_eval.agents.providers.endpoints import REASONING_MODEL, find_endpoint
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.base.local_paths import find_program

_WIRES: dict[str, wires.Wire] = {
    "anthropic": wires.Messages(),
    "openai": wires.Responses(),
    "google": wires.GenerateContent(),
    "generic": wires.Completions(),
}
_TOOLS = ("skill", "read", "edit", "glob", "grep")  # `edit` also stands for writes and patches
_KEYS = {
    "name": "skill",
    "filePath": "file_path",
    "oldString": "old_string",
    "newString": "new_string",
    "replaceAll": "replace_all",
    "include": "glob",
}
_SWITCHED_OFF = (
    *("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "CLAUDE_CODE"),
    *("PROJECT_CONFIG", "EXTERNAL_SKILLS", "FFF"),
)
_SETTINGS = {
    **dict.fromkeys(("autoupdate", "snapshot", "formatter", "lsp"), False),
    "share": "disabled",
    "experimental": {"continue_loop_on_deny": True},
}
# It ends before most compiling and collecting of garbage would pay.
_SHORT_LIVED = {
    "BUN_JSC_useFTLJIT": "0",
    "BUN_JSC_thresholdForJITAfterWarmUp": "2000",
    "BUN_JSC_thresholdForOptimizeAfterWarmUp": "20000",
}
_READ_FROM_ABOVE = (
    *(".opencode/plugin", ".opencode/plugins", "opencode.json", "opencode.jsonc"),
    *(".opencode/opencode.json", ".opencode/opencode.jsonc"),
)
_LOCK = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}
_MEMORY = re.compile(r"\n*^<system-reminder>\nInstructions from: .*", re.MULTILINE | re.DOTALL)


class OpenCode(Client):
    settings_names = (".opencode", "opencode.json", "opencode.jsonc", ".env", "bunfig.toml")
    how_to_sign_in = "Or store a key with `opencode auth login`."

    @staticmethod
    def find_upstream(settings: AgentSettings) -> Upstream:
        if not _ripgrep():
            cause = "OpenCode cannot load a skill without `rg`, which is not on PATH"
            raise AgentError("setup", f"{cause}. Install ripgrep.")
        provider, key = settings.model.provider, settings.api_key
        endpoint = google_endpoint(key) if provider == "google" else find_endpoint(provider, key)
        stored = json_object(_users("DATA", ".local/share") / "auth.json").get(provider)
        keys = {"the key of `opencode auth login`": isinstance(stored, dict) and stored.get("key")}
        return Upstream(settings.model, with_stored_key(endpoint, keys), _WIRES[provider])

    def launch(self) -> Launch:
        room, model = self.room, self.room.settings.model
        _check_folders_above(room.task.workspace)
        shell = str(room.scratch / "bin" / "bash")
        package = "openai-compatible" if model.provider == "generic" else model.provider
        waits = dict.fromkeys(("timeout", "headerTimeout"), False)
        provider = {
            "npm": f"@ai-sdk/{package}",
            "options": {"baseURL": room.relay.url, "apiKey": "none", **waits},
            "models": {model.id: _abilities(model)},
        }
        allowed = [*_TOOLS, "bash"] if room.shell != "off" else _TOOLS
        skills = {f"{folder}/*": "allow" for folder in room.readable}
        permissions = {"*": "deny", **dict.fromkeys(allowed, "allow")}
        settings = {
            **_SETTINGS,
            "shell": shell,
            "skills": {"paths": [str(room.offer.folder)]},
            "enabled_providers": [model.provider],
            "provider": {model.provider: provider},
            "permission": {**permissions, "external_directory": {"*": "deny", **skills}},
        }
        # Without these, it would fetch a package for plug-ins at each start.
        room.write(".config/opencode/package-lock.json", json.dumps(_LOCK))
        (room.home / ".config/opencode/node_modules").mkdir()
        # Its catalogue of every provider's models would take half of each start.
        room.write("models.json", "{}")
        variables = {
            **_SHORT_LIVED,
            "OPENCODE_MODELS_PATH": str(room.home / "models.json"),
            **{f"OPENCODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF},
            "OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER": "1",
            "OPENCODE_DB": ":memory:",
            "OPENCODE_CONFIG_CONTENT": json.dumps(settings),
            "SHELL": shell,
        }
        options = [
            "--pure",
            "--format=json",
            "--title=task",
            f"--model={model.provider}/{model.id}",
        ]
        return Launch(self.enclosed(["run", *options], "rg", _ripgrep()), variables)

    def rewritten(self, text: str) -> str:
        """To a file that the model reads, it adds any AGENTS.md of that file's folder."""
        return _MEMORY.sub("", text) if text.startswith("<path>") else text

    def add_event(self, event: Json) -> None:
        if event["type"] == "error":
            self.failure = json.dumps(event["error"])
        elif event["type"] == "tool_use":
            part, state = event["part"], event["part"]["state"]
            name, facts = part["tool"].capitalize(), state.get("metadata") or {}
            output = self.rewritten(state.get("output") or state.get("error", ""))
            is_error = state["status"] == "error" or name == "Invalid" or bool(facts.get("exit"))
            call = ToolCall(name, renamed(state["input"], _KEYS), output, is_error)
            for number, each in enumerate(_patched(call) if name == "Apply_patch" else [call]):
                self.calls[f"{part['id']} {number}"] = each


def _check_folders_above(workspace: Path) -> None:
    """It runs the plug-ins of each, whatever it is told, unless a sandbox hides them."""
    for folder in workspace.parents if bubblewrap.problem() else ():
        if found := [name for name in _READ_FROM_ABOVE if (folder / name).exists()]:
            cause = f"OpenCode would load {folder / found[0]}, which is above its workspace"
            raise AgentError("setup", f"{cause}. Set TMPDIR to a folder outside {folder}.")


def _abilities(model: Model) -> Json:
    """What its catalogue would say."""
    if model.provider == "generic":
        return {}
    reasons = model.provider != "openai" or bool(REASONING_MODEL.search(model.id))
    modalities = {"input": ["text", "image", "pdf"], "output": ["text"]}
    return {"reasoning": reasons, "attachment": True, "modalities": modalities}


def _patched(call: ToolCall) -> list[ToolCall]:
    """A call for each file of a patch, which is how OpenAI's models write."""
    files = re.findall(r"^\*\*\* (\w+) File: (.+)", str(call.input.get("patchText")), re.MULTILINE)
    return [
        ToolCall(
            "Write" if kind == "Add" else "Edit", {"file_path": path}, call.output, call.is_error
        )
        for kind, path in files
    ]


def _users(kind: str, usual: str) -> Path:
    return Path(os.environ.get(f"XDG_{kind}_HOME") or Path.home() / usual, "opencode")


def _ripgrep() -> str | None:
    """The user's own, or the one that OpenCode has fetched for them."""
    return find_program("rg") or shutil.which("rg", path=_users("CACHE", ".cache") / "bin")


CLIENT = OpenCode
