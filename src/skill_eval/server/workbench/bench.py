"""The uploads that a server holds, and the drafting and runs on them. Used from one event loop."""

import asyncio
import secrets
import shutil
import tempfile
from collections.abc import Callable, Coroutine, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from skill_eval.agents.providers.endpoints import find_endpoint
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.options import RunOptions, Setup, set_up
from skill_eval.evals.runner.calls import Agents
from skill_eval.evals.runner.estimate import Estimate
from skill_eval.improve.drafting import draft_scenarios
from skill_eval.improve.optimize import OptimizePlan, plan_optimize
from skill_eval.server.refusals import RefusedError
from skill_eval.server.settings import Settings
from skill_eval.server.workbench.choices import NO_ROWS, Choices, Wishes, suggested_models
from skill_eval.server.workbench.live_run import LiveRun
from skill_eval.server.workbench.unpacking import Files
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
        self._max_runs = settings.max_runs
        self._folder = tempfile.TemporaryDirectory(prefix="skill-eval-uploads-")
        self._uploads: dict[str, Upload] = {}
        self._auditing = asyncio.Lock()

    async def stop_all(self) -> None:
        self._max_runs = 0
        await asyncio.gather(*(self.stop(each) for each in self._uploads.values() if each.job))

    def close(self) -> None:
        self._folder.cleanup()

    async def add(self, unpack: Callable[[], Files]) -> Upload:
        async with self._auditing:
            if len(self._uploads) >= _MAX_UPLOADS:
                raise RefusedError(
                    429, f"The server holds {_MAX_UPLOADS} uploads. Each goes after an hour idle."
                )
            folder = Path(tempfile.mkdtemp(dir=self._folder.name)).resolve()
            try:
                files, name = await asyncio.to_thread(unpack), secrets.token_hex(16)
                upload = await asyncio.to_thread(Upload.open, name, folder, files, self.setup)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            self._uploads[upload.id] = upload
        self._keep(upload)
        return upload

    def find(self, session_id: str | None) -> Upload:
        if not session_id:
            raise SkillEvalError("`session_id` is missing. An upload's reply has it.")
        if (upload := self._uploads.get(session_id)) is None:
            raise RefusedError(
                404,
                "This upload is not here. Uploads go after an hour idle, and when the server "
                "stops. Upload the skill again.",
            )
        self._keep(upload)
        return upload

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
            upload.choices = choices
            return plan.estimate()

    async def draft(self, upload: Upload, wishes: Wishes) -> None:
        with _explained(upload, wishes):
            choices, setup = await self._prepare(upload, wishes)
            self._check_room(upload)
            upload.choices = choices
            job = self._begin(upload, _draft(upload, setup))
            await asyncio.wait([job])
            if job.cancelled():
                raise RefusedError(409, "The drafting was stopped.")
            job.result()

    async def start(self, upload: Upload, wishes: Wishes) -> None:
        with _explained(upload, wishes):
            choices, setup = await self._prepare(upload, wishes)
            if not choices.own_tests and choices.draft and choices.draft != NO_ROWS:
                choices.draft.check()  # which refuses one list without the other
            plan = await self._plan(upload, choices, setup)
            self._check_room(upload)  # with no `await` from here on, so that it stays true
        first_id = upload.run.next_id if upload.run else 1
        if upload.run and upload.run.outcome and upload.run.outcome.archive:
            upload.earlier.insert(0, upload.run.outcome)
        upload.choices = choices
        upload.run = LiveRun(setup.model.name, choices.goal.max_rounds, first_id)
        self._begin(upload, upload.run.play(plan))

    async def stop(self, upload: Upload) -> None:
        """Returns once it has stopped. A run keeps its best version so far."""
        if job := upload.job:
            if upload.run and upload.status == "running":
                upload.run.stop.set()
            else:
                job.cancel()
            await asyncio.wait([job])

    def _set_up(self, choices: Choices, key: str | None) -> Setup:
        """One model has every role, so that a key goes to no provider but the one chosen."""
        model = choices.model or next(iter(self.models))
        limit = min(filter(None, (choices.max_cost, self._options.max_cost)), default=None)
        options = replace(
            self._options, model=model, judge_model=model, max_cost=limit, api_key=key
        )
        return set_up(options, None)

    async def _prepare(self, upload: Upload, wishes: Wishes) -> tuple[Choices, Setup]:
        """Raises now for what would fail at the first call, such as a missing key."""
        self._check_room(upload)
        choices = upload.choices.updated(wishes, self.setup.config)
        setup = self._set_up(choices, wishes.key)
        endpoint = find_endpoint(setup.model.provider, wishes.key)
        if endpoint.provider.is_hosted and not endpoint.key:
            raise SkillEvalError(
                f"The server has no key for `{setup.model.name}`. Give an API key (`api_key`), "
                "or choose another model."
            )
        async with aclosing(Agents(setup)) as agents:  # in a thread, as it imports an SDK
            await asyncio.to_thread(agents.prepare, setup.models, ())
        return choices, setup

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
        if upload.job:
            raise RefusedError(409, f"This upload is {upload.status}. Wait for it, or stop it.")

    def _check_room(self, upload: Upload) -> None:
        self._check_free(upload)
        if sum(bool(each.job) for each in self._uploads.values()) >= self._max_runs:
            raise RefusedError(
                429,
                f"The server is at its limit of {self._max_runs} at once. Wait for a run to end.",
            )

    def _begin(self, upload: Upload, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        def ended(_: object) -> None:
            upload.job = None
            self._keep(upload)

        job = upload.job = asyncio.create_task(work)
        job.add_done_callback(ended)
        return job


async def _draft(upload: Upload, setup: Setup) -> None:
    try:
        draft = await draft_scenarios(upload.subject, setup, setup.model.name)
    except SkillEvalError as error:
        raise RefusedError(502, str(error)) from None
    upload.choices = upload.choices.redrafted(draft)


@contextmanager
def _explained(upload: Upload, wishes: Wishes) -> Iterator[None]:
    try:
        yield
    except SkillEvalError as error:
        status = error.status if isinstance(error, RefusedError) else 400
        raise RefusedError(status, upload.reworded(str(error), wishes.key)) from None
