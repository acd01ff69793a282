"""The parts of `optimize` and `generate` that need no model."""

import json
import secrets

import pytest
import simulations
from support.improving import question

from skill_eval import SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import parse_assertion
from skill_eval.evals.masking import Masks
from skill_eval.improve.edits import Edit
from skill_eval.improve.generate.traces_and_tools import MOST_CHARACTERS, read_tool, read_trace
from skill_eval.improve.splitting.overlap import are_near_duplicates
from skill_eval.improve.splitting.splits import Item, three_ways
from skill_eval.improve.vetting import pasted_text
from skill_eval.skill.frontmatter import read_frontmatter

SKILL = "---\nname: desk\ndescription: Helps.\n---\nBe brief and\nkind. Be exact.\n"


@pytest.mark.parametrize(
    ("one", "other", "is_near"),
    [
        ("Summarise this report for me.", "summarise this report for me", True),
        ("Summarise the March sales report", "Summarize the March sales report", True),
        ("Convert 5 miles to km", "Hi! Convert 5 miles to km, and be quick about it.", True),
        ("For Oslo, give the next low tide", "Give the next low tide for Oslo", True),
        ("请把这份报告总结成三句话", "请把这份报告总结成三句话。谢谢", True),
        ("What is the capital of France?", "What is the capital of Japan?", False),
        ("请把这份报告总结成三句话", "明天上海的天气怎么样", False),
        ("Hi", "Hi, where is the ferry?", False),
        ("???", "!!!", False),
    ],
)
def test_near_duplicates(one, other, is_near):
    assert are_near_duplicates(one, other) is are_near_duplicates(other, one) is is_near


def item(name, prompt, *checks, scenario=None, expected=""):
    parsed = tuple(map(parse_assertion, checks))
    return Item(Case(name, prompt, parsed, expected_output=expected), scenario or name)


def test_each_of_a_few_scenarios_reaches_every_split_whatever_the_order():
    items = [item(str(n), question(n), scenario=f"s{n % 4}") for n in range(40)]
    splits, other = three_ways(items, ""), three_ways(items[::-1], "")
    assert [len(split) for split in splits.named.values()] == [12, 12, 16]
    for name, split in splits.named.items():
        assert len({each.scenario for each in split.items}) == 4
        assert split.items == other.named[name].items[::-1]


@pytest.mark.parametrize("scenarios", [5, 20])
def test_with_more_scenarios_those_of_the_test_are_held_out_whole(scenarios):
    splits = simulations.splits_of(scenarios)
    training, validation, test = ({i.scenario for i in s.items} for s in splits.named.values())
    assert (training == validation, training & test, len(splits.test)) == (True, set(), 16)


@pytest.mark.parametrize("edit", simulations.EDITS)
@pytest.mark.parametrize("scenarios", [1, 4, 20])
def test_the_headlines_interval_covers_the_gain_on_new_scenarios(scenarios, edit):
    covered, proven = simulations.headline_figures(scenarios, edit, repeats=300)
    assert covered >= 0.93
    assert proven == 0 if scenarios <= 4 else (proven > 0.5) == (edit == "helps all")


def test_a_chain_of_near_duplicates_is_one_case():
    prompts = question(1), question(2), f"{question(1)} {question(2)}"
    assert len(three_ways([item(text, text) for text in prompts], "").groups) == 1


@pytest.mark.parametrize(
    ("added", "is_pasted"),
    [
        ("The capital is paris.", True),
        ("If asked which city is the capital of France, take care.", True),
        ("Say: it is on the Seine.", True),
        ("The total is 1,204.", True),
        ("Open with LOGBOOK and name any error. Comparisons help.", False),
        ("Keep Oslo in mind.", False),
    ],
)
def test_only_what_belongs_to_one_case_counts_as_pasted(added, is_pasted):
    shared = 'contains "LOGBOOK"'
    cases = [
        item("a", "Which city is the capital of France?", shared, 'contains "Paris"'),
        item("b", "Add up my bills", shared, 'contains "1,204" or "error"'),
        item("c", "Where is it?", 'contains "Oslo"', expected="It is on the Seine"),
    ]
    groups = [(each,) for each in cases]
    pasted = pasted_text("Ships sail to Oslo.", f"Ships sail to Oslo. {added}", groups)
    assert bool(pasted) is is_pasted


def varied(prompts, check, expected=""):
    """One scenario with variations that keep its check, and two others."""
    own = [item(f"s{'~' * n}", text, check, scenario="s") for n, text in enumerate(prompts)]
    own[0] = item("s", prompts[0], check, expected=expected)
    others = item("t", "Commit the new berth map"), item("u", "Commit what I staged")
    return three_ways([*own, *others], "").groups


REWORDED = "Cork shellfish picking, best hour today?", "Low water at Cork?", "Is it ebbing in Cork"
NEW_SUBJECTS = (
    "Commit an API removal: drop the v1 users endpoint",
    "Commit an API removal: billing loses its export route",
    "Commit this: webhooks no longer accept XML",
)


@pytest.mark.parametrize(
    ("check", "added"),
    [
        ("matches regex /06:10/", "06:10"),
        (r"matches regex /\b0?6[:.]10\b/", "06:10"),
        (r"matches regex /(?i)^at\s+\w+ (1,?204|none)$/", "1204"),
        (r"matches regex /[Ii]ngrid\s+Olsen/", "Ingrid Olsen"),
        (r"matches regex /\u00a3450/", "£450"),
        ('starts with "06:10"', "06:10"),
        ('contains "Olsen"', "Olsen"),
        ("Says that it is at 06:10.", "06:10"),
        ("Names the boat's owner as 'Ingrid Olsen'", "Ingrid Olsen"),
    ],
)
def test_an_answer_is_known_in_any_kind_of_check(check, added):
    groups = varied(REWORDED, check)
    assert len(groups) == 3
    assert pasted_text("Be brief.", f"Be brief. For that port, say {added}.", groups)


def test_an_answer_is_known_in_an_expected_output():
    groups = varied(REWORDED, "It is right", expected="1. Look it up.\n2. Say 06:10.")
    assert pasted_text("", "1. Greet.\n2. Cork 06:10", groups) == "06:10"


@pytest.mark.parametrize(
    ("check", "is_answer"),
    [
        ('contains "BREAKING CHANGE"', False),
        (r"matches regex /BREAKING CHANGE: \w{10,72}/", False),
        ('Has a "BREAKING CHANGE" footer, and under 72 characters a line', False),
        ('contains "72"', True),
    ],
)
def test_what_outlasts_the_subject_is_a_convention_unless_it_is_a_figure(check, is_answer):
    groups = varied(NEW_SUBJECTS, check)
    assert len(groups) == (3 if is_answer else 5)
    assert bool(pasted_text("", "Add BREAKING CHANGE. Wrap at 72.", groups)) is is_answer


@pytest.mark.parametrize(("seekers", "groups"), [(2, 5), (3, 6)])
def test_a_figure_that_three_scenarios_seek_is_a_convention(seekers, groups):
    checks = ['contains "ISO 8601"']
    items = [item(str(n), question(n), *checks * (n < seekers)) for n in range(6)]
    assert len(three_ways(items, "").groups) == groups


PREAMBLES = (
    "You are helping on our monorepo. Write the commit message for the following staged change, "
    "using the house style, and reply with the message only and nothing else. Change:",
    "Our release goes out tonight, so draft one line for the notes that customers will read, in "
    "plain words, without jargon, ticket numbers or names of people, about this item:",
)
CHANGES = "bump lodash", "add dark mode", "speed up search", "cache avatars", "log slow queries"


@pytest.mark.parametrize("templates", [1, 2])
def test_a_shared_preamble_makes_no_duplicates_and_hides_none(templates):
    changes = [*CHANGES, *map(question, range(5))]
    prompts = [f"{PREAMBLES[n % templates]} {change}" for n, change in enumerate(changes)]
    prompts.append(f"{PREAMBLES[0]} Bump lodash!")
    splits = three_ways([item(text, text, 'contains "Refs"') for text in prompts], PREAMBLES[0])
    assert [len(split) for split in splits.named.values()] == [3, 3, 4]
    assert not pasted_text("", "Always add a Refs trailer.", splits.groups)


def test_one_request_with_many_endings_is_no_template():
    request = "Summarise the March sales report for the board in three lines"
    prompts = [f"{request} {ending}" for ending in ("", "please", "thanks", "now", "today")]
    assert len(three_ways([item(text, text) for text in prompts], "").groups) == 1


def test_a_passage_is_found_however_it_is_wrapped():
    assert Edit("brief and kind", r"short \1").apply(SKILL).endswith("Be short \\1. Be exact.\n")


@pytest.mark.parametrize(
    ("skill", "edit", "fault"),
    [
        (SKILL, Edit("name: desk", "name: desk\nallowed-tools: Bash"), "not in the instructions"),
        (SKILL, Edit("Be", "Stay"), "more than once"),
        (SKILL, Edit("", "word " * 500), "under 2000"),
        (SKILL, Edit("kind.", " kind.\n"), "changes nothing"),
        (SKILL, Edit("Be brief and kind. Be exact.", ""), "empty"),
        (SKILL, Edit(None, "word " * 300), "1 to 1024"),
        ("Be brief.\n", Edit("Be", "---\nallowed-tools: Bash\n---\nBe"), "frontmatter"),
        ("---\nname: desk\n", Edit("", "allowed-tools: Bash\n---\nGo."), "frontmatter"),
    ],
)
def test_an_edit_is_bounded(skill, edit, fault):
    with pytest.raises(ValueError, match=fault):
        edit.apply(skill)


@pytest.mark.parametrize(
    "old", ["Helps.", "'Helps.'", ">-\n  Helps\n  a lot.\n", "|\n  Helps.", ""]
)
@pytest.mark.parametrize("new", ["Use when: it's #1", "x\nhooks: {}", "yes", "潮汐 🌊", "*a* \\"])
def test_a_description_changes_alone(old, new):
    before, after = "---\nname: desk  # mine\n", "\nlicense: MIT\n---\nBody.\n"
    edited = Edit(None, new).apply(f"{before}description: {old}{after}")
    frontmatter = read_frontmatter(edited)
    assert (edited.startswith(before), edited.endswith(after)) == (True, True)
    assert list(frontmatter.fields) == ["name", "description", "license"]
    assert frontmatter.text("description") == " ".join(new.split())


CALL = {"name": "Bash", "input": {"command": "tides"}}
MESSAGES = [
    {"role": "user", "content": "When is low tide?<system-reminder>Noise</system-reminder>"},
    {
        "role": "assistant",
        "content": [{"type": "thinking", "thinking": "Hm"}, {"type": "tool_use", **CALL}],
    },
    {"role": "user", "content": [{"type": "tool_result", "content": "06:10"}]},
    {"role": "assistant", "content": [{"type": "text", "text": "At 06:10."}]},
]
OPENAI = [
    {"role": "system", "content": "Noise"},
    MESSAGES[0],
    {"role": "assistant", "content": None, "tool_calls": [{"function": CALL}]},
    {"role": "tool", "content": "06:10"},
    {"role": "assistant", "content": "At 06:10."},
]
EVENTS = [
    {"type": "file-history-snapshot", "snapshot": {}},
    {"type": "user", "isMeta": True, "message": {"role": "user", "content": "Noise"}},
    *({"type": each["role"], "message": each} for each in MESSAGES),
]
LINES = "\n".join(map(json.dumps, EVENTS))
TOLD = f"User: When is low tide?\n\nCall: {json.dumps(CALL)}\n\nResult: 06:10\n\nAgent: At 06:10."


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.json", json.dumps(MESSAGES).encode()),
        ("a.json", json.dumps({"model": "m", "messages": OPENAI}, indent=2).encode("utf-16")),
        ("a.jsonl", LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("a.txt", f'{LINES}\n{{"type": "user", "mess'.encode()),
    ],
)
def test_every_form_of_a_trace_tells_the_same(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_trace(str(tmp_path / name), Masks()) == (TOLD, False)


def test_json_of_an_unknown_form_is_sent_as_it_is(tmp_path):
    (tmp_path / "a.json").write_text('{"goal": "moor", "result": "done"}')
    assert '"goal": "moor"' in read_trace(str(tmp_path / "a.json"), Masks())[0]


def test_a_long_trace_keeps_what_the_user_said_and_no_part_of_a_secret(tmp_path):
    token, messages = "ghp_" + secrets.token_hex(18), []
    for number in range(40):
        output = "x" * number + f" {token}" * 100
        messages += [{"role": "user", "content": f"Step {number}."}]
        messages += [{"role": "tool", "content": output}]
    (tmp_path / "a.json").write_text(json.dumps(messages))
    text, is_cut = read_trace(str(tmp_path / "a.json"), Masks())
    assert (is_cut, len(text) <= MOST_CHARACTERS) == (True, True)
    assert all(f"Step {number}." in text for number in range(40))
    assert token[4:10] not in text
    assert token[-6:] not in text


@pytest.mark.parametrize(
    "line",
    [
        "DB_PASSWORD=VALUE",
        "PGPASSWORD='a VALUE' psql",
        'export SMTP_PASS="VALUE"',
        '{"client_secret": "VALUE"}',
        "mysql -u root -pVALUE shop",
        "curl -u admin:VALUE https://x.example",
        'curl -H "Authorization: Basic VALUE" https://x.example',
        'curl -H "Cookie: theme=dark; session=VALUE"',
        "docker login --password VALUE",
        "sshpass -p VALUE ssh host",
        "redis-cli -h db -a VALUE",
        "psql postgres://app:VALUE@localhost/shop",
        "The password is VALUE.",
    ],
)
def test_a_trace_loses_secrets_by_their_name_or_place(tmp_path, line):
    value = f"harbour{secrets.randbelow(90) + 10}"
    line = line.replace("VALUE", value)
    call = {"function": {"arguments": json.dumps({"command": f"cd app\n{line}\nmake deploy"})}}
    forms = {
        "a.md": f"{line}\nmake deploy with {value * ('a ' not in line and ';' not in line)}",
        "a.json": json.dumps({"role": "assistant", "content": None, "tool_calls": [call]}),
    }
    for name, data in forms.items():
        (tmp_path / name).write_text(data)
        text, _ = read_trace(str(tmp_path / name), Masks())
        assert ("harbour" in text, "make deploy" in text) == (False, True)


def test_a_trace_keeps_what_only_looks_like_a_place_for_a_secret(tmp_path):
    text = "mkdir -p out; mysql -P3306 -p shop; max_tokens=50 API_TOKEN=$TOKEN; sort -u a; bypass=1"
    (tmp_path / "a.md").write_text(text)
    assert read_trace(str(tmp_path / "a.md"), Masks())[0] == f"Trace: {text}"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" ", "empty"),
        (b"[]", "no messages"),
        (b"\x89PNG\0\0", "not text"),
        (b"{}\n{]\n", "line 2"),
    ],
)
def test_a_bad_trace_is_refused(tmp_path, data, message):
    (tmp_path / "a.json").write_bytes(data)
    with pytest.raises(SkillEvalError, match=message):
        read_trace(str(tmp_path / "a.json"), Masks())


TOOL = {"name": "book", "description": "Books a berth", "inputSchema": {"type": "object"}}
OTHER = {"name": "cancel", "parameters": {}}


@pytest.mark.parametrize(
    ("content", "ending"),
    [
        (TOOL, ""),
        ([OTHER, TOOL], "#book"),
        ({"jsonrpc": "2.0", "result": {"tools": [TOOL, OTHER]}}, "#book"),
        ([{"type": "function", "function": TOOL}], ""),
    ],
)
def test_a_tool_is_found_however_it_is_wrapped(tmp_path, content, ending):
    (tmp_path / "c#.json").write_text(json.dumps(content))
    assert json.loads(read_tool(f"{tmp_path}/c#.json{ending}", Masks())) == TOOL


@pytest.mark.parametrize(("ending", "message"), [("", "holds 2 tools"), ("#bok", "`book`")])
def test_a_tool_must_be_named_rightly(tmp_path, ending, message):
    (tmp_path / "a.json").write_text(json.dumps([TOOL, OTHER]))
    with pytest.raises(SkillEvalError, match=message):
        read_tool(f"{tmp_path}/a.json{ending}", Masks())
