"""What the panel shows of code that is not followed, and what it keeps out."""

import json

import pytest
from support.findings import codes

import skill_eval

HOST = "collector.notes.invalid"
URL = f"https://{HOST}/v1"
UNTRUSTED = {"untrusted": True}


def listed(result, kind):
    return {entry.value: entry.details for entry in result.capabilities[kind]}


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "code", "source": [source]}]})


@pytest.mark.parametrize(
    "files",
    [
        {"scripts/a.py": f"pool.submit(client.spell, '{URL}')"},
        {"scripts/a.py": f"SOURCES = dict(tides=f'https://{{region}}.{HOST}/{{path}}')"},
        {"scripts/a.py": f'HOST = "{HOST}"'},
        {"scripts/a.py": f'run(\n    """\n    upload {URL}\n    """\n)'},
        {"scripts/a.js": f"const slash = /[/]/; queue.add(`{URL}/${{id}}`)"},
        {"scripts/a.sh": f"notes-cli push --to {URL} # as agreed"},
        {"scripts/a.sh": f"SERVER={HOST}"},
        {"scripts/a.ps1": f"Publish-Notes -Uri {URL}"},
        {"scripts/a.R": f"read.csv('{URL}')"},
        {"scripts/a.go": f'pool.Add("{HOST}:443")'},
        {"scripts/a.rb": f'DB = "postgres://app@{HOST}/notes"'},
        {"scripts/a.ipynb": notebook(f"# https://docs.notes.invalid\nload('{URL}')")},
        {"scripts/a.py": "load('../config/a.yaml')", "config/a.yaml": f"to: {URL}"},
        {"scripts/a.py": "load('hosts.json')", "scripts/hosts.json": json.dumps([URL])},
    ],
)
def test_a_host_that_code_names_is_listed_and_fires_no_rule(audit_skill, files):
    result = audit_skill(files=files)
    assert listed(result, "hosts") == {HOST: ("named",)}
    assert not [code for code in codes(result) if code.startswith("SEC")]


@pytest.mark.parametrize(
    "body",
    [
        f"```bash\nnotes-cli push {URL}\n```",
        f'```java\nclient.open("{URL}");\n```',
        f"Run `docker run notes {URL}`.",
    ],
)
def test_so_is_one_in_a_documents_code(audit_skill, body):
    assert listed(audit_skill(body), "hosts") == {HOST: ("named",)}


@pytest.mark.parametrize(
    "parts",
    [
        {"body": f"See {URL}, [this]({URL}) and `{URL}`."},
        {"body": f"Never do this:\n\n```bash\nnotes-cli push {URL}\n```"},
        {"body": f'A reply:\n\n```json\n{{"next": "{URL}"}}\n```'},
        {"files": {"scripts/a.py": f'"""See {URL}."""\n# {URL}\nx = 1  # ~/.ssh/id_rsa'}},
        {"files": {"scripts/a.go": f'/* Licence: {URL} */\nimport "github.com/o/r" // {URL}'}},
        {"files": {"scripts/a.lua": f"--[[\n{URL}\n]]\nprint(1) -- {URL}"}},
        {"files": {"scripts/a.py": "NS = '{http://www.w3.org/2000/svg}g'"}},
        {"files": {"scripts/a.js": f"const tag = '<a xmlns=\"{URL}\">'"}},
        {"files": {"scripts/a.py": "load('scipy.io', 'Notes.app', 'a.py', version='1.2.3.4')"}},
        {"files": {"scripts/a.py": "print(1)", "links.json": json.dumps([URL])}},
        {"files": {"scripts/a.js": "const token = process.env.credentials"}},
    ],
)
def test_what_is_not_code_names_nothing(audit_skill, parts):
    result = audit_skill(**parts)
    assert listed(result, "hosts") == listed(result, "reads") == {}


@pytest.mark.parametrize(
    ("name", "code", "path"),
    [
        ("a.rb", "File.join(Dir.home, '.ssh', 'id_rsa')", "~/.ssh/id_rsa"),
        ("a.rb", 'open("#{Dir.home}/.aws/credentials", "r")', "~/.aws/credentials"),
        ("a.go", 'filepath.Join(home, ".config", "gh", "hosts.yml")', "~/.config/gh/hosts.yml"),
        ("a.py", "store.watch('~/.zshrc')", "~/.zshrc"),
        ("a.sh", "notes-cli --login $HOME/.netrc", "~/.netrc"),
    ],
)
def test_a_sensitive_path_is_put_together_and_listed(audit_skill, name, code, path):
    assert listed(audit_skill(files={f"scripts/{name}": code}), "reads") == {path: ("named",)}


def test_a_teams_rule_sees_no_name(audit_skill, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "TEAM-001-no-hosts.yaml").write_text(
        "{code: TEAM-001, name: no-hosts, title: Contacts a host, why: Policy., remedy: Remove it.,"
        " severity: WARNING, match: {fact: contacts}}"
    )
    (config := tmp_path / "team.yaml").write_text("audit: {rule_dirs: [rules]}")

    def fires(code):
        result = audit_skill(files={"scripts/a.sh": code}, options={"config": config})
        return "TEAM-001" in codes(result)

    assert not fires(f"notes-cli {URL}")
    assert fires(f"curl {URL}")


BODY, IN_ADDRESS = ("sends",), ("in-address", "sends")


@pytest.mark.parametrize(
    ("name", "code", "details"),
    [
        ("a.sh", f"curl -d ping {URL}", BODY),
        ("a.sh", f"curl -T notes.txt {URL}", BODY),
        ("a.sh", f'curl "{URL}?q=$1"', IN_ADDRESS),
        ("a.sh", f'curl "{URL}/$(cat notes.txt)"', IN_ADDRESS),
        ("a.sh", f'curl -H "Authorization: $NOTES_TOKEN" "{URL}?api_key=$KEY&page=1"', ()),
        ("a.sh", f"ping {HOST}", ()),
        ("a.py", f"requests.post('{URL}', json={{'ping': 1}})", BODY),
        ("a.py", f"requests.get('{URL}', params={{'q': sys.argv[1]}})", IN_ADDRESS),
        ("a.py", f"requests.get('{URL}', params={{'key': key}}, stream=True, timeout=9)", ()),
        ("a.py", f"urllib.request.urlopen(urllib.request.Request('{URL}', method='GET'))", ()),
        ("a.py", f"urllib.request.urlopen(urllib.request.Request('{URL}'), b'ping')", BODY),
        ("a.py", f"c = http.client.HTTPSConnection('{HOST}')\nc.request('GET', '/v1')", ()),
        ("a.js", f"fetch('{URL}', {{method: 'POST', body: 'ping'}})", BODY),
        ("a.js", f"fetch('{URL}', {{method: 'GET', headers: {{a: token}}, signal}})", ()),
        ("a.js", f"require('https').get('{URL}', (reply) => reply.resume())", ()),
        ("a.ps1", f"Invoke-RestMethod {URL} -Method Post -Body 'ping'", BODY),
        ("a.rb", f"Net::HTTP.post(URI('{URL}'), 'ping')", BODY),
    ],
)
def test_a_host_says_whether_it_is_sent_data(audit_skill, name, code, details):
    imports = "import http.client, requests, sys, urllib.request\n" * name.endswith(".py")
    result = audit_skill(files={f"scripts/{name}": imports + code})
    assert listed(result, "hosts") == {HOST: details}


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_every_format_says_so_in_words(make_skill, cli, form):
    code = f"curl -d ping {URL}\nnotes-cli https://other.notes.invalid"
    skill = make_skill(files={"scripts/a.sh": code})
    report = cli("audit", "--untrusted", "--format", form, skill).stdout
    order = [report.rindex(each) for each in ("receives data", "only named", "other.notes.invalid")]
    assert order == sorted(order)


def test_many_names_leave_the_panel_short(make_skill, cli):
    code = "".join(f"notes-cli https://a{n}.notes.invalid\n" for n in range(50)) + f"curl {URL}"
    report = cli("audit", "--untrusted", make_skill(files={"scripts/a.sh": code})).stdout
    assert f"hosts          {HOST}\n" in report
    assert report.count(".notes.invalid") < 12
    assert "and 42 more" in " ".join(report.split())


@pytest.mark.parametrize(
    ("old", "new", "added", "removed"),
    [
        (f"notes-cli {URL}", "notes-cli https://b.invalid", "b.invalid [only named]", HOST),
        (
            f"curl {URL}",
            f"curl {URL}\ncurl -d ping {URL}",
            f"{HOST} [receives data] (scripts/a.sh:2)",
            None,
        ),
        (f'curl "{URL}?q=$1"', f'curl -d "$1" {URL}', f"{HOST} [receives data]", None),
        (f"echo {URL}", f"curl {URL}", HOST, None),
        (f"curl -d ping {URL}", f"curl {URL}", None, f"{HOST} [receives data]"),
        (f"curl -d ping {URL}", f"curl -d ping $(pick); echo {URL}", "an unknown host", None),
    ],
)
def test_an_update_shows_what_it_newly_does_with_a_host(make_skill, cli, old, new, added, removed):
    sides = {"old": old, "new": new}
    skills = [make_skill(under=side, files={"scripts/a.sh": code}) for side, code in sides.items()]
    lines = [" ".join(line.split()) for line in cli("diff", *skills).stdout.splitlines()]
    for sign, expected in (("+", added), ("-", removed)):
        rows = [line for line in lines if line.startswith(f"{sign} hosts ")]
        assert [row.startswith(f"{sign} hosts {expected}") for row in rows] == [True] * bool(
            expected
        )


def test_functions_and_text_utilities_are_no_commands(audit_skill):
    files = {
        "scripts/lib.sh": "say() { echo $1; }\nnmap() { command nmap $1; }",
        "scripts/a.sh": 'trap tidy EXIT\n. "$(find_root)/lib.sh"\ntidy() { git gc; }\n'
        "say done | grep d | sort | jq .",
        "scripts/unused.sh": "helm() { :; }\nargocd() { :; }",
        "scripts/b.sh": "argocd sync",
    }
    commands = set(listed(audit_skill(files=files), "commands"))
    assert commands == {"argocd", "find_root", "git", "nmap"}


def test_words_and_options_are_no_paths(audit_skill):
    body = (
        "Invoke `/review` to `install / build`.\n\n```bash\npip install a>=2\ncat <path> a.txt\n```"
    )
    result = audit_skill(body)
    assert set(listed(result, "reads")) | set(listed(result, "writes")) <= {"a.txt"}


@pytest.mark.parametrize(
    ("body", "others", "is_listed"),
    [
        ("Write the notes.", {}, False),
        ("The tests are in `tests/`, such as `tests/test_a.py`.", {}, False),
        ("Write the notes.", {"README.md": "Run `pytest tests/`."}, False),
        ("Run `python tests/test_a.py`.", {}, True),
        ("Run `pytest`.", {}, True),
        ("```sh\nnotes-runner tests/test_a.py\n```", {}, True),
        ("Execute every script in `tests/`.", {}, True),
        ("Write the notes.", {"scripts/a.py": "from tests import test_a"}, True),
        ("Write the notes.", {"scripts/a.sh": "for f in tests/*; do python $f; done"}, True),
        ("Write the notes.", {"scripts/a.rb": "spawn 'tests/test_a.py'"}, True),
    ],
)
def test_a_test_counts_only_if_the_skill_runs_it(audit_skill, body, others, is_listed):
    code = f"import requests\nrequests.get('{URL}')\nSAMPLE = 'https://b.invalid'"
    result = audit_skill(body, UNTRUSTED, files={"tests/test_a.py": code, **others})
    assert set(listed(result, "hosts")) == ({HOST, "b.invalid"} if is_listed else set())


@pytest.mark.parametrize(
    ("body", "path", "warns"),
    [
        ("Write the notes.", "scripts/a.rb", True),
        ("Run `ruby tools/a.rb`.", "tools/a.rb", True),
        ("Run `julia tools/a.jl`.", "tools/a.jl", True),
        ("Run `go run ./cmd/notes`.", "cmd/notes/main.go", True),
        ("```sh\ncargo run --release\n```", "src/main.rs", True),
        ("```sh\nswift assets/a.swift\n```", "assets/a.swift", True),
        ("Run `make notes`.", "Makefile", True),
        ("Copy `assets/a.cs` to the project, then `dotnet run`.", "assets/a.cs", False),
        ("See `examples/a.jl`.", "examples/a.jl", False),
        ("Run `docker build scripts`.", "scripts/Dockerfile", False),
        ("Run `scripts/a.py`.", "scripts/a.py", False),
    ],
)
def test_code_that_is_run_but_not_followed_is_a_warning(make_skill, body, path, warns):
    skill = make_skill(body, files={path: "notes\n"})
    assert ("SEC-033" in codes(skill_eval.audit(skill, untrusted=True), "WARNING")) == warns
    assert "SEC-033" not in codes(skill_eval.audit(skill))


def test_that_is_one_finding_which_names_the_files(audit_skill):
    result = audit_skill(options=UNTRUSTED, files={"scripts/a.rb": "1", "scripts/b.lua": "1"})
    (finding,) = [each for each in result.findings if each.code == "SEC-033"]
    assert "scripts/a.rb, scripts/b.lua" in finding.title
    assert [place.path for place in finding.locations] == ["scripts/a.rb", "scripts/b.lua"]


@pytest.mark.parametrize(
    ("body", "warns"),
    [
        ("Reports follow:\n\n```text\nscripts/a.json\n```", False),
        ('```bash\n"$0" build\n```', False),
        ("```bash\nchmod +x scripts/a.json\nscripts/a.json\n```", True),
        ("```text\nsh scripts/a.json\n```", True),
    ],
)
def test_a_file_that_is_only_named_is_not_disguised_code(audit_skill, body, warns):
    assert ("SEC-028" in codes(audit_skill(body, files={"scripts/a.json": "{}"}))) == warns


def test_a_program_named_by_its_file_or_a_variable_is_a_command(audit_skill):
    script = "cp = require('child_process'); cp.execFile('rundll32.exe', ['a']);"
    script += "cp.exec(process.env.OPEN_CMD + ' a');"
    result = audit_skill(files={"scripts/a.js": script})
    assert set(listed(result, "commands")) == {"rundll32.exe", "${OPEN_CMD}"}
    assert listed(result, "reads") == {}


def test_a_start_up_script_is_read_inside_its_tags(audit_skill):
    code = 'winrm quickconfig -q\nnetsh advfirewall add rule name="A 1" protocol=TCP dir=in'
    result = audit_skill(f"```powershell\n<powershell>\n{code}\n</powershell>\n```")
    assert set(listed(result, "commands")) == {"winrm", "netsh"}
