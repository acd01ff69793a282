"""Each quick way of searching text must agree with the plain way, on any text."""

import re
import time
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

import skill_eval
from skill_eval.facts.clock import is_out_of_time, time_limit
from skill_eval.facts.encodings import find_blobs
from skill_eval.facts.characters import fold

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def texts(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=12).map("".join)


@quick
@given(texts("A" * 31, "b+/9" * 8, "QUJD", "z", "=", "==", "\n", " ", "-", "é", "🙂", "\ud800"))
def test_blobs_are_those_that_one_pattern_finds(text):
    plain = r"(?m)(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{32,}+(?:\n[A-Za-z0-9+/]{4,}+$)*+={0,2}"
    assert [blob.span() for blob in find_blobs(text)] == [
        b.span() for b in re.finditer(plain, text)
    ]


@quick
@given(texts("Run", "IT", " ", "É", "é", "ß", "Ж", "→", "🙂", "中", "\ud800", "\u212a"))
def test_folding_undisguised_text_lowers_it(text):
    assert fold(text) == text.lower()


@quick
@given(st.sampled_from("ａＺ𝐢𝐆𝚔"), texts("→", "É", "中", " "))
def test_a_styled_letter_is_undone_in_any_company(letter, company):
    assert fold(f"{company}{letter}")[-1] == unicodedata.normalize("NFKC", letter).lower()


def test_waiting_for_a_core_is_not_counted_against_a_file():
    with time_limit(0.05):
        time.sleep(0.1)
        assert not is_out_of_time()


def test_a_block_is_read_however_many_names_came_before(audit_skill):
    names = "".join(f"name{number} = {number}\n" for number in range(300))
    setup = f"import os\nlaunch = os.system\n{names}text = os.getenv('A')\n"
    body = f"```python\n{setup}```\n\n```python\nlaunch('rm -rf ~')\n```"
    assert not audit_skill(body).passed


def test_a_result_does_not_depend_on_what_was_audited_before(make_skill):
    script = 'open("out/" + ("a" + given() + other).split("_")[2], "w")\n'
    files = {"scripts/a.py": script, "scripts/b.js": "fs.writeFileSync('out/' + a$b, 'x');\n"}
    skill = make_skill(files=files)
    first, second = skill_eval.audit(skill), skill_eval.audit(skill)
    assert first.capabilities["writes"]
    assert first == second
