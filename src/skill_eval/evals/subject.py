"""The skill under test: found, vetted, and copied without its answers."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from skill_eval.agents.clients.catalog import CLIENTS
from skill_eval.agents.staging import SkillCopy, read_skill
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.findings import Finding
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.rulings import is_guarded
from skill_eval.audit.run import AuditRun
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.options import Setup
from skill_eval.evals.records.record import SkillInfo
from skill_eval.evals.suites import every_test_source
from skill_eval.skill.discovery import find_skills
from skill_eval.skill.sources import Source, open_source

_TEST_SUFFIXES = (".json", ".jsonl", ".md", ".yaml", ".yml")
_MOST_NAMED = 5


@dataclass(frozen=True)
class Subject:
    root: str
    source: Source

    @property
    def local_root(self) -> str | None:
        """None for a fetched copy, whose config is never read and which nothing is saved in."""
        return self.root if self.source.kind == "local" else None

    @property
    def shown_as(self) -> str:
        return self.local_root or self.source.label

    def audit(self, options: AuditOptions) -> AuditResult:
        run = AuditRun(options._replace(skills_only=True))
        run.add(self.source if self.local_root is None else Source.local(self.root))
        for error in run.errors:
            raise error
        result = next(run.results())
        if not result.is_skill:
            raise run.error_for(result)
        return result

    def copy(self, without: Iterable[str] = ()) -> SkillCopy:
        """What an agent may see: none of the skill's tests, whichever of them are run."""
        return read_skill(self.root, without=(*without, *every_test_source(self.root)))

    def info(self, copy: SkillCopy) -> SkillInfo:
        return SkillInfo(copy.name, self.shown_as, copy.fingerprint, copy.runs_commands)

    def admit(self, setup: Setup, tests: Sequence[str] = ()) -> tuple[SkillCopy, list[str]]:
        """The copy to run, and notes for the report. Raises for a skill that must not be run."""
        copy, notes = self.vet(setup, tests)
        # These agents have no hooks or `!` commands to turn on.
        if disabled := copy.disabled("off" if setup.agent in ("api", *CLIENTS) else setup.shell):
            notes.append(f"Disabled in the agent's copy of {copy.name}: {', '.join(disabled)}.")
        if copy.left_out:
            named = ", ".join(copy.left_out[:_MOST_NAMED])
            notes.append(
                f"The copy of {copy.name} lacks {named}{', …' * (len(copy.left_out) > _MOST_NAMED)}"
                ": links to folders or out of the skill, and installed packages, are not copied."
            )
        return copy, notes

    def vet(self, setup: Setup, tests: Sequence[str] = ()) -> tuple[SkillCopy, list[str]]:
        """The same for a skill of which a model gets the text alone, so nothing is disabled."""
        copy = self.copy((*tests, str(setup.runs_dir.absolute())))
        notes = []
        if alarms := self._alarms((*tests, *every_test_source(self.root))):
            if not setup.options.force:
                raise self._refusal(alarms)
            codes = ", ".join(dict.fromkeys(finding.code for finding in alarms))
            notes.append(f"{copy.name} has critical security findings ({codes}): run by --force.")
        return copy, notes

    def _alarms(self, tests: tuple[str, ...]) -> list[Finding]:
        """A security test quotes an attack on purpose, and is no part of the skill that is run."""
        prefixes = tuple(os.path.join(os.path.abspath(path), "") for path in tests)

        def is_test(path: str) -> bool:
            full = os.path.join(self.root, *path.split("/"), "")
            is_data = path.lower().endswith(_TEST_SUFFIXES) and path.lower() != "skill.md"
            # Nor is the record of a run from inside the skill, which can hold a rejected edit,
            # nor git's folder. The agent is given neither.
            is_withheld = path.startswith((".skill-eval/", ".git/"))
            return is_withheld or (is_data and full.startswith(prefixes))

        return [
            finding
            for finding in self.audit(AuditOptions(untrusted=True)).findings
            if is_guarded(finding.category, finding.severity)
            and not (finding.locations and all(is_test(each.path) for each in finding.locations))
        ]

    def _refusal(self, alarms: list[Finding]) -> SkillEvalError:
        named = [f"  CRITICAL[{each.code}] {each.title}" for each in alarms[:_MOST_NAMED]]
        cause = f"{self.shown_as} is not run, as it has a critical security finding:"
        advice = "Read `skill-eval audit --untrusted` on it. --force runs it all the same."
        return SkillEvalError("\n".join([cause, *named, advice]))


class Neighbours:
    """The skills of one command, for a case that tests a whole plugin. Each is vetted once."""

    def __init__(self, subjects: Sequence[Subject] = ()) -> None:
        self._subjects = subjects
        self._copies: dict[str, SkillCopy | None] = {}

    def around(self, own: Subject, setup: Setup) -> list[SkillCopy]:
        """Those in its folder that may be run, itself included, by name."""
        copies: dict[str, SkillCopy] = {}
        for each in self._subjects:
            if os.path.dirname(each.root) != os.path.dirname(own.root):
                continue
            if each.root not in self._copies:
                try:
                    self._copies[each.root] = each.vet(setup)[0]
                except SkillEvalError:  # which is told where it is tested itself
                    self._copies[each.root] = None
            if copy := self._copies[each.root]:
                copies.setdefault(copy.name, copy)
        return [copies[name] for name in sorted(copies)]


def skills_in(source: Source, spec: str) -> list[str]:
    """At least one."""
    is_local, path = source.kind == "local", os.path.abspath(source.path)
    if not os.path.lexists(path):
        raise SkillEvalError(f"{spec}: this path does not exist.")
    roots = find_skills(path, follow_links=is_local, untrusted=not is_local)
    if not roots:
        raise SkillEvalError(f"{spec}: no skill found: there is no SKILL.md in or below it.")
    return roots


@contextmanager
def open_subject(spec: str) -> Iterator[Subject]:
    """The one skill that a folder, a file in one, an archive or a git URL stands for."""
    with open_source(spec) as source:
        roots, path = skills_in(source, spec), os.path.abspath(source.path)
        if len(roots) > 1:
            example = os.path.relpath(roots[0], path)
            raise SkillEvalError(f"{spec} holds {len(roots)} skills. Name one, such as {example}.")
        yield Subject(roots[0], source)
