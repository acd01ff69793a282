"""Every rule's own examples, and the page that is generated from them."""

import os
import shutil

import pytest
from support.findings import codes
from support.machine import ROOT
from support.outside import only_questions

from skill_eval.audit import rule_examples
from skill_eval.audit.catalog import builtin_rules, read_rule_folder
from skill_eval.audit.checks import CHECKS
from skill_eval.audit.config import default_config
from skill_eval.audit.engine import audit_skill
from skill_eval.audit.matching import Match
from skill_eval.audit.rule_examples import read_examples, try_example
from skill_eval.base import disk
from skill_eval.skill.clients import clients

RULES = [rule for rule in builtin_rules() if rule.check]


@pytest.fixture(autouse=True)
def held_to_questions(monkeypatch):
    """Between them the examples run every check."""

    def traced(*arguments):
        with only_questions(), disk.tracing():
            return audit_skill(*arguments)

    monkeypatch.setattr(rule_examples, "audit_skill", traced)


def tried(rule, kind):
    (example,) = (each for each in read_examples(rule) if each.kind == kind)
    if "links" in example.as_written and os.name == "nt":
        pytest.skip("needs POSIX links")
    return try_example(example, default_config())


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_example_fires(rule):
    if rule.name == "not-executable" and os.name == "nt":
        pytest.skip("needs POSIX modes")
    assert rule.code in codes(tried(rule, "fires").result)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_near_miss_stays_quiet(rule):
    result = tried(rule, "quiet").result
    assert rule.code not in codes(result)
    assert result.passed


@pytest.mark.filterwarnings("error")
def test_our_rules_pass_the_checks_on_a_teams(tmp_path):
    declared = [rule for rule in RULES if isinstance(rule.check, Match)]
    for rule in declared:
        shutil.copy(rule.path, tmp_path)
    assert len(read_rule_folder(str(tmp_path))) == len(declared) > 20


def test_files_are_named_for_their_rules():
    names = sorted(path.name for path in ROOT.glob("rules/*/*"))
    assert names == sorted(f"{rule.code}-{rule.name}.yaml" for rule in builtin_rules())


def test_every_check_is_used():
    assert set(CHECKS.values()) <= {rule.check for rule in RULES}


def test_security_rules_map_to_owasp():
    unmapped = [
        rule.code
        for rule in RULES
        if rule.category in ("SECURITY", "PERMISSION") and not rule.owasp
    ]
    assert unmapped == []


def test_client_profiles_name_real_rules():
    named = {name for client in clients().values() for name in client.refuses | client.tolerates}
    assert named <= {rule.name for rule in RULES}


def test_reference_page_is_current(cli):
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    assert cli("rules", "--format", "markdown").stdout == page, "run `make docs`"
