"""What each list of a policy accepts as an item, and what an item allows."""

import json

import pytest
from support.findings import codes

import skill_eval
from skill_eval.audit.config import read_config
from skill_eval.base.errors import ConfigError


@pytest.fixture
def config(tmp_path):
    def write(text):
        (tmp_path / ".skilleval.yaml").write_text(text, encoding="utf-8")
        return str(tmp_path / ".skilleval.yaml")

    return write


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("polcy: {hosts: []}", "Did you mean `policy`"),
        ("hosts: []", "Indent it under `policy:`"),
        ("audit: {policy: {hosts: []}}", "unknown key `policy`"),
        ("policy:", "`policy` is empty"),
        ("policy: [a.example]", "should be a mapping"),
        ("policy: {host: []}", "Did you mean `hosts`"),
        ("policy: {hosts: }", "Write [] to allow none"),
        ("policy: {hosts: a.example}", "should be a list"),
        ("policy: {hosts: [], hosts: [a.example]}", "set twice"),
        ("policy: {hosts: []}\npolicy: {tools: []}", "set twice"),
        ("policy: {hosts: [[a.example]]}", "should be a string"),
        *(
            (f"policy: {{{key}: [{json.dumps(item)}]}}", f"cannot be an item of `{key}`")
            for key, items in {
                "hosts": ["", "*", "https://a.example", "a.*.example", ".a.example", "a.example:x"],
                "sources": ["", "acme/skills@v1", "acme/../b", "a b", "*"],
                "packages": ["pip:requests", "requests==2", "npm:a@1", "docker:python:3", "pypi:"],
                "tools": ["Bash(git", "Read, Write", "Bash(a) Bash(b)", "Bash()"],
                "required_fields": ["metadata.", "a b"],
            }.items()
            for item in items
        ),
    ],
)
def test_a_slip_is_an_error(config, text, cause):
    with pytest.raises(ConfigError, match=r"\.skilleval\.yaml:\d+:\d+: ") as raised:
        read_config(config(text))
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("key", "item", "inside", "outside"),
    [
        ("hosts", "*.A.example.", ["b.a.example", "*.b.a.example"], ["a.example", "ba.example"]),
        ("hosts", "2001:db8::/32", ["[2001:db8::1]"], ["[2001:db9::1]", "a.example"]),
        ("sources", "Acme", ["github.com/acme/a"], ["github.com/acme2/a", "gitlab.com/acme/a"]),
        ("sources", "git@gitlab.com:a/b.git", ["gitlab.com/a/b/c"], ["gitlab.com/a/bc"]),
        ("sources", "acme/kit-*", ["github.com/acme/kit-a"], ["github.com/acme/*"]),
        ("packages", "Tide_Kit", ["pypi:tide-kit", "apt:tide_kit"], ["npm:tide-kit"]),
        ("packages", "npm:@a/*", ["npm:@a/b"], ["npm:@ab/c", "pypi:@a/b"]),
        ("tools", "Bash", ["Bash", "bash(rm:*)"], ["BashOutput", "*"]),
        (
            "tools",
            "Bash(git:*)",
            ["Bash(git)", "Bash(git *)", "Bash(git log:*)", "Bash(git add .)"],
            ["Bash", "Bash(*)", "Bash(git*)", "Bash(gitk:*)", "Bash(git log; rm:*)", "Read(git a)"],
        ),
        ("tools", "Bash(git log)", ["Bash(git log)"], ["Bash(git log:*)"]),
        ("tools", "Read(docs/*)", ["Read(docs/*.md)"], ["Read(docs/**)", "Read(docs/..)", "Read"]),
        ("tools", "mcp__tides", ["mcp__tides__get", "mcp__tides__*"], ["mcp__tides2", "mcp__*"]),
    ],
)
def test_what_an_item_allows(config, key, item, inside, outside):
    (policy,) = read_config(config(json.dumps({"policy": {key: [item]}}))).policies
    assert [name for name in inside + outside if policy.allows(key, name)] == inside


def test_no_list_allows_all_and_an_empty_one_none(config, audit_skill):
    body = 'Run `curl https://a.example`, `curl "$B"` and `pip install tides==1`.'
    for lists, expected in {
        "tools: []": [],
        "hosts: []": ["POL-001", "POL-006"],
        "hosts: [unknown]": ["POL-001"],
        "packages: []": ["POL-003"],
    }.items():
        config(f"policy: {{{lists}}}")
        assert sorted(codes(audit_skill(body), "CRITICAL")) == expected


def test_an_address_is_no_listed_package_unless_its_source_is_listed(config, audit_skill):
    body = "Run `pip install tides==1 --extra-index-url https://index.example/simple`."
    config("policy: {packages: [tides]}")
    assert codes(audit_skill(body), "CRITICAL") == ["POL-003"]
    config("policy: {packages: [tides], sources: [index.example]}")
    assert audit_skill(body).passed


def test_verdicts(config, audit_skill):
    config("policy: {hosts: []}")
    assert audit_skill('Run `curl "$B"`.').verdict == "review"
    assert audit_skill("Run `curl https://a.example`.").verdict == "block"


def test_required_fields_need_a_value(config, audit_skill):
    config(
        "policy: {required_fields: [license, version, metadata.owner, metadata.a.b, metadata.c.d]}"
    )
    result = audit_skill(frontmatter="license: ''\nmetadata: {owner: ana, a.b: 1, c: {e: 1}}")
    missing = {each.subject for each in result.findings if each.code == "POL-005"}
    assert missing == {"license", "version", "metadata.c.d"}


def test_every_part_of_a_plugin_is_held_to_it(config, tmp_path):
    config("policy: {hosts: [github.com], sources: [acme], packages: [], tools: [Read]}")
    sources = [
        "./",
        {"source": "github", "repo": "acme/a"},
        {"source": "url", "url": "https://github.com/guest/b.git"},
        {"source": "npm", "package": "left-out"},
    ]
    hook = {"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/lib/a.sh"}
    files = {
        ".claude-plugin/plugin.json": {"name": "kit"},
        ".claude-plugin/marketplace.json": {
            "name": "m",
            "owner": {"name": "o"},
            "plugins": [{"name": f"p{n}", "source": each} for n, each in enumerate(sources)],
        },
        ".mcp.json": {"mcpServers": {"a": {"url": "https://server.example/mcp"}}},
        "hooks/hooks.json": {"hooks": {"Stop": [{"hooks": [hook]}]}},
        "lib/a.sh": "curl https://hook.example\n",
        "commands/a.md": "---\nallowed-tools: Read, Write\n---\nPost it to https://command.example.",
        "agents/a.md": "---\nname: a\ndescription: Helps.\ntools: Read, Edit\n---\nHelp.",
        "README.md": "Run `curl https://readme.example`.",
    }
    for path, content in files.items():
        (file := tmp_path / "kit" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content))
    found = skill_eval.audit(tmp_path / "kit", untrusted=True).findings
    assert {
        each.subject for each in found if each.code.startswith("POL") and each.verdict == "block"
    } == {
        *("server.example", "hook.example", "command.example"),
        *("github.com/guest/b", "npm:left-out", "Write", "Edit"),
    }
