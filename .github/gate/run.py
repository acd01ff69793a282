"""The gate behind both action.yml and the reusable workflow. Inputs arrive as INPUT_* variables."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from base_config import base_config
from runner import GateError, add_summary, annotate, flag_input, log, set_outputs, text_input

from skill_eval.skill.discovery import find_skills, is_skill_folder

MODEL_PHASES = ("functional", "trigger")


class Report(NamedTuple):
    code: int
    text: str
    notes: str


def skill_eval(command: str, *options: str) -> Report:
    return checked(command, run_command(command, *options))


def run_command(command: str, *options: str) -> Report:
    environment = {**os.environ, "NO_COLOR": "1"}
    if command in MODEL_PHASES and (key := text_input("anthropic_api_key")):
        environment["ANTHROPIC_API_KEY"] = key
    # -I: a skill_eval/ folder in the caller's repository must not stand in for the tool.
    program = [sys.executable, "-I", "-X", "utf8", "-m", "skill_eval"]
    # With "./", a missing skills/pdf is an error, and not a repository of that name to fetch.
    path = os.path.join(".", text_input("skill_path"))
    done = subprocess.run(
        [*program, command, path, *options], env=environment, capture_output=True, encoding="utf-8"
    )
    return Report(done.returncode, done.stdout, done.stderr.strip())


def checked(command: str, report: Report) -> Report:
    """Raises unless the command did the whole job, whatever its verdict."""
    # Exit 2 is also the code for a critical finding, so only stderr tells an error apart.
    has_error = any(line.lower().startswith("error:") for line in report.notes.splitlines())
    if has_error or report.code not in (0, 1, 2) or (report.code and not report.text):
        cause = report.notes or f"It ended with code {report.code}."
        raise GateError(f"`skill-eval {command}` could not run.\n{cause}")
    return report


def audit_options(config: Path | None) -> list[str]:
    options = ["--fail-on-warning"] if flag_input("fail_on_warning") else []
    if (minimum := text_input("min_score")) not in ("", "0"):  # else the config's minimum holds
        options.append(f"--min-score={minimum}")
    if flag_input("untrusted"):
        options += ["--untrusted", f"--config={config}"] if config else ["--untrusted"]
    else:
        options.append("--trust")
    return options


def since_ref() -> str:
    """Empty for a full audit. A name that git lacks is a mistake, which the audit reports."""
    since = text_input("since")
    if not re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", since):
        return since
    if not subprocess.run(["git", "merge-base", since, "HEAD"], capture_output=True).returncode:
        return since
    cause = (
        f"{since} is not in this checkout's history, as after a force push or in a shallow clone"
        if since.strip("0")
        else "this push creates the branch"
    )
    note = f"Every skill is audited in full, and old findings count: {cause}."
    tell(note)
    return ""


def tell(note: str) -> None:
    annotate("notice", note)
    add_summary(f"{note}\n")


def as_list(document: Any) -> list[dict[str, Any]]:
    return document if isinstance(document, list) else [document]


def audited_skills(report: Report) -> list[dict[str, Any]]:
    try:
        document = json.loads(report.text)
    except ValueError:
        raise GateError(f"The audit's report is not JSON.\n{report.notes}") from None
    skills = as_list(document)
    for skill in skills:
        if not skill["coverage"]["read"] and not skill["passed"]:
            cause = skill["findings"][0]["title"]
            raise GateError(f"{skill['skill_path']} was not audited: {cause}")
    return skills


def holds_anything(path: str) -> bool:
    plugins: list[str] = []
    return bool(find_skills(path, on_plugin=plugins.append) or plugins)


def audit(since: str, results: Path, config: Path | None) -> int:
    options = audit_options(config)
    gated = [*options, f"--since={since}"] if since else options

    report = skill_eval("audit", *gated, "--format=json")
    (results / "audit_results.json").write_text(report.text, encoding="utf-8")
    skills = audited_skills(report)
    if report.notes:
        annotate("notice", report.notes)
    log(skill_eval("audit", *gated, "--format=github").text)
    add_summary(skill_eval("audit", *gated, "--format=markdown").text)
    if flag_input("upload_sarif"):
        # Never with --since: code scanning would close every alert that the upload leaves out.
        # But if the change removed the last skill, there is nothing else to audit or keep open.
        scope = options if holds_anything(text_input("skill_path")) else gated
        sarif = results / "audit_results.sarif"
        sarif.write_text(skill_eval("audit", *scope, "--format=sarif").text, encoding="utf-8")
        set_outputs(sarif=sarif)
    if skills:
        worst = min(skills, key=lambda skill: skill["score"])
        set_outputs(score=worst["score"], grade=worst["grade"])
    return report.code


def evaluate(phase: str, since: str, results: Path, config: Path | None) -> int:
    """One command tests all of the skills, under one budget, and its report is the summary."""
    saved = results / f"{phase}_results.json"
    options = ["--format=markdown", f"--output={saved}", "--no-log-runs"]
    options += [f"--since={since}"] if since else []
    options += [f"--config={config}"] if config else []
    options += [f"--model={model}"] if (model := text_input("model")) else []
    options += [f"--max-cost={cost}"] if (cost := text_input("max_cost")) else []
    report = run_command(phase, *options)
    add_summary(report.text)
    if saved.exists():
        documents = as_list(json.loads(saved.read_text(encoding="utf-8")))
        is_single = len(documents) == 1 and is_skill_folder(text_input("skill_path"))
        text = json.dumps(documents[0] if is_single else documents, indent=2) + "\n"
        saved.write_text(text, encoding="utf-8")
        for skill in (each["skill_path"] for each in documents if each["status"] == "failed"):
            place = os.path.relpath(skill)
            annotate("error", f"{place} failed `skill-eval {phase}`. See {saved.name}.")
    return checked(phase, report).code


def is_denied_secrets() -> bool:
    """In any other run, a missing key is a mistake, and fails the job."""
    is_fork = os.getenv("HEAD_REPOSITORY", "") not in ("", os.getenv("GITHUB_REPOSITORY"))
    has_key = text_input("anthropic_api_key") or os.getenv("ANTHROPIC_API_KEY")
    return not has_key and (is_fork or os.getenv("GITHUB_ACTOR") == "dependabot[bot]")


def takes_artifacts() -> bool:
    """The current upload-artifact fails on Enterprise Server, which it tells by the host."""
    host = urlsplit(os.getenv("GITHUB_SERVER_URL", "https://github.com")).hostname or ""
    return host == "github.com" or host.endswith(".ghe.com")


def gate(results: Path, scratch: Path) -> int:
    if not text_input("skill_path"):
        raise GateError("The input skill_path is required.")
    phases = [phase for phase in MODEL_PHASES if flag_input(f"run_{phase}")]
    config = None
    if flag_input("untrusted"):
        config = base_config(os.environ["BASE_BRANCH"], text_input("skill_path"), scratch)
    code = audit(since := since_ref(), results, config)
    if code == 2:  # a skill with a critical finding is not handed to an agent
        return code
    if phases and is_denied_secrets():
        names = " and ".join(phases)
        tell(
            f"Skipped {names}: GitHub gives no API key to a pull request from a fork or Dependabot."
        )
        return code
    if flag_input("untrusted") and not config:  # else the change could set its own prices
        config = scratch / "empty.yaml"
        config.touch()
    return max([code, *(evaluate(phase, since, results, config) for phase in phases)])


def main() -> int:
    results = Path(tempfile.mkdtemp(prefix="skill-eval-results-", dir=os.environ["RUNNER_TEMP"]))
    if takes_artifacts():
        set_outputs(results=results)
    else:
        annotate("notice", f"This server takes no artifact, so the results stay in {results}.")
    try:
        with tempfile.TemporaryDirectory(dir=os.environ["RUNNER_TEMP"]) as scratch:
            # An earlier step, or an earlier job on this runner, could forge a result in the user's.
            os.environ["XDG_CACHE_HOME"] = os.path.join(scratch, "cache")
            code = gate(results, Path(scratch))
    except GateError as error:
        annotate("error", str(error))
        add_summary("**skill-eval failed: a check could not run.** The job's log says why.")
        code = 2
    set_outputs(passed=json.dumps(code == 0))
    return code


if __name__ == "__main__":
    sys.exit(main())
