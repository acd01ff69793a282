"""What the machine that runs the tests has, and how its settings are kept out of them."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55"
# With a cache, a test that audits twice would compare a result with itself.
NO_CACHE = {"SKILL_EVAL_NO_CACHE": "1"}
_WINDOWS_NEEDS = ("COMSPEC", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "TMP")


def _file_system_traits():
    """Whether links can be made, and whether letter case is ignored. No system's name tells."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").touch()
        with suppress(OSError):
            Path(folder, "link").symlink_to("file")
        return Path(folder, "link").is_symlink(), Path(folder, "FILE").exists()


HAS_LINKS, IGNORES_CASE = _file_system_traits()
needs_links = pytest.mark.skipif(not HAS_LINKS, reason="needs symbolic links")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, names or links")


def clean_environment(home):
    """No colour settings, git identity, keys or proxies of the machine that runs the tests."""
    kept = {"PATH": os.environ["PATH"]}
    if os.name == "nt":
        kept |= {name: os.environ[name] for name in _WINDOWS_NEEDS if name in os.environ}
        kept["USERPROFILE"] = str(home)
    git = {"GIT_CONFIG_NOSYSTEM": "1", "GIT_ALLOW_PROTOCOL": "file"}
    return {**kept, **git, "HOME": str(home), "PYTHONUTF8": "1", **NO_CACHE}
