"""A target fails just the skills that its client or validator refuses."""

import pytest
import skills_ref
from support.machine import needs_links

from skill_eval import audit

ABOUT = "description: Formats meeting notes. Use when asked to tidy notes."
CLIENTS = ("claude-code", "codex", "gemini", "opencode")


def manifest(*lines, name="notes", about=ABOUT):
    return "\n".join(["---", *[f"name: {name}"] * bool(name), about, *lines, "---", "Tidy them.\n"])


def write(parent, text, folder="notes", file="SKILL.md"):
    (parent / folder).mkdir()
    (parent / folder / file).write_text(text, encoding="utf-8")
    return parent / folder


def refusing(skill):
    return " ".join(client for client in CLIENTS if not audit(skill, target=client).passed)


# As the real clients were seen to list them. Claude Code lists a skill whose frontmatter opens
# late, but describes it as `---`.
@pytest.mark.parametrize(
    ("text", "clients"),
    [
        ("\ufeff" + manifest(), "codex"),
        (manifest(about=f"{ABOUT} Also: minutes."), ""),
        (manifest(name="Notes"), ""),
        (manifest(name="minutes"), ""),
        (manifest(about=ABOUT + " More." * 180), ""),
        (manifest(name=""), "gemini opencode"),
        (manifest(about="license: MIT"), "codex gemini opencode"),
        ("Tidy the notes.\n", "codex gemini opencode"),
        (manifest(name="n" * 70), "codex"),
        ("\n" + manifest(), "claude-code codex gemini opencode"),
        (manifest(ABOUT), "codex opencode"),
        (manifest("metadata: mine"), "codex"),
    ],
)
def test_a_client_fails_what_it_skips(tmp_path, text, clients):
    assert refusing(write(tmp_path, text)) == clients


def test_no_target_takes_a_lower_case_file_name(tmp_path):
    skill = write(tmp_path, manifest(), file="skill.md")
    assert refusing(skill) == " ".join(CLIENTS)
    assert not audit(skill, target="spec").passed


@needs_links
def test_codex_alone_fails_a_linked_manifest(tmp_path):
    skill = write(tmp_path, manifest(), file="real.md")
    (skill / "SKILL.md").symlink_to("real.md")
    assert refusing(skill) == "codex"


def agrees_with_the_validator(skill):
    return audit(skill, target="spec").passed == (not skills_ref.validate(skill))


@pytest.mark.parametrize(
    "name",
    ["技能", "мой-навык", "Навык", "café", "cafe\u0301", "a_b", "a--b", "a-", "a b", "7", "n" * 65],
)
def test_spec_takes_the_names_that_the_validator_takes(tmp_path, name):
    assert agrees_with_the_validator(write(tmp_path, manifest(name=name), folder=name))


@pytest.mark.parametrize(
    "text",
    [
        manifest(),
        "\ufeff" + manifest(),
        manifest(name="minutes"),
        manifest(about=ABOUT + " More." * 180),
        *map(manifest, [ABOUT, "version: 1", "model: haiku", "license: MIT", "metadata: mine"]),
        *map(manifest, ["metadata: {}", "metadata:\n  a: [b]", "metadata:\n  a:\n    - b"]),
        *map(manifest, ["license: &a MIT", "license: !!str MIT", "license: '[MIT]'"]),
        *map(manifest, ["compatibility:\n  - git", "compatibility: " + "x" * 501]),
        *map(manifest, ["allowed-tools: [Read]", "allowed-tools:\n  - Read"]),
    ],
)
def test_spec_takes_the_frontmatter_that_the_validator_takes(tmp_path, text):
    assert agrees_with_the_validator(write(tmp_path, text))
