"""The `gemini` agent."""

import json
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from skill_eval.agents.clients.client import (
    Client,
    Launch,
    google_endpoint,
    renamed,
    with_stored_key,
)
from skill_eval.agents.clients.upstream import Upstream
from skill_eval.agents.clients.wires import GenerateContent
from skill_eval.agents.protocol import AgentSettings, ToolCall
from skill_eval.agents.providers.chat import Json
from skill_eval.agents.sandbox.bubblewrap import CommandResult
from skill_eval.base.local_paths import find_program

_SHELL = "run_shell_command"
_VARIABLES = ".gemini/.env"
_TOOLS = {
    "activate_skill": "Skill",
    "read_file": "Read",
    "write_file": "Write",
    "replace": "Edit",
    "glob": "Glob",
    "grep_search": "Grep",
    "list_directory": "LS",
    _SHELL: "Bash",
}
_KEYS = {"name": "skill", "dir_path": "path", "include_pattern": "glob"}
_SETTINGS = {
    "general": {
        "enableAutoUpdate": False,
        "enableAutoUpdateNotification": False,
        "maxAttempts": 1,
        "retryFetchErrors": False,
        "topicUpdateNarration": False,
        "plan": {"enabled": False},
    },
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "advanced": {"ignoreLocalEnv": True},
    "hooksConfig": {"enabled": False},
    "experimental": {"enableAgents": False},
    # The first two would ask another model.
    "model": {
        "disableLoopDetection": True,
        "skipNextSpeakerCheck": True,
        "requestTimeoutMs": 10**9,
    },
}
_STORED_KEY = re.compile(r"""^\s*(?:export\s+)?GEMINI_API_KEY\s*=\s*["']?([\w.-]+)""", re.MULTILINE)
_JOB_LIST = re.compile(r"\b_bgpids_file=.*")
_MEMORY = re.compile(
    r"\n\n--- Newly Discovered Project Context ---\n.*\n--- End Project Context ---"
    r"|--- Context from: ([^\n]+) ---\n.*?--- End of Context from: \1 ---",
    re.DOTALL,
)
_FAILED = re.compile(r"^Exit Code: [1-9]", re.MULTILINE)
_AROUND_OUTPUT = re.compile(
    r"\A<untrusted_context>\n(Output: )?|(\nProcess Group PGID: \d+)?\n</untrusted_context>\Z"
)


class Gemini(Client):
    settings_names = (".gemini", ".geminiignore", ".env", "gemini.md")
    how_to_sign_in = "GEMINI_API_KEY works too, but a Google login does not."

    @staticmethod
    def find_upstream(settings: AgentSettings) -> Upstream:
        path, stored = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home(), _VARIABLES), ""
        with suppress(OSError, ValueError):
            stored = path.read_text("utf-8-sig")
        # A key that is stored beside another address is not for ours.
        found = None if "BASE_URL" in stored else _STORED_KEY.search(stored)
        keys = {f"the key in {path}": found and found[1]}
        endpoint = with_stored_key(google_endpoint(settings.api_key), keys)
        return Upstream(settings.model, endpoint, GenerateContent())

    def launch(self) -> Launch:
        room = self.room
        # It would take `/name` for a command of its own, and attach the file of each `@name`.
        self.prompt = secrets.token_hex(16)
        tools = {
            "core": [name for name in _TOOLS if name != _SHELL or room.shell != "off"],
            "disableLLMCorrection": True,
            "shell": {"enableInteractiveShell": False},
        }
        context = {
            "memoryBoundaryMarkers": [],  # so that no folder above is searched
            "includeDirectories": [str(skill.path) for skill in room.task.loaded],
        }
        settings = {**_SETTINGS, "tools": tools, "context": context}
        room.write(".gemini/settings.json", json.dumps(settings))
        workspace = room.task.workspace
        if any((folder / _VARIABLES).exists() for folder in workspace.parents):
            (workspace / _VARIABLES).parent.mkdir()
            (workspace / _VARIABLES).touch()  # it reads only the nearest
        options = ["--output-format=stream-json", "--approval-mode=yolo"]
        variables = {
            "GEMINI_API_KEY": "none",
            "GOOGLE_GEMINI_BASE_URL": room.relay.url,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            "GEMINI_CLI_NO_RELAUNCH": "true",  # or it starts Node twice
        }
        options.append(f"--model={room.settings.model.id}")
        return Launch(self.enclosed(options, "node", find_program("node")), variables)

    def rewritten(self, text: str) -> str:
        """It adds the GEMINI.md of a loaded skill, and of each folder that a tool reaches."""
        return _MEMORY.sub("", text).replace(self.prompt, self.room.task.prompt)

    async def run_command(self, folder: str, line: str) -> CommandResult:
        """Its file for a command's background jobs is outside the sandbox."""
        return await super().run_command(folder, _JOB_LIST.sub("_bgpids_file=/dev/null", line, 1))

    def add_event(self, event: Json) -> None:
        if event["type"] == "error":
            self.failure = event["message"]
        elif event["type"] == "result" and "error" in event:
            self.failure = event["error"]["message"]

    def see(self, request: Json) -> None:
        """Its events hold what a user is shown of a call, and not what the model is."""
        parts = [part for content in request["contents"] for part in content["parts"]]
        calls = [part["functionCall"] for part in parts if "functionCall" in part]
        results = [part["functionResponse"] for part in parts if "functionResponse" in part]
        for call, result in zip(calls, results, strict=False):
            name, said = _TOOLS.get(call["name"], call["name"]), result["response"]
            output = _AROUND_OUTPUT.sub("", str(said.get("error") or said.get("output", "")))
            is_error = "error" in said or bool(name == "Bash" and _FAILED.search(output))
            done = ToolCall(name, renamed(call.get("args"), _KEYS), output, is_error)
            self.calls.setdefault(result["id"], done)


CLIENT = Gemini
