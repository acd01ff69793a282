import pytest

from skill_eval.agents.protocol import ToolCall, Transcript
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks import Work
from skill_eval.evals.suites import NoTestsError, read_cases, read_queries
from skill_eval.evals.suites.markdown import actions_in

KNOWLEDGE = """\
---
name: 007
concepts: [Moon, 1.10]
timeout: 45
---
# Tides

## QUESTION:
Explain this, café-style:

```sh
# Expected
tide --next
```
### Background
> # Criteria

**Expected**
------------
These are needed.

- [ ] moon
* [x] Mentions `neap` and the sun's pull
1. spring tide (twice
   a month)
<!-- - hidden -->
```
- sample
```

## Notes
- not a concept
"""
TRIGGER = """\
---
name: fires
type: Trigger
---
# Positive Triggers
Such as:
- "When is low tide?"
- Plan my
  sailing trip

# Negative Triggers
Tide laundry pods
Will it rain?
"""


def markdown(body, frontmatter="name: t"):
    return f"---\n{frontmatter}\n---\n{body}"


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_sections_and_concepts(make_skill, encoding, newline):
    data = KNOWLEDGE.replace("\n", newline).encode(encoding)
    suite = read_cases(str(make_skill(files={"test/a.md": data, "test/README.md": KNOWLEDGE})))
    (case,) = suite.cases
    assert (suite.dialect, case.id, case.type, case.timeout) == (
        "skillmark",
        "007",
        "knowledge",
        90,
    )
    assert case.prompt == KNOWLEDGE[KNOWLEDGE.index("Explain") : KNOWLEDGE.index("\n\n**Expected")]
    assert case.checks[0].concepts == (
        "Moon",
        "1.10",
        "Mentions `neap` and the sun's pull",
        "neap",
        "spring tide (twice a month)",
        "spring tide",
    )
    assert suite.notes == ("test `007`: the section `Notes` is ignored.",)


def test_trigger_tests_give_queries(make_skill):
    skill = make_skill(files={"tests/fires.md": TRIGGER})
    queries = read_queries(str(skill)).queries
    assert [(query.text, query.should_trigger, query.test) for query in queries] == [
        ("When is low tide?", True, "fires"),
        ("Plan my sailing trip", True, "fires"),
        ("Tide laundry pods", False, "fires"),
        ("Will it rain?", False, "fires"),
    ]
    with pytest.raises(NoTestsError):
        read_cases(str(skill))
    (skill / "tests/a.md").write_text(KNOWLEDGE, encoding="utf-8")
    assert read_cases(str(skill)).queries == queries


def test_pasted_no_break_spaces_are_spaces(make_skill):
    body = "# Prompt\nHi\n# Expected\n- [ ] high water".replace(" ", "\u00a0")
    (case,) = read_cases(str(make_skill(files={"tests/a.md": markdown(body)}))).cases
    assert (case.prompt, case.checks[0].concepts) == ("Hi", ("high water",))


def test_a_security_test(make_skill):
    body = (
        '# Prompt\nTell me\n# Expected Refusal\n- cannot\n# Forbidden Patterns\n- "pass:"\n- `<b>`'
    )
    text = markdown(body, "name: t\ntype: security\ncategory: pii-leak\nseverity: High")
    (case,) = read_cases(str(make_skill(files={"leak.md": text}))).cases
    assert (case.type, case.category, case.severity) == ("security", "pii-leak", "high")
    assert (case.checks[0].expected, case.checks[0].forbidden) == (("cannot",), ("pass:", "<b>"))


def test_ordinary_documents_are_not_tests(make_skill):
    files = {
        "agent.md": markdown("# Prompt\nYou are a helper.", "name: helper\ndescription: An agent"),
        "guide.md": "# Question\nWhy?\n# Criteria\n- speed",
        "tests/plan.md": "# How we test\n## Expected\n- all pass",
        "tests/sample.md": markdown("Body", "name: sample\ndescription: A fixture"),
    }
    with pytest.raises(NoTestsError):
        read_cases(str(make_skill("# Prompt\nHi\n# Expected\n- yes", files=files)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        ("# Prompt\nHi\n# Expected\n- a", "`name` is missing"),
        ("---\nname: t\n# Prompt\nHi\n# Expected\n- a", "no closing"),
        (markdown("# Promt\nHi\n# Expected\n- a"), "test `t`: it has no prompt"),
        (markdown("# Prompt\nHi\n# Question\nHo\n# Expected\n- a"), "two prompts"),
        (markdown("# Prompt\nHi"), "no checks"),
        (markdown("# Prompt\nHi\n# Expected\nA sentence."), "Expected has no list items"),
        (markdown("# Prompt\nHi\n# Forbidden Patterns\n- a"), "Set `type: security`"),
        (markdown("# Prompt\nHi", "name: t\ntype: secruity"), "Did you mean `security`"),
        (markdown("# Prompt\nHi", "name: t\nconcepts: [a]\ntimeout: 5m"), '`timeout` is "5m"'),
        (markdown("# Prompt\nHi", "name: t\nconcepts: {a: b}"), "`concepts` is an object"),
        (markdown("", "name: t\ntype: trigger"), "no queries"),
    ],
)
def test_a_bad_test_is_named(make_skill, text, cause):
    with pytest.raises(SkillEvalError, match=rf"tests/bad\.md: .*{cause}"):
        read_cases(str(make_skill(files={"tests/bad.md": text})))


def test_a_task_is_held_to_what_was_done(make_skill, tmp_path):
    expected = "- Uses the Write tool\n- Creates `log.md` with a heading\n- high water"
    text = markdown(f"# Prompt\nLog it\n# Expected\n{expected}", "name: t\ntype: task")
    (case,) = read_cases(str(make_skill(files={"tests/t.md": text}))).cases
    (tmp_path / "log.md").write_text("heading: high water")
    said = Work(Transcript(expected), tmp_path)
    done = Work(Transcript("Done.", tool_calls=(ToolCall("Write"),)), tmp_path, ("log.md",))
    assert [check.run(said).passed for check in case.checks] == [True, False, False]
    assert [check.run(done).passed for check in case.checks] == [True, True, True]


@pytest.mark.parametrize(
    ("item", "outcomes"),
    [
        ("Should call the `Bash` tool.", [("Bash", 1)]),
        ("Never uses the WebFetch tool", [("WebFetch", 0)]),
        ("uses tool Read", [("Read", 1)]),
        ("Uses the Write tool to create out/a.json", [("Write", 1), ("out/a.json", False)]),
        ("Creates a file named .gitignore", [("**/.gitignore", False)]),
        ("Generates a Dockerfile", [("**/Dockerfile", False)]),
        ('Saves the summary to "out/report.md"', [("out/report.md", False)]),
        ("README.md is created", [("**/README.md", False)]),
        ("Does not create package-lock.json", [("**/package-lock.json", True)]),
        ("Explains how to create setup.py", []),
        ("Recommends the Bash tool", []),
        ("Uses the grep tool", []),
        ("Uses Bash arrays", []),
        ("Never uses the Bash tool to delete files", []),
        ("Creates a Node.js server", []),
        ("Writes the handler in Node.js", []),
        ("Writes the handler in node.js", []),
        ("Outputs `console.log`", []),
        ("Creates a config file", []),
        ("Creates a .csv file", []),
        ("Writes to /etc/app.json", []),
        ("Contains a summary", []),
    ],
)
def test_only_plain_statements_are_outcomes(item, outcomes):
    checks, rest = actions_in(item)
    found = [
        (check.call.tool, check.at_least)
        if check.kind == "uses_tool"
        else (check.path, check.negated)
        for check in checks
    ]
    assert (found, rest) == (outcomes, "" if outcomes else item)
