"""The examples in docs/writing-rules.md, run as they are written."""

import json
import re
import subprocess
import sys

import pytest
import yaml
from support.findings import codes, finding
from support.machine import ROOT

from skill_eval import ConfigError, audit

PAGE = (ROOT / "docs/writing-rules.md").read_text()


def write_example(heading, folder):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    files = dict(re.findall(r'```\w+ title="(.+?)"\n(.*?)```', section, re.S))
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return files


def test_pattern_in_the_config(make_skill, tmp_path):
    skill = make_skill("A DRAFT.\n\nDRAFTED, DRAFT", files={"notes.txt": "DRAFT"})
    write_example("A pattern in the config", skill)
    found = finding(audit(skill), "TEAM-001")
    assert found.title == "A draft marker is left in"
    assert [(p.path, p.line, p.column) for p in found.locations] == [
        ("SKILL.md", 8, 3),
        ("SKILL.md", 10, 10),
    ]


def test_rule_file(make_skill, tmp_path, cli):
    *_, text = write_example("A rule file", tmp_path).values()
    rule = yaml.safe_load(text)
    in_python = {
        "scripts/a.py": "import requests\nrequests.get('https://a.prod' + '.corp.example')"
    }
    assert "TEAM-002" in codes(audit(make_skill(rule["fires"], name="fires")))
    assert codes(audit(make_skill(rule["quiet"], name="quiet"))) == []
    found = finding(audit(make_skill(files=in_python)), "TEAM-002")
    assert found.title == "Contacts the production host a.prod.corp.example"
    assert rule["why"] in cli("rules", "TEAM-002").stdout


def test_rule_file_cannot_name_code(make_skill, tmp_path):
    *_, (name, text) = write_example("A rule file", tmp_path).items()
    (tmp_path / name).write_text(text.split("match:")[0] + "check: os.system\n")
    with pytest.raises(ConfigError, match=r"yaml:8:8: .*plug-in"):
        audit(make_skill())


def test_python_rule(make_skill, tmp_path, cli):
    package, site = tmp_path / "package", tmp_path / "site"
    write_example("A Python rule", package)
    with (package / "pyproject.toml").open("a") as project:
        project.write('[build-system]\nrequires = []\nbuild-backend = "hatchling.build"\n')
        project.write('[tool.hatch.build]\ninclude = ["team_rules.py"]\n')
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, package], check=True)

    def titles(**parts):
        done = cli("audit", make_skill(**parts), "--format", "json", env={"PYTHONPATH": str(site)})
        return [found["title"] for found in json.loads(done.stdout)["findings"]]

    assert titles() == ["The skill names no owner"]
    assert titles(frontmatter="metadata: {owner: docs}") == []
    assert "The rule TEAM-003 failed: TypeError" in titles(frontmatter="metadata: 1")[0]
