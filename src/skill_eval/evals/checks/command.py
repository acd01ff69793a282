"""A check that is a command. Tests are untrusted, so it runs in the sandbox or not at all."""

import re
import shlex
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from skill_eval.agents.protocol import AgentError, Shell
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks.results import BaseCheck, CheckResult, Work
from skill_eval.evals.checks.targets import compact_json, excerpt, workspace_path

SECONDS = 120.0

_NOT_RUN = "Not run: "
_NOT_FOUND = re.compile(r"(?m)^\S*sh: .*: (?:command )?not found$")


def why_no_commands(shell: Shell) -> str | None:
    """--no-sandbox frees the agent's commands, and never those of a test."""
    if shell == "off":
        return "a shell is needed, and --allow-shell was not given"
    problem = bubblewrap.problem()
    return problem and f"a test's commands run only in the sandbox, and {problem}"


def lacked_shell(result: CheckResult) -> bool:
    return "command" in result.details and result.evidence.startswith(_NOT_RUN)


@dataclass(frozen=True, kw_only=True)
class Command(BaseCheck):
    """It gets the answer as its input, in a copy of the workspace, so it changes no other check."""

    command: str
    exit_code: int = 0
    timeout: float = SECONDS
    programs: dict[str, str] = field(default_factory=dict)  # files that it needs, by their paths
    kind: Literal["command"] = "command"

    async def run(self, work: Work, shell: Shell) -> CheckResult:
        if cause := why_no_commands(shell):
            return self.result(False, _NOT_RUN + cause, command=self.command)
        with tempfile.TemporaryDirectory(prefix="skill-eval-", ignore_cleanup_errors=True) as name:
            folder = Path(name).resolve()
            try:
                script = self._prepare(work, folder)
            except (OSError, SkillEvalError) as error:
                raise AgentError("check", f"`{self.text}` cannot be set up: {error}") from None
            done = await bubblewrap.run_command(
                script,
                workspace=folder / "workspace",
                readable=[folder / "given"],
                shell="sandboxed",
                timeout=self.timeout,
            )
        ending = f"Exit code {done.exit_code}"
        if done.timed_out:
            ending = f"Stopped after {self.timeout:g} seconds"
        output = done.output.strip()
        said = f": {excerpt(output, len(output) - 90)}" if output else ""
        # `! missing-program` exits with 0, and has shown nothing.
        has_run = not done.timed_out and not _NOT_FOUND.search(output)
        passed = has_run and done.exit_code == self.exit_code
        return self.result(passed, ending + said, command=self.command)

    def _prepare(self, work: Work, folder: Path) -> str:
        """Lay out the copy and what the command is given, and return the script to run."""
        copy, given = folder / "workspace", folder / "given"
        shutil.copytree(work.workspace, copy)
        for path, text in self.programs.items():
            target = copy / workspace_path(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(text.encode())
            target.chmod(0o755)
        calls = [
            {"name": call.name, "arguments": dict(call.input), "success": not call.is_error}
            for call in work.transcript.tool_calls
        ]
        answer = work.transcript.text
        context = {
            "output": answer,
            "tool_calls": calls,
            "tool_events": calls,
            "transcript": [*calls, {"content": answer}],
            "errors": [],  # a session that had one is not graded
            "duration_ms": round(1000 * work.seconds),
        }
        given.mkdir()
        (given / "answer").write_bytes(answer.encode(errors="replace"))
        (given / "context.json").write_bytes(compact_json(context).encode(errors="replace"))
        place = shlex.quote(str(given))
        variables = f'WAZA_WORKSPACE_DIR="$PWD" WAZA_GRADING_CONTEXT={place}/context.json'
        return f"export {variables}; exec < {place}/answer\n{self.command}"
