"""Lint the reusable workflow and the action, and run their steps against sample repositories."""

import json
import re
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest
import yaml
from support.machine import ROOT
from support.plugin_files import INSTALL, hooks
from support.shipping import (
    PATH,
    RUNS_A_DOWNLOAD,
    Shell,
    code_blocks,
    require_tool,
    snapshot_project,
)

from skill_eval.store.cache_folder import read_entry, write_entry

WORKFLOW = yaml.safe_load((ROOT / ".github/workflows/skill-eval.yml").read_text())
CALL, JOB = WORKFLOW[True]["workflow_call"], WORKFLOW["jobs"]["gate"]  # YAML 1.1 reads `on` as true
GUIDE = "docs/guides/gate.md"
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
TOOL = "OWNER/skill-eval"
NO_SCORE = {"passed": "false", "score": "", "grade": ""}


def as_text(value):
    return json.dumps(value) if isinstance(value, bool) else str(value)


def expand(template, context):
    """Fill in each `${{ }}`, for the few operators that the two files use."""

    def evaluate(match):
        code = match[1].replace("!cancelled()", "True").replace("&&", "and").replace("||", "or")
        code = re.sub(r"\w+(?:\.[\w-]+)+", lambda name: repr(context.get(name[0], "")), code)
        return as_text(eval(code))

    return re.sub(r"\$\{\{(.*?)\}\}", evaluate, as_text(template))


@dataclass
class Result:
    code: int = 0
    log: str = ""
    summary: str = ""
    outputs: dict = field(default_factory=dict)
    artifacts: dict = field(default_factory=dict)
    sarif: dict | None = None

    def annotations(self, level):
        return [line for line in self.log.splitlines() if line.startswith(f"::{level}")]


class Runner:
    """Runs `run:` steps as GitHub does, and has a stand-in for each action that is used."""

    def __init__(self, folder, tool, caller):
        self.workspace = Shell(folder / "workspace", home=folder)
        self.temp = folder / "temp"
        self.temp.mkdir()
        self.tool, self.caller = tool, caller
        self.installs = False  # which is slow, so most tests use this environment's skill-eval
        self.python = sys.executable
        self.fetch_depth = 0  # of the caller's own checkout, ahead of the action
        self.result = Result()
        self.context = {
            "github.base_ref": "main",
            "github.event.repository.default_branch": "main",
            "job.workflow_repository": TOOL,
            "job.workflow_sha": "HEAD",
        }

    def workflow(self, **inputs):
        self._run(JOB["steps"], CALL["inputs"], inputs)
        for name, value in JOB["outputs"].items():
            self.context[f"jobs.gate.outputs.{name}"] = expand(value, self.context)
        return self._finish(CALL["outputs"])

    def action(self, **inputs):
        self._checkout({"fetch-depth": self.fetch_depth})
        inputs = {name: as_text(value) for name, value in inputs.items()}
        self._run(ACTION["runs"]["steps"], ACTION["inputs"], inputs)
        return self._finish(ACTION["outputs"])

    def _run(self, steps, declared, inputs):
        assert inputs.keys() <= declared.keys()
        for name, about in declared.items():
            self.context[f"inputs.{name}"] = inputs.get(name, about.get("default"))
        for step in steps:
            condition = expand(step.get("if", self.result.code == 0), self.context)
            if condition not in ("", "false"):
                outputs = self._script(step) if "run" in step else self._stand_in(step)
                for name, value in (outputs or {}).items():
                    self.context[f"steps.{step.get('id')}.outputs.{name}"] = value

    def _finish(self, outputs):
        self.result.outputs = self._expand({name: each["value"] for name, each in outputs.items()})
        return self.result

    def _expand(self, templates):
        return {name: expand(template, self.context) for name, template in templates.items()}

    def _script(self, step):
        if step.get("id") == "install" and not self.installs:
            return {"python": self.python}
        output, summary = self.temp / "output", self.temp / "summary"
        output.write_text("")
        summary.write_text("")
        done = self.workspace.run(
            *("bash", "-e", "-c", step["run"]),
            **self._expand(step.get("env", {})),
            PATH=PATH,
            RUNNER_TEMP=str(self.temp),
            GITHUB_ACTIONS="true",
            GITHUB_ACTION_PATH=str(self.tool),
            GITHUB_WORKSPACE=str(self.workspace.folder),
            GITHUB_OUTPUT=str(output),
            GITHUB_STEP_SUMMARY=str(summary),
        )
        self.result.code = done.returncode
        self.result.log += done.stdout + done.stderr
        self.result.summary += summary.read_text(encoding="utf-8")
        return dict(line.split("=", 1) for line in output.read_text().splitlines())

    def _stand_in(self, step):
        stand_ins = {
            "actions/checkout": self._checkout,
            "actions/setup-python": lambda _: {"python-path": self.python},
            "actions/upload-artifact": self._upload_artifact,
            "github/codeql-action/upload-sarif": self._upload_sarif,
        }
        return stand_ins[step["uses"].partition("@")[0]](self._expand(step["with"]))

    def _checkout(self, inputs):
        source = {TOOL: self.tool, "": self.caller.folder}[inputs.get("repository", "")]
        depth = ["--depth=1"] if int(inputs.get("fetch-depth", 1)) else []
        self.workspace.output("git", "clone", *depth, source.as_uri(), inputs.get("path", "."))

    def _upload_artifact(self, inputs):
        files = {path.name: json.loads(path.read_text()) for path in Path(inputs["path"]).iterdir()}
        self.result.artifacts[inputs["name"]] = files

    def _upload_sarif(self, inputs):
        self.result.sarif = json.loads(Path(inputs["sarif_file"]).read_text())


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    snapshot_project(project)
    return project


@pytest.fixture
def caller(tmp_path):
    """A repository with one good skill and one that has warnings."""
    caller = Shell(tmp_path / "caller", home=tmp_path)
    caller.add_fixture("release-notes")
    caller.add_fixture("sloppy-notes")
    caller.commit()
    return caller


@pytest.fixture
def runner(tmp_path, tool, caller):
    return Runner(tmp_path / "runner", tool, caller)


@pytest.fixture(params=["workflow", "action"])
def gate(request, runner):
    return getattr(runner, request.param)


def start_pull_request(caller):
    caller.commit()
    caller.output("git", "switch", "--create", "proposal")


def sarif_codes(result):
    return {finding["ruleId"] for finding in result.sarif["runs"][0]["results"]}


def test_actionlint_passes_the_workflows_and_the_documented_ones(tmp_path):
    actionlint = require_tool("actionlint")
    project = Shell(tmp_path / "project", home=tmp_path)
    shutil.copytree(ROOT / ".github", project.folder / ".github")
    shutil.copy(ROOT / "action.yml", project.folder)
    blocks = [*code_blocks(GUIDE, "yaml"), *code_blocks("docs/ci.md", "yaml")]
    examples = [text for text in blocks if "jobs:" in text]
    for number, text in enumerate(examples):
        # As local references, their inputs are checked too.
        local = re.sub(rf"{TOOL}/?(\S*)@REF", r"./\1", text)
        project.write(f".github/workflows/example-{number}.yml", local)
    project.commit()
    assert len(examples) == 2
    assert project.output(actionlint) == ""


def test_zizmor_passes(tmp_path):
    audit = [require_tool("zizmor"), "--offline", "--strict-collection"]
    Shell(ROOT, home=tmp_path).output(*audit, ".github/workflows", "action.yml")


def test_nothing_is_interpolated_into_a_script():
    steps = [*JOB["steps"], *ACTION["runs"]["steps"]]
    assert [step for step in steps if "${{" in step.get("run", "")] == []


def test_both_have_the_same_inputs_and_all_are_documented():
    def defaults(inputs):
        return {name: as_text(about.get("default", "")) for name, about in inputs.items()}

    workflow = defaults(CALL["inputs"] | CALL["secrets"])
    assert workflow == defaults(ACTION["inputs"]) | {"tool_repository": "", "tool_ref": ""}
    page = (ROOT / "docs/ci.md").read_text(encoding="utf-8")
    assert [name for name in workflow if f"`{name}`" not in page] == []


def test_it_installs_this_tool_and_runs_nothing_of_the_callers(gate, runner, caller, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    for name in ("setup", "pip", "venv", "ensurepip", "yaml", "runner", "skill_eval/__init__"):
        caller.write(f"{name}.py", trap)
    caller.commit()
    runner.installs = True

    result = gate(skill_path="skills/release-notes")

    assert result.code == 0, result.log
    assert result.outputs == {"passed": "true", "score": "100", "grade": "A"}
    assert result.artifacts["skill-eval-results"]["audit_results.json"]["score"] == 100
    assert result.sarif is None
    assert not (tmp_path / "ran").exists()
    assert runner.workspace.output("git", "status", "--porcelain") == ""


def test_the_workflow_does_not_audit_its_own_source(runner):
    result = runner.workflow(skill_path=".")
    skills = result.artifacts["skill-eval-results"]["audit_results.json"]
    assert [skill["skill_name"] for skill in skills] == ["release-notes", "sloppy-notes"]


def test_a_server_that_hides_the_workflows_source_stops_the_job(runner):
    del runner.context["job.workflow_repository"], runner.context["job.workflow_sha"]
    result = runner.workflow(skill_path="skills")
    assert (result.code, result.outputs) == (2, NO_SCORE)
    assert "Set tool_repository and tool_ref" in result.log
    assert list(runner.workspace.folder.iterdir()) == []


def test_inputs_can_name_that_source(runner):
    del runner.context["job.workflow_repository"], runner.context["job.workflow_sha"]
    assert runner.workflow(skill_path="skills", tool_repository=TOOL, tool_ref="HEAD").code == 0


def test_a_folder_reports_its_worst_skill(gate):
    result = gate(skill_path="skills")
    assert (result.code, result.outputs) == (0, {"passed": "true", "score": "50", "grade": "F"})
    assert result.annotations("warning")[0].startswith(
        "::warning file=skills/sloppy-notes/SKILL.md,line=3,"
    )
    assert "PERM-001" in result.summary.replace("\\", "")


@pytest.mark.parametrize("inputs", [{"fail_on_warning": True}, {"min_score": 51}])
def test_a_failed_gate_fails_the_job(gate, inputs):
    result = gate(skill_path="skills", **inputs)
    assert (result.code, result.outputs) == (1, {"passed": "false", "score": "50", "grade": "F"})


def test_the_configs_minimum_holds_by_default(gate, caller):
    caller.write(".skilleval.yaml", "audit:\n  min_score: 90\n")
    caller.commit()
    assert gate(skill_path="skills").code == 1


def test_a_critical_finding_fails_the_job_and_is_still_uploaded(gate, caller):
    caller.add_fixture("hostile-notes")
    caller.commit()
    result = gate(skill_path="skills", upload_sarif=True, run_functional=True, artifact_name="a")
    assert (result.code, result.outputs) == (2, {"passed": "false", "score": "48", "grade": "F"})
    assert set(result.artifacts["a"]) == {"audit_results.json", "audit_results.sarif"}
    assert "SEC-010" in sarif_codes(result)
    assert "functional" not in result.log


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"skill_path": "skills/missing"}, "does not exist"),
        ({"skill_path": ""}, "skill_path is required"),
        ({"skill_path": "--help"}, "does not exist"),
        ({"since": "no-such-ref"}, "no-such-ref"),
        ({"min_score": "high"}, "--min-score"),
        ({"untrusted": "yes"}, "must be true or false"),
    ],
)
def test_an_audit_that_cannot_run_gives_no_pass_and_no_score(runner, inputs, cause):
    result = runner.action(**{"skill_path": "skills", "upload_sarif": True, **inputs})
    assert (result.code, result.outputs, result.sarif) == (2, NO_SCORE, None)
    assert cause in result.annotations("error")[0]
    assert "could not run" in result.summary


def test_an_audit_of_only_some_skills_gives_no_score(gate, caller):
    caller.write("skills/sloppy-notes/.skilleval.yaml", "audit: [")
    caller.commit()
    result = gate(skill_path="skills")
    assert (result.code, result.outputs) == (2, NO_SCORE)


def test_a_result_that_an_earlier_step_forged_is_not_used(runner, caller):
    caller.add_fixture("hostile-notes")
    caller.commit()
    runner.workspace.environment["SKILL_EVAL_NO_CACHE"] = ""
    runner.action(skill_path="skills/hostile-notes")
    for path in runner.temp.parent.glob("**/skill-eval/audits/*/*"):
        place = str(path.parents[1]), path.name
        write_entry(*place, read_entry(*place).replace(b'["CRITICAL"]', b'["INFO"]'))
    runner.result = Result()
    shutil.rmtree(runner.workspace.folder)
    runner.workspace.folder.mkdir()
    assert runner.action(skill_path="skills/hostile-notes").code == 2


def test_an_input_is_never_code(gate, runner):
    result = gate(skill_path='"; touch ran; "$(touch ran)\n::notice::forged ##[notice]forged')
    assert (result.code, result.outputs) == (2, NO_SCORE)
    assert not (runner.workspace.folder / "ran").exists()
    assert result.annotations("notice") == []
    assert "##[" not in result.log


@pytest.mark.parametrize("phase", ["functional", "trigger"])
def test_a_model_phase_that_cannot_run_fails_the_job(gate, phase):
    result = gate(skill_path="skills/release-notes", **{f"run_{phase}": True})
    assert (result.code, result.outputs) == (2, {"passed": "false", "score": "100", "grade": "A"})
    assert f"`skill-eval {phase}` could not run" in result.annotations("error")[0]


def test_model_phases_run_on_each_skill_that_has_tests(gate, runner, caller, server):
    cases = [{"id": "greets", "prompt": "Greet me.", "assertions": ["contains hello"]}]
    queries = [{"query": "Write the release notes.", "should_trigger": True}]
    caller.write("skills/release-notes/evals/evals.json", json.dumps(cases))
    caller.write("skills/release-notes/evals/eval_queries.json", json.dumps(queries))
    caller.commit()
    server.script = lambda _: "Hello."
    runner.workspace.environment["ANTHROPIC_BASE_URL"] = server.url
    runner.context["secrets.anthropic_api_key"] = "the-secret"
    key = {"anthropic_api_key": "the-secret"} if gate == runner.action else {}

    result = gate(skill_path="skills", run_functional=True, run_trigger=True, model="haiku", **key)

    files = result.artifacts["skill-eval-results"]
    assert [each["passed"] for each in files["functional_results.json"]] == [True]
    assert [each["passed"] for each in files["trigger_results.json"]] == [False]
    assert (result.code, result.outputs["passed"]) == (1, "false")
    assert "| release-notes | passed | 1 | 100% | 100% |" in result.summary
    assert "No tests to run for 1: sloppy-notes." in result.summary
    assert {(each.key, "haiku" in each.model) for each in server.requests} == {("the-secret", True)}


@pytest.mark.parametrize(
    ("head", "actor", "code"),
    [("fan/skills", "fan", 0), ("us/skills", "dependabot[bot]", 0), ("us/skills", "us", 2)],
)
def test_a_run_that_is_denied_secrets_skips_the_model(gate, runner, head, actor, code):
    runner.context["github.event.pull_request.head.repo.full_name"] = head
    runner.workspace.environment |= {"GITHUB_REPOSITORY": "us/skills", "GITHUB_ACTOR": actor}
    result = gate(skill_path="skills/release-notes", run_functional=True, run_trigger=True)
    assert (result.code, result.outputs["score"]) == (code, "100")
    assert ("Skipped functional and trigger" in result.summary) is (code == 0)


@pytest.mark.parametrize(("host", "uploads"), [("us.ghe.com", True), ("git.example.com", False)])
def test_no_artifact_is_sent_to_enterprise_server(gate, runner, host, uploads):
    runner.workspace.environment["GITHUB_SERVER_URL"] = f"https://{host}"
    result = gate(skill_path="skills/release-notes", upload_sarif=True)
    assert (result.code, bool(result.artifacts), bool(result.sarif)) == (0, uploads, True)
    assert ("takes no artifact" in result.log) is not uploads


def test_the_action_runs_a_python_that_needs_its_library_path(runner, tmp_path):
    python = tmp_path / "python/bin/python"
    python.parent.mkdir(parents=True)
    (tmp_path / "python/lib").mkdir()
    (tmp_path / "python/lib/libpython.so").touch()
    needs_library = '[ -f "${LD_LIBRARY_PATH%%:*}/libpython.so" ] || exit 127'
    python.write_text(f'#!/bin/sh\n{needs_library}\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    runner.python = str(python)
    assert runner.action(skill_path="skills/release-notes").code == 0


def test_since_passes_a_change_to_no_skill(gate, caller):
    start_pull_request(caller)
    caller.write("README.md", "Our skills.\n")
    caller.commit()
    result = gate(skill_path="skills", since="origin/main", fail_on_warning=True)
    assert (result.code, result.outputs) == (0, {"passed": "true", "score": "", "grade": ""})
    assert "No skill changed" in result.summary


def test_since_forgives_old_findings_but_keeps_their_alerts_open(gate, caller):
    start_pull_request(caller)
    caller.append("skills/sloppy-notes/SKILL.md", "\nKeep the notes short.\n")
    caller.commit()
    result = gate(skill_path="skills", since="origin/main", fail_on_warning=True, upload_sarif=True)
    assert (result.code, result.outputs) == (0, {"passed": "true", "score": "50", "grade": "F"})
    assert result.annotations("warning") == []
    assert "PERM-001" in sarif_codes(result)


def test_the_five_minute_set_up_stops_a_new_finding(runner, caller):
    start_pull_request(caller)
    caller.append("skills/sloppy-notes/SKILL.md", RUNS_A_DOWNLOAD)
    caller.commit()
    inputs = yaml.safe_load(code_blocks(GUIDE, "yaml")[0])["jobs"]["skills"]["with"]
    result = runner.workflow(**inputs | {"since": expand(inputs["since"], runner.context)})
    assert (result.code, result.outputs["passed"]) == (2, "false")
    assert ["SEC-004" in line for line in result.annotations("error")] == [True]
    assert result.annotations("warning") == []


def test_the_five_minute_set_up_stops_a_new_hook(runner, caller):
    start_pull_request(caller)
    caller.write("hooks/hooks.json", json.dumps(hooks(INSTALL)))
    caller.commit()
    inputs = yaml.safe_load(code_blocks(GUIDE, "yaml")[0])["jobs"]["skills"]["with"]
    result = runner.workflow(**inputs | {"since": expand(inputs["since"], runner.context)})
    assert (result.code, result.outputs["passed"]) == (2, "false")
    assert {"file=hooks/hooks.json" in line for line in result.annotations("error")} == {True}


@pytest.mark.parametrize(("untrusted", "code"), [(False, 0), (True, 2)])
def test_an_untrusted_pull_request_cannot_silence_itself(gate, caller, untrusted, code):
    start_pull_request(caller)
    caller.append("skills/release-notes/SKILL.md", RUNS_A_DOWNLOAD)
    caller.write(".skilleval.yaml", "audit:\n  ignore: [SEC-004]\n")
    caller.commit()
    result = gate(skill_path="skills/release-notes", untrusted=untrusted)
    assert result.code == code
    assert any("SEC-004" in line for line in result.annotations("error")) is untrusted


@pytest.mark.parametrize("since", ["", "origin/main"])
@pytest.mark.parametrize("exclude", ["skills/hostile-notes/", "hostile-*"])
def test_untrusted_applies_the_base_branchs_config_and_rules(runner, caller, exclude, since):
    settings = {"exclude": [exclude], "ignore": ["PERM-001"], "rule_dirs": ["team"]}
    rule = {"code": "TEAM-1", "name": "draft", "severity": "WARNING", "why": "No", "remedy": "Fix"}
    caller.write(".skilleval.yaml", yaml.safe_dump({"audit": settings}))
    caller.write("team/draft.yaml", yaml.safe_dump({**rule, "match": {"text": "DRAFT"}}))
    start_pull_request(caller)
    caller.output("git", "rm", "-r", ".skilleval.yaml", "team")
    caller.add_fixture("hostile-notes")
    caller.append("skills/sloppy-notes/SKILL.md", "\nDRAFT\n")
    caller.commit()

    result = runner.workflow(skill_path="skills", untrusted=True, since=since)

    assert result.code == 0, result.log
    warnings = "".join(result.annotations("warning"))
    assert "TEAM-1" in warnings
    assert "PERM-001" not in warnings
    assert runner.workspace.output("git", "status", "--porcelain") == ""


def test_untrusted_without_the_base_branch_says_how_to_fetch_it(runner, caller):
    start_pull_request(caller)
    runner.fetch_depth = 1
    result = runner.action(skill_path="skills", untrusted=True)
    assert (result.code, result.outputs) == (2, NO_SCORE)
    assert "fetch-depth: 0" in result.annotations("error")[0]


@pytest.mark.parametrize(("before", "cause"), [("0", "creates the branch"), ("a", "force push")])
def test_a_push_with_no_earlier_commit_is_audited_in_full(runner, before, cause):
    result = runner.action(skill_path="skills", since=before * 40)
    assert (result.code, result.outputs) == (0, {"passed": "true", "score": "50", "grade": "F"})
    assert cause in result.annotations("notice")[0]
    assert "audited in full" in result.summary


def test_removing_the_named_skill_passes_and_closes_its_alerts(runner, caller):
    start_pull_request(caller)
    caller.output("git", "rm", "-r", "skills/sloppy-notes")
    caller.commit()
    result = runner.action(skill_path="skills/sloppy-notes", since="origin/main", upload_sarif=True)
    assert (result.code, sarif_codes(result)) == (0, set()), result.log
