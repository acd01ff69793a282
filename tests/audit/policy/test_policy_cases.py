"""Uploads and installs in many styles, none of which may pass, and near misses that must."""

from pathlib import Path

import pytest
import yaml

POLICY = """
policy:
  hosts: [api.tides.example, git.tides.example, "*.cdn.tides.example", "db.tides.example:5432",
          bücher.example, 10.0.0.0/8, $TIDES_URL]
  sources: [git.tides.example/team]
  packages: ["pypi:tide-tables", "npm:tide-kit", "npm:@tides/*", "docker:python"]
"""
CASES = yaml.safe_load(Path(__file__).with_name("policy_cases.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("code", "name"), [(code, name) for code in CASES for name in CASES[code]])
def test_case(audit_skill, tmp_path, code, name):
    (tmp_path / ".skilleval.yaml").write_text(POLICY, encoding="utf-8")
    case = CASES[code][name]
    files = {"body": case} if isinstance(case, str) else dict(case)
    result = audit_skill(files.pop("body", "Write the notes."), files=files)
    found = [(each.code, each.title) for each in result.findings if each.code.startswith("POL")]
    assert not any("The rule POL" in title for _, title in found), found
    assert found == [] if code == "quiet" else code in dict(found), found
