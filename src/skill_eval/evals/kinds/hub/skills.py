"""The skills of a hub, vetted and held as text, and the pools that are drawn from them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from skill_eval.agents.disarming import disarm
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import suggestion
from skill_eval.evals.kinds.hub.labels import normalised
from skill_eval.evals.kinds.hub.task import SHIPPED, DatasetTask
from skill_eval.evals.options import Setup
from skill_eval.evals.records.record import SkillInfo
from skill_eval.evals.subject import Subject
from skill_eval.evals.trials import digest_of
from skill_eval.skill.discovery import find_skills
from skill_eval.skill.folder import Skill
from skill_eval.skill.sources import open_source


@dataclass(frozen=True)
class HubSkill:
    name: str
    description: str
    body: str
    info: SkillInfo


@dataclass(frozen=True)
class Hub:
    skills: tuple[HubSkill, ...]
    expected: HubSkill | None
    notes: tuple[str, ...]

    @cached_property
    def fingerprint(self) -> str:
        """Of all that a model can be shown."""
        return digest_of(sorted((each.name, each.description, each.body) for each in self.skills))

    def pool(self, draw: str, size: int | None = None) -> list[HubSkill]:
        """The expected skill and distractors, shuffled. Each pool of a draw holds the smaller ones.

        The order is drawn apart from the members, so a skill's place says nothing about it.
        """
        members = sorted(
            self.skills,
            key=lambda skill: (skill is not self.expected, digest_of("member", draw, skill.name)),
        )
        return sorted(members[:size], key=lambda skill: digest_of("place", draw, skill.name))


def named(names: Iterable[str], among: Iterable[HubSkill]) -> list[HubSkill]:
    """Each once, in any letter case. A name that no skill has is dropped."""
    by_name = {normalised(skill.name): skill for skill in among}
    return [by_name[name] for name in dict.fromkeys(map(normalised, names)) if name in by_name]


def load_hub(specs: Sequence[str], task: DatasetTask, setup: Setup) -> Hub:
    wanted = normalised(task.expected_skill or "")
    skills: dict[str, HubSkill] = {}
    notes: list[str] = []

    def add(subject: Subject) -> None:
        name = normalised(Skill(subject.root).name or os.path.basename(subject.root))
        try:
            skill = _admit(subject, setup, notes)
            first = skills.setdefault(name, skill)
            if (first.description, first.body) != (skill.description, skill.body):
                raise SkillEvalError(f"{skill.info.path} has the name of {first.info.path}.")
        except SkillEvalError as error:
            if name == wanted:
                raise SkillEvalError(f"The expected skill cannot be used. {error}") from None
            notes.append(f"Left out of the hub: {' '.join(str(error).split())}")

    for spec in specs:
        for subject in _subjects(spec):
            add(subject)
    if task.is_shipped and wanted not in skills:
        before = len(skills)
        for subject in _subjects(str(SHIPPED / "skills" / task.name)):
            add(subject)
        added = " and ".join(skill.name for skill in list(skills.values())[before:])
        notes.append(f"The hub lacks the expected skill, so it was given our own {added}.")
    if not skills:
        raise SkillEvalError("\n".join(["The hub has no skill that can be used.", *notes]))
    if wanted and wanted not in skills:
        names = [skill.name for skill in skills.values()]
        raise SkillEvalError(
            f"The task's `expected_skill`, {task.expected_skill}, is not in the hub."
            + (suggestion(wanted, names) or " Add its folder with another --hub.")
        )
    return Hub(tuple(skills.values()), skills.get(wanted), tuple(notes))


def _subjects(spec: str) -> Iterator[Subject]:
    with open_source(spec) as source:
        is_local = source.kind == "local"
        if not os.path.isdir(source.path):
            raise SkillEvalError(
                f"--hub: {spec} is not a folder. Give one of skills, or `shipped`."
            )
        roots = find_skills(str(source.path), follow_links=is_local, untrusted=not is_local)
        if not roots:
            raise SkillEvalError(f"{spec}: no skill found: there is no SKILL.md in or below it.")
        for root in roots:
            inner = os.path.relpath(root, source.path).replace(os.sep, "/")
            label = f"{source.label}/{inner}".removesuffix("/.")
            yield Subject(root, source._replace(path=Path(root), label=label))


def _admit(subject: Subject, setup: Setup, notes: list[str]) -> HubSkill:
    copy, remarks = subject.vet(setup)
    if not copy.description.strip():
        raise SkillEvalError(f"{subject.shown_as} has no description to be chosen by.")
    notes += remarks
    body = disarm(copy.manifest, copy.name, (), "off").body.strip()
    return HubSkill(copy.name, " ".join(copy.description.split()), body, subject.info(copy))
