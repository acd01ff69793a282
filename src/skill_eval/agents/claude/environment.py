"""What Claude Code is given of the user's setup: the way to the model, and `--mcp-config`."""

import json
import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skill_eval.agents.claude import http_log
from skill_eval.agents.headless import json_object
from skill_eval.base.errors import ConfigError

_PASSED = re.compile(
    r"HOME|USER|LOGNAME|LANG|LC_\w+|TZ|LD_LIBRARY_PATH|(?i:(?:https?|all|no)_proxy)"
    r"|SSL_CERT_\w+|\w+_CA_BUNDLE|NODE_(?:EXTRA_CA_CERTS|USE_SYSTEM_CA)|XDG_CONFIG_HOME"
    r"|ANTHROPIC_(?!\w*MODEL)\w+|(?:AWS|AZURE|CLOUDSDK|VERTEX_REGION)_\w+|CLOUD_ML_REGION"
    r"|GOOGLE_(?:APPLICATION_CREDENTIALS|CLOUD_\w+)|GCLOUD_PROJECT"
    r"|CLAUDE_CODE_(?:OAUTH_TOKEN|CLIENT_(?:CERT|KEY)\w*|CERT_STORE|PROXY_RESOLVES_HOSTS"
    r"|USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_\w+)|SKIP_\w+_AUTH"
    r"|DISABLE_EXPERIMENTAL_BETAS)"
)
_SIGN_INS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
_LOGIN_COMMANDS = ("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh")
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASS")
_SWITCHED_OFF = (
    # Instructions and commands from anywhere but the task.
    *("BUNDLED_SKILLS", "POLICY_SKILLS", "AUTO_MEMORY", "ORG_MEMORY", "CLAUDE_MDS"),
    *("GIT_INSTRUCTIONS", "FILE_MENTIONS", "BACKGROUND_TASKS", "NONESSENTIAL_TRAFFIC"),
    # It would answer `cat` and the like itself, outside the sandbox.
    "IN_PROCESS_SHELL_READS",
    # Silent second attempts, some with another model.
    *("NONSTREAMING_FALLBACK", "REFUSAL_FALLBACK", "REFUSAL_RETRY", "MODEL_ACCESS_FALLBACK"),
    "LEGACY_MODEL_REMAP",
)
_FIXED = {
    **{f"CLAUDE_CODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF},
    "CLAUDE_CODE_MAX_RETRIES": "0",
    http_log.VARIABLE: "true",
    "CLAUDE_CODE_NO_MODEL_FALLBACK": "1",
    "ENABLE_TOOL_SEARCH": "false",  # every tool is in the first request
    "MCP_CONNECTION_NONBLOCKING": "false",
}


@dataclass(frozen=True)
class Login:
    variables: dict[str, str] = field(repr=False)
    settings: dict[str, str] = field(repr=False)

    def environment(self, scratch: Path) -> dict[str, str]:
        """For a CLI whose configuration and temporary files are all in `scratch`."""
        config, temporary = scratch / "config", scratch / "tmp"
        config.mkdir(exist_ok=True)
        temporary.mkdir(exist_ok=True)
        return {
            **self.variables,
            **_FIXED,
            **dict.fromkeys(("TMPDIR", "CLAUDE_CODE_TMPDIR", "XDG_RUNTIME_DIR"), str(temporary)),
            "CLAUDE_CONFIG_DIR": str(config),
        }

    def hide_keys(self, text: str) -> str:
        for name, value in self.variables.items():
            if _SECRET_NAME.search(name) and len(value) >= 8:
                text = text.replace(value, "[key]")
        return text


def find_login(api_key: str | None = None) -> Login:
    """From the environment, and from the few of the user's settings that are about signing in."""
    home, moved = Path.home(), os.environ.get("CLAUDE_CONFIG_DIR", "")
    user = json_object(Path(moved or home / ".claude", "settings.json"))
    configured = user["env"] if isinstance(user.get("env"), dict) else {}
    given = {**configured, **os.environ}
    variables = {name: str(value) for name, value in given.items() if _PASSED.fullmatch(name)}
    # A relative entry would find its programs in the workspace.
    variables["PATH"] = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    # A subscription's tokens stay where they are, so that a refresh logs nobody out.
    store = os.environ.get("CLAUDE_SECURESTORAGE_CONFIG_DIR", moved)
    variables["CLAUDE_SECURESTORAGE_CONFIG_DIR"] = store and os.path.abspath(store)
    settings = {
        key: f"cd {shlex.quote(str(home))} && {user[key]}"
        for key in _LOGIN_COMMANDS
        if user.get(key)
    }
    if api_key:
        variables = {name: value for name, value in variables.items() if name not in _SIGN_INS}
        settings.pop("apiKeyHelper", None)
    elif not any(map(variables.get, _SIGN_INS)) and "apiKeyHelper" not in settings:
        api_key = json_object(Path(moved or home, ".claude.json")).get("primaryApiKey")
    return Login(variables | ({"ANTHROPIC_API_KEY": str(api_key)} if api_key else {}), settings)


def read_mcp_servers(path: Path) -> dict[str, dict[str, Any]]:
    advice = 'It should hold {"mcpServers": {"NAME": {"command": ...}}}.'
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise ConfigError(f"cannot read the MCP config {path}: {error.strerror}.") from error
    except ValueError as error:
        raise ConfigError(f"the MCP config {path} is not JSON: {error}. {advice}") from error
    servers = content.get("mcpServers") if isinstance(content, dict) else None
    if not isinstance(servers, dict) or not servers:
        raise ConfigError(f"the MCP config {path} names no servers. {advice}")
    for name, server in servers.items():
        if not _is_server(server):
            raise ConfigError(f"the MCP config {path} has a malformed server `{name}`. {advice}")
    return servers


def _is_server(server: Any) -> bool:
    return (
        isinstance(server, dict)
        and isinstance(server.get("command", server.get("url")), str)
        and isinstance(server.get("args", []), list)
        and isinstance(server.get("env", {}), dict)
    )


def as_the_user_runs_it(server: dict[str, Any], variables: dict[str, str]) -> dict[str, Any]:
    """An MCP server that starts in the current folder, where no test can put a program."""
    here = os.getcwd()
    if helper := server.get("headersHelper"):
        server = {**server, "headersHelper": f"cd {shlex.quote(here)} && {helper}"}
    if "command" not in server:
        return server
    usual = {n: os.environ[n] for n in ("PATH", "TMPDIR", "XDG_RUNTIME_DIR") if n in os.environ}
    start = ["-c", 'cd "$0" && exec "$@"', here, server["command"], *server.get("args", [])]
    environment = {**usual, http_log.VARIABLE: "false", **server.get("env", {}), **variables}
    return {**server, "command": "/bin/sh", "args": start, "env": environment}


def variables_for_servers() -> dict[str, str]:
    """The rest of the environment, which an MCP config may refer to and its servers inherit."""
    steers_the_cli = re.compile(r"CLAUDE|ANTHROPIC_|BASH_ENV$|ENV$|MAX_THINKING_TOKENS$")
    return {name: value for name, value in os.environ.items() if not steers_the_cli.match(name)}
