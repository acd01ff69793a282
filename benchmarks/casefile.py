"""Case files, which describe skills as the examples of a rule do."""

from pathlib import Path

import yaml

from skill_eval.audit.example_skills import DESCRIPTION, build_skill, expand

__all__ = ["DESCRIPTION", "build_skill", "expand", "load_cases"]


def load_cases(path):
    return yaml.safe_load(Path(path).read_text(encoding="utf-8"))
