"""What the property tests share."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder).resolve()


SIGNS = "\"'`\\$#&*!|<>[]{}():,;-?%@= "
LINE = st.text(st.sampled_from([*SIGNS, *"abnoy01.éßİ笔🚀\xa0"]), max_size=30)
WORD = st.text("abcxyz", min_size=1, max_size=6)
NEWLINES = st.sampled_from(["\n", "\r\n"])
