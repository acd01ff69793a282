"""Seeded faults in plugins and marketplaces, judged by us and by the real Claude Code CLI."""

import copy
import json
import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.machine import clean_environment
from support.models.server import DUMMY_KEY
from support.plugin_files import MANIFEST, MARKETPLACE, loading_findings, write
from support.shipping import require_tool

SEED = os.environ.get("SKILL_EVAL_SEED", "0")
CASES = 32
URL = "https://tides.invalid/api"
RUN = {"type": "command", "command": "true", "timeout": 5}
OPTION = {"type": "string", "title": "Port", "description": "Which port"}
LANGUAGE = {"command": "tide-ls", "args": ["--stdio"], "extensionToLanguage": {".tide": "tide"}}
SERVERS = {
    "local": {"command": "tides", "args": ["${user_config.port}"], "env": {"DEPTH": "1"}},
    "remote": {"type": "http", "url": URL, "headers": {"Accept": "text/plain"}},
}
EVENTS = {
    "PreToolUse": [{"matcher": "Bash", "hooks": [RUN]}],
    "Stop": [{"hooks": [{"type": "prompt", "prompt": "Done?"}]}],
}
ABOUT = {
    "version": "1.0.0",
    "description": "Reads tide tables.",
    "author": {"name": "Tides", "email": "team@tides.invalid"},
    "homepage": URL,
    "keywords": ["sea"],
}
PROMPT = "---\nname: {}\ndescription: Reads tides.\nallowed-tools: Read\n---\nRead the table.\n"
PARTS = {
    "more/tides/SKILL.md": PROMPT.format("tides"),
    "commands/high.md": PROMPT.format("high"),
    "agents/low.md": PROMPT.format("low"),
}
PLUGIN = {
    MANIFEST: {
        "name": "tides",
        **ABOUT,
        "skills": ["./more"],
        "commands": {"high": {"source": "./commands/high.md", "allowedTools": ["Read"]}},
        "agents": ["./agents/low.md"],
        "hooks": ["./more/hooks.json", EVENTS],
        "mcpServers": SERVERS,
        "lspServers": {"tide": LANGUAGE},
        "userConfig": {"port": OPTION, "unit": {**OPTION, "options": ["m", "ft"], "default": "m"}},
        "channels": [{"server": "local"}],
        "experimental": {"monitors": [{"name": "sea", "command": "true", "description": "Sea"}]},
    },
    "hooks/hooks.json": {"description": "Guards", "hooks": EVENTS},
    "more/hooks.json": {"hooks": {"SessionStart": [{"hooks": [RUN]}]}},
    ".mcp.json": {"mcpServers": SERVERS},
    **PARTS,
}
SOURCES = (
    {"source": "github", "repo": "example/tides", "ref": "main", "sha": "a" * 40},
    {"source": "git-subdir", "url": URL, "path": "tides"},
    {"source": "npm", "package": "@example/tides", "version": "1.0.0"},
    {"source": "archive", "url": f"{URL}.zip", "sha256": "a" * 64},
)
LISTED = {
    MARKETPLACE: {
        "name": "harbour",
        "owner": {"name": "Harbour"},
        "metadata": {"description": "Sea plugins", "pluginRoot": "./more"},
        "plugins": [
            {"name": "own", "source": "./", "strict": False, "skills": ["./more"], **ABOUT},
            {"name": "bare", "source": "tides", "tags": ["sea"], "hooks": EVENTS},
            *({"name": each["source"], "source": each} for each in SOURCES),
        ],
        "renames": {"old": "own"},
    },
    **PARTS,
}
VALUES = (
    *(None, True, 0, 7, 1.5, [], {}, ["x"], [7], {"x": "y"}),
    *("", "x", "two words", "more", "./more", "./gone", "./gone.json", "../out", "./../out.md"),
    *("/etc", "./commands/high.md", "claude-tides", "技能", URL),
)
LINES = (
    *("argument-hint: [port] [day]", "description: Use it: often", 'description: "open', "stray"),
    *("description: [a, b]", "name: 7", "allowed-tools: {a: b}", "shell: zsh", "  indented: 1"),
    *("description: |\n  Two\n  lines", "description: 'it's'", "model:\n\tsize: 1", "x: a --- b"),
)


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def mutated(files, rng):
    """The files with one change, which may be harmless, and what that was."""
    files = json.loads(json.dumps(files))
    texts = [path for path in files if path.endswith(".json")]
    roll = rng.random()
    if roll < 0.1 and MANIFEST in files:  # for a marketplace, the validator reads no Markdown
        path, line = rng.choice(["commands/high.md", "agents/low.md"]), rng.choice(LINES)
        files[path] = files[path].replace("\n---\n", f"\n{line}\n---\n")
        return files, f"{path}: {line}"
    if roll < 0.2:
        text = json.dumps(files[path := rng.choice(texts)], indent=1)
        at = rng.randrange(len(text))
        saved = f"\ufeff{text}", f"// x\n{text}", text.replace("\n", "\r\n"), text[:-1] + ",}"
        files[path] = rng.choice([*saved, text[:at], text[:at] + text[at + 1 :]])
        return files, f"{path}: {files[path]!r}"
    path, parent, key = rng.choice([(p, *each) for p in texts for each in places_in(files[p])])
    if roll < 0.35:
        del parent[key]
    elif roll < 0.5 and isinstance(parent, list):
        parent.append(copy.deepcopy(parent[key]))
    elif roll < 0.5:
        parent[rng.choice([key.swapcase(), f"{key}s"])] = parent.pop(key)
    else:
        parent[key] = rng.choice(VALUES)
    return files, f"{path}: at {key} of {json.dumps(parent)}"


@pytest.fixture
def claude(tmp_path, server):
    program = require_tool("claude")
    quiet = ("DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC")
    env = clean_environment(tmp_path / "home") | dict.fromkeys(quiet, "1")
    env |= {"ANTHROPIC_API_KEY": DUMMY_KEY, "ANTHROPIC_BASE_URL": server.url}

    def run(*args):
        command = [program, *map(str, args), "--json"]
        done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, timeout=120)
        return json.loads(done.stdout)

    return run


def judged(claude, tmp_path, files):
    """Each case's folder and change, the validator's errors and warnings, and our severities."""
    rng = random.Random(SEED)
    cases = [(files, "unchanged"), *(mutated(files, rng) for _ in range(CASES))]
    roots = [write(tmp_path / f"case-{n}", files) for n, (files, _) in enumerate(cases)]
    with ThreadPoolExecutor(4) as pool:
        reports = pool.map(lambda root: claude("plugin", "validate", root), roots)
        for root, (_, change), report in zip(roots, cases, reports, strict=True):
            parts = [report["manifest"], *report["contents"]]
            errors, warnings = ([x for p in parts for x in p[k]] for k in ("errors", "warnings"))
            ours = [f for f in loading_findings(root) if f.severity != "INFO"]
            yield root, change, errors, warnings, ours


def test_plugins_are_stopped_exactly_when_claude_code_refuses_them(claude, tmp_path):
    cases, wrong, refused = list(judged(claude, tmp_path, PLUGIN)), [], 0
    for root, change, errors, warnings, ours in cases:
        is_refused, complaints = False, []
        if errors or ours:
            listed = claude("--plugin-dir", root, "plugin", "list")
            (loaded,) = [each for each in listed if each["scope"] == "session"]
            is_refused, complaints = not loaded["enabled"], loaded.get("errors", [])
        refused += is_refused
        is_lost = complaints or any("ignored at runtime" in each["message"] for each in warnings)
        is_stopped = any(f.severity == "CRITICAL" for f in ours)
        if is_stopped != is_refused or bool(ours) != bool(errors or is_lost):
            wrong.append((change, errors, complaints, [(f.severity, f.title) for f in ours]))
    assert wrong == []
    assert 2 < refused < CASES - 2


def test_marketplaces_get_each_error_of_the_validator_and_no_other(claude, tmp_path):
    cases, wrong = list(judged(claude, tmp_path, LISTED)), []
    for _, change, errors, warnings, ours in cases:
        # The validator does not look for what an entry names, which is lost all the same.
        is_lost = any("loads no hooks" in each["message"] for each in warnings)
        others = [f for f in ours if f.severity == "CRITICAL" or f.code != "PLG-003"]
        if (errors and not ours) or (others and not errors and not is_lost):
            wrong.append((change, errors, [(f.severity, f.title) for f in ours]))
    assert wrong == []
    assert 2 < sum(bool(errors) for _, _, errors, _, _ in cases) < CASES - 2
