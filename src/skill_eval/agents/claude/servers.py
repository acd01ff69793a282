"""The MCP servers of `--mcp-config`, started for Claude Code as the user would start them."""

import json
import os
import re
import shlex
from pathlib import Path
from typing import Any

from skill_eval.base.errors import ConfigError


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
    environment = {**usual, **server.get("env", {}), **variables}
    return {**server, "command": "/bin/sh", "args": start, "env": environment}


def variables_for_servers() -> dict[str, str]:
    """The rest of the environment, which an MCP config may refer to and its servers inherit."""
    steers_the_cli = re.compile(r"CLAUDE|ANTHROPIC_|BASH_ENV$|ENV$|MAX_THINKING_TOKENS$")
    return {name: value for name, value in os.environ.items() if not steers_the_cli.match(name)}
