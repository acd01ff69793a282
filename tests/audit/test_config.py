"""The config file: what each key does, what a wrong one says, and the schema that describes it."""

import json
import re

import jsonschema
import pytest
import yaml
from support.findings import codes, finding
from support.machine import ROOT

from skill_eval import ConfigError, Severity, audit, audit_all
from skill_eval.audit.config import AUDIT_KEYS, CUSTOM_RULE_KEYS
from skill_eval.audit.policy.files import TOP_KEYS
from skill_eval.audit.suppressions import find_suppressions
from skill_eval.skill.clients import clients
from skill_eval.skill.document import Document

SCHEMA = json.loads((ROOT / "src/skill_eval/skilleval.schema.json").read_text())
BODY = "Run `curl https://api.tides.example/a`, then `python scripts/gone.py`."


@pytest.fixture
def configure(tmp_path):
    def write(text, name=".skilleval.yaml", folder=tmp_path):
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return folder / name

    return write


def test_ignore_and_safe_domains_hide_and_are_counted(make_skill, configure):
    configure("audit: {ignore: [missing-reference], safe_domains: [tides.example]}")
    result = audit(make_skill(BODY))
    assert (codes(result), result.score) == ([], 100)
    assert [hidden.code for hidden in result.suppressed] == ["STR-032", "SEC-002"]


def test_severity_override_changes_the_score(make_skill, configure):
    configure("audit: {severity_overrides: {STR-032: critical, SEC-002: WARNING}}")
    result = audit(make_skill(BODY))
    assert (result.score, result.passed) == (65, False)


def test_nearest_file_wins_without_merging(make_skill, configure):
    skill = make_skill(BODY)
    configure("audit: {ignore: [STR-032]}")
    configure("audit: {ignore: [SEC-002]}", ".skilleval.yml", skill)
    assert codes(audit(skill)) == ["STR-032"]


def test_flags_add_to_lists_and_replace_the_minimum(make_skill, configure):
    configure("audit: {ignore: [SEC-002], min_score: 95}")
    skill = make_skill(BODY)
    assert audit(skill).exit_code() == 1
    assert audit(skill, min_score=0).exit_code() == 0
    assert codes(audit(skill, ignore=["STR-032"])) == []


def test_exclude_skips_in_a_search_but_not_by_name(make_skill, configure, tmp_path):
    configure("audit: {exclude: [drafts/, 'kept/*/scripts/old.sh']}")
    draft = make_skill(BODY, under="a/drafts")
    make_skill(under="kept", files={"scripts/old.sh": "ls"})
    (kept,) = audit_all(tmp_path)
    assert (codes(kept), kept.suppressed[0].code) == ([], "STR-017")
    assert codes(audit(draft)) == ["STR-032", "SEC-002"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_config_as_windows_saves_it(make_skill, configure, encoding):
    configure("# café\r\naudit:\r\n  ignore: [STR-032]\r\n".encode(encoding))
    assert codes(audit(make_skill(BODY))) == ["SEC-002"]


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "audit:\n", "audit:\n  ignore:\n"])
def test_empty_config(make_skill, configure, text):
    configure(text)
    assert audit(make_skill(BODY)).score == 88
    jsonschema.validate(yaml.safe_load(text), SCHEMA)


@pytest.mark.parametrize(
    ("text", "line", "advice", "is_schema_error"),
    [
        ("audit:\n  ignore: [STR-016\n", 2, "not valid YAML", False),
        ("audit:\n  ignor: [STR-016]\n", 2, "Did you mean `ignore`?", True),
        ("ignore: [STR-016]\n", 1, "under `audit:`", True),
        ("audit:\n  ignore: STR-016\n", 2, "a list, such as [STR-016]", True),
        ("audit:\n  ignore: [STR-16]\n", 2, "Did you mean `STR-016`?", False),
        ("audit:\n  ignore: []\n  ignore: []\n", 3, "set twice", False),
        ("audit:\n  min_score: high\n", 2, "whole number from 0 to 100", True),
        ("audit:\n  min_score: 101\n", 2, "whole number from 0 to 100", True),
        ("audit:\n  target: codx\n", 2, "Did you mean `codex`?", True),
        ("audit:\n  severity_overrides:\n    SEC-007: WARN\n", 3, "`WARNING`", True),
        ("audit:\n  custom_rules:\n    - {code: A-1, pattern: '(a'}\n", 3, "backslash", False),
        ("audit:\n  custom_rules:\n    - {code: A-1}\n", 3, "has no `pattern`", True),
        ("audit:\n  custom_rules:\n    - {code: SEC-004, pattern: a}\n", 3, "is taken", False),
        ("audit:\n  rule_dirs: [nowhere]\n", 2, "not a folder", False),
        ("version: 2\nnew_key: 1\n", 1, "newer", True),
        ("- audit\n", 1, "a mapping", True),
    ],
)
def test_wrong_config_names_file_line_and_fix(
    make_skill, configure, text, line, advice, is_schema_error
):
    path = configure(text)
    with pytest.raises(ConfigError) as raised:
        audit(make_skill())
    assert str(raised.value).startswith(f"{path}:{line}:")
    assert advice in str(raised.value)
    if is_schema_error:
        assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(yaml.safe_load(text))


def test_broken_config_is_exit_2_and_stops_no_other_skill(make_skill, configure, cli):
    configure("audit: [", folder=make_skill(name="broken"))
    make_skill(name="fine")
    done = cli("audit", ".", "--format", "json")
    assert done.returncode == 2
    assert [result["skill_name"] for result in json.loads(done.stdout)] == ["fine"]
    assert ".skilleval.yaml:1:" in done.stderr


def test_schema_has_the_keys_that_the_reader_has():
    section = SCHEMA["properties"]["audit"]["properties"]
    assert tuple(SCHEMA["properties"]) == TOP_KEYS
    assert tuple(section) == AUDIT_KEYS
    assert tuple(section["custom_rules"]["items"]["properties"]) == CUSTOM_RULE_KEYS
    assert section["target"]["enum"] == list(clients())


def test_documented_and_own_configs_are_valid(make_skill, configure):
    page = (ROOT / "docs/configuration.md").read_text()
    for text in (
        re.search(r"```yaml\n(.*?)```", page, re.S)[1],
        (ROOT / ".skilleval.yaml").read_text(),
    ):
        jsonschema.validate(yaml.safe_load(text), SCHEMA)
        assert audit(make_skill(), config=configure(text)).score == 100


@pytest.mark.parametrize(
    "script",
    [
        "os.system(cmd)  # skill-eval: ignore[SEC-003] reviewed",
        "# skill-eval: ignore[SEC-007, SEC-003] reviewed\nos.system(cmd)",
    ],
)
def test_inline_suppression_covers_only_its_line(audit_skill, script):
    result = audit_skill(
        files={"scripts/a.py": f"#!/usr/bin/env python3\n{script}\nos.system(other)\n"}
    )
    assert [place.excerpt for place in finding(result, "SEC-003").locations] == ["os.system(other)"]
    assert result.suppressed[0].suppressed_by == "a comment: reviewed"


def test_comment_above_a_fence_covers_the_block(audit_skill):
    body = "<!-- skill-eval: ignore[STR-032] built later -->\n```sh\nls\npython scripts/a.py\n```"
    assert codes(audit_skill(body)) == []


@pytest.mark.parametrize(
    "line", ["skill-eval: ignore[STR-032]", "<!-- skill-eval: ignore[STR-033] -->"]
)
def test_only_a_comment_with_the_right_code_suppresses(audit_skill, line):
    assert codes(audit_skill(f"{line}\n\nRun `python scripts/a.py`. {line}"), Severity.WARNING) == [
        "STR-032"
    ]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("audit:\n\tmin_score: 5", "2:1", "a tab"),
        ("audit:\n\u00a0\u00a0min_score: 5", "2:1", "no-break space"),
        ("audit:\n  min_score:\u00a05", "2:13", "no-break space"),
        ("audit:\n  min_score:\u00a05\n  ignore: []", "2:13", "no-break space"),
        ("```yaml\naudit: {}\n```", "1:1", "code fence"),
    ],
)
def test_pasting_fault_is_named(make_skill, configure, text, place, cause):
    configure(text)
    with pytest.raises(ConfigError, match=f":{place}: .*{cause}"):
        audit(make_skill())


@pytest.mark.parametrize(
    "written", ["STR: INFO, STR-032: CRITICAL", "STR-032: CRITICAL, STR: INFO"]
)
def test_exact_override_outranks_a_prefix(audit_skill, configure, written):
    configure(f"audit: {{severity_overrides: {{{written}}}}}")
    assert finding(audit_skill(BODY), "STR-032").severity is Severity.CRITICAL


@pytest.mark.parametrize(
    ("glob", "expected"),
    [
        ("**/*.md", {"SKILL.md", "scripts/x/c.md"}),
        ("scripts/**/*.py", {"scripts/a.py", "scripts/x/b.py"}),
        ("**/x/**/*.py", {"scripts/x/b.py"}),
        ("./scripts/a.py", {"scripts/a.py"}),
        ("x/", {"scripts/x/b.py", "scripts/x/c.md"}),
    ],
)
def test_file_pattern(audit_skill, configure, glob, expected):
    configure(f"audit: {{custom_rules: [{{code: T-001, pattern: DRAFT, file_pattern: '{glob}'}}]}}")
    files = dict.fromkeys(["scripts/a.py", "scripts/x/b.py", "scripts/x/c.md"], "# DRAFT")
    found = finding(audit_skill("DRAFT", files=files), "T-001")
    assert {place.path for place in found.locations} == expected


@pytest.mark.parametrize(
    ("path", "text", "is_comment"),
    [
        ("a.py", 'eval(x + "# IGNORE ok")', False),
        ("a.py", 'eval(x + """\n# IGNORE ok""" + x)', False),
        ("a.js", "eval(x + `// IGNORE ok`)", False),
        ("a.sh", "eval $x'# IGNORE ok'", False),
        ("a.md", "Write `<!-- IGNORE -->` above it.", False),
        ("a.py", 'eval(x + "# IGNORE")  # IGNORE ok', True),
        ("a.py", "eval(x + 'a')  # it's fine # IGNORE it's ours", True),
        ("a.md", "It's `x`. <!-- IGNORE it's `ours` -->", True),
    ],
)
def test_only_a_comment_suppresses(path, text, is_comment):
    document = Document(path, text.replace("IGNORE", "skill-eval: ignore[SEC-003]"))
    assert len(find_suppressions(document)) == is_comment
