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

from policy import base_config
from runner import GateError, add_summary, annotate, flag_input, log, set_outputs, text_input

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.suites import NoTestsError, read_cases, read_queries
from skill_eval.render.backends.markup import markdown_table
from skill_eval.skill.discovery import find_skills, is_skill_folder

MODEL_PHASES = ("functional", "trigger")


class Report(NamedTuple):
    code: int
    text: str
    notes: str


def skill_eval(command: str, *options: str, skill: str = "") -> Report:
    """Run a command on the skills. Raises unless it did the whole job, whatever its verdict."""
    environment = {**os.environ, "NO_COLOR": "1"}
    if command in MODEL_PHASES and (key := text_input("anthropic_api_key")):
        environment["ANTHROPIC_API_KEY"] = key
    # -I: a skill_eval/ folder in the caller's repository must not stand in for the tool.
    program = [sys.executable, "-I", "-X", "utf8", "-m", "skill_eval"]
    # With "./", a missing skills/pdf is an error, and not a repository of that name to fetch.
    path = os.path.join(".", skill or text_input("skill_path"))
    done = subprocess.run(
        [*program, command, path, *options], env=environment, capture_output=True, encoding="utf-8"
    )
    # Exit 2 is also the code for a critical finding, so only stderr tells an error apart.
    has_error = any(line.lower().startswith("error:") for line in done.stderr.splitlines())
    if has_error or done.returncode not in (0, 1, 2) or (done.returncode and not done.stdout):
        cause = done.stderr.strip() or f"It ended with code {done.returncode}."
        raise GateError(f"`skill-eval {command}` could not run.\n{cause}")
    return Report(done.returncode, done.stdout, done.stderr.strip())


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


def audited_skills(report: Report) -> list[dict[str, Any]]:
    try:
        document = json.loads(report.text)
    except ValueError:
        raise GateError(f"The audit's report is not JSON.\n{report.notes}") from None
    skills = document if isinstance(document, list) else [document]
    for skill in skills:
        if not skill["coverage"]["read"] and not skill["passed"]:
            cause = skill["findings"][0]["title"]
            raise GateError(f"{skill['skill_path']} was not audited: {cause}")
    return skills


def holds_anything(path: str) -> bool:
    plugins: list[str] = []
    return bool(find_skills(path, on_plugin=plugins.append) or plugins)


def audit(results: Path, config: Path | None) -> tuple[int, list[str]]:
    """The exit code, and the skills that were audited."""
    options = audit_options(config)
    gated = [*options, f"--since={since}"] if (since := since_ref()) else options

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
    return report.code, [skill["skill_path"] for skill in skills if skill["kind"] == "skill"]


def evaluate(phase: str, skills: list[str], results: Path, config: Path | None) -> int:
    """In a folder of skills, those without tests are passed over, unless that is all of them."""
    tested = [skill for skill in skills if has_tests(phase, skill)] or skills[:1]
    options = ["--format=json", "--output=-", "--no-log-runs"]
    options += [f"--config={config}"] if config else []
    options += [f"--model={model}"] if (model := text_input("model")) else []
    options += [f"--max-cost={cost}"] if (cost := text_input("max_cost")) else []
    reports = [skill_eval(phase, *options, skill=skill) for skill in tested]
    documents = [json.loads(report.text) for report in reports]
    is_single = len(documents) == 1 and is_skill_folder(text_input("skill_path"))
    text = json.dumps(documents[0] if is_single else documents, indent=2) + "\n"
    (results / f"{phase}_results.json").write_text(text, encoding="utf-8")
    outcomes = {skill: each["status"] for skill, each in zip(tested, documents, strict=True)}
    rows = [(os.path.relpath(skill), outcomes.get(skill, "no tests")) for skill in skills]
    add_summary(markdown_table(("Skill", f"skill-eval {phase}"), rows))
    for skill in (skill for skill, outcome in rows if outcome == "failed"):
        annotate("error", f"{skill} failed `skill-eval {phase}`. See {phase}_results.json.")
    return max((report.code for report in reports), default=0)


def has_tests(phase: str, skill: str) -> bool:
    try:
        (read_cases if phase == "functional" else read_queries)(skill)
    except SkillEvalError as error:  # a bad test file is for the command to report
        return not isinstance(error, NoTestsError)
    return True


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
    code, skills = audit(results, config)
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
    return max([code, *(evaluate(phase, skills, results, config) for phase in phases)])


def main() -> int:
    results = Path(tempfile.mkdtemp(prefix="skill-eval-results-", dir=os.environ["RUNNER_TEMP"]))
    if takes_artifacts():
        set_outputs(results=results)
    else:
        annotate("notice", f"This server takes no artifact, so the results stay in {results}.")
    try:
        with tempfile.TemporaryDirectory(dir=os.environ["RUNNER_TEMP"]) as scratch:
            code = gate(results, Path(scratch))
    except GateError as error:
        annotate("error", str(error))
        add_summary("**skill-eval failed: a check could not run.** The job's log says why.")
        code = 2
    set_outputs(passed=json.dumps(code == 0))
    return code


if __name__ == "__main__":
    sys.exit(main())
