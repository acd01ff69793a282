"""A check that is a command. Tests are untrusted, so it runs in the sandbox or not at all."""

import base64
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from skill_eval.agents.protocol import AgentError, Shell
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.agents.sandbox.environments import missing_in
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks.results import BaseCheck, CheckResult, Work
from skill_eval.evals.checks.targets import compact_json, excerpt, workspace_path

SECONDS = 120.0
MISSING = "missing"  # in the details of a check that failed: modules and programs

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


@dataclass(frozen=True)
class SuiteFile:
    """A file that a test's command needs. It is stored as text, so that secrets can be masked."""

    content: str
    is_base64: bool = False

    @classmethod
    def holding(cls, data: bytes) -> Self:
        try:
            return cls(data.decode())
        except UnicodeDecodeError:
            return cls(base64.b64encode(data).decode(), True)


def write_suite_files(files: Mapping[str, SuiteFile], folder: Path) -> None:
    """Into a new folder, where no command can have left a link."""
    for path, file in files.items():
        target = folder / workspace_path(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        content = file.content.encode(errors="replace")
        target.write_bytes(base64.b64decode(content) if file.is_base64 else content)
        target.chmod(0o755)


@dataclass(frozen=True, kw_only=True)
class Command(BaseCheck):
    """It gets the answer as its input, in a copy of the workspace, so it changes no other check."""

    command: str
    exit_code: int = 0
    timeout: float = SECONDS
    programs: dict[str, SuiteFile] = field(default_factory=dict)  # by their paths in the workspace
    is_verifier: bool = False  # those come last and get no copy, so each can build on the last
    kind: Literal["command"] = "command"

    async def run(self, work: Work, shell: Shell) -> CheckResult:
        if cause := why_no_commands(shell):
            return self.result(False, _NOT_RUN + cause, command=self.command)
        with tempfile.TemporaryDirectory(prefix="skill-eval-", ignore_cleanup_errors=True) as name:
            folder = Path(name).resolve()
            try:
                script = self._prepare(work, folder)
            except (OSError, ValueError, SkillEvalError) as error:
                raise AgentError("check", f"`{self.text}` cannot be set up: {error}") from None
            done = await bubblewrap.run_command(
                script,
                workspace=work.workspace,
                readable=[folder / "given"],
                shell="sandboxed",
                timeout=self.timeout,
                toolkit=work.toolkit,
                copy=None if self.is_verifier else folder / "workspace",
            )
        ending = f"Exit code {done.exit_code}"
        if done.timed_out:
            ending = f"Stopped after {self.timeout:g} seconds"
        output = done.output.strip()
        said = f": {excerpt(output, len(output) - 90)}" if output else ""
        # `! missing-program` exits with 0, and has shown nothing.
        has_run = not done.timed_out and not _NOT_FOUND.search(output)
        passed = has_run and done.exit_code == self.exit_code
        details = {MISSING: names} if not passed and (names := missing_in(output)) else {}
        return self.result(passed, ending + said, command=self.command, **details)

    def _prepare(self, work: Work, folder: Path) -> str:
        """Lay out the copy and what the command is given, and return the script to run."""
        given = folder / "given"
        if not self.is_verifier:
            shutil.copytree(work.workspace, folder / "workspace")
        write_suite_files(self.programs, given / "files")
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
        given.mkdir(exist_ok=True)
        (given / "answer").write_bytes(answer.encode(errors="replace"))
        (given / "context.json").write_bytes(compact_json(context).encode(errors="replace"))
        # Inside the sandbox, where a link in the workspace can lead nowhere else.
        steps: list[tuple[str, ...]] = [
            ("ln", "-sT", "--", target, path) for path, target in work.links.items()
        ]
        for path in map(workspace_path, self.programs):
            steps += [("rm", "-rf", "--", path), ("mkdir", "-p", f"./{Path(path).parent}")]
            steps += [("cp", "--", str(given / "files" / path), path)]
        lines = (f"command -p {shlex.join(step)}\n" for step in steps)  # never a mock
        (given / "lay.sh").write_bytes(os.fsencode("".join(lines)))
        place = shlex.quote(str(given))
        variables = f'WAZA_WORKSPACE_DIR="$PWD" WAZA_GRADING_CONTEXT={place}/context.json'
        start = f". {place}/lay.sh 2> /dev/null; export {variables}; exec < {place}/answer"
        return f"{start}\n{self.command}"
