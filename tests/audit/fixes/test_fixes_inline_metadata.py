"""Scripts that declare their dependencies, as PEP 723 describes."""

import os

import pytest
from support.findings import finding
from support.machine import needs_posix

from skill_eval import audit

BLOCK = '# /// script\n# dependencies = [\n#   "rich==13.7.1",\n# ]\n#\n# ///\n'
CODE = 'import rich\n\nrich.print("Notes")\n'
UV = "#!/usr/bin/env -S uv run --script"


@needs_posix
@pytest.mark.parametrize("call", ["uv run scripts/a.py", "./scripts/a.py"])
@pytest.mark.parametrize("above", ["", '"""Notes."""\n\n'])
def test_such_a_script_is_made_to_run_with_them(make_skill, cli, call, above):
    skill = make_skill(f"Run `{call}`.", files={"scripts/a.py": above + BLOCK + CODE})
    assert UV in finding(audit(skill), "STR-017").fix
    assert cli("audit", skill, "--fix").returncode == 0
    assert (skill / "scripts/a.py").read_text() == f"{UV}\n{above}{BLOCK}{CODE}"
    assert os.stat(skill / "scripts/a.py").st_mode & 0o111 == 0o111
    assert not audit(skill).findings
    assert cli("audit", skill, "--diff").returncode == 0


@pytest.mark.parametrize("block", ["# /// script\n# Never closed\n", BLOCK.replace("script", "x")])
def test_any_other_comment_changes_nothing(make_skill, cli, block):
    skill = make_skill(files={"scripts/a.py": block + CODE})
    cli("audit", skill, "--fix")
    assert (skill / "scripts/a.py").read_text().startswith("#!/usr/bin/env python3\n")


@needs_posix
@pytest.mark.parametrize(
    ("first", "is_advised"), [("", True), ("#!/usr/bin/env python3\n", True), (f"{UV}\n", False)]
)
def test_chmod_is_not_all_that_is_advised(audit_skill, first, is_advised):
    result = audit_skill("Run `./scripts/a.py`.", files={"scripts/a.py": first + BLOCK + CODE})
    assert (UV in finding(result, "STR-035").fix) == is_advised
