"""Local and git sources. Repositories on disk stand in for every host."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from skill_eval.base.errors import SourceError
from skill_eval.skill.sources import Source, git_checkout, open_source

GITHUB = "https://github.com/acme/demo"
HOSTS = [
    "https://github.com/",
    "https://gitlab.com/",
    "https://gitlab.com/group/",
    "https://bitbucket.org/",
    "https://user:hunter2@host.invalid/",
    "https://hunter2@host.invalid/",
    "git@host.invalid:",
    "host.invalid:",
    "ssh://git@host.invalid/",
    "git://host.invalid/",
]


def git(folder, *arguments, stdin=None):
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@host.invalid", *arguments]
    return subprocess.check_output(command, cwd=folder, env=env, input=stdin, text=True).strip()


def commit(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    git(folder, "add", ".")
    git(folder, "commit", "-qm", "Change")
    return git(folder, "rev-parse", "HEAD")


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def configure(key, value):
    count = int(os.environ["GIT_CONFIG_COUNT"])
    os.environ[f"GIT_CONFIG_KEY_{count}"], os.environ[f"GIT_CONFIG_VALUE_{count}"] = key, value
    os.environ["GIT_CONFIG_COUNT"] = str(count + 1)


def refusal(spec):
    with pytest.raises(SourceError) as caught, open_source(spec):
        pass
    return str(caught.value)


@pytest.fixture(scope="module")
def remote(tmp_path_factory):
    hosted, work = tmp_path_factory.mktemp("hosted"), tmp_path_factory.mktemp("work")
    git(work, "init", "-qb", "main")
    (work / "inside").symlink_to("skills/pdf")
    (work / "outside").symlink_to("..")
    script(work / "run.sh", "true")
    commits = {"old": commit(work, {"SKILL.md": "old", "skills/pdf/SKILL.md": "old"})}
    git(work, "tag", "-am", "Release", "v1.0")
    commits["main"] = commit(work, {"SKILL.md": "main", "skills/pdf/SKILL.md": "main"})
    git(work, "switch", "-qc", "feature/x")
    commits["feature"] = commit(work, {"SKILL.md": "feature", "skills/pdf/SKILL.md": "feature"})
    git(work, "switch", "-q", "main")
    for name in ("demo.git", "notes.skill"):
        git(work, "clone", "-q", "--bare", ".", str(hosted / "acme" / name))
    return SimpleNamespace(hosted=hosted, bare=hosted / "acme" / "demo.git", commits=commits)


@pytest.fixture(autouse=True)
def _offline(remote, tmp_path, monkeypatch):
    """Let git reach files only, and check that no temporary folder is left."""
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.chdir(tmp_path)
    before = dict(os.environ)
    for name in before:
        if name.startswith("GIT_"):
            del os.environ[name]
    os.environ.update(GIT_ALLOW_PROTOCOL="file", GIT_CONFIG_COUNT="0")
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    for host in HOSTS:
        configure(f"url.{remote.hosted.as_uri()}/.insteadOf", host)
    yield
    os.environ.clear()
    os.environ.update(before)
    assert list(scratch.iterdir()) == []


@pytest.fixture
def work(tmp_path):
    git(tmp_path, "init", "-qb", "main", "work")
    return tmp_path / "work"


@pytest.mark.parametrize(
    "spec",
    [
        "acme/demo",
        "acme/missing",
        "acme/missing.git",
        "folder.zip",
        "folder.git",
        "missing",
        "./no/such",
        "no/such/path",
        "no/such.zip",
        "no/SKILL.md",
        "C:\\no\\such.git",
    ],
)
def test_local_paths_win(spec):
    for folder in ("acme/demo", "folder.zip", "folder.git"):
        Path(folder).mkdir(parents=True)
    with open_source(spec) as source:
        assert source == Source(Path(spec), "local", spec, None, None)


def test_skill_cannot_pass_as_a_bare_repository(remote):
    git(".", "clone", "-q", "--bare", str(remote.bare), "skill.git")
    Path("skill.git/SKILL.md").write_text("the real one")
    with open_source("skill.git") as source:
        assert source.kind == "local"


def test_local_source_imports_nothing_heavy():
    code = (
        "import sys; before = set(sys.modules)\n"
        "from skill_eval.skill.sources import open_source\n"
        "with open_source('.'): print(*set(sys.modules) - before)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "skill_eval.skill.sources" in loaded
    assert not loaded & {"zipfile", "tarfile", "subprocess", "tempfile"}


@pytest.mark.parametrize(
    ("spec", "label", "version"),
    [
        ("acme/demo", GITHUB, "main"),
        ("acme/demo@feature/x", GITHUB, "feature"),
        ("acme/demo@v1.0#:skills/pdf", f"{GITHUB}/skills/pdf", "old"),
        ("github.com/acme/demo", GITHUB, "main"),
        ("skillsh:acme/demo", GITHUB, "main"),
        ("skill.sh/acme/demo@latest", GITHUB, "main"),
        ("skill.sh/acme/demo@1.0", GITHUB, "old"),
        ("https://skill.sh/acme/demo@v1.0", GITHUB, "old"),
        (f"{GITHUB}/?tab=readme", GITHUB, "main"),
        (f"{GITHUB}#v1.0", GITHUB, "old"),
        (f"{GITHUB}#OLD", GITHUB, "old"),
        (f"{GITHUB}#feature/x:skills/pdf/", f"{GITHUB}/skills/pdf", "feature"),
        (f"{GITHUB}#:inside", f"{GITHUB}/skills/pdf", "main"),
        (f"{GITHUB}.git@feature/x", f"{GITHUB}.git", "feature"),
        (f"{GITHUB}/tree/feature/x", GITHUB, "feature"),
        (f"{GITHUB}/tree/feature/x/skills/pdf", f"{GITHUB}/skills/pdf", "feature"),
        (f"{GITHUB}/tree/feature%2Fx/skills/pdf", f"{GITHUB}/skills/pdf", "feature"),
        (f"{GITHUB}/tree/OLD/skills/pdf", f"{GITHUB}/skills/pdf", "old"),
        (f"{GITHUB}/blob/v1.0/skills/pdf/SKILL.md#L3", f"{GITHUB}/skills/pdf", "old"),
        (f"{GITHUB}/blob/main/SKILL.md", GITHUB, "main"),
        (
            "https://gitlab.com/group/acme/demo/-/tree/v1.0/skills/pdf?ref_type=tags",
            "https://gitlab.com/group/acme/demo/skills/pdf",
            "old",
        ),
        ("bitbucket.org/acme/demo/src/v1.0/", "https://bitbucket.org/acme/demo", "old"),
        ("git@host.invalid:acme/demo.git@v1.0", "git@host.invalid:acme/demo.git", "old"),
        ("host.invalid:acme/demo.git", "host.invalid:acme/demo.git", "main"),
        ("ssh://git@host.invalid/acme/demo", "ssh://git@host.invalid/acme/demo", "main"),
        ("git://host.invalid/acme/demo", "git://host.invalid/acme/demo", "main"),
        ("https://user:hunter2@host.invalid/acme/demo", "https://host.invalid/acme/demo", "main"),
        ("https://hunter2@host.invalid/acme/demo", "https://host.invalid/acme/demo", "main"),
    ],
)
def test_spellings(remote, spec, label, version):
    with open_source(spec.replace("OLD", remote.commits["old"])) as source:
        assert (source.kind, source.label, source.commit) == ("git", label, remote.commits[version])
        assert (source.path / "SKILL.md").read_text() == version
        assert source.root.name == "demo"
        assert source.path == source.root / ("skills/pdf" if label.endswith("pdf") else "")


def test_bare_repository_on_disk(remote):
    for spec, label, version in [
        (str(remote.bare), str(remote.bare), "main"),
        (f"{os.path.relpath(remote.bare)}#v1.0", str(remote.bare), "old"),
        (remote.bare.as_uri(), remote.bare.as_uri(), "main"),
    ]:
        with open_source(spec) as source:
            assert (source.label, source.commit) == (label, remote.commits[version])


def test_repository_named_like_an_archive():
    with open_source("https://github.com/acme/notes.skill") as source:
        assert source.root.name == "notes.skill"


def test_checkout_is_shallow_and_holds_only_the_files(remote):
    with open_source(GITHUB) as source:
        assert set(os.listdir(source.root)) == {"SKILL.md", "inside", "outside", "run.sh", "skills"}
        assert os.access(source.root / "run.sh", os.X_OK)
        (shallow,) = Path("scratch").rglob("shallow")
        assert shallow.read_text().split() == [remote.commits["main"]]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("acme/missing", "acme/missing is neither a local path nor a repository"),
        (f"{GITHUB}#nope", "remote ref nope. Give a branch, a tag or a full commit"),
        (f"{GITHUB}#{'1' * 40}", "Give a branch, a tag or a full commit"),
        (f"{GITHUB}#:nope", "'nope' is not a folder inside"),
        (f"{GITHUB}#:run.sh", "not a folder inside"),
        (f"{GITHUB}#:..", "not a folder inside"),
        (f"{GITHUB}#:/", "not a folder inside"),
        (f"{GITHUB}#:outside", "not a folder inside"),
        (f"{GITHUB}/tree/main/%2E%2E", "not a folder inside"),
        (f"{GITHUB}/tree/main/%00", "NUL"),
        (f"{GITHUB}#--upload-pack=true", "not a valid ref"),
        (f"{GITHUB}/tree/--upload-pack=true", "not a valid ref"),
        (f"{GITHUB}#refs/heads/*", "not a valid ref"),
        (f"{GITHUB}.git@main#v1.0", "two refs"),
        ("--upload-pack=true.git", "cannot start with '-'"),
        ("ext::true", "transport helper"),
        ("ssh://-oProxyCommand=true/x", "no valid host"),
        ("ftp://host.invalid/x.git", "ftp:// is not supported"),
        ("skillsh:acme", "skill.sh/USER/NAME"),
        ("https://host.invalid/demo.ZIP?token=hunter2", "download it first"),
        (f"{GITHUB}/archive/refs/heads/main.tar.gz", "download it first"),
        (f"{GITHUB}/blob/main/demo.skill", "download it first"),
        ("https://user:hunter2@host.invalid/acme/missing", "https://host.invalid/acme/missing"),
        ("https://user:hunter2/x@host.invalid/acme/demo", "Percent-encode"),
    ],
)
def test_refused(spec, cause):
    message = refusal(spec)
    assert cause in message
    assert "hunter2" not in message


def test_empty_repository(work):
    assert "no default branch" in refusal(work.as_uri())


def test_missing_git(tmp_path):
    os.environ["PATH"] = str(tmp_path)
    assert "git is not installed" in refusal(GITHUB)


def test_nothing_runs_and_bytes_are_unchanged(remote, work, tmp_path):
    attributes = "*.md filter=lfs ident eol=crlf export-ignore\n"
    modules = f'[submodule "sub"]\npath = sub\nurl = {remote.bare.as_uri()}\n'
    (work / "sub").mkdir()
    git(work, "update-index", "--add", "--cacheinfo", f"160000,{remote.commits['main']},sub")
    commit(work, {"SKILL.md": "$Id$\n", ".gitattributes": attributes, ".gitmodules": modules})
    for hook in ("post-checkout", "post-index-change", "reference-transaction"):
        tripwire = script(tmp_path / "hooks" / hook, f"touch '{tmp_path}/ran'")
    configure("core.hooksPath", str(tmp_path / "hooks"))
    configure("core.fsmonitor", tripwire)
    configure("filter.lfs.smudge", tripwire)
    configure("core.autocrlf", "true")
    configure("submodule.recurse", "true")
    with open_source(work.as_uri()) as source:
        assert (source.path / "SKILL.md").read_bytes() == b"$Id$\n"
        assert os.listdir(source.path / "sub") == []
    assert not (tmp_path / "ran").exists()


def test_inside_a_hook_the_users_repository_is_untouched(remote, work):
    commit(work, {"mine": "mine"})
    before = {path: path.read_bytes() for path in work.rglob("*") if path.is_file()}
    os.environ.update(GIT_DIR=f"{work}/.git", GIT_INDEX_FILE=f"{work}/.git/index")
    os.environ.update(GIT_WORK_TREE=str(work), GIT_OBJECT_DIRECTORY=f"{work}/.git/objects")
    with open_source(GITHUB) as source:
        assert source.commit == remote.commits["main"]
    assert {path: path.read_bytes() for path in work.rglob("*") if path.is_file()} == before


def use_fake_ssh(tmp_path, body):
    os.environ["GIT_ALLOW_PROTOCOL"] = "ssh"
    configure("core.sshCommand", script(tmp_path / "ssh", body))
    return "git@fake.invalid:demo.git"


def test_users_ssh_command_runs_without_prompts(tmp_path):
    spec = use_fake_ssh(tmp_path, 'echo "ssh: $GIT_TERMINAL_PROMPT $1 $2" >&2; exit 1')
    assert "ssh: 0 -o BatchMode=yes" in refusal(spec)


def test_what_git_says_is_scrubbed(tmp_path):
    spec = use_fake_ssh(tmp_path, r"printf 'ssh: \033[2J https://hunter2@host.invalid\n' >&2")
    assert "ssh: [2J https://host.invalid." in refusal(spec)


def test_timeout(tmp_path, monkeypatch):
    monkeypatch.setattr(git_checkout, "TIMEOUT_SECONDS", 0.3)
    assert "did not finish in 0.3 seconds" in refusal(use_fake_ssh(tmp_path, "sleep 60"))


def test_interrupt_removes_the_checkout():
    with pytest.raises(KeyboardInterrupt), open_source(GITHUB) as source:
        raise KeyboardInterrupt
    assert not source.root.exists()


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_REPOSITORY_BYTES", 10, "the download is over"),
        ("MAX_REPOSITORY_BYTES", 50_000, "its files add up to more than"),
        ("MAX_REPOSITORY_ENTRIES", 1, "more than 1 files and folders"),
    ],
)
def test_size_limits(work, monkeypatch, limit, value, cause):
    commit(work, {"a": "x" * 30_000, "b": "x" * 30_000})
    monkeypatch.setattr(git_checkout, limit, value)
    assert cause in refusal(work.as_uri())


@pytest.mark.parametrize(
    ("names", "levels", "cause"),
    [
        ([letter * 100 for letter in "abcdefghij"], 12, "listing of it is too long"),
        (["a"], 65, "more than 64 deep"),
        (["a", "a"], 1, "'a' twice"),
        ([".."], 2, "invalid path"),
        ([".git"], 2, "invalid path"),
    ],
    ids=["bomb", "deep", "duplicate", "escape", "git folder"],
)
def test_crafted_trees(work, names, levels, cause):
    entry = f"100644 blob {git(work, 'hash-object', '-w', '--stdin', stdin='x')}"
    for _ in range(levels):
        tree = git(work, "mktree", stdin="".join(f"{entry}\t{name}\n" for name in names))
        entry = f"040000 tree {tree}"
    git(work, "update-ref", "HEAD", git(work, "commit-tree", "-m", "Craft", tree))
    assert cause in refusal(work.as_uri())
