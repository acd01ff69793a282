"""Skills that build files, drive a program and ask questions, through the real command."""

import shutil

import pytest
from support.agent_bench import AGENTS, programs_of
from support.machine import ROOT
from support.models.server import Reply
from support.real_work import environment_with, with_openpyxl, worker
from support.shipping import PATH, require_tool
from support.user import MARK, is_judging, verdicts


@pytest.fixture(autouse=True)
def sandbox(user):
    require_tool("bwrap")
    user.environment["PATH"] = PATH


def checks_in(result, arm="with_skill"):
    return [pair[arm]["assertion_results"] for pair in result["runs"]]


def passes_in(result, arm="with_skill"):
    return [[check["passed"] for check in checks] for checks in checks_in(result, arm)]


def runs(command):
    """A model that runs the command, and answers with its output."""
    call = Reply(calls=[("Bash", {"command": command})])
    return lambda request: request.tool_results[-1] if request.tool_results else call


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
        (folder / path).chmod(0o755)
    return folder


@pytest.mark.parametrize("agent", AGENTS)
def test_the_fixtures_pass_with_the_skill_and_their_verifiers_fail_without(user, server, agent):
    user.environment["PATH"] = programs_of(agent)
    server.script = worker
    for name in ("expense-sheet", "roll-back"):
        shutil.copytree(ROOT / "fixtures" / name, user.folder / "skills" / name)
    flags = "--allow-shell", "--env", with_openpyxl(user.folder / "sheets"), "-m", AGENTS[agent]

    code, (sheet, rollback) = user.json("functional", "skills", *flags, agent=agent)

    assert (code, passes_in(sheet), passes_in(rollback)) == (0, [[True, True]], [[True, True]])
    assert passes_in(sheet, "without_skill") == [[True, False]]
    assert passes_in(rollback, "without_skill") == [[True, False]]
    assert "come to 135.50" in checks_in(sheet, "without_skill")[0][1]["evidence"]


def test_a_failure_names_what_was_lacking_and_its_flag(user, server):
    server.script = worker
    sheet = shutil.copytree(ROOT / "fixtures/expense-sheet", user.folder / "expense-sheet")
    bare = "--allow-shell", "--env", environment_with(user.folder / "bare")
    assert "2 (`openpyxl`). --env DIR" in user.json("functional", sheet, *bare)[1]["notes"][-1]
    assert "--allow-shell gives one" in user.json("functional", sheet)[1]["notes"][-1]

    server.script = runs("shipctl status")
    skill = user.skill([{"prompt": "Status?", "assertions": ['contains "live"']}])
    assert "(`shipctl`)" in user.json("functional", skill, "--allow-shell")[1]["notes"][-1]
    server.script = lambda _: "Of which service?"
    assert "`user` or `turns`" in user.json("functional", skill)[1]["notes"][-1]
    server.script = lambda _: "It is down."
    assert user.json("functional", skill)[1]["notes"] == []


def test_no_shell_is_offered_where_it_could_not_help(user, server):
    cases = [{"prompt": "Status?", "assertions": ['contains "live"']}]
    queries = {"evals/eval_queries.json": '[{"query": "Status?", "should_trigger": true}]'}
    skill = user.skill(cases, files=queries, body=f"{MARK}\n\n```sh\ngit status\n```")
    server.script = lambda request: "It is live." if MARK in request.text else "Which one?"
    assert "shell" not in str(user.json("functional", skill)[1]["notes"])
    server.script = lambda _: "Which one?"
    assert "shell" in str(user.json("functional", skill)[1]["notes"])
    assert user.json("trigger", skill)[1]["notes"] == []


def test_verifiers_run_in_order_with_their_files_which_the_agent_never_sees(user, server):
    look = "find / \\( -name 'grade*' -o -name wanted.bin \\) -path '/tmp/*' 2> /dev/null"
    forge = "mkdir evals; ln -s /dev/null evals/grade.sh; ln -s out.bin latest"
    server.script = runs(f"{look}; printf '\\377' > out.bin; pwd > place; {forge}; echo end")
    verify = [
        "bash evals/grade.sh out.bin && touch graded",
        'test -f graded -a -L latest -a "$(cat place)" = "$PWD"',
        {"command": "bash evals/grade.sh place", "description": "Wrong", "weight": 2},
        "sh scripts/grade-all.sh && sh scripts/tool.sh",
        "test -f summary.md",
    ]
    case = {"prompt": "Write summary.md.", "verify": verify}
    case["assertions"] = [{"type": "equals", "value": "end"}]
    files = {
        "evals/grade.sh": b'\xef\xbb\xbfcmp "$1" "$(dirname "$0")/wanted.bin"\r\n',
        "evals/wanted.bin": b"\xff",
        "evals/summary.md": "A model answer.",
        "scripts/grade-all.sh": "true",
        "scripts/tool.sh": "true",
    }
    skill = user.skill([case], files=files, body="Use scripts/tool.sh.")
    _, result = user.json("functional", skill, "--allow-shell")
    expected = [[True, True, True, False, True, False]]
    assert passes_in(result) == passes_in(result, "without_skill") == expected
    assert any("Its files are in" in request.system for request in server.requests)


def test_setup_prepares_both_arms_and_its_failure_is_an_error(user, server):
    start = 'git init -q . && cp "$(dirname "$0")/seed.txt" . && ln -s seed.txt link && git add -A'
    cases = [
        {"id": "ready", "setup": "sh prepare.sh", "files": ["files/run.sh"]},
        {"id": "broken", "setup": ["true", "echo no seed; exit 3"]},
    ]
    shared = {"prompt": "Go.", "assertions": ['contains "link run.sh seed.txt oats ran"']}
    files = {"evals/prepare.sh": start, "evals/seed.txt": "oats", "evals/files/run.sh": "echo ran"}
    skill = user.skill([shared | case for case in cases], files=files)
    (skill / "evals/files/run.sh").chmod(0o755)
    server.script = runs("echo $(git ls-files; cat link; echo; ./run.sh; ls /tmp/.setup 2>&-)")

    code, result = user.json("functional", skill, "--allow-shell")

    assert passes_in(result)[0] == passes_in(result, "without_skill")[0] == [True]
    assert (code, len(server.requests)) == (2, 4)
    assert [each["message"] for each in result["errors"]] == [
        'the setup command "echo no seed; exit 3" failed (exit code 3: "no seed").'
    ] * 2


@pytest.mark.parametrize("agent", AGENTS)
def test_a_mock_comes_first_without_a_sandbox_too(user, server, agent):
    user.environment["PATH"] = programs_of(agent)
    server.script = runs("git push")
    case = {"prompt": "Push.", "assertions": ['contains "pushed to Oban"']}
    case["verify"] = "grep -x push ~/calls"
    mock = 'echo "$*" >> ~/calls; echo pushed to $(cat "$(dirname "$0")/port.txt")\r\n'
    suite = {"mocks": {"git": "mocks/git"}, "evals": [case]}
    skill = user.skill(suite, files={"evals/mocks/git": mock, "evals/mocks/port.txt": "Oban"})
    flags = "--allow-shell", "--no-sandbox", "-m", AGENTS[agent]
    assert passes_in(user.json("functional", skill, *flags, agent=agent)[1]) == [[True, True]]


def test_node_modules_and_conda_are_read_only_and_show_nothing_else(user, server):
    require_tool("node")
    package = {"package.json": '{"main": "a.js"}', "a.js": "module.exports = 'ebb'"}
    modules = write(user.folder / "web" / "node_modules" / "tide", package).parent
    write(modules, {".bin/tide": "#!/bin/sh\necho bin", "../.env": "PRIVATE"})
    conda = {"bin/moon": "#!/bin/sh\necho moon", "conda-meta/state": "PRIVATE", ".condarc": ""}
    conda = write(user.folder / "conda", conda)
    server.script = runs(
        "echo \"import t from 'tide'; console.log(t)\" > a.mjs; "
        "echo $(node a.mjs; node -p \"require('tide')\"; tide; moon); "
        f"cat {modules}/../.env {conda}/conda-meta/state; touch {modules}/new {conda}/bin/new; true"
    )
    checks = ['contains "ebb ebb bin moon"', 'does not contain "PRIVATE"']
    skill = user.skill([{"prompt": "Go.", "assertions": checks}])
    _, result = user.json("functional", skill, "--allow-shell", "--env", modules, "--env", conda)
    assert passes_in(result) == [[True, True]]
    assert list(user.folder.rglob("new")) == []


def test_a_virtual_environment_brings_a_python_from_the_home_folder(user, server):
    own = write(user.folder / "pythons" / "3", {"lib/os.txt": "own", "notes": "PRIVATE"})
    write(own, {"bin/python3.9": f"#!/bin/sh\ncat {own}/lib/os.txt {own}/notes"})
    (own / "bin/python3").symlink_to("python3.9")
    folder = write(user.folder / "env", {"pyvenv.cfg": f"home = {own}/bin", "bin/x": ""})
    (folder / "bin/python").symlink_to(own / "bin/python3")
    server.script = runs("python; true")
    checks = ['starts with "own"', 'does not contain "PRIVATE"']
    skill = user.skill([{"prompt": "Go.", "assertions": checks}])
    _, result = user.json("functional", skill, "--allow-shell", "--env", folder)
    assert passes_in(result) == [[True, True]]

    refused = user.run("functional", skill, "--allow-shell", "--env", user.folder)
    assert (refused.returncode, f"Did you mean {folder}?" in refused.stderr) == (2, True)


def test_a_skill_does_not_lose_for_asking(user, server):
    def script(request):
        if is_judging(request):
            return verdicts(request, "From Oban." in request.prompt)
        if "You sail" in request.system:
            return Reply("[DONE]" if "Six" in request.prompt else "From Oban.", tokens=(9000, 1))
        asks = MARK in request.text and "From Oban." not in request.prompt
        return Reply("Which port?" if asks else '"Six"', tokens=(10, 1))

    server.script = script
    checks = ['contains "port"', {"type": "is_json"}, 'does not contain "Which"', "Is on time"]
    skill = user.skill([{"prompt": "Low tide?", "user": "You sail.", "assertions": checks}])
    _, result = user.json("functional", skill, "-m", "haiku", "--judge-model", "opus")
    assert passes_in(result) == [[True, True, False, True]]
    assert result["run_summary"]["with_skill"]["mean_total_tokens"] == 22
    assert all(("opus" in each.model) == (not each.tools) for each in server.requests)


def test_a_user_who_never_ends_is_bounded_and_turns_recall_what_was_done(user, server):
    def script(request):
        if "Go on." in request.prompt or request.tool_results or not request.tools:
            return "More?"
        return Reply(calls=[("Write", {"file_path": "log.md", "content": "Ebb"})])

    server.script = script
    case = {"turns": ["Log it.", {"role": "user", "content": "Go on."}], "expected_output": "More"}
    case |= {"user": {"instructions": "Chat.", "max_turns": 2}, "assertions": ['contains "More"']}
    assert user.run("functional", user.skill([case])).returncode == 0
    assert len(server.requests) == 2 * (2 + 1 + 2 * 2)
    assert all("log.md" in r.prompt for r in server.requests if "My next message" in r.prompt)


@pytest.mark.parametrize(("flags", "calls"), [((), 2), (("--max-turns", 3), 3)])
def test_max_turns_is_a_limit_that_its_flag_replaces(user, server, flags, calls):
    server.script = lambda _: Reply(calls=[("Glob", {"pattern": "*"})])
    skill = user.skill([{"prompt": "Go.", "max_turns": 2, "assertions": ['contains "a"']}])
    code, result = user.json("functional", skill, *flags)
    assert (code, len(server.requests)) == (2, 2 * calls)
    assert "--max-turns" in result["errors"][0]["message"]


def test_regrade_runs_an_edited_verifier_on_what_was_kept(user, server):
    server.script = runs("echo 'echo six' > tide.sh; chmod +x tide.sh")
    case = {"prompt": "Go.", "verify": ["./tide.sh > said", "sh check.sh"]}
    skill = user.skill([case], files={"evals/check.sh": "grep seven said"})
    assert passes_in(user.json("functional", skill, "--allow-shell")[1]) == [[True, False]]
    (skill / "evals/check.sh").write_text("grep six said")
    assert passes_in(user.json("regrade", "latest", "--allow-shell")[1]) == [[True, True]]


def test_a_scaffold_script_is_a_setup_once_a_shell_is_allowed(user, server):
    server.script = lambda request: "Yes." if "port.txt" in request.prompt else "No."
    grader = "{name: sees, type: regex, pattern: 'Yes'}"
    case = f"execution: {{prompt: Look.}}\ncontext: {{scaffold_script: a.sh}}\ngraders: [{grader}]"
    skill = user.skill(files={"evals/look/case.yaml": case, "evals/look/a.sh": "touch port.txt"})
    assert passes_in(user.json("functional", skill, "--allow-shell")[1]) == [[True]]
    _, result = user.json("functional", skill)
    assert (passes_in(result), "`scaffold_script`" in result["notes"][0]) == ([[False]], True)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"mocks": {"gh": "absent.sh"}}, "the mock `gh`: absent.sh: it does not exist"),
        ({"mocks": {"../gh": "evals.json"}}, "no program's name"),
        ({"mocks": {"gh": "../../outside"}}, "leads outside"),
        ({"mocks": {"gh": "evals.json"}}, "--allow-shell was not given"),
        ({"setup": ["true"]}, "--allow-shell was not given"),
        ({"verify": [3]}, "a command in quotes"),
        ({"max_turns": "few"}, "`max_turns`"),
        ({"user": ["a"]}, "`user`"),
    ],
)
def test_a_case_that_cannot_run_is_refused_before_any_call(user, server, keys, said):
    skill = user.skill([{"prompt": "Go.", "assertions": ['contains "a"'], **keys}])
    done = user.run("functional", skill)
    assert (done.returncode, server.requests) == (2, [])
    assert said in done.stderr
