"""Every rule's own examples, and the page that is generated from them."""

import os

import pytest
from casefile import build_skill
from conftest import ROOT, codes

from skill_eval import audit
from skill_eval.audit.catalog import builtin_rules, read_examples
from skill_eval.audit.checks import CHECKS
from skill_eval.skill.clients import clients

RULES = [rule for rule in builtin_rules() if rule.check]


def audit_example(parent, example):
    if "links" in example and os.name == "nt":
        pytest.skip("needs POSIX links")
    options = {key: example[key] for key in ("target", "untrusted") if key in example}
    return audit(build_skill(parent, **example), **options)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_example_fires(rule, tmp_path):
    if rule.name == "not-executable" and os.name == "nt":
        pytest.skip("needs POSIX modes")
    assert rule.code in codes(audit_example(tmp_path, read_examples(rule)["fires"]))


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_near_miss_stays_quiet(rule, tmp_path):
    result = audit_example(tmp_path, read_examples(rule)["quiet"])
    assert rule.code not in codes(result)
    assert result.passed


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
