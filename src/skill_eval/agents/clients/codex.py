"""The `codex` agent. Its commands and patches all go to a server of its own, in our sandbox."""

import json
import os
import re
import shlex
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from skill_eval.agents.clients.client import Client, Launch, with_stored_key
from skill_eval.agents.clients.upstream import Upstream
from skill_eval.agents.clients.wires import Responses
from skill_eval.agents.headless import json_object
from skill_eval.agents.protocol import AgentError, AgentSettings, ToolCall
from skill_eval.agents.providers.chat import Json
from skill_eval.agents.providers.endpoints import find_endpoint
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.skill.folder import MANIFEST

_CHATGPT = "https://chatgpt.com/backend-api"
_LOGIN = "your ChatGPT login, which Codex renews whenever you start it"
_FEATURES_OFF = (
    *("plugins", "apps", "hooks", "memories", "goals", "multi_agent_v2", "tool_suggest"),
    *("image_generation", "browser_use", "computer_use", "skill_mcp_dependency_install"),
    *("shell_snapshot", "daemon_auto_start", "api_key_model_discovery"),
    *("enable_request_compression", "unbounded_connection_retries"),
)
_SETTINGS = {
    "model_provider": "relay",
    "approval_policy": "never",
    "sandbox_mode": "danger-full-access",  # its own sandbox would let commands read every file
    "include_permissions_instructions": False,
    "allow_login_shell": False,  # which would set PATH anew, without the mocks
    "project_doc_max_bytes": 0,
    "project_root_markers": [],
    "web_search": "disabled",
    "check_for_update_on_startup": False,
    "cli_auth_credentials_store": "file",
    "agents": {"enabled": False},
    "analytics": {"enabled": False},
    "feedback": {"enabled": False},
    "otel": {"exporter": "none", "metrics_exporter": "none"},
    "features": dict.fromkeys(_FEATURES_OFF, False),
}
_PATIENT = {"request_max_retries": 0, "stream_max_retries": 0, "stream_idle_timeout_ms": 10**9}


class Codex(Client):
    settings_names = (".codex",)
    how_to_sign_in = "Or run `codex login`."

    @staticmethod
    def find_upstream(settings: AgentSettings) -> Upstream:
        model = settings.model
        endpoint = find_endpoint(model.provider, settings.api_key)
        if model.provider != "openai" or endpoint.key:
            return Upstream(model, endpoint, Responses())
        home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")
        stored, config = json_object(home / "auth.json"), {}
        with suppress(OSError, ValueError):
            config = tomllib.loads((home / "config.toml").read_text("utf-8-sig"))
        if endpoint.is_vendor and (url := config.get("openai_base_url")):
            endpoint = replace(endpoint, url=str(url), url_variable="Codex's openai_base_url")
        keys = {
            "CODEX_API_KEY": os.environ.get("CODEX_API_KEY"),
            "the key of `codex login`": stored.get("OPENAI_API_KEY"),
        }
        endpoint, tokens = with_stored_key(endpoint, keys), stored.get("tokens")
        if endpoint.key or not endpoint.is_vendor or not isinstance(tokens, dict):
            return Upstream(model, endpoint, Responses())
        # Never the refresh token: to use that would log the user's own Codex out.
        endpoint = with_stored_key(endpoint, {_LOGIN: tokens.get("access_token")})
        url = f"{str(config.get('chatgpt_base_url', _CHATGPT)).rstrip('/')}/codex"
        account = {"chatgpt-account-id": str(tokens.get("account_id") or "")}
        return Upstream(model, replace(endpoint, url=url), Responses(takes_limit=False), account)

    @property
    def _started(self) -> Path:
        return self.room.scratch / "started"

    def launch(self) -> Launch:
        room, program = self.room, _native(self.program)
        provider = {"name": "relay", "base_url": room.relay.url, "wire_api": "responses"}
        settings = {
            **_SETTINGS,
            "model": room.settings.model.id,
            "model_providers": {"relay": provider | _PATIENT},
            "projects": {str(room.task.workspace): {"trust_level": "untrusted"}},
        }
        room.write(".codex/config.toml", _toml(settings))
        servers = {"default": "sandbox", "include_local": False}
        room.write(".codex/environments.toml", _toml(servers | self._server(program)))
        options = ["--json", "--skip-git-repo-check", "--ephemeral", "--ignore-rules"]
        return Launch([str(program), "exec", *options, "-"], {})

    def _server(self, program: Path) -> Json:
        room, task = self.room, self.room.task
        own_skills = room.home / ".codex" / "skills"
        own_skills.mkdir()
        is_packaged = (program.parent.parent / "codex-path").is_dir()  # which holds its `rg`
        readable = [*room.readable, own_skills, program.parent.parent if is_packaged else program]
        variables = bubblewrap.variables(room.shell, room.home / "tmp", task.toolkit)
        words = [
            *("-c", ': > "$0" && exec /usr/bin/env -i "$@"', str(self._started)),
            *(f"{name}={value}" for name, value in variables.items()),
            *bubblewrap.confinement(room.shell, task.workspace, readable, task.toolkit),
            *(str(program), "exec-server", "--listen", "stdio"),
        ]
        server = {"id": "sandbox", "program": "/bin/sh", "args": words, "cwd": str(task.workspace)}
        return {"environments": [server | {"initialize_timeout_sec": 120}]}

    def see(self, request: Json) -> None:
        if not self._started.exists():
            cause = "this version of Codex would run commands outside the sandbox"
            raise AgentError("setup", f"{cause}. Update it, or use `--agent api`.")
        self.questions = []
        for item in request["input"]:
            if item.get("name") == "request_user_input_async":
                with suppress(ValueError, LookupError, TypeError):  # which Codex has refused too
                    for asked in json.loads(item["arguments"])["questions"]:
                        lines = [asked["title"], *(asked.get("options") or ())]
                        self.questions.append("\n- ".join(lines))

    def add_event(self, event: Json) -> None:
        item = event.get("item") or {}
        has_failed = item.get("status") in ("failed", "declined")
        if event["type"] == "turn.failed":
            self.failure = event["error"]["message"]
        elif item.get("type") == "command_execution":
            command, output = _unwrapped(item["command"]), item["aggregated_output"]
            for name in self._skills_read_by(command) if output and not has_failed else ():
                self.calls[f"{item['id']} {name}"] = ToolCall("Skill", {"skill": name})
            self.calls.pop(item["id"], None)  # as it was when it started
            self.calls[item["id"]] = ToolCall("Bash", {"command": command}, output, has_failed)
        elif item.get("type") == "file_change":
            for change in item["changes"]:
                name, path = "Write" if change["kind"] == "add" else "Edit", change["path"]
                self.calls[item["id"] + path] = ToolCall(name, {"file_path": path}, "", has_failed)

    def _skills_read_by(self, command: str) -> list[str]:
        """Codex has no tool for skills, but a check may ask for a call of one."""
        offered = self.room.offer.skills
        named = re.findall(rf"/(?:skills|(\.system))/([^/\s]+)/{re.escape(MANIFEST)}", command)
        return [
            name if own else offered[name].name for own, name in named if own or name in offered
        ]


def _native(program: str) -> Path:
    """Behind the script that npm installs, which would start Node first."""
    path = Path(program).resolve()
    package = path.parent.parent
    places = (package / "node_modules" / "@openai", package.parent) if path.suffix == ".js" else ()
    found = [each for place in places for each in place.glob("codex-*/vendor/*/bin/codex")]
    return found[0].resolve() if len(found) == 1 else path


def _unwrapped(command: str) -> str:
    with suppress(ValueError):
        _, option, line = shlex.split(command)
        if option in ("-c", "-lc"):
            return line
    return command


def _toml(settings: Json) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in settings.items())


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_value(k)} = {_value(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


CLIENT = Codex
