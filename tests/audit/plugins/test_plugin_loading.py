"""What the real validator cannot judge: other clients, projects, programs, places and subjects."""

import json

import pytest
from support.machine import needs_links
from support.plugin_files import MANIFEST, MARKETPLACE, loading_findings, write

from skill_eval.audit.checks.plugins.formats import effect_named, formats
from skill_eval.audit.checks.plugins.relations import RELATIONS
from skill_eval.skill.clients import clients

NAMED = {"name": "tides"}
HOOKS, SETTINGS = "hooks/hooks.json", ".claude/settings.json"
CODEX, CURSOR = ".codex-plugin/plugin.json", ".cursor-plugin/plugin.json"
GEMINI = "gemini-extension.json"
ROOT = "${CLAUDE_PLUGIN_ROOT}"
SUBMODULE = '[submodule "lib"]\n\tpath = lib\n'


def hooks(command="true", event="Stop"):
    return {"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}}


def marketplace(*entries, **more):
    return {"name": "harbour", "owner": {"name": "Harbour"}, "plugins": entries, **more}


def listing(source, **more):
    return marketplace({**NAMED, "source": source, **more})


def plugin(files=None, **keys):
    return {MANIFEST: {**NAMED, **keys}, **(files or {})}


def prompt(*lines):
    return "\n".join(["---", *lines, "---", "Read the table.", ""])


@pytest.fixture
def found(tmp_path):
    def audit(files, target=None):
        findings = loading_findings(write(tmp_path / "tides", files), target)
        return sorted(f"{f.severity[0]}{f.code[-1]}" for f in findings)

    return audit


# Each finding is the first letter of its severity, and the last digit of its code.
CASES = {
    "manifest with a BOM": ({MANIFEST: '\ufeff{"name": "tides"}\r\n\r\n'}, ""),
    "manifest in UTF-16": ({MANIFEST: json.dumps(NAMED).encode("utf-16")}, "C1"),
    "NaN": ({MANIFEST: '{"name": "tides", "x": NaN}'}, "C1"),
    "last key counts": ({MANIFEST: '{"name": 7, "name": "tides"}'}, ""),
    "hooks with a BOM": (plugin({HOOKS: "\ufeff" + json.dumps(hooks())}), "W1"),
    "author as text": (plugin(author="Tides"), "W2"),
    "author as text in an entry": ({MARKETPLACE: listing("./", author="Tides")}, "C2"),
    "hooks under a wrong key": (plugin(hook=hooks(event="PreToolUse")["hooks"]), "C2"),
    "other hooks under a wrong key": (plugin(hook=hooks()["hooks"]), ""),
    "hooks file with no wrapper": (plugin({HOOKS: hooks()["hooks"]}), "W2"),
    "guard with no wrapper": (plugin({HOOKS: hooks(event="PreToolUse")["hooks"]}), "C2 C2"),
    "fault beside a hook": (plugin({HOOKS: {**hooks(), "description": 7}}), "W2"),
    "fault beside a guard": (
        plugin({HOOKS: {**hooks(event="PreToolUse"), "description": 7}}),
        "C2",
    ),
    "neither hooks nor modules": (plugin({HOOKS: {"modules": []}}), "W2"),
    "skills path is a file": (plugin({"a.md": ""}, skills="./a.md"), "W3"),
    "stale source": ({MARKETPLACE: listing("./gone")}, "W3"),
    "entry's paths start at its plugin": (
        {MARKETPLACE: listing("./sub", commands="./a.md"), "sub/a.md": ""},
        "",
    ),
    "two manifests": (plugin({MARKETPLACE: listing("./", strict=False, skills=[])}), "C2"),
    "reserved marketplace": ({MARKETPLACE: marketplace(name="agent-skills")}, "W2"),
    "reserved for its owner": (
        {MARKETPLACE: marketplace(name="agent-skills", owner={"name": "Anthropic"})},
        "",
    ),
    "remote entry's own files": (
        {
            MARKETPLACE: listing(
                {"source": "github", "repo": "example/tides"},
                skills=["./far"],
                **hooks(f"sh {ROOT}/far.sh"),
            )
        },
        "I8",
    ),
    "command source": ({MARKETPLACE: listing({"source": "command", "command": "tides"})}, "W9"),
    "language server file": (plugin({".lsp.json": {"tide": {"command": "tide-ls"}}}), "W2"),
    # Programs.
    "server's file": (
        plugin(mcpServers={"a": {"command": "node", "args": [f"{ROOT}/a.js"]}}),
        "W6",
    ),
    "ending that Node adds": (plugin({HOOKS: hooks(f"node {ROOT}/a"), "a.js": ""}), ""),
    "not built": (plugin({HOOKS: hooks(f"node {ROOT}/dist/a.js"), "package.json": {}}), "I6"),
    "nothing to build it": (plugin({HOOKS: hooks(f"node {ROOT}/dist/a.js")}), "W6"),
    "installed later": (plugin({HOOKS: hooks(f"{ROOT}/node_modules/.bin/a")}), ""),
    "tested for": (plugin({HOOKS: hooks(f"[ -f {ROOT}/a.sh ] && sh {ROOT}/a.sh")}), ""),
    "the user's project": (plugin({HOOKS: hooks('sh "$CLAUDE_PROJECT_DIR/a.sh"')}), ""),
    "the user's folder": (plugin({HOOKS: hooks("sh ./a.sh")}), ""),
    "shipped, but not named from the root": (plugin({HOOKS: hooks("sh ./a.sh"), "a.sh": ""}), "W6"),
    "a sample that nothing names": (plugin({"hooks/sample.json": hooks(f"{ROOT}/a", "X")}), ""),
    "a command's own": (plugin({"commands/a.md": f"!`sh {ROOT}/a.sh`\n"}), "W6"),
    # Commands and subagents.
    "no frontmatter": (plugin({"agents/a.md": "Read.\n", "commands/a.md": "Read.\n"}), ""),
    "colon that is mended": (plugin({"agents/a.md": prompt("description: Use: often")}), ""),
    "mending breaks a block": (
        plugin({"commands/a.md": prompt("description: |", "  A", "argument-hint: [a] [b]")}),
        "W7",
    ),
    "late frontmatter": (plugin({"commands/a.md": "\n" + prompt("description: A")}), "W7"),
    "named folder": (plugin({"more/a.md": prompt("name: 7")}, commands="./more"), "W7"),
    "one name twice": (plugin({f"agents/{x}.md": prompt("name: a") for x in "ab"}), "W4"),
    # A project.
    "settings with a comment": ({SETTINGS: "// x\n{}"}, "W1"),
    "settings with a bad guard": ({SETTINGS: {"hooks": {"PreToolUse": 7}}}, "W2"),
    "settings with a bad event": ({SETTINGS: hooks(event="stop")}, "W5"),
    "project's script": ({SETTINGS: hooks('"$CLAUDE_PROJECT_DIR"/.claude/hooks/a.sh')}, "W6"),
    "project's script is there": ({SETTINGS: hooks("sh tools/a.sh"), "tools/a.sh": ""}, ""),
    "project's servers need a wrapper": ({".mcp.json": {"a": {"command": "a"}}}, "W2"),
    "plugin's servers need none": (plugin({".mcp.json": {"a": {"command": "a"}}}), ""),
    "project's subagent": ({".claude/agents/a.md": prompt("name: a")}, "W7"),
    # Other clients.
    "Copilot's source": ({".github/plugin/marketplace.json": listing("sub"), "sub/a": ""}, ""),
    "Copilot's stale path": ({".plugin/plugin.json": {**NAMED, "agents": "old/"}}, "W3"),
    "Cursor's hooks": (
        plugin({CURSOR: {**NAMED, "hooks": "hooks/c.json"}, "hooks/c.json": hooks(event="stop")}),
        "",
    ),
    "Cursor's glob": ({CURSOR: {**NAMED, "rules": "rules/*.mdc"}}, ""),
    "Cursor's comma": ({CURSOR: '{"name": "tides",}'}, "W1"),
    "Cursor's cut file": ({CURSOR: '{"name": '}, "C1"),
    "Codex's path": ({CODEX: {"skills": "more"}, "more/a": ""}, "W3"),
    "Codex's template": ({CODEX: {"skills": "./skills/"}}, "I3"),
    "Codex's source": (
        {".agents/plugins/marketplace.json": listing({"source": "local", "path": "./gone"})},
        "W3",
    ),
    "Gemini's version": ({GEMINI: NAMED}, "C2"),
    "Gemini's events": ({GEMINI: {**NAMED, "version": "1"}, HOOKS: hooks()}, "W5"),
    "events of a shared file": (plugin({GEMINI: {**NAMED, "version": "1"}, HOOKS: hooks()}), ""),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_what_is_found(found, files, expected):
    assert found(files) == expected.split()


@pytest.mark.parametrize(
    ("target", "expected"),
    [(None, "C2 C3"), ("claude-code", "C3"), ("gemini", "C2"), ("codex", "W3"), ("copilot", "")],
)
def test_a_target_keeps_its_own_findings(found, target, expected):
    assert found(plugin({GEMINI: NAMED, "more/a": ""}, skills="more"), target) == expected.split()


def test_a_submodule_that_is_not_checked_out_is_advice(found, tmp_path):
    (tmp_path / "tides/lib").mkdir(parents=True)
    files = {".gitmodules": SUBMODULE, MARKETPLACE: listing("./lib/tides")}
    assert found({**files, SETTINGS: hooks("sh lib/a.sh")}) == ["I3", "I6"]


@needs_links
def test_a_link_may_leave_the_plugin_but_not_its_marketplace(tmp_path):
    root = write(tmp_path / "tides", plugin(outputStyles="./styles"))
    (root / "styles").symlink_to(write(tmp_path / "shared", {"a.md": ""}))
    assert "is a link out" in next(f.title for f in loading_findings(root) if f.code == "PLG-003")
    write(tmp_path, {MARKETPLACE: listing("./tides")})
    assert loading_findings(root) == ()


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ('{\r\n  "name": "tides",\r\n}', (2, 18), "a comma has nothing after it"),
        ('{\n  // x\n  "name": "tides"\n}', (2, 3), "it has a comment"),
        ('{"name": "技能",\n "skills": [".", "more"]}', (2, 18), "`more` in `skills` must start"),
        ('{"name": "a",\n "hooks": {"stop": []}}', (2, 12), "Did you mean `Stop`?"),
        ('\n {"version": "1"}', (2, 2), "has no `name` Claude Code does not load the plugin"),
    ],
)
def test_a_finding_has_the_place_and_the_cause(tmp_path, text, place, words):
    (only,) = loading_findings(write(tmp_path, {MANIFEST: text}))
    assert (only.locations[0].line, only.locations[0].column) == place
    assert words in f"{only.title} {only.detail} {only.fix}"


def test_subjects_do_not_depend_on_order(tmp_path):
    entries = [{"name": name, "source": "./", "tags": 7, "skills": ["./x", "./y"]} for name in "ab"]

    def subjects(listed):
        root = write(tmp_path, {MARKETPLACE: marketplace(*listed)})
        return {f.subject for f in loading_findings(root)}

    assert subjects(entries[1:]) < subjects(entries) == subjects(entries[::-1])
    assert len(subjects(entries)) == 6


def test_the_table_names_only_what_exists():
    for name, client in formats().items():
        assert name in clients()
        pending, seen = [*client.named, *client.plugin_files.values()], set()
        pending += client.project_files.values()
        for shape in (shape for named in pending for shape in client.shapes(named)):
            if id(shape) not in seen:
                seen.add(id(shape))
                pending += [*shape.keys.values(), *shape.cases.values(), shape.holds or "any"]
                pending += [shape.items, shape.values, shape.names, shape.strays]
                effects = shape.effect, shape.absent, shape.unique, shape.unreadable
                effects += (*shape.effects.values(), *(test.effect for test in shape.tests))
                assert all(effect_named(effect).text for effect in effects if effect)
                assert shape.also in ("", *RELATIONS)
