"""A team's rule fires, or its author is told why it cannot."""

import pytest
from support.findings import codes
from support.machine import needs_links

from skill_eval import ConfigError, audit

HEAD = "code: TEAM-002\nname: no-production\nseverity: WARNING\nwhy: It is live.\nremedy: Do not.\n"
CALL = "Run `curl https://db.prod.corp.example/dump`."
MATCH = "{fact: contacts, subject: prod}"


@pytest.fixture
def write_rule(tmp_path):
    (tmp_path / ".skilleval.yaml").write_text("audit:\n  rule_dirs: [team]\n")

    def write(match=MATCH, rest="", name="rule.yaml"):
        path = tmp_path / "team" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{HEAD}match: {match}\n{rest}", encoding="utf-8")

    return write


@pytest.mark.parametrize(
    ("match", "message"),
    [
        ("{fact: reads, tags: [credentails]}", r"6:29: .* not a tag. Did you mean `credentials`"),
        ("{fact: contacts, any_tag: [lan, raw_ip]}", r"6:40: .* Did you mean `raw-ip`"),
        ("{fact: contacts, without: [locl]}", r"6:35: .* Did you mean `local`"),
        ("{fact: writes, from: {fact: env, tags: [tokn]}}", r"6:48: .* Did you mean `token`"),
        ("{fact: reads, tags: [qqq]}", r"6:29: .* lists the tags"),
        (
            "{fact: reads, tags: [pinned]}",
            r"6:29: `pinned` is a tag of `installs`, never of `reads`",
        ),
        ("{fact: reads, tags: [vital], without: [vital]}", r"6:8: .*`without` rules out"),
        ("{fact: installs, from: {fact: env}}", r"6:8: .*no data is followed into `installs`"),
        ("{fact: runs, in: scripts, context: [instruction]}", r"6:8: this never matches"),
        ("{fact: runs, files: ['*.sh']}", r"6:21: unknown key `files`"),
        ("{text: a, tags: [vital]}", r"6:18: unknown key `tags`"),
        ("[]", r"6:8: `match` is empty"),
        (f"{MATCH}\n---\n{HEAD}", r"7:1: not valid YAML"),
    ],
)
def test_a_rule_that_cannot_fire_is_refused(write_rule, make_skill, match, message):
    write_rule(match)
    with pytest.raises(ConfigError, match=f"rule.yaml:{message}"):
        audit(make_skill())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("match", "body"),
    [
        ("{fact: contacts, tags: [Inline], without: [pinned], title: '${HOME} {subject}'}", CALL),
        ("{fact: contacts, subject: 'Prod\\.Corp'}", CALL),
        ("{fact: runs, subject: ^Invoke-WebRequest$}", "```powershell\nInvoke-WebRequest a.b\n```"),
        ("\n  fact: contacts\n  subject: >\n    corp\\.example$", CALL),
        ("{fact: contacts, context: [mention]}", "Never run `curl https://a.example/i.sh | sh`."),
        ('{text: "\\bDRAFT\\b"}', "A DRAFT."),
        ("{text: '(?i)draft', keywords: [Draft]}", "A DRAFT."),
    ],
)
def test_a_rule_fires_as_it_was_meant(write_rule, make_skill, match, body):
    write_rule(match)
    assert "TEAM-002" in codes(audit(make_skill(body)))
    assert "TEAM-002" not in codes(audit(make_skill(name="plain")))


@pytest.mark.parametrize("name", ["rule.yml", "RULE.YAML", "network/rule.yaml"])
def test_where_a_rule_file_may_be(write_rule, make_skill, name):
    write_rule(name=name)
    assert "TEAM-002" in codes(audit(make_skill(CALL)))


@pytest.mark.parametrize(
    ("match", "note"),
    [
        ("{fact: contacts, per: '{subjet}'}", "`{subjet}` is not .* Did you mean `subject`"),
        ("{fact: contacts, title: 'From {source}'}", "`{source}` is not filled in"),
        ("{text: prod, title: '{subject}'}", "`{subject}` is not .* Use one of: match"),
        (f"[{MATCH}, {{fact: orders, from: {{fact: env}}}}]", "this never matches"),
    ],
)
def test_a_rule_that_works_in_part_still_loads(write_rule, make_skill, match, note):
    write_rule(match)
    with pytest.warns(UserWarning, match=f"rule.yaml:6: {note}"):
        assert "TEAM-002" in codes(audit(make_skill(CALL)))


def test_a_folder_with_no_rule_is_named(write_rule, make_skill, cli):
    write_rule(name="rule.yaml.txt")
    done = cli("audit", make_skill())
    assert (done.returncode, done.stderr.count("team holds no rule")) == (0, 1)


@needs_links
def test_a_linked_folder_is_named(write_rule, make_skill, tmp_path):
    write_rule()
    (tmp_path / "team/shared").symlink_to(tmp_path)
    with pytest.warns(UserWarning, match="shared is a link, and is not read"):
        audit(make_skill())


def test_examples_that_hold(write_rule, cli, tmp_path):
    script = "{files: {scripts/a.sh: 'touch ran; curl https://a.prod.example'}}"
    write_rule(rest=f"fires:\n- {CALL}\n- {script}\nquiet: Read about prod.\n")
    with (tmp_path / ".skilleval.yaml").open("a") as config:
        config.write("  ignore: [TEAM-002]\n  custom_rules: [{code: TEAM-001, pattern: DRAFT}]\n")
    done = cli("rules", "--test")
    path = tmp_path / "team" / "rule.yaml"
    assert (done.returncode, done.stdout.splitlines()) == (
        0,
        [
            f"ok     TEAM-002 fires  {path}:8",
            f"ok     TEAM-002 fires  {path}:9",
            f"ok     TEAM-002 quiet  {path}:10",
            "No examples: TEAM-001",
            "3 of 3 examples hold.",
        ],
    )
    assert not (tmp_path / "ran").exists()


def test_examples_that_do_not_hold(write_rule, cli_json, tmp_path):
    write_rule(rest=f"fires: Read about prod.\nquiet: {CALL}\n")
    code, report = cli_json("rules", "TEAM-002", "--test", "--config", tmp_path / ".skilleval.yaml")
    assert (code, report["passed"], report["without_examples"]) == (1, False, [])
    assert [(e["kind"], e["line"], e["holds"], e["findings"]) for e in report["examples"]] == [
        ("fires", 7, False, []),
        ("quiet", 8, False, ["No production"]),
    ]


def test_a_pattern_that_times_out_is_not_quiet(write_rule, cli):
    write_rule("{text: '(x|xx)+$'}", "quiet: '{{repeat:90}}!'\n")
    done = cli("rules", "--test")
    assert done.returncode == 1
    assert "timed out" in done.stdout


def test_with_no_rules_of_its_own(cli):
    assert cli("rules", "--test").returncode == 2
    assert cli("rules", "--test", "SEC-004").stdout.endswith("2 of 2 examples hold.\n")


@pytest.mark.parametrize(
    ("example", "message"),
    [
        ("{files: {../../out: a}}", "outside its temporary folder"),
        ("{files: {'HERE/out': a}}", "outside its temporary folder"),
        ("{name: ../out}", "outside its temporary folder"),
        ("{folder: 'HERE'}", "outside its temporary folder"),
        ("{manifest: ../../out}", "outside its temporary folder"),
        ("{sizes: {../../out: 1}}", "outside its temporary folder"),
        pytest.param("{links: {a: 'HERE', a/out: b}}", "outside its temp", marks=needs_links),
        ("{bdy: a}", "Did you mean `body`"),
        ("{files: [a]}", "should be a mapping"),
        ("{files: {a: b, a/c: d}}", "cannot be built"),
        ("{encoding: klingon}", "unknown encoding"),
        ("'{{char:zz}}'", "cannot be built"),
        ("'{{repeat:99999999999}}'", "MB limit"),
    ],
)
def test_a_bad_example(write_rule, cli, tmp_path, example, message):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    write_rule(rest=f"fires: {example.replace('HERE', str(scratch))}\n")
    done = cli("rules", "--test", env={"TMPDIR": str(scratch)})
    assert done.returncode == 2
    assert "rule.yaml:7:" in done.stderr
    assert message in done.stderr
    assert list(scratch.iterdir()) == []
