"""One audited edit in answer to failures that the caller describes. Nothing is measured."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.evals.options import Setup
from skill_eval.evals.subject import Subject
from skill_eval.improve.drafting import writing_runner
from skill_eval.improve.search.advice import Adviser
from skill_eval.improve.vetting import risk_of


async def refine(subject: Subject, setup: Setup, failures: Sequence[str]) -> str:
    """The new text of SKILL.md."""
    if not (failures := [each for each in failures if each.strip()]):
        raise ConfigError("There are no failures to learn from. Describe at least one.")
    teacher = setup.config.resolve(setup.options.model or setup.config.model_for("teacher"))
    async with writing_runner(subject, setup, teacher) as (runner, skill):
        adviser = Adviser(runner, teacher, skill, failures)
        edit, _ = await adviser.propose(await adviser.diagnose())
    edited = replace(skill, manifest=edit.apply(skill.manifest))
    if risk := await asyncio.to_thread(risk_of, skill, edited):
        raise SkillEvalError(f"The edit by {teacher.name} is rejected, as it {risk}.")
    return edited.manifest
