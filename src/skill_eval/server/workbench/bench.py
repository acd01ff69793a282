"""The uploads that a server holds, and the drafting and runs on them. Used from one event loop."""

import asyncio
import secrets
import shutil
import tempfile
from collections.abc import Callable, Coroutine, Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from skill_eval.agents.providers.endpoints import find_endpoint
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.options import RunOptions, Setup, set_up
from skill_eval.evals.runner.calls import Agents
from skill_eval.evals.runner.estimate import Estimate
from skill_eval.improve.drafting import draft_scenarios
from skill_eval.improve.optimize import OptimizePlan, OptimizeResult, plan_optimize, resumed_record
from skill_eval.improve.scenarios import Draft
from skill_eval.server.refusals import RefusedError
from skill_eval.server.settings import Settings
from skill_eval.server.workbench.choices import NO_ROWS, Choices, Wishes, suggested_models
from skill_eval.server.workbench.live_run import LiveRun
from skill_eval.server.workbench.shelf import Shelf
from skill_eval.server.workbench.unpacking import Archive
from skill_eval.server.workbench.upload import Upload

T = TypeVar("T")

_MAX_UPLOADS = 200


class Workbench:
    idle_seconds: float = 3600

    def __init__(self, settings: Settings) -> None:
        self._options = RunOptions(
            agent="api",
            config=settings.config,
            runs_dir=settings.runs_dir,
            max_cost=settings.max_cost,
        )
        self.setup = set_up(self._options, None)  # the owner's config alone is ever read
        self.models = suggested_models(self.setup.config)
        self.shelf = Shelf(self.setup.runs_dir)
        self._max_runs = settings.max_runs
        self._folder = tempfile.TemporaryDirectory(prefix="skill-eval-uploads-")
        self._uploads: dict[str, Upload] = {}
        self._auditing = asyncio.Lock()

    async def stop_all(self) -> None:
        self._max_runs = 0
        await asyncio.gather(*(self.stop(each) for each in self.busy))

    def close(self) -> None:
        self._folder.cleanup()

    async def add(self, pack: Callable[[], Archive], picked: str | None = None) -> Upload:
        async with self._auditing:
            return await self._open(secrets.token_hex(16), pack, picked)

    async def pick(self, upload: Upload, skill: str) -> Upload:
        """One of its skills, as an upload of its own."""
        if skill not in upload.skills or len(upload.skills) == 1:
            raise SkillEvalError("`skill` must be one of the several in this upload's `skills`.")
        path = upload.archive
        return await self.add(lambda: Archive(path.read_bytes(), path.suffix), skill)

    async def _open(
        self, upload_id: str, pack: Callable[[], Archive], picked: str | None
    ) -> Upload:
        if len(self._uploads) >= _MAX_UPLOADS:
            raise RefusedError(
                429, f"The server has {_MAX_UPLOADS} uploads open. Each closes after an hour idle."
            )
        folder = Path(tempfile.mkdtemp(dir=self._folder.name)).resolve()
        try:
            archive = await asyncio.to_thread(pack)
            upload = await asyncio.to_thread(
                Upload.open, upload_id, folder, archive, picked, self.setup
            )
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        self._uploads[upload.id] = upload
        self._keep(upload)
        return upload

    async def find(self, session_id: str | None) -> Upload:
        if not session_id:
            raise SkillEvalError("`session_id` is missing. An upload's reply has it.")
        if session_id not in self._uploads and self.shelf.holds(session_id):
            async with self._auditing:
                if session_id not in self._uploads:
                    await self._reopen(session_id)
        if (upload := self._uploads.get(session_id)) is None:
            raise RefusedError(
                404,
                "This upload is not here. One with no scenarios and no run goes after an hour "
                "idle, and when the server stops. Upload the skill again.",
            )
        self._keep(upload)
        return upload

    async def _reopen(self, upload_id: str) -> None:
        work = self.shelf.work(upload_id)
        upload = await self._open(upload_id, lambda: self.shelf.archive(upload_id), work.picked)
        upload.work = work
        if work.runs and work.started_with:
            with suppress(SkillEvalError):  # its record was removed, or Runs tells of its damage
                record = self.setup.runs_dir / work.runs[0]
                upload.run = LiveRun.recorded_in(record, work.started_with.goal.max_rounds)

    async def remove(self, session_id: str) -> None:
        """With its scenarios. The records of its runs stay."""
        if upload := self._uploads.get(session_id):
            self._check_idle(upload)
            self._expire(upload)
        elif not self.shelf.holds(session_id):
            await self.find(session_id)
        self.shelf.remove(session_id)

    @property
    def busy(self) -> list[Upload]:
        """Those that are spending money."""
        return [each for each in self._uploads.values() if each.job]

    def _save(self, upload: Upload, **changes: Any) -> None:
        """On the shelf too, once there is work to lose."""
        work = replace(upload.work, **changes)
        has_work = work.runs or work.choices.draft not in (None, NO_ROWS)
        if work != upload.work and (has_work or self.shelf.holds(upload.id)):
            self.shelf.save(upload.id, work, upload.archive)
        upload.work = work

    def _keep(self, upload: Upload) -> None:
        """For another hour."""
        if upload.expiry:
            upload.expiry.cancel()
        loop = asyncio.get_running_loop()
        upload.expiry = loop.call_later(self.idle_seconds, self._expire, upload)

    def _expire(self, upload: Upload) -> None:
        if not upload.job:  # whose end starts the hour again
            self._uploads.pop(upload.id, None)
            shutil.rmtree(upload.folder, ignore_errors=True)

    async def configure(self, upload: Upload, wishes: Wishes) -> Estimate:
        """Remember the choices if a run could be planned with them, and say what it would cost."""
        with _explained(upload, wishes):
            self._check_free(upload)
            choices = upload.choices.updated(wishes, self.setup.config)
            plan = await self._plan(upload, choices, self._set_up(choices, None))
            self._check_free(upload)
            self._choose(upload, wishes)
            return plan.estimate()

    def _choose(self, upload: Upload, wishes: Wishes) -> None:
        """Applied to the choices as they are now, which another request may have just changed."""
        self._save(upload, choices=upload.choices.updated(wishes, self.setup.config))

    def add_rows(self, upload: Upload, more: Draft) -> None:
        self._check_free(upload)
        self._save(upload, choices=upload.choices.with_more(more))

    async def draft(self, upload: Upload, wishes: Wishes) -> None:
        async def work(setup: Setup) -> None:
            try:
                draft = await draft_scenarios(upload.subject, setup, setup.model.name, upload.stop)
            except SkillEvalError as error:
                is_stopped = upload.stop.is_set()
                cause = "The drafting was stopped." if is_stopped else str(error)
                upload.drafting_error = upload.reworded(cause, wishes.key)
                raise RefusedError(409 if is_stopped else 502, cause) from None
            self._save(upload, choices=upload.choices.redrafted(draft))

        with _explained(upload, wishes):
            choices = upload.choices.updated(wishes, self.setup.config)
            setup = await self._prepare(upload, choices, wishes.key)
            self._check_room(upload)
            self._choose(upload, wishes)
            await asyncio.shield(self._begin(upload, work(setup)))

    async def start(self, upload: Upload, wishes: Wishes) -> None:
        with _explained(upload, wishes):
            choices = upload.choices.updated(wishes, self.setup.config)
            setup = await self._prepare(upload, choices, wishes.key)
            if not choices.own_tests and choices.draft and choices.draft != NO_ROWS:
                choices.draft.check()  # which refuses one list without the other
            plan = await self._plan(upload, choices, setup)
            self._check_room(upload)  # with no `await` from here on, so that it stays true
            self._choose(upload, wishes)
            self._play(upload, plan, replace(choices, model=setup.model.name))

    async def resume(self, upload: Upload, wishes: Wishes) -> None:
        """The newest run, on the model and tests that it had. Only its limits can change."""
        with _explained(upload, wishes):
            self._check_room(upload)
            if not (upload.run and upload.run.can_resume and upload.work.started_with):
                raise RefusedError(409, "This upload has no unfinished run to resume.")
            run_id, choices = upload.work.runs[0], upload.work.started_with.with_limits(wishes)
            # Or a key that is meant for one provider would go to another.
            if choices.updated(wishes, self.setup.config).model != choices.model:
                raise SkillEvalError(
                    f"This run is on `{choices.model}`. Choose that model again to resume it, or "
                    "start a new run."
                )
            setup = await self._prepare(upload, choices, wishes.key, run_id)
            plan = await self._plan(upload, choices, setup)
            if not await asyncio.to_thread(resumed_record, plan):
                cause = "its record is gone, or the server's config has changed"
                raise RefusedError(409, f"This run cannot be resumed, as {cause}. Start a new one.")
            self._check_room(upload)
            self._save(upload, choices=upload.choices.with_limits(wishes))
            self._play(upload, plan, choices)

    def _play(self, upload: Upload, plan: OptimizePlan, choices: Choices) -> None:
        def on_step(so_far: OptimizeResult) -> None:
            runs = tuple(dict.fromkeys((so_far.run.header.id, *upload.work.runs)))
            shown = upload.choices
            if so_far.drafted and shown.draft in (None, NO_ROWS):
                cases = [item.case for item in so_far.drafted]
                criteria = (check.text for check in cases[0].checks)
                shown = shown.redrafted(Draft.of((case.prompt for case in cases), criteria))
            self._save(upload, runs=runs, started_with=choices, choices=shown)

        first_id = upload.run.next_id if upload.run else 1
        upload.run = LiveRun(plan.setup.model.name, choices.goal.max_rounds, first_id)
        self._begin(upload, upload.run.play(plan, upload.stop, on_step))

    async def stop(self, upload: Upload) -> None:
        """Returns once it has stopped. A run keeps its best version so far."""
        if job := upload.job:
            upload.stop.set()
            await asyncio.wait([job])

    def _set_up(self, choices: Choices, key: str | None, run_id: str | None = None) -> Setup:
        """One model has every role, so that a key goes to no provider but the one chosen."""
        model = choices.model or next(iter(self.models))
        limit = min(filter(None, (choices.max_cost, self._options.max_cost)), default=None)
        options = replace(
            self._options,
            model=model,
            judge_model=model,
            max_cost=limit,
            timeout=choices.timeout,
            max_tokens=choices.max_tokens,
            resume=bool(run_id),
            resumed_id=run_id,
            api_key=key,
        )
        return set_up(options, None)

    async def _prepare(
        self, upload: Upload, choices: Choices, key: str | None, run_id: str | None = None
    ) -> Setup:
        """Raises now for what would fail at the first call, such as a missing key."""
        self._check_room(upload)
        setup = self._set_up(choices, key, run_id)
        endpoint = find_endpoint(setup.model.provider, key)
        if endpoint.provider.is_hosted and not endpoint.key:
            raise SkillEvalError(
                f"The server has no key for `{setup.model.name}`. Give an `api_key`, "
                "or choose another model."
            )
        async with aclosing(Agents(setup)) as agents:  # in a thread, as it imports an SDK
            await asyncio.to_thread(agents.prepare, setup.models, ())
        return setup

    async def _plan(self, upload: Upload, choices: Choices, setup: Setup) -> OptimizePlan:
        model = setup.model.name
        goal = replace(choices.goal, teacher_model=model, test_gen_model=model)
        if choices.own_tests and not upload.own_cases:
            raise SkillEvalError(upload.tests_problem or "This skill has no tests of its own.")
        # With no rows, they are drafted. Unusable tests are passed over only on request.
        is_own = choices.own_tests or (upload.tests_problem and choices.draft is None)
        tests = None if is_own else choices.draft or NO_ROWS
        async with self._auditing:
            plan = await asyncio.to_thread(plan_optimize, upload.subject, setup, goal, tests)
        path = plan.tests_path and upload.reworded(plan.tests_path)
        return replace(plan, tests_path=path, notes=list(map(upload.reworded, plan.notes)))

    def _check_free(self, upload: Upload) -> None:
        if upload.blocked:
            raise RefusedError(403, upload.blocked)
        self._check_idle(upload)

    def _check_idle(self, upload: Upload) -> None:
        if upload.job:
            raise RefusedError(409, f"This upload is {upload.status}. Wait for it, or stop it.")

    def _check_room(self, upload: Upload) -> None:
        self._check_free(upload)
        if len(self.busy) >= self._max_runs:
            raise RefusedError(
                429,
                f"The server is at its limit of {self._max_runs} at once. "
                "Wait for a run to end, or stop one.",
            )

    def _begin(self, upload: Upload, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        def ended(_: object) -> None:
            upload.job = None
            upload.stop.clear()
            self._keep(upload)

        upload.drafting_error = None
        job = upload.job = asyncio.create_task(work)
        job.add_done_callback(ended)
        return job


@contextmanager
def _explained(upload: Upload, wishes: Wishes) -> Iterator[None]:
    try:
        yield
    except SkillEvalError as error:
        status = error.status if isinstance(error, RefusedError) else 400
        raise RefusedError(status, upload.reworded(str(error), wishes.key)) from None
