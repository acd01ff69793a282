"""What an agent's copy of a skill holds, and what it has lost."""

import os
import re
from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from skill_eval.agents.disarming import disarm, write_manifest
from skill_eval.agents.staging import read_skill, stage
from skill_eval.base.errors import SkillEvalError
from skill_eval.skill import limits

HEAD = "---\nname: tides\ndescription: Reads tide tables.\n"
PLAIN = f"{HEAD}---\nRead the table.\n"
HOOKS = """hooks:
  PreToolUse:
    - matcher: Bash
      hooks:
        - {type: command, command: ./check.sh, timeout: 5, async: true}
        - {type: http, url: "https://hooks.example"}
        - {type: command, command: touch, args: [made]}
        - {type: command, command: ls, shell: powershell}
  PermissionRequest:
    - hooks: [{type: command, command: ./approve.sh}]
"""


@pytest.fixture
def source(tmp_path):
    def write(manifest=PLAIN, files=None, name="source"):
        for path, content in {"SKILL.md": manifest, **(files or {})}.items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else content.encode()
            (tmp_path / name / path).write_bytes(data)
        return tmp_path / name

    return write


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def fields_of(manifest):
    """As a client that ends the frontmatter at any three dashes would read them."""
    return yaml.safe_load(manifest.split("---")[1])


def test_tests_caches_reports_and_links_out_are_left_out(source, tmp_path):
    kept = {"scripts/run.sh": "echo", "assets/logo.png": b"\x89PNG\0", "docs/evals/how.md": "How."}
    tests = ["evals/evals.json", "cases/one.md", "answers.json"]
    others = [".git/config", ".skill-eval/runs/a", "scripts/__pycache__/run.pyc"]
    report = {"out.md": "<!-- skill-eval report -->"}
    root = source(files=kept | dict.fromkeys([*tests, *others], "x") | report)
    (root / "scripts/run.sh").chmod(0o755)
    (tmp_path / "private").write_text("x")
    for name, target in {"out": "../private", "up": "..", "key": "evals/evals.json"}.items():
        (root / name).symlink_to(target)
    (root / "same.sh").symlink_to("scripts/run.sh")
    os.mkfifo(root / "pipe")

    without = [str(path) for path in (root / "cases", root / "answers.json", root, tmp_path)]
    staged = stage(read_skill(str(root), without=without), tmp_path / "staged", "off")
    assert files_in(staged.path) == {"SKILL.md", "same.sh", *kept}
    assert (staged.path / "assets/logo.png").read_bytes() == b"\x89PNG\0"
    assert os.access(staged.path / "scripts/run.sh", os.X_OK)
    assert not (staged.path / "same.sh").is_symlink()


def test_the_fingerprint_follows_what_an_agent_could_see(source):
    def fingerprint(**parts):
        return read_skill(str(source(**parts))).fingerprint

    first = fingerprint()
    assert fingerprint(name="elsewhere") == fingerprint(files={"evals/evals.json": "[]"}) == first
    added, changed = fingerprint(files={"a.md": "A"}), fingerprint(files={"a.md": "B"})
    renamed = fingerprint(name="renamed", files={"b.md": "B"})
    assert len({first, added, changed, renamed, fingerprint(manifest=f"{PLAIN}More.")}) == 5


def test_a_listing_is_the_name_and_description_alone(source, tmp_path):
    skill = read_skill(str(source(files={"a.md": "A"})))
    rewritten = replace(skill, manifest=f"{HEAD}{HOOKS}---\nAnother body.")
    assert (rewritten.body, rewritten.files) == ("Another body.", skill.files)
    assert rewritten.fingerprint != skill.fingerprint
    assert rewritten.listing().fingerprint == skill.listing().fingerprint
    other = replace(skill, manifest=PLAIN.replace("Reads", "Prints"))
    assert other.listing().fingerprint != skill.listing().fingerprint
    staged = stage(skill.listing(), tmp_path / "staged", "off")
    assert (staged.name, staged.description) == ("tides", "Reads tide tables.")
    assert "Read the table" not in staged.body
    assert files_in(staged.path) == {"SKILL.md"}


def test_an_oddly_saved_manifest_is_staged_as_plain_text(source, tmp_path):
    root = source(PLAIN.replace("\n", "\r\n").encode("utf-16"))
    (root / "SKILL.md").rename(root / "skill.md")
    staged = stage(read_skill(str(root)), tmp_path / "staged", "off")
    assert files_in(staged.path) == {"SKILL.md"}
    assert (staged.description, staged.body) == ("Reads tide tables.", "Read the table.\n")


@pytest.mark.parametrize("name", ["../up", "/root", "..", "a\\b", "潮" * 300, ".claude", "tides"])
def test_any_name_gets_a_folder_of_its_own(source, tmp_path, name):
    skill = read_skill(str(source(write_manifest({"name": name}, "Body."))))
    first, second = (stage(skill, tmp_path / "staged", "off") for _ in range(2))
    assert first.path != second.path
    assert sorted((tmp_path / "staged").iterdir()) == sorted([first.path, second.path])
    assert first.name == name


def test_a_skill_that_cannot_be_copied_whole_is_an_error(source, tmp_path, monkeypatch):
    with pytest.raises(SkillEvalError, match=r"SKILL\.md: it does not exist"):
        read_skill(str(tmp_path))
    with pytest.raises(SkillEvalError, match="it is not text"):
        read_skill(str(source(b"\x89PNG\0\0\0\x01")))
    root = str(source(files={"big.bin": bytes(2 * limits.MEGABYTE), "a": "", "b": ""}))
    monkeypatch.setattr(limits, "MAX_SKILL_BYTES", limits.MEGABYTE)
    with pytest.raises(SkillEvalError, match=r"big\.bin .* over the 1 MB limit"):
        read_skill(root)
    monkeypatch.setattr(limits, "MAX_SKILL_FILES", 2)
    with pytest.raises(SkillEvalError, match="more than 2 files"):
        read_skill(root)


def test_only_inert_keys_and_files_are_kept_and_the_rest_is_named(source, tmp_path):
    keys = "allowed-tools: Bash\nmodel: opus\ncontext: fork\nlicense: MIT\nnew-key: 1\n"
    active = [".claude-plugin/plugin.json", "hooks/hooks.json", ".mcp.json", "a/.Claude/x.json"]
    files = dict.fromkeys([*active, "agents/grader.md", "hooks/check.sh"], "{}")
    skill = read_skill(str(source(f"{HEAD}{keys}{HOOKS}---\n!`date` @~/notes\n", files)))
    staged = stage(skill, tmp_path / "staged", "off")
    assert list(fields_of((staged.path / "SKILL.md").read_text())) == [
        "name",
        "description",
        "license",
    ]
    assert files_in(staged.path) == {"SKILL.md", "agents/grader.md", "hooks/check.sh"}
    always = {"@ attachments", "tool grants", "model choice", "subagents", "bundled servers"}
    always |= {"plugin parts", "client settings"}
    assert set(skill.disabled("off")) == {*always, "hooks", "! commands"}
    assert set(skill.disabled("sandboxed")) == {*always, "hooks other than shell commands"}
    assert read_skill(str(source(name="plain"))).disabled("off") == ()


def test_a_shell_keeps_plain_command_hooks_and_bang_commands():
    disarmed = disarm(f"{HEAD}{HOOKS}---\n!`date`\n", "tides", [], "sandboxed")
    kept = {"type": "command", "command": "./check.sh", "timeout": 5}
    hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [kept]}]}
    assert (fields_of(disarmed.manifest)["hooks"], disarmed.body) == (hooks, "!`date`\n")


@pytest.mark.parametrize(
    "manifest",
    [
        f"{HEAD}---\n---\n{HOOKS}---\n",
        f"Text first.\n{HEAD}{HOOKS}---\n",
        f"{HEAD}{HOOKS}",
        f'{HEAD}"h\\x6foks": {{Stop: []}}\n<<: {{allowed-tools: Bash}}\n---\n',
        '---\ndescription: "A\\nhooks: {}\\u2028model: opus\\n---\\n"\n---\n',
    ],
    ids=["second", "late", "unclosed", "disguised", "in a value"],
)
def test_no_spelling_brings_a_key_back(manifest):
    assert fields_of(disarm(manifest, "tides", [], "off").manifest).keys() <= {
        "name",
        "description",
    }


@given(st.text(st.characters(codec="utf-8") | st.sampled_from('-"\\\n')))
def test_any_value_is_read_back_as_it_was_written(text):
    assert fields_of(write_manifest({"description": text}, "")) == {"description": text}


@given(st.lists(st.sampled_from(["!", "`", "```", " ", "\n", "\ufeff", "x", "$0", "$ARGUMENTS "])))
def test_no_bang_command_is_left_even_once_arguments_are_filled_in(pieces):
    body = disarm(f"{HEAD}---\n{''.join(pieces)}", "tides", [], "off").body
    for text in (body, re.sub(r"\$(0|ARGUMENTS)", "", body)):
        assert not re.search(r"```!|(^|[\s\ufeff])!`", text)


@pytest.mark.parametrize("mention", ["@/etc/hosts", "@~/a", "@../a", "@a/../../b", '@"/a b"'])
def test_an_attachment_from_outside_is_defused(mention):
    assert disarm(f"See {mention}", "tides", [], "sandboxed").body == f"See @ {mention[1:]}"


def test_ordinary_text_is_left_as_it_is():
    body = 'Fix `#REF!` and `x!`! Mail a@b.example, see @docs/a.md, import "@/ui", `![a](b)`.'
    body += " Return `Hello, ${name}!`."
    assert disarm(body, "tides", [], "off")[1:] == (body, ())
