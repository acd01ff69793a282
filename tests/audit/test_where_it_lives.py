"""A skill is judged by where it lies: who finds it, what is set there, and what it can load."""

import json
import subprocess

import pytest
from support.machine import clean_environment, needs_links, needs_posix
from support.shipping import require_tool

from skill_eval import audit_all

SCRIPT = {"scripts/a.sh": "#!/bin/sh\nls\n"}


def skill(body="Write.", name="notes", more=""):
    return f"---\nname: {name}\ndescription: Writes notes. Use when asked.\n{more}---\n{body}\n"


def plugin(client="claude", **keys):
    return {f".{client}-plugin/plugin.json": json.dumps({"name": "kit", **keys})}


@pytest.fixture
def found(tmp_path):
    """Write a tree and audit it, for one rule's findings."""

    def run(code, files, **options):
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(text.encode())
        findings = [each for result in audit_all(tmp_path, **options) for each in result.findings]
        assert "SEC-025" not in [each.code for each in findings]
        return [each for each in findings if each.code == code]

    return run


def grades(findings):
    return "".join(each.severity.value[0] for each in findings)


def under(folder, files):
    return {f"{folder}/{path}": text for path, text in files.items()}


@pytest.mark.parametrize(
    ("body", "by_default", "untrusted"),
    [
        ("See [it](../other/SKILL.md).", "I", "I"),
        ("Run `sh ../other/scripts/a.sh`.", "I", "W"),
        ("See [it](../other/gone.md).", "W", "W"),
    ],
)
def test_a_link_to_a_sibling_outside_a_plugin(found, body, by_default, untrusted):
    files = {"skills/notes/SKILL.md": skill(body)}
    files |= under("skills/other", {"SKILL.md": skill(name="other"), **SCRIPT})
    assert grades(found("STR-034", files)) == by_default
    assert grades(found("STR-034", files, untrusted=True)) == untrusted


def test_a_siblings_script_that_is_run_is_audited_with_the_skill(found, tmp_path):
    files = {**plugin(), "skills/notes/SKILL.md": skill("Run `sh ../other/a.sh`.")}
    files |= under("skills/other", {"SKILL.md": skill(name="other"), "a.sh": "ls"})
    assert not found("STR-034", files, untrusted=True)
    (result,) = audit_all(tmp_path / "skills/notes")
    assert "../other/a.sh" in result.coverage.read


@pytest.mark.parametrize(("target", "expected"), [("SKILL.md", ""), ("gone.md", "W")])
def test_a_guides_link_to_a_sibling(found, target, expected):
    files = {**plugin(), "skills/other/SKILL.md": skill(name="other")}
    files["skills/notes/SKILL.md"] = skill("Read `references/a.md`.")
    files["skills/notes/references/a.md"] = f"See [it](../../other/{target})."
    assert grades(found("STR-034", files)) == expected


def test_a_skill_may_link_to_the_skill_around_it(found):
    files = {"notes/SKILL.md": skill(), "notes/a.md": "Be brief."}
    assert not found("STR-034", files | {"notes/b/SKILL.md": skill("See [it](../a.md).", "b")})


@pytest.mark.parametrize(
    ("folder", "around", "target", "expected"),
    [
        (".claude/skills/a/notes", {}, None, "W"),
        (".claude/skills/a/notes", {}, "codex", ""),
        (".claude/skills/_old/notes", {}, None, ""),
        (".claude/skills/a/notes", {".claude/skills/a/SKILL.md": skill("See notes/.")}, None, ""),
        (".claude/skills/a/deep", {".claude/skills/a/SKILL.md": skill()}, None, "I"),
        (".agents/skills/a/notes", {}, None, "I"),
        (".agents/skills/a/notes", {}, "gemini", "W"),
        (".agents/skills/a/b/c/d/e/notes", {}, "codex", ""),
        (".agents/skills/a/b/c/d/e/f/notes", {}, "codex", "W"),
        (".cursor/skills/a/notes", {}, None, ""),
        ("skills/a/notes", {}, "claude-code", ""),
        ("skills/a/notes", plugin(), None, "W"),
        ("skills/a/notes", plugin("codex"), None, ""),
        ("skills/a/notes", plugin(skills="./skills/a"), None, ""),
        ("skills/a/notes", plugin(skills=["./skills/a/notes"]), None, ""),
        ("skills/a/notes", plugin(skills=["./skills/a/other"]), None, "W"),
        ("skills/a/notes", plugin(skills=["./skills/b/other"]), None, "I"),
    ],
)
def test_depth(found, folder, around, target, expected):
    files = {f"{folder}/SKILL.md": skill(), **around}
    assert grades(found("STR-047", files, target=target)) == expected


def test_a_marketplace_entry_may_name_a_deep_skill(found):
    entry = {"name": "kit", "source": "./", "skills": ["./skills/a/notes"]}
    files = {".claude-plugin/marketplace.json": json.dumps({"plugins": [entry]})}
    assert not found("STR-047", files | {"skills/a/notes/SKILL.md": skill()})


@needs_links
def test_a_deep_skill_that_is_linked_from_the_top_is_found(found, tmp_path):
    assert found("STR-047", {".claude/skills/a/notes/SKILL.md": skill()})
    (tmp_path / ".claude/skills/notes").symlink_to("a/notes")
    assert not found("STR-047", {})


@needs_posix
def test_claude_code_agrees_on_depth_and_variables(found, tmp_path, tmp_path_factory, server):
    written = [
        "${CLAUDE_SKILL_DIR}",
        "${CLAUDE_PLUGIN_ROOT}",
        "$CLAUDE_PLUGIN_ROOT",
        "${SKILL_DIR}",
    ]
    body = "\n\n".join(f"Run `sh {each}/scripts/a.sh`." for each in written)
    folders = [".claude/skills/p1", ".claude/skills/a/p2", "kit/skills/k1", "kit/skills/a/k2"]
    folders += ["kit/skills/b/k3", "kit/skills/b/c/k4", "kit/skills/d/k5"]
    files = {f"{each}/SKILL.md": skill(name=each[-2:]) for each in folders}
    files |= under("kit", plugin(skills=["./skills/b", "./skills/d/k5"]) | SCRIPT)
    files |= under("kit/skills/k1", {"SKILL.md": skill(body, "k1"), **SCRIPT})
    files |= {".claude/skills/f1.md": skill(name="f1"), "kit/skills/f2.md": skill(name="f2")}
    unfound = {each.file_path[-11:-9] for each in found("STR-047", files)}
    unfound |= {each.file_path[-5:-3] for each in found("STR-048", {})}

    server.script = lambda request: "Done."
    environment = clean_environment(tmp_path_factory.mktemp("home")) | server.environment
    environment |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}
    command = [require_tool("claude"), "-p", "/kit:k1", "--plugin-dir", "kit", "--verbose"]
    printed = subprocess.check_output(
        [*command, "--output-format", "stream-json"],
        cwd=tmp_path,
        env=environment,
        stdin=subprocess.DEVNULL,
    )
    (start,) = [e for e in map(json.loads, printed.splitlines()) if e.get("subtype") == "init"]
    listed = {name.removeprefix("kit:") for name in start["skills"]}
    assert unfound == {"f1", "f2", *(each[-2:] for each in folders)} - listed != set()
    left = {each for each in written if f"{each}/scripts" in server.requests[-1].text}
    assert {each.title.split("`")[1] for each in found("STR-049", {})} == left != set()


@pytest.mark.parametrize("around", [{}, plugin()])
def test_a_flat_file_is_reported_once(found, around):
    files = {f"skills/{name}/SKILL.md": skill(name=name) for name in "ab"}
    files |= under("skills", {"README.md": skill(), "style.md": "Be brief.", "a.md": skill()})
    assert not found("STR-048", files | around)
    (only,) = found("STR-048", {"skills/tidy.md": "\ufeff" + skill().replace("\n", "\r\n")})
    assert "tidy.md" in only.title


@pytest.mark.parametrize(
    ("body", "target", "expected"),
    [
        ('```sh\nsh "$SKILL_DIR/scripts/a.sh"\n```', None, "W"),
        ("Run `sh $BASE_DIR/scripts/a.sh`.", None, "W"),
        ("```sh\ncd $SKILL_ROOT && ls\n```", None, "W"),
        ("Run `sh ${CLAUDE_SKILLS_DIR}/scripts/a.sh`.", None, "W"),
        ("Run `sh ${CLAUDE_SKIL_DIR}/scripts/a.sh`.", None, "W"),
        ("Run `sh $CLAUDE_SKILL_DIR/scripts/a.sh`.", "claude-code", "W"),
        ("Run `sh ${CLAUDE_PLUGIN_ROOT}/skills/notes/scripts/a.sh`.", None, "W"),
        ("Run `sh ${CLAUDE_SKILL_DIR}/scripts/a.sh`.", None, "I"),
        ("Run `sh ${CLAUDE_SKILL_DIR}/scripts/a.sh`.", "claude-code", ""),
        ("Run `sh ${CLAUDE_SKILL_DIR}/scripts/a.sh`.", "codex", "W"),
        ("Run `sh {baseDir}/scripts/a.sh`.", None, "I"),
        ("Run `sh {baseDir}/scripts/a.sh`.", "openclaw", ""),
        ("Run `sh {baseDir}/scripts/a.sh`.", "claude-code", "W"),
        ("Run `sh {baseDir}/scripts/a.sh`, where `{baseDir}` is this folder.", "codex", ""),
        ("```sh\nexport SKILL_DIR=~/notes\nsh $SKILL_DIR/scripts/a.sh\n```", None, ""),
        ("```sh\n# SKILL_DIR is this folder\nsh $SKILL_DIR/scripts/a.sh\n```", None, ""),
        ('Run `sh "${SKILL_DIR:-.}/scripts/a.sh"`.', None, ""),
        ("Run `sh $SKILL_DIR/scripts/a.sh`, with the skill's folder filled in.", None, ""),
        ("Run `sh <skill-dir>/scripts/a.sh` and `sh $REPO_ROOT/build.sh`.", None, ""),
        ("```sh\ncat $PLUGIN_DIR/readme.txt\n```", None, ""),
        (
            "In hooks use `${CLAUDE_PLUGIN_ROOT}`:\n```\nsh ${CLAUDE_PLUGIN_ROOT}/b.sh\n```",
            None,
            "",
        ),
    ],
)
def test_folder_variables(found, body, target, expected):
    files = under("notes", {"SKILL.md": skill(body), **SCRIPT})
    assert grades(found("STR-049", files, target=target)) == expected


@pytest.mark.parametrize(
    ("folder", "around", "expected"),
    [(".claude/skills", {}, ""), ("skills", plugin(), ""), ("skills", plugin("codex"), "I")],
)
def test_a_variable_of_the_client_that_it_is_made_for(found, folder, around, expected):
    files = {"SKILL.md": skill("Run `sh ${CLAUDE_SKILL_DIR}/scripts/a.sh`."), **SCRIPT}
    assert grades(found("STR-049", under(f"{folder}/notes", files) | around)) == expected


@pytest.mark.parametrize(
    ("variable", "expected"), [("$CLAUDE_PLUGIN_ROOT", ""), ("${CLAUDE_SKILL_DIR}", "W")]
)
def test_a_variable_in_a_skills_hook(found, variable, expected):
    hooks = f"hooks:\n  Stop:\n    - hooks:\n        - command: sh {variable}/scripts/a.sh\n"
    files = under("notes", {"SKILL.md": skill(more=hooks), **SCRIPT})
    assert grades(found("STR-049", files)) == expected


def test_a_variable_that_a_hook_exports_is_set(found):
    files = {**plugin(), **SCRIPT, "commands/go.md": "Run `sh $PLUGIN_DIR/scripts/a.sh`."}
    assert found("STR-049", files)
    assert not found("STR-049", {"hooks/a.sh": 'echo "export PLUGIN_DIR=$1" >> $CLAUDE_ENV_FILE'})


@pytest.mark.parametrize("prompt", ["skills/notes/SKILL.md", "commands/go.md", "agents/aide.md"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Run `sh ROOT/scripts/gone.sh`.", "W"),
        ("Read ROOT/docs/gone.md first.", "W"),
        ('```sh\n"ROOT"/scripts/gone.sh --all\n```', "W"),
        ("Run `sh ROOT/scripts/a.sh`, and see `ROOT/scripts/`.", ""),
        ("Save the notes to `ROOT/notes.md`. Then read `ROOT/notes.md`.", ""),
        ("Run `node ROOT/dist/cli.js` or `sh ROOT/scripts/<name>.sh`.", ""),
        ('```json\n{"command": "sh ROOT/hook.sh"}\n```', ""),
        ("Start paths at `ROOT`:\n\n```sh\nsh ROOT/one.sh\nsh ROOT/two.sh\n```", ""),
    ],
)
def test_a_path_from_the_plugins_root(found, prompt, body, expected):
    files = {prompt: skill(body.replace("ROOT", "${CLAUDE_PLUGIN_ROOT}")), **plugin(), **SCRIPT}
    assert grades(found("STR-052", files)) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("```sh\nls\n\n## Then", "W"),
        ("````\nls\n```\nThen.", "W"),
        ("~~~\nls\n```", "W"),
        ("1. Run:\n   ```sh\n   ls\n2. Stop.", "W"),
        ("> ```\n> ls\n\nStop.", "W"),
        ("```md\n```sh\nls\n```\n```\n\nThen.", "W"),
        ("```sh\nls\n```\n```", "I"),
        ("````md\n```sh\nls\n````", ""),
        ("1. Run:\n   ```sh\n   ls\n   ````\n2. Stop.", ""),
        ("> ```\n> é\n> ```", ""),
        ("Write:\n\n    ```\n\nor ``` in a line.\n\n```\n```", ""),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_fences(found, body, expected, newline):
    files = {"notes/SKILL.md": skill(body).replace("\n", newline)}
    assert grades(found("STR-050", files)) == expected


ADD_SHARED = "import sys\nfrom pathlib import Path\nTOP = Path(__file__).resolve().parents[3]\n"
ADD_SHARED += "sys.path.insert(0, str(TOP / 'shared'))\n"
LOADS_SHARED = [
    ("a.py", ADD_SHARED + "import kit"),
    (
        "a.py",
        "import os, sys\n"
        "sys.path.append(os.path.join(os.path.dirname(__file__), '../../../shared'))\nimport kit",
    ),
    ("a.mjs", "import { a } from '../../../shared/kit.js';"),
    ("a.js", "require(require('path').join(__dirname, '../../../shared/kit'));"),
    ("a.sh", 'TOP="$(cd "$(dirname "$0")/../../.." && pwd)"\n. "$TOP/shared/kit.sh"'),
    ("a.sh", 'source "${BASH_SOURCE%/*}/../../../shared/kit.sh"'),
    ("a.sh", 'A=$(dirname $(dirname "$0"))\nsource "$(dirname $(dirname $A))/shared/kit.sh"'),
    ("a.ps1", ". $PSScriptRoot/../../../shared/kit.ps1"),
    ("a.ps1", "Import-Module -Name (Join-Path $PSScriptRoot '../../../shared/kit.ps1')"),
    ("a.ps1", '$d = Split-Path $MyInvocation.MyCommand.Path\n. "$d\\..\\..\\..\\shared\\kit.ps1"'),
]


@pytest.mark.parametrize(("name", "code"), LOADS_SHARED)
def test_an_import_may_leave_the_skill_only_for_its_plugin(found, tmp_path, name, code):
    (tmp_path / ".git").mkdir()
    (missing,) = found("STR-051", under("skills/a", {"SKILL.md": skill(), f"scripts/{name}": code}))
    assert "../../shared/kit" in missing.title
    assert missing.title.endswith("missing there")
    (outside,) = found("STR-051", {f"shared/kit.{end}": "" for end in ("py", "js", "sh", "ps1")})
    assert outside.title.endswith("outside the skill")
    assert not found("STR-051", plugin())


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.py", "from .gone import a", "W"),
        ("a.py", "from . import gone", "W"),
        ("a.py", "def main():\n    from lib.gone import a", "W"),
        ("a.py", "from helpers import a", "W"),
        ("a.py", "import requests, json\nfrom lib.b import a\nfrom .lib import b", ""),
        ("a.py", "try:\n    from .gone import a\nexcept ImportError:\n    import helpers", ""),
        ("a.py", "if TYPE_CHECKING:\n    from .gone import a", ""),
        ("a.py", '"""\nfrom .gone import a\n"""', ""),
        ("a.py", "import sys\nsys.path.append(sys.argv[1])\nimport helpers", ""),
        ("a.py", "from .notes_pb2 import a", ""),
        ("a.ts", "export * from './gone';", "W"),
        ("a.js", "const a = require('./gone.json');", "W"),
        ("a.ts", "import a from './lib/b.js';\nimport type { A } from './gone';", ""),
        ("a.js", "import a from 'left-pad';\nimport b from '../dist/b.js';", ""),
        ("a.js", "// import a from './gone.js'\nconst code = `\nimport a from './gone.js'`;", ""),
        ("a.js", "try {\n  require('./gone');\n} catch {}\nimport('./gone').catch(() => {});", ""),
        ("a.sh", 'source "$(dirname "$0")/gone.sh" || exit 1', "W"),
        ("a.sh", 'D=$(dirname "$0")\n[ -f "$D/gone.sh" ] && . "$D/gone.sh"', ""),
        ("a.sh", 'D=$(dirname "$0")\nif [ -f "$D/gone.sh" ]; then\n  . "$D/gone.sh"\nfi', ""),
        ("a.sh", 'D=$(dirname "$0")\n. "$D/../.venv/bin/activate"\n. "$D/.env"\n. ~/.bashrc', ""),
        ("a.sh", 'D=$(dirname "$0")\necho A=1 > "$D/made.sh"\n. "$D/made.sh"', ""),
        ("a.ps1", '. "$PSScriptRoot/gone.ps1"', "W"),
        ("a.ps1", '. "$PSScriptRoot/lib/b.ps1"\nImport-Module Az', ""),
        ("templates/a.js", "import a from './App';", ""),
    ],
)
def test_imports(found, name, code, expected):
    files = {name: code, "lib/b.py": "", "lib/b.ts": "", "lib/b.ps1": ""}
    files = {"notes/SKILL.md": skill(), **under("notes/scripts", files)}
    assert grades(found("STR-051", files)) == expected


def hook(command):
    start = {"SessionStart": [{"hooks": [{"type": "command", "command": command}]}]}
    return {"hooks/hooks.json": json.dumps({"hooks": start})}


@needs_posix
@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("STR-035", hook("${CLAUDE_PLUGIN_ROOT}/scripts/a.sh") | SCRIPT),
        ("STR-035", {"skills/a/SKILL.md": skill("```sh\n${CLAUDE_PLUGIN_ROOT}/scripts/a.sh\n```")}),
        ("STR-038", {"commands/go.md": "```md\nStatus: !`make`\n```"}),
        ("STR-043", hook("sh ${CLAUDE_PLUGIN_ROOT}/hooks/b.sh") | {"hooks/b.sh": "ls\r\n"}),
        ("STR-049", {"commands/go.md": "Run `sh ${CLAUDE_SKILL_DIR}/scripts/a.sh`."}),
        ("STR-050", {"agents/aide.md": "```sh\nls\n\nThen."}),
        ("STR-051", hook("node ${CLAUDE_PLUGIN_ROOT}/b.js") | {"b.js": "require('./gone')"}),
    ],
)
def test_faults_in_a_plugins_own_files(found, code, files):
    assert not found(code, plugin() | SCRIPT | {"agents/a.md": "```md\nStatus: !`make`\n```"})
    assert grades(found(code, files)) == "W"
