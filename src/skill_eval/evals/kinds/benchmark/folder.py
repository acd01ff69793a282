"""The folder that a benchmark's files go to. Only an earlier benchmark's are ever replaced."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_windows_device
from skill_eval.evals.kinds.benchmark.published import published
from skill_eval.evals.kinds.benchmark.result import BenchmarkResult, ModelResult
from skill_eval.evals.trials import digest_of
from skill_eval.store.atomic import replacing
from skill_eval.store.files import json_text
from skill_eval.store.guard import ANOTHER_FOLDER, check_replaceable, is_ours

REPORT_FILE, RESULT_FILE = "report.md", "result.json"
TABLE_FILE = "by-agent.md"  # not report.md, which may be an earlier one of a single agent's

_FILES = (REPORT_FILE, RESULT_FILE)
_MAKER = "a benchmark"
_LONGEST_NAME = 80


def folder_name(model: str) -> str:
    """The name itself if every file system keeps it as it is. No such name has a `+`."""
    plain = re.sub(r"[^a-z0-9._-]+", "-", model.lower())[:_LONGEST_NAME].strip(".-")
    if is_windows_device(plain) or plain in _FILES:
        plain = f"model-{plain}"
    return plain if plain == model else f"{plain}+{digest_of(model)[:12]}"


def _places(folder: Path, models: Sequence[str]) -> list[Path]:
    return [folder / folder_name(name) for name in models] if len(models) > 1 else [folder]


def _targets(folder: Path, models: Sequence[str]) -> set[Path]:
    files = {place / name for place in _places(folder, models) for name in _FILES}
    return {folder / REPORT_FILE, *files}


def check_folder(folder: Path, models: Sequence[str]) -> None:
    """Raise unless the files can be written. Asked first, as a run is paid for."""
    for path in sorted(_targets(folder, models)):
        _check_file(folder, path)


def check_agent_folders(folder: Path, models_by_agent: Mapping[str, Sequence[str]]) -> None:
    """The same for several agents, each of which has a folder in this one."""
    _check_file(folder, folder / TABLE_FILE)
    for agent, models in models_by_agent.items():
        _check_file(folder, folder / folder_name(agent) / REPORT_FILE)
        check_folder(folder / folder_name(agent), models)


def _check_file(folder: Path, path: Path) -> None:
    if path.parent != folder and path.parent.is_symlink():
        raise SkillEvalError(f"{path.parent} is a link. {ANOTHER_FOLDER}")
    refusal = f"is not from {_MAKER}, and is never replaced. {ANOTHER_FOLDER}"
    check_replaceable(str(path), refusal, elsewhere=ANOTHER_FOLDER, maker=_MAKER)


def write_table(folder: Path, text: str) -> None:
    _check_file(folder, folder / TABLE_FILE)
    with replacing(str(folder / TABLE_FILE)) as stream:
        stream.write(text)


def write_folder(
    folder: Path, result: BenchmarkResult, report: Callable[[Sequence[ModelResult]], str]
) -> None:
    names = [model.name for model in result.models]
    check_folder(folder, names)
    texts = {folder / REPORT_FILE: report(result.models)}
    for place, model in zip(_places(folder, names), result.models, strict=True):
        texts[place / REPORT_FILE] = report([model])
        texts[place / RESULT_FILE] = json_text(published(model))
    for path, text in texts.items():
        with replacing(str(path)) as stream:
            stream.write(text)


def results_in(folder: Path) -> list[Path]:
    """Its own, and those in the folders of a benchmark's models and agents."""
    is_benchmark = any(is_ours(str(folder / name), _MAKER) for name in (REPORT_FILE, TABLE_FILE))
    places = (f"*/{RESULT_FILE}", f"*/*/{RESULT_FILE}") if is_benchmark else ()
    inner = (path for place in places for path in folder.glob(place) if is_ours(str(path), _MAKER))
    return [*folder.glob(RESULT_FILE), *sorted(inner)]


def of_latest_benchmark(folder: Path, results: Mapping[Path, Mapping[str, Any]]) -> list[Path]:
    """Without the leftovers of earlier ones. Each of several agents starts at a time of its own."""

    def time(path: Path) -> str:
        return str(results[path].get("timestamp"))

    def agent_folder(path: Path) -> str:
        top = path.relative_to(folder).parts[0]
        return top if top == folder_name(str(results[path].get("agent"))) else ""

    def layout(path: Path) -> tuple[object, bool]:
        return results[path].get("skillName"), bool(agent_folder(path))

    by_time = sorted(results, key=time)
    latest = {agent_folder(path): time(path) for path in by_time}
    return [
        path
        for path in results
        if layout(path) == layout(by_time[-1]) and time(path) == latest[agent_folder(path)]
    ]


def leftovers(folder: Path, models: Sequence[str]) -> Iterator[Path]:
    """Earlier results in the folder, which could be taken for this run's."""
    found = {folder / RESULT_FILE, *folder.glob(f"*/{RESULT_FILE}")}
    others = sorted(found - _targets(folder, models))
    return (path for path in others if is_ours(str(path), _MAKER))
