"""Write a skill and its tests, refine it on half of them, and measure it on the other half."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skill_eval.agents.staging import File, SkillCopy
from skill_eval.audit.results import AuditResult
from skill_eval.errors import SkillEvalError
from skill_eval.evals.functional import WITH_SKILL, WITHOUT_SKILL
from skill_eval.evals.record import SkillInfo
from skill_eval.evals.session import OnProgress, Session, open_session
from skill_eval.evals.trials import blob_name
from skill_eval.improve import drafting
from skill_eval.improve.asking import NoReplyError, add_note, once, recall, settle, unless_stopped
from skill_eval.improve.generate_plan import GeneratePlan, check_free
from skill_eval.improve.requests import Entries
from skill_eval.improve.result import Searched
from skill_eval.improve.rounds import Baseline, Round
from skill_eval.improve.saving import files_of, write_files
from skill_eval.improve.search import Search
from skill_eval.improve.splits import Item, Splits, dealt
from skill_eval.improve.vetting import audit_copy, described
from skill_eval.improve.writing import write_skill


@dataclass(frozen=True)
class GenerateResult(Searched):
    ARMS = WITHOUT_SKILL, WITH_SKILL

    folder: Path
    cases: int  # that were drafted
    queries: int
    audit: AuditResult

    def to_dict(self) -> dict[str, Any]:
        audit = self.audit
        return {
            **super().to_dict(),
            "skill_path": str(self.folder),
            "drafted": {"cases": self.cases, "queries": self.queries},
            "audit": {
                "score": audit.score,
                "grade": audit.grade,
                "findings": list(map(described, audit.findings)),
            },
        }


@dataclass
class _Work:
    """Holds what there is so far, so that a stop loses nothing that is paid for."""

    plan: GeneratePlan
    session: Session
    on_event: Callable[[Baseline | Round], None]
    search: Search | None = None
    cases: Entries = field(default_factory=list)
    queries: Entries = field(default_factory=list)

    async def run(self) -> None:
        plan, session = self.plan, self.session
        if plan.name:
            self._check_folder(plan.name)
        base = plan.base.skill if plan.base else None
        skill = await write_skill(session, plan.teacher, plan.material, base, plan.name)
        self._check_folder(skill.name)
        self.search = Search(session, plan.executor, plan.teacher, skill, Splits(), self.on_event)
        self._describe(skill)
        await self._draft_tests(skill)
        if not plan.brief.no_eval:
            await self._measure(self.search)

    async def _draft_tests(self, skill: SkillCopy) -> None:
        """Cases come from the task alone: ones made from the skill would test what it made up."""
        plan, session, model = self.plan, self.session, self.plan.drafter
        if not plan.own_cases:
            wanted = plan.brief.cases
            self.cases = await once(
                session,
                "cases",
                lambda: drafting.write_cases(session, model, plan.material, wanted),
            )
            if (count := len(self.cases)) < wanted:
                add_note(session, f"{model.name} wrote {count} of the {wanted} cases asked for.")
        if not plan.base or not plan.base.has_queries:
            self.queries = await once(session, "queries", lambda: self._queries(skill))

    async def _queries(self, skill: SkillCopy) -> Entries:
        """The skill can be measured without them."""
        try:
            return await drafting.write_queries(self.session, self.plan.drafter, skill)
        except NoReplyError as error:
            add_note(self.session, str(error))
            return []

    async def _measure(self, search: Search) -> None:
        plan, rounds = self.plan, self.plan.brief.max_refine
        items = [*map(Item.of, plan.own_cases or drafting.as_cases(self.cases))]
        known = plan.material + search.original.manifest
        search.splits = dealt(items, known, ("training", "test") if rounds else ("test",))
        if rounds:
            await search.run(1, rounds)
        self._describe(search.best)
        if search.splits.test:
            await search.test({WITH_SKILL: search.best, WITHOUT_SKILL: None})

    def _describe(self, skill: SkillCopy) -> None:
        path = str(self.plan.folder_for(skill.name).absolute())
        self.session.journal.update(skills=(SkillInfo(skill.name, path, skill.fingerprint),))

    def _check_folder(self, name: str) -> None:
        """A resumed run may replace what it wrote itself, as long as nobody has edited that."""
        plan, folder = self.plan, self.plan.folder_for(name)
        if not plan.brief.output and folder.is_symlink():
            raise SkillEvalError(f"{folder} is a link. Choose another folder with -o.")
        written = recall(self.session, "written") or {}
        names = {*written, *(f"evals/{n}" for n in (drafting.CASES_FILE, drafting.QUERIES_FILE))}
        present = {name: folder / name for name in names if os.path.lexists(folder / name)}
        is_own = bool(written and present) and all(
            path.is_file() and written.get(name) == [blob_name(path.read_bytes())]
            for name, path in present.items()
        )
        try:
            if not plan.setup.options.force and not is_own:
                check_free(folder)
        except SkillEvalError as error:
            is_paid = self.session.run.folder and self.session.run.calls
            advice = " With --resume, the text is not paid for again." if is_paid else ""
            raise SkillEvalError(f"{error}{advice}") from None

    def save(self, skill: SkillCopy) -> None:
        base = self.plan.base
        files = base.original.files_with(skill) if base else files_of(skill)
        tests = {
            drafting.CASES_FILE: self.cases and drafting.cases_file(skill.name, self.cases),
            drafting.QUERIES_FILE: self.queries,
        }
        for name, value in tests.items():
            files |= {f"evals/{name}": File(drafting.json_text(value).encode())} if value else {}
        self._check_folder(skill.name)
        write_files(self.plan.folder_for(skill.name), files)
        # In lists, or a digest beside a name such as `api_key.md` would be masked.
        settle(self.session, "written", {name: [blob_name(f.data)] for name, f in files.items()})


async def generate(
    plan: GeneratePlan,
    *,
    on_event: Callable[[Baseline | Round], None] = lambda _: None,
    on_progress: OnProgress | None = None,
    stop: asyncio.Event | None = None,
) -> GenerateResult:
    """Saves the best version, even if it is stopped. Raises if no skill was written."""
    setup, is_measured = plan.setup, not plan.brief.no_eval
    tested, others = [setup.model] * is_measured, [plan.teacher, plan.drafter]
    others += [setup.judge] * is_measured
    async with open_session(
        setup, plan.header, tested=tested, others=others, on_progress=on_progress
    ) as session:
        work = _Work(plan, session, on_event)
        try:
            await unless_stopped(work.run(), stop)
        finally:
            if work.search:
                work.save(work.search.best)
    if not (search := work.search):
        raise SkillEvalError(f"No skill was written. {session.run.header.stop_reason}")
    best = search.best
    return GenerateResult(
        session.run,
        best,
        search.splits,
        search.baseline,
        tuple(search.rounds),
        search.ending,
        session.journal.masks,
        plan.folder_for(best.name),
        len(work.cases),
        len(work.queries),
        await asyncio.to_thread(audit_copy, best),
    )
