"""Trigger queries: requests that should, or should not, make an agent load the skill."""

from collections.abc import Iterable
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Query
from skill_eval.evals.checks.targets import excerpt
from skill_eval.evals.checks.text import folded
from skill_eval.evals.suites.fields import Fields, Text, within, wrong_type


class _Query(Fields):
    query: Text
    should_trigger: bool


def _unwrapped(data: Any) -> Any:
    keys = [key for key in ("queries", "evals") if isinstance(data, dict) and key in data]
    return data[keys[0]] if keys else data


def holds_queries(data: Any) -> bool:
    items = _unwrapped(data)
    return isinstance(items, list) and any(
        isinstance(item, dict) and {"query", "should_trigger"} <= item.keys() for item in items
    )


def read_query_list(data: Any) -> list[Query]:
    data = _unwrapped(data)
    if not isinstance(data, list):
        raise wrong_type("the file", data, 'a list of {"query": ..., "should_trigger": ...}')
    if not data:
        raise SkillEvalError("it has no queries. Add some.")
    queries = []
    for number, item in enumerate(data, 1):
        with within(f"query {number}"):
            fields = _Query.read(item)
        queries.append(Query(fields.query, fields.should_trigger))
    return queries


def distinct(queries: Iterable[Query], notes: list[str]) -> tuple[Query, ...]:
    """A repeat is no new evidence, and a query in both classes can never pass."""
    seen: dict[str, Query] = {}
    for query in queries:
        key = " ".join(folded(query.text).split())
        if key not in seen:
            seen[key] = query
        elif seen[key].should_trigger == query.should_trigger:
            notes.append(f"the query {excerpt(query.text)} is repeated, and is asked once.")
        else:
            problem = "is listed both as one that should trigger and as one that should not"
            raise SkillEvalError(f"the query {excerpt(query.text)} {problem}. Delete one.")
    return tuple(seen.values())
