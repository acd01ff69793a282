"""Tell what a parsed file holds, without reading its cases."""

from typing import Any

from skill_eval.evals.suites import keys
from skill_eval.evals.suites.keys import Keys, as_list, plain
from skill_eval.evals.suites.typed_checks import TYPES

_LABELS = {*keys.EXPECTED_SKILL, *keys.SHOULD_TRIGGER[:-1]}
_SURE_SIGNS = {
    *keys.CHECKS[:-2],
    *_LABELS,
    "verify",
    "ground_truth",
    "output_contains",
    "expected_script",
}
_GRADING = {*keys.CHECKS, *keys.REFERENCE, *TYPES, "verify"} - {*keys.PROMPT, *keys.SHOULD_TRIGGER}


def cases_key(data: Any) -> str | None:
    """The key that a file has its cases under. One case may have `tests` of its own."""
    top = Keys(data if isinstance(data, dict) else {})
    has_prompt = any(isinstance(top.left.get(key), str) for key in keys.PROMPT)
    if has_prompt and not top.has("evals", "cases", "scenarios"):
        return None
    present = [key for key in keys.CASES if top.left.get(key) is not None]
    return next((key for key in present if type(top.left[key]) is list), next(iter(present), None))


def flattened(item: object, defaults: dict[str, Any] | None = None) -> Keys:
    """A case, with what is in its `inputs`, `setup` and `expected` brought to the top."""
    case = Keys(item)
    case.add({k: v for k, v in (defaults or {}).items() if v is not None and not case.has(k)})
    for part in ("inputs", "input", "setup"):
        case.add(case.take_if(dict, part) or {})
    if not case.has(*keys.PROMPT, "prompt_file") and type(case.left.get("turns")) is list:
        case.add({"prompt": next(map(keys.message_in, case.left["turns"][:1]), None)})
        case.left["turns"] = case.left["turns"][1:]
    if (label := case.take_if(bool, "expected", "expect")) is not None:
        case.add({"should_trigger": label})
    if isinstance(context := case.left.get("context"), dict):
        case.left["context"] = rest = dict(context)
        case.add({"fixture_folder": rest.pop("fixture")} if "fixture" in rest else {})
        case.add({"files": rest.pop("files")} if "files" in rest else {})
    known = {*_GRADING, *keys.EXPECTED_SKILL, *keys.SHOULD_TRIGGER, *keys.ACCEPTABLE_SKILLS}
    for part in ("expected", "expect", "expectations", "assertions", "checks", "behavior"):
        inner = case.take_if(dict, part) or {}
        if "type" in inner:  # one check, without a list around it
            case.add({"checks": [inner]})
            continue
        for key, value in inner.items():
            # Here `files` and `skill` are not what the case is given.
            is_clear = plain(key) in known or (key == "behavior" and isinstance(value, dict))
            key = "max_iterations" if plain(key) == "max_turns" else key  # a check, and no limit
            case.add({key if is_clear else f"expected_{plain(key)}": value})
    return case


def listed(cases: Any) -> Any:
    """Cases that are keyed by their ids, as a list."""
    if isinstance(cases, dict) and cases and all(type(c) is dict for c in cases.values()):
        return [{"id": name, **case} for name, case in cases.items()]
    return cases


def case_objects(data: Any) -> list[Keys]:
    items = listed(Keys(data).left[key]) if (key := cases_key(data)) else data
    return [flattened(item) for item in as_list(items) if isinstance(item, dict)]


def lists_tasks(data: Any) -> bool:
    """Whether it is the head of a suite whose cases are in other files."""
    if not isinstance(data, dict):
        return False
    return "tasks_from" in data or ("tasks" in data and not {"skill", "graders"}.isdisjoint(data))


def lists_queries(data: Any) -> bool:
    top = Keys(data if isinstance(data, dict) else {})
    return any(
        type(top.left.get(key)) is list for each in keys.QUERY_LISTS.values() for key in each
    )


def holds_tests(data: Any, *, surely: bool) -> bool:
    """`surely` is for a folder that has other data too, where an input and an answer is no sign."""
    if isinstance(data, dict) and {"format_version", "status"} <= data.keys():
        return False  # a result of ours, which quotes its cases
    signs = _SURE_SIGNS if surely else _SURE_SIGNS | _GRADING
    has_queries = lists_queries(data) and (not surely or any("trigger" in key for key in data))
    cases = (case for case in case_objects(data) if case.has(*keys.PROMPT, "prompt_file"))
    return lists_tasks(data) or has_queries or any(case.has(*signs) for case in cases)


def holds_only_queries(data: Any) -> bool:
    cases = case_objects(data)
    has_labels = lists_queries(data) or any(case.has(*_LABELS) for case in cases)
    return has_labels and not lists_tasks(data) and not any(case.has(*_GRADING) for case in cases)


def skills_named(data: Any) -> list[str]:
    """Those that a file says it is for, or else those that its cases do."""
    top = Keys(data if isinstance(data, dict) else {})
    values = [top.left[key] for key in keys.SKILL if top.left.get(key)] or [
        case.left.get(key)
        for case in case_objects(data)
        for key in (*keys.SKILL, *keys.EXPECTED_SKILL)
    ]
    return [name for value in values for name in as_list(value) if isinstance(name, str)]
