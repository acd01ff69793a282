"""The public API for rules written in Python."""

from skill_eval.audit.plugins import Problem, PythonRule, SkillView

__all__ = ["Problem", "PythonRule", "SkillView"]
