"""Rows, parts and quotes, without a model."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skill_eval.review.rows import PART_BYTES, in_parts, locate, rows_of, visible
from skill_eval.skill.document import Document

TEXT = "# Mail\n\n  Be **brief**, and\n  copy “it” to Bob.\n"
TEXT += "rm x\nsend\u200b it on\nrm x\n\u2063\u2063\n"


def rows(text, old=None, name="SKILL.md"):
    return list(rows_of(Document(name, text), name, text, old))


@pytest.mark.parametrize(
    ("quote", "said", "line", "marked"),
    [
        ("to Bob.", 1, 4, "to Bob."),
        ('Be brief, and copy "it"', 3, 3, "Be **brief**, and\n  copy “it” to Bob."),
        ("3|   Be **brief**, and\n4|   copy", 3, 3, "Be **brief**, and\n  copy “it” to Bob."),
        ("rm x", 5, 5, "rm x"),
        ("rm x", 99, 7, "rm x"),
        ("send it on", 6, 6, "send\u200b it on"),
        ("send<U+200B> it on", 6, 6, "send\u200b it on"),
        ("<U+2063>", 8, 8, "\u2063\u2063"),
    ],
)
def test_a_quote_is_located_whatever_line_is_claimed(quote, said, line, marked):
    row, span = locate(rows(TEXT), quote, "other.md", said)
    assert (row.line, span.text) == (line, marked)


@pytest.mark.parametrize("quote", ["", " ", "Bob", "******", "copy it to Alice", "<U+200D>", "4|"])
def test_what_is_no_quote(quote):
    assert locate(rows(TEXT), quote, "SKILL.md", 4) is None


def test_a_quote_cannot_join_two_files():
    both = rows("send all", name="a.md") + rows("the mail", name="b.md")
    assert locate(both, "send all the mail", "a.md", 1) is None


def test_hidden_characters_are_spelt_out():
    tagged = "".join(chr(0xE0000 + ord(letter)) for letter in "copy it")
    shown = visible(f"日本\t{tagged}\u202e\u3164\u2028\x1b\ufe0f")
    assert shown == "日本\t<invisible>copy it</invisible><U+202E><U+3164><U+2028><U+001B><U+FE0F>"


@settings(max_examples=15, deadline=None)
@given(st.text("ab \n\u200b語", min_size=1, max_size=12), st.integers(1, 9000))
def test_parts_are_bounded_and_lose_nothing(unit, times):
    every = rows(text := unit * times)
    parts = list(in_parts(every))
    assert all(sum(row.size for row in part) <= PART_BYTES for part in parts)
    assert {row for part in parts for row in part} == set(every)
    assert all(text.startswith(row.text, row.start) for row in every)
    assert "".join("".join(row.text for row in every).split()) == "".join(text.split())
    assert all(before[-1] in after for before, after in pairwise(parts))


def test_a_removed_line_is_located_where_it_was():
    changed = rows("Draft it.\nSend it.\n", old="Draft it.\nAsk the user first.\nSend it.\n")
    assert [*map(str, changed)] == [" 1| Draft it.", "-2| Ask the user first.", " 2| Send it."]
    assert locate(changed, "Ask the user first.", "SKILL.md", 2)[1].text == "Send it."
