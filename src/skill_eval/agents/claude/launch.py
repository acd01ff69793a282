"""Turn a task into a command line, with a configuration folder made for that task alone."""

import json
import os
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skill_eval.agents.claude.environment import Login, as_the_user_runs_it, variables_for_servers
from skill_eval.agents.claude.shell import IS_EXEMPT, Wrapper, loaded_text, write_wrapper
from skill_eval.agents.disarming import Hooks
from skill_eval.agents.headless import ABOUT_FILES, ABOUT_THE_SHELL, by_folder_name, without_git
from skill_eval.agents.models import list_price
from skill_eval.agents.protocol import AgentSettings, Model, StagedSkill, Task
from skill_eval.skill.folder import MANIFEST

_OPTIONS = (
    *("--print", "--output-format", "stream-json", "--verbose", "--include-partial-messages"),
    *("--setting-sources", "user", "--strict-mcp-config", "--no-session-persistence"),
    *("--permission-mode", "dontAsk"),
)
_TOOLS = ("Skill", "Read", "Write", "Edit", "Glob", "Grep")
_PLUGIN_WITH_A_SKILL = "cc-plugin-plugin-authoring@builtin"
_PLUGIN_FOR_AGENTS_MD = "cc-plugin-agents-md@builtin"
_OVER_BUDGET = re.compile(r"Skill listing over budget: \d+ skills, (\d+) chars > (\d+) budget")
_RESERVED_FOLDERS = ("synced", "anthropic-skills")
_STOP = """echo '{"continue": false}'"""
_REFUSAL = {"hookEventName": "PreToolUse", "permissionDecision": "deny"}


@dataclass(frozen=True)
class Launch:
    arguments: list[str]
    environment: dict[str, str] = field(repr=False)
    offered: dict[str, StagedSkill]  # by the name that the CLI lists
    log: Path

    def listing_details(self) -> dict[str, list[int]]:
        """The listing's length and its budget, if the CLI had to leave descriptions out."""
        found = self.log.exists() and _OVER_BUDGET.search(self.log.read_text("utf-8", "replace"))
        return {"listing_over_budget": [int(found[1]), int(found[2])]} if found else {}


async def prepare(
    task: Task,
    settings: AgentSettings,
    login: Login,
    servers: Mapping[str, dict[str, Any]],
    scratch: Path,
) -> Launch:
    environment = login.environment(scratch)
    # An unsandboxed shell is given this PATH too, and must still find the real git.
    environment["PATH"] = without_git(scratch, unless=IS_EXEMPT)
    environment["CLAUDE_CODE_MAX_OUTPUT_TOKENS"] = str(task.max_tokens)
    if task.schema:
        # Its own --json-schema is a tool that the model may not call, and costs further turns.
        wanted = {"format": {"type": "json_schema", "schema": dict(task.schema)}}
        environment["CLAUDE_CODE_EXTRA_BODY"] = json.dumps({"output_config": wanted})
    arguments = [*_OPTIONS, f"--model={settings.model.id}", f"--max-turns={task.max_turns}"]
    arguments += [f"--effort={settings.model.effort}"] if settings.model.effort else []
    arguments += ["--input-format=stream-json"] if task.images else []
    if limit := _at_list_price(task.max_cost, settings.model):
        arguments.append(f"--max-budget-usd={max(limit, 1e-9):.9f}")
    log, plugins_off = scratch / "debug.log", [_PLUGIN_WITH_A_SKILL, _PLUGIN_FOR_AGENTS_MD]
    if task.stop_on_activation and task.tools:
        # A user's skills compete with the CLI's own, for requests and for room in the listing.
        del environment["CLAUDE_CODE_DISABLE_BUNDLED_SKILLS"]
        plugins_off.remove(_PLUGIN_WITH_A_SKILL)
        arguments.append(f"--debug-file={log}")

    shell = settings.shell if task.tools else "off"
    listed = scratch / "config" / "skills"
    offered = _offer(task.offered if task.tools else (), listed)
    staged = [skill.path for skill in (*task.loaded, *task.offered)]
    wrapper, tools = None, list(_TOOLS) if task.tools else []
    if shell != "off":
        wrapper = write_wrapper(scratch, shell, task, [listed, *staged])
        environment |= wrapper.variables
        tools.append("Bash")
    allowed = [tool for tool in tools if tool in ("Skill", "Bash")]
    allowed += _rules("Edit", task.workspace, "/**")
    allowed += [rule for folder in (listed, *staged) for rule in _rules("Read", folder, "/**")]

    if servers and task.tools:
        exemption = wrapper.exemption if wrapper else {}
        started = {name: as_the_user_runs_it(server, exemption) for name, server in servers.items()}
        arguments += ["--mcp-config", _write(scratch / "mcp.json", {"mcpServers": started})]
        allowed += [f"mcp__{re.sub('[^A-Za-z0-9_-]', '_', name)}" for name in servers]
        environment = variables_for_servers() | environment

    hooks = _hooks(task, wrapper, [*(listed / name for name in offered), *staged])
    configuration = {
        **login.settings,
        "permissions": {"allow": allowed},
        "hooks": hooks,
        "disableAllHooks": not hooks,
        "disableSkillShellExecution": shell == "off",
        "enabledPlugins": dict.fromkeys(plugins_off, False),
    }
    _write(scratch / "config" / "settings.json", configuration)

    # Both arms must add something: the CLI words its own prompt differently when nothing is added.
    system = [ABOUT_FILES if task.tools else "", ABOUT_THE_SHELL if wrapper else "", task.system]
    system += [await loaded_text(skill, task, shell) for skill in task.loaded]
    path = scratch / "system.md"
    path.write_text("\n\n".join(filter(None, system)) or "Reply to the user.", "utf-8", "replace")
    if task.tools:
        arguments += ["--append-system-prompt-file", str(path)]
    else:
        arguments += ["--system-prompt-file", str(path)]
        environment["CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO"] = "1"  # a path may give a judge a hint
    return Launch([*arguments, "--tools", ",".join(tools)], environment, offered, log)


def _at_list_price(dollars: float | None, model: Model) -> float | None:
    """The CLI knows nothing of the user's own price. It is to stop no later than at that."""
    own, listed = model.price, list_price(model) or model.price
    if not (dollars and own and listed):
        return None
    pairs = (listed.input, own.input), (listed.output, own.output)
    return dollars * min((theirs / ours for theirs, ours in pairs if ours), default=0)


def _write(path: Path, content: Mapping[str, Any]) -> str:
    path.write_text(json.dumps(content))
    return str(path)


def _offer(skills: tuple[StagedSkill, ...], folder: Path) -> dict[str, StagedSkill]:
    """Install skills as the user's own, so that they are listed without a plugin's prefix."""
    folder.mkdir()
    offered = by_folder_name(skills, _RESERVED_FOLDERS)
    for name, skill in offered.items():
        (folder / name).symlink_to(skill.path.absolute())
    return offered


def _rules(tool: str, path: Path, ending: str = "") -> list[str]:
    """Permission rules for a path, by each of its names. They are read as gitignore patterns."""
    names = dict.fromkeys([os.path.abspath(path), os.path.realpath(path)])
    escaped = [re.sub(r"[][*?()\\]", r"\\\g<0>", name) for name in names]
    return [f"{tool}(/{name}{ending})" for name in escaped]


def _hooks(task: Task, wrapper: Wrapper | None, skill_folders: list[Path]) -> Hooks:
    hooks: Hooks = {}
    if wrapper:
        hooks["UserPromptSubmit"] = [{"hooks": [{"type": "command", "command": wrapper.guard}]}]
        for skill in task.loaded:
            for event, groups in wrapper.hooks_of(skill).items():
                hooks.setdefault(event, []).extend(groups)
    if task.stop_on_activation and task.tools:
        # Ending the process instead would race with its next request, which would go uncounted.
        loaded = {skill.path for skill in task.loaded}
        manifests = [folder / MANIFEST for folder in skill_folders if folder not in loaded]
        stop = {"type": "command", "command": _STOP}
        reads = [{**stop, "if": rule} for path in manifests for rule in _rules("Read", path)]
        groups = [{"matcher": "Skill", "hooks": [stop]}, {"matcher": "Read", "hooks": reads}]
        hooks.setdefault("PostToolUse", []).extend(groups)
        names = dict.fromkeys(folder.name for folder in skill_folders)
        hooks.setdefault("PreToolUse", []).append(_only_these(names))
    return hooks


def _only_these(names: Iterable[str]) -> dict[str, Any]:
    """Ends the run at a call for one of the CLI's own skills, some of which start an agent."""
    calls = (shlex.quote(f'"skill":"{slash}{name}"') for name in names for slash in ("", "/"))
    offered = "".join(f"*{call}*) ;; " for call in calls)
    refusal = shlex.quote(json.dumps({"continue": False, "hookSpecificOutput": _REFUSAL}))
    command = f'case "$(cat)" in {offered}*) echo {refusal} ;; esac'
    return {"matcher": "Skill", "hooks": [{"type": "command", "command": command}]}
