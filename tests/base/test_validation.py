"""What does not fit a shape is said in our words, whatever the validator calls it."""

from datetime import date
from typing import Annotated, get_args

import pytest
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core.core_schema import ErrorType

from skill_eval.base.validation import _EXPECTED, explain


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (
            Annotated[str, Field(pattern="^[ -~]*$")],
            "é",
            "plain text, with no stray or invisible character",
        ),
        (Annotated[str, Field(min_length=1)], "", "1 or more characters long"),
        (Annotated[float, Field(gt=0)], 0, "above 0"),
        (Annotated[float, Field(lt=0.5)], 1, "under 0.5"),
        (Annotated[float, Field(le=10**12)], 1e13, "at most 1,000,000,000,000"),
        (Annotated[list[int], Field(max_length=1)], [1, 2], "a list of at most 1"),
        (Annotated[list[int], Field(min_length=1)], [], "a list of 1 or more"),
        (int, 1.5, "a whole number"),
        (float, date(2026, 3, 1), "a number, without quotes"),
        (bytes, 1, "another kind of value"),  # a fault that the table does not know
    ],
)
def test_a_fault_says_what_is_expected(kind, value, expected):
    with pytest.raises(ValidationError) as raised:
        TypeAdapter(dict[str, kind]).validate_python({"x": value})
    assert explain(raised.value.errors()) == f"`x` must be {expected}"
    assert explain(raised.value.errors(), quoting=True).endswith(f", but should be {expected}")


def test_the_table_names_only_faults_that_exist():
    assert set(_EXPECTED) <= set(get_args(ErrorType))
