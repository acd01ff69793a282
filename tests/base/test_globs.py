"""The two documented meanings of a glob: in test files and tools, and in a config."""

import pytest

from skill_eval.base.globs import matches_config_glob, matches_glob


@pytest.mark.parametrize(
    ("glob", "path", "in_tests", "in_config"),
    [
        ("*.md", "a.md", True, True),
        ("*.md", "docs/a.md", False, True),
        ("docs/*.md", "docs/old/a.md", False, True),
        ("docs/a?b", "docs/a/b", False, True),
        ("docs/*.md", "old/docs/a.md", False, False),
        ("docs/**/a.md", "docs/a.md", True, True),
        ("docs/**/a.md", "docs/x/y/a.md", True, True),
        ("docs/**/a.md", "docs/xa.md", False, False),
        ("docs/a**/b", "docs/b", False, False),
        ("**", "docs/a.md", True, True),
        ("./docs\\a.md", "docs/a.md", False, True),
        ("drafts/", "old/drafts", False, True),
        ("[!a-c*].md", "d.md", True, True),
        ("[!a-c*].md", "*.md", False, False),
        ("[a.md", "[a.md", True, True),
        ("A.md", "a.md", False, False),
        ("**/a/**/b/**/c/**/d/**/e/**/f", "a/b/c/d/e/f", True, True),
        # A matcher that backtracks would never finish these.
        ("*a" * 60 + "b", "a" * 200, False, False),
        ("**/a/" * 60 + "b", "a/" * 200 + "c", False, False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_glob_means_what_the_docs_say(glob, path, in_tests, in_config):
    assert (matches_glob(glob, path), matches_config_glob(glob, path)) == (in_tests, in_config)
