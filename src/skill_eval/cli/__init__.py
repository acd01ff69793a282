"""The command line: the only package that prints or exits."""

PROGRAM = "skill-eval"
COMPLETION_VARIABLE = "_SKILL_EVAL_COMPLETE"
