"""Make every command that Claude Code runs for a skill or the model go through the sandbox."""

import re
import secrets
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from skill_eval.agents.disarming import BANG_COMMAND, Hooks, command_hooks
from skill_eval.agents.headless import as_loaded, write_script
from skill_eval.agents.protocol import Shell, StagedSkill, Task
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.skill.folder import MANIFEST
from skill_eval.skill.frontmatter import read_frontmatter

_HOOK_FILTER = str(Path(__file__).with_name("hook_filter.py"))
_PASS = "SKILL_EVAL_SHELL_PASS"  # held by what is confined already, and by the user's MCP servers
_SECONDS_A_COMMAND = 120
_FOLDER_PLACEHOLDER = re.compile(r"\$\{(CLAUDE_PLUGIN_ROOT|CLAUDE_SKILL_DIR)\}")

IS_EXEMPT = f'[ -n "${_PASS}" ]'
UNCONFINED_HOOKS = "this version of Claude Code would run hooks outside the sandbox"

# The CLI calls this as its shell, with options, and as its prefix, with one command line. Only
# hooks and MCP servers come by the prefix alone. A login shell would set PATH anew, without mocks.
_WRAPPER = """\
#!/bin/sh
if [ "${pass_name}" = {token} ]; then
    [ $# = 1 ] && set -- -c -- "$1"
    exec {bash} "$@"
fi
[ $# = 3 ] && [ "$2" = -l ] && set -- "$1" "$3"
confined() {{
    /usr/bin/env -i {variables} CLAUDE_PLUGIN_ROOT="$CLAUDE_PLUGIN_ROOT" \\
        CLAUDE_SKILL_DIR="$CLAUDE_PLUGIN_ROOT" {confinement} {bash} "$@"
}}
[ $# = 1 ] || {{ confined "$@"; exit; }}
output=$(confined -c -- "$1")
code=$?
printf %s "$output" | {hook_filter}
exit $code
"""


@dataclass(frozen=True)
class Wrapper:
    path: Path
    token: str

    @property
    def variables(self) -> dict[str, str]:
        return dict.fromkeys(("CLAUDE_CODE_SHELL", "CLAUDE_CODE_SHELL_PREFIX"), str(self.path))

    @property
    def exemption(self) -> dict[str, str]:
        return {_PASS: self.token}

    @property
    def guard(self) -> str:
        """A hook that stops the run before the model is called, if hooks are not confined."""
        return f'[ "${_PASS}" = {self.token} ] || {{ echo {UNCONFINED_HOOKS} >&2; exit 2; }}'

    def hooks_of(self, skill: StagedSkill) -> Hooks:
        """A loaded skill's hooks. They start before the guard, so they name the wrapper."""
        hooks, _ = command_hooks(read_frontmatter((skill.path / MANIFEST).read_text("utf-8")))
        folder = shlex.quote(str(skill.path))
        for hook in (h for groups in hooks.values() for group in groups for h in group["hooks"]):
            line = f"export CLAUDE_PLUGIN_ROOT={folder} CLAUDE_SKILL_DIR={folder}\n"
            # The CLI refuses these placeholders in a hook that it did not find in a skill.
            command = _FOLDER_PLACEHOLDER.sub(r"${\1:?}", hook["command"])
            hook["command"] = shlex.join([str(self.path), line + command])
        return hooks


def write_wrapper(scratch: Path, shell: Shell, task: Task, readable: Sequence[Path]) -> Wrapper:
    wrapper = Wrapper(scratch / "shell" / "bash", secrets.token_hex(16))
    home = scratch / "home"
    home.mkdir()
    # A file in this folder's place, as a snapshot would give each command the CLI's own PATH.
    (scratch / "config" / "shell-snapshots").touch()
    variables = bubblewrap.variables(shell, home, task.toolkit)
    variables |= {**wrapper.exemption, "CLAUDE_PROJECT_DIR": str(task.workspace)}
    # Commands end by writing to the CLI's own folder, where a real link could mislead it.
    confinement = bubblewrap.confinement(
        shell,
        task.workspace,
        [*readable, wrapper.path.parent],
        task.toolkit,
        emptied=[scratch / "tmp"],
    )
    script = _WRAPPER.format(
        pass_name=_PASS,
        token=wrapper.token,
        bash=shlex.quote(bubblewrap.shell_program(shell)),
        variables=shlex.join(f"{name}={value}" for name, value in variables.items()),
        confinement=shlex.join(confinement),
        hook_filter=shlex.join([sys.executable, "-I", "-S", _HOOK_FILTER]),
    )
    write_script(wrapper.path, script)
    return wrapper


async def loaded_text(skill: StagedSkill, task: Task, shell: Shell) -> str:
    """A skill as the CLI shows it on loading, with each `!` command replaced by its output."""
    body = skill.body.replace("${CLAUDE_SKILL_DIR}", str(skill.path))
    body = body.replace("${CLAUDE_PROJECT_DIR}", str(task.workspace))
    parts, end = [], 0
    for found in BANG_COMMAND.finditer(body) if shell != "off" else ():
        done = await bubblewrap.run_command(
            found[1] or found[2] or "",
            workspace=task.workspace,
            readable=[skill.path],
            shell=shell,
            timeout=_SECONDS_A_COMMAND,
            toolkit=task.toolkit,
        )
        parts += [body[end : found.start()], done.output.strip()]
        end = found.end()
    return as_loaded(skill, "".join([*parts, body[end:]]))
