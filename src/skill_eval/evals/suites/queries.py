"""Trigger queries: requests that should, or should not, make an agent load the skill."""

from collections.abc import Iterable

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Query
from skill_eval.evals.checks.targets import excerpt
from skill_eval.evals.checks.text import folded


def distinct(queries: Iterable[Query], notes: list[str], *, of_cases: bool) -> tuple[Query, ...]:
    """A repeat is no new evidence, and a query in both classes can never pass.

    Two cases may differ by their files alone, so theirs is left out and is no error.
    """
    seen: dict[str, Query | None] = {}
    for query in queries:
        key = " ".join(folded(query.text).split())
        if (earlier := seen.setdefault(key, query)) is query or earlier is None:
            continue
        problem = "is listed both as one that should trigger and as one that should not"
        if earlier.should_trigger == query.should_trigger:
            notes.append(f"the query {excerpt(query.text)} is repeated, and is asked once.")
        elif of_cases:
            seen[key] = None
            notes.append(f"the query {excerpt(query.text)} {problem}, so is not asked.")
        else:
            raise SkillEvalError(f"the query {excerpt(query.text)} {problem}. Delete one.")
    return tuple(filter(None, seen.values()))
