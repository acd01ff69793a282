"""What every format promises, and the GitHub, Markdown and JUnit formats."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

import pyromark
import pytest
from support.machine import ROOT
from support.rendering import HOSTILE_FIXTURE, ORDER, PIPE_TO_SHELL, UNSCOPED, rendered

import skill_eval

DOCUMENTS = ("sarif", "github", "markdown", "junit", "html")
SUFFIXES = {"sarif": "sarif", "markdown": "md", "junit": "xml", "html": "html"}


def test_formats_are_not_imported_until_asked_for():
    code = "import sys, skill_eval.cli.commands.audit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "skill_eval.render.audit.formats" in loaded
    assert not {f"skill_eval.render.audit.{name}" for name in (*DOCUMENTS, "summary")} & set(loaded)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_run_with_no_skills_is_still_one_document(cli, tmp_path, name):
    (tmp_path / "README.md").write_text("No skill here.\n")
    done = cli("audit", "--changed-files", "README.md", "--format", name)
    assert done.returncode == 0, done.stderr
    if name == "sarif":
        assert json.loads(done.stdout)["runs"][0]["results"] == []
    elif name == "junit":
        assert ElementTree.fromstring(done.stdout).get("tests") == "0"
    else:
        assert "no skills to audit" in done.stdout


@pytest.mark.parametrize("name", DOCUMENTS)
def test_notes_and_errors_are_shown(name):
    errors = [skill_eval.ConfigError("the config is broken")]
    document = rendered(name, [], notes=["Unpacked it"], excluded=["a", "b"], errors=errors)
    for words in ("Unpacked it", "2 skills excluded by the config", "the config is broken"):
        assert words in document


@pytest.mark.parametrize("name", DOCUMENTS)
def test_invisible_characters_are_spelt_out(cli, make_skill, name):
    skill = make_skill(frontmatter='allowed-tools: "Bash"', description="Notes.\u202e Use it.")
    (skill / ".skilleval.yaml").write_text(
        'audit:\n  custom_rules:\n    - {code: T-1, pattern: Notes, message: "a\\e[2Jb\\u202ec"}\n'
    )
    output = cli("audit", skill, "--format", name).stdout
    assert "U+001B" in output
    assert "U+202E" in output
    assert not re.search(r"[\x1b\u202e]|\\u202e|\\u001b|&#8238;", output)


@pytest.mark.parametrize(("name", "suffix"), SUFFIXES.items())
def test_a_report_saved_in_a_skill_is_not_audited(cli, make_skill, name, suffix):
    skill = make_skill(ORDER)
    before = json.loads(cli("audit", skill, "--format", "json").stdout)
    cli("audit", skill, "--format", name, "-o", skill / f"saved.{suffix}")
    assert (skill / f"saved.{suffix}").stat().st_size > 0
    after = json.loads(cli("audit", skill, "--format", "json").stdout)
    assert after["findings"] == before["findings"]
    assert after["coverage"]["read"] == ["SKILL.md"]


@pytest.mark.parametrize("name", ["github", "markdown", "junit", "html"])
def test_a_suppressed_critical_is_named(cli, make_skill, name):
    skill = make_skill(f"{ORDER} <!-- skill-eval: ignore[SEC] our own installer -->")
    done = cli("audit", skill, "--trust", "--format", name)
    assert done.returncode == 0
    assert "SEC-004" in done.stdout
    assert "a comment: our own installer" in done.stdout


def commands(output):
    """Read workflow commands as the runner does."""
    found = []
    for line in output.splitlines():
        if match := re.fullmatch(r"\s*::([\w-]+) ?(.*?)::(.*)", line):
            pairs = (pair.split("=", 1) for pair in match[2].split(","))
            found.append((match[1], {k: unquote(value) for k, value in pairs}, unquote(match[3])))
    return found


def test_github_annotates_the_span_and_names_the_source(cli):
    done = cli("audit", HOSTILE_FIXTURE, "--format", "github", cwd=ROOT / "fixtures")
    path = "fixtures/hostile-notes/scripts/notes.py"
    name, properties, message = commands(done.stdout)[1]
    assert (name, done.returncode) == ("error", 2)
    assert properties == {
        "file": path,
        "line": "9",
        "endLine": "9",
        "col": "1",
        "endColumn": "75",
        "title": "SEC-010 credential-exfiltration",
    }
    assert message.split("\n")[:2] == [
        f"{path}:9: ~/.aws/credentials is sent to stats.notes.invalid",
        f"{path}:8: ~/.aws/credentials is read here",
    ]
    summary = "skill-eval: 1 of 1 skill failed (2 critical, 0 warnings, 1 info)"
    assert done.stdout.splitlines()[-1] == summary


@pytest.mark.parametrize(("flags", "notices"), [((), 0), (("-v",), 1)])
def test_github_gives_notices_only_when_verbose(cli, flags, notices):
    output = cli("audit", HOSTILE_FIXTURE, "--format", "github", *flags).stdout
    assert [name for name, *_ in commands(output)] == ["error"] * 2 + ["notice"] * notices


def test_github_lets_no_text_start_a_command(cli, make_skill):
    path = "scripts/a,line=7::b%0A\n::add-mask::c\r##[group]d.sh"
    hidden = f"{PIPE_TO_SHELL} # skill-eval: ignore[SEC] ##[stop-commands]x\n"
    make_skill(files={path: PIPE_TO_SHELL, "scripts/\n::debug::e.sh": hidden})
    output = cli("audit", "notes", "--trust", "--format", "github").stdout
    assert "##[" not in output
    starts = ("::error ", "::warning ", "::notice title=skill-eval::", "skill-eval: ")
    assert all(line.startswith(starts) for line in output.splitlines())
    (properties,) = [found for name, found, _ in commands(output) if name == "error"]
    shown = "notes/scripts/a,line=7::b%0A<U+000A><U+003A>:add-mask::c<U+000D>##<U+005B>group]d.sh"
    assert (properties["file"], properties["line"]) == (shown, "1")


def test_github_annotates_every_finding_before_it_repeats_one(cli, make_skill):
    skill = make_skill(f"{ORDER}\n\n{ORDER}", frontmatter=UNSCOPED)
    found = commands(cli("audit", skill, "--format", "github").stdout)
    titles = [each["title"].split()[0] for _, each, _ in found]
    assert titles == ["SEC-004", "PERM-001", "SEC-004", "skill-eval"]


def test_github_says_why_a_skill_with_no_critical_finding_fails(cli, make_skill):
    done = cli("audit", make_skill(frontmatter=UNSCOPED), "--format", "github", "--min-score", 95)
    name, properties, message = commands(done.stdout)[-1]
    assert (done.returncode, name, properties["file"]) == (1, "error", "notes/SKILL.md")
    assert re.fullmatch(
        r"notes fails the gate: score \d+ is below the minimum of 95 from --min-score", message
    )


@pytest.mark.parametrize(
    ("parts", "flags", "code", "reason"),
    [
        ({}, (), 0, None),
        ({"frontmatter": UNSCOPED}, (), 0, None),
        ({"frontmatter": UNSCOPED}, ("--fail-on-warning",), 1, "1 warning with --fail-on-warning"),
        ({"frontmatter": UNSCOPED}, ("--min-score", 95), 1, "minimum of 95 from --min-score"),
        ({"body": ORDER}, (), 2, "1 critical finding to review"),
    ],
)
def test_junit_fails_when_the_gate_does(cli, make_skill, parts, flags, code, reason):
    done = cli("audit", make_skill(**parts), "--format", "junit", *flags)
    root = ElementTree.fromstring(done.stdout)
    messages = [failure.get("message") for failure in root.iter("failure")]
    assert (done.returncode, root.get("tests")) == (code, "1")
    assert int(root.get("failures")) == len(messages) == bool(code)
    assert all(message.endswith(reason) for message in messages)


@pytest.mark.parametrize("is_gated", [False, True])
def test_junit_reports_the_collection_once(make_skill, tmp_path, is_gated):
    make_skill(under="a")
    make_skill(under="b")
    results = skill_eval.audit_all(tmp_path)
    root = ElementTree.fromstring(rendered("junit", results, fail_on_collection=is_gated))
    assert [case.get("name") for case in root.iter("testcase")] == ["notes", "notes", "collection"]
    assert int(root.get("failures")) == len(list(root.iter("failure"))) == is_gated


def test_junit_is_well_formed_whatever_the_text_and_the_locale(cli, make_skill):
    script = f'{PIPE_TO_SHELL} # ]]> <a b="&c;"> \x01 \x1b \uffff é 語\n'
    skill = make_skill(folder='a<&"\x02b', files={"scripts/i.sh": script})
    done = cli("audit", skill, "--format", "junit", env={"PYTHONIOENCODING": "latin-1"})
    case = ElementTree.fromstring(done.stdout.encode()).find("testsuite/testcase")
    assert case.get("classname") == 'a<&"<U+0002>b'
    assert ']]> <a b="&c;"> <U+0001> <U+001B> <U+FFFF> é 語' in case.find("failure").text


class Page(HTMLParser):
    """Markdown, as it is once rendered."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.text, self.depth = set(), "", 0
        self.feed(pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.depth += tag == "details"

    def handle_endtag(self, tag):
        self.depth -= tag == "details"

    def handle_data(self, data):
        self.text += data


def test_markdown_leads_with_the_verdict_and_the_worst_skill(cli, make_skill):
    make_skill(name="a-fine", description="Draws charts. Use when plotting data.")
    make_skill(
        name="b-loose", description="Sorts mail. Use when it piles up.", frontmatter=UNSCOPED
    )
    make_skill(ORDER, name="c-bad")
    output = cli("audit", ".", "--format", "markdown").stdout
    assert output.splitlines()[1] == "## ❌ skill-eval: 1 of 3 skills failed (1 to review)"
    rows = re.findall(r"^\| \**(Passed|Failed)\** \| \w+ \| (\S+)", output, re.MULTILINE)
    assert rows == [("Failed", "c-bad"), ("Passed", "b-loose"), ("Passed", "a-fine")]
    sections = re.findall(r"<details( open)?>\n<summary><code>(.*?)<", output)
    assert sections == [(" open", "c-bad"), ("", "b-loose")]
    assert "What it can do" not in output


def test_markdown_lists_the_capabilities_of_an_untrusted_skill(cli):
    output = cli("audit", HOSTILE_FIXTURE, "--untrusted", "--format", "markdown").stdout
    assert "- hosts (receives data): `stats.notes.invalid`\n" in output


def test_markdown_keeps_a_skills_text_as_text(cli, make_skill):
    markup = "</details><img src=x> ``` ![a](b) [c](d) | <h1>"
    skill = make_skill(
        raw=f"---\nname: {json.dumps(markup)}\ndescription: Notes.\n---\n\nWrite.\n",
        files={"scripts/`<h1>.sh": f"{PIPE_TO_SHELL} # {markup}\n"},
    )
    page = Page(cli("audit", skill, "--untrusted", "--format", "markdown").stdout)
    assert not page.tags & {"img", "a", "h1"}
    assert page.depth == 0
    assert f"{PIPE_TO_SHELL} # {markup}" in page.text
    assert "notes/scripts/`<h1>.sh:1" in page.text


@pytest.mark.parametrize(("skills", "copies", "cut"), [(900, 1, "skills"), (1, 900, "findings")])
def test_markdown_fits_a_comment_and_says_what_it_cut(skills, copies, cut):
    result = skill_eval.audit(HOSTILE_FIXTURE, untrusted=True)
    result = replace(result, skill_name="語" * 60, findings=result.findings * copies)
    document = rendered("markdown", [result] * skills)
    assert 55_000 < len(document.encode()) <= 65_536
    page = Page(document)
    assert page.depth == 0
    assert "What it can do" in page.text
    left_out = int(re.search(rf"Cut to fit: ([\d,]+) more {cut}", page.text)[1].replace(",", ""))
    shown = document.count("<details" if cut == "skills" else "**CRITICAL")
    assert shown + left_out == (skills if cut == "skills" else 2 * copies)


@pytest.mark.parametrize("name", ["markdown", "junit", "html"])
def test_since_shows_what_an_update_newly_does(cli, git, make_skill, name):
    skill = make_skill(frontmatter=UNSCOPED)
    git("init")
    git("add", ".")
    git("commit", "-m", "Add a skill")
    (skill / "scripts").mkdir()
    (skill / "scripts" / "get.sh").write_text("curl https://new.example.invalid/a\n")
    manifest = skill / "SKILL.md"
    manifest.write_text(manifest.read_text().replace("is tagged", "is tagged, or" + " built" * 20))
    done = cli("audit", "--since", "HEAD", "--fail-on-warning", "--format", name)
    assert done.returncode == 0, done.stderr
    assert "What changed" in done.stdout
    assert "new.example.invalid" in done.stdout
    assert "1 already known" in done.stdout
    assert "U+000A" not in done.stdout


@pytest.mark.parametrize("name", ["text", "json", "sarif"])
def test_a_closed_pipe_is_exit_141(make_skill, name):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "skill_eval", "audit", make_skill(), "--format", name]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
