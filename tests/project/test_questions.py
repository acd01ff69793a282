"""The engine learns of the world only through `disk.question`, so the cache misses nothing."""

import ast
import os

import pytest
from support.machine import ROOT
from support.outside import only_questions

from skill_eval.base import disk
from skill_eval.base.installation import ENGINE

SOURCE = ROOT / "src/skill_eval"
# These run before or after the audit of a skill. What they find reaches it as arguments.
AROUND_AN_AUDIT = (
    *("audit/cache/", "audit/fixes/", "audit/policy/files.py", "audit/catalog.py"),
    *("audit/config.py", "audit/example_skills.py", "audit/inventory.py", "audit/jobs.py"),
    *("audit/rule_examples.py", "audit/run.py", "audit/yaml_file.py", "audit/python_rules.py"),
    *("base/installation.py", "base/prepared.py", "skill/install.py", "skill/json_file.py"),
    *("skill/sources/", "store/atomic.py", "store/cache_folder.py", "store/files.py"),
    *("store/guard.py", "store/lock.py"),
)
EXCUSED = {
    "in an audit, only a question calls it": (
        *("_head", "run_git", "find_program", "_markdown_in", "_read_version"),
        *("as_stored", "_stored_name", "_listing", "_real", "_read"),
    ),
    "no audit calls it": (
        "in_home",
        "own_secrets",
        "_warn",
        "is_too_wide",
        "give_trust",
        "_editing",
    ),
    "it reads the package's own data": ("load_packaged", "languages"),
    "a slow audit is not kept": ("processor_time",),
}
PURE = {
    *("sep", "name", "curdir", "fspath", "fsdecode", "PathLike", "join", "split", "splitext"),
    *("basename", "dirname", "normpath", "isabs", "path"),
    *("abspath", "relpath"),  # of whole paths. `only_questions` sees any other
}
OUTSIDE_MODULES = {
    "time",
    "datetime",
    "random",
    "subprocess",
    "shutil",
    "tempfile",
    "socket",
    "locale",
    "platform",
}
PATH_METHODS = {
    *("exists", "is_dir", "is_file", "is_symlink", "iterdir", "glob", "rglob", "stat", "lstat"),
    *("readlink", "samefile", "home", "cwd", "expanduser", "open"),
}


def looks_outside(node):
    if isinstance(node, ast.ImportFrom):
        return (
            node.module in ("os", "os.path", *OUTSIDE_MODULES)
            and node.names[0].name != "CompletedProcess"
        )
    if isinstance(node, ast.Attribute):
        owner = ast.unparse(node.value)
        is_of_os = owner in ("os", "os.path") and node.attr not in PURE
        return is_of_os or owner in OUTSIDE_MODULES or (owner, node.attr) == ("warnings", "warn")
    if isinstance(node, ast.Call) and isinstance(called := node.func, ast.Attribute):
        is_bare = called.attr in ("resolve", "read_bytes", "read_text") and not node.args
        return is_bare or (called.attr in PATH_METHODS and ast.unparse(called.value) != "disk")
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "open"


def strays(node, function="<module>"):
    """The functions that look outside, and are no questions."""
    if isinstance(node, ast.FunctionDef):
        if any(ast.unparse(each).endswith("question") for each in node.decorator_list):
            return
        function = node.name
    if looks_outside(node):
        yield function
    for child in ast.iter_child_nodes(node):
        yield from strays(child, function)


def test_no_code_of_the_engine_goes_round_the_questions():
    paths = [path for package in ENGINE for path in (SOURCE / package).rglob("*.py")]
    found = [
        (function, inner)
        for path in paths
        if not (inner := path.relative_to(SOURCE).as_posix()).startswith(AROUND_AN_AUDIT)
        for function in set(strays(ast.parse(path.read_bytes())))
    ]
    excused = [name for names in EXCUSED.values() for name in names]
    assert [each for each in found if each[0] not in excused] == []
    assert sorted(name for name, _ in found) == sorted(excused)


def test_going_round_them_is_noticed_as_it_happens(tmp_path):
    with only_questions(), disk.tracing():
        assert disk.isdir(tmp_path)
    with pytest.raises(AssertionError, match="stat"), only_questions(), disk.tracing():
        os.stat(tmp_path)
