"""How a run is divided: among the cores of one machine, and among the machines of a CI matrix."""

import math
import os
import re
import zlib
from typing import NamedTuple

from skill_eval.base.errors import ConfigError

_SKILLS_A_WORKER = 12  # fewer take less time than a process does to start and warm up
_MOST_WORKERS = 60  # Windows can wait on few more


class Shard(NamedTuple):
    number: int  # from 1
    total: int

    @classmethod
    def parse(cls, text: str) -> "Shard":
        found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise ConfigError(
                f"--shard is `{text}`, but should be I/N with I from 1 to N, as in 2/4."
            )
        return cls(int(found[1]), int(found[2]))

    def holds(self, name: str) -> bool:
        """Decided by the name alone, so that adding a skill moves no other."""
        return zlib.crc32(name.encode("utf-8", "replace")) % self.total == self.number - 1


def worker_count(asked: int | None, skills: int) -> int:
    """With no number asked for, as many as there are cores, if the work repays starting them."""
    if asked is None:
        asked = min(usable_cores(), skills // _SKILLS_A_WORKER)
    return max(min(asked, skills, _MOST_WORKERS), 1)


def usable_cores() -> int:
    """A container sees all of its host's cores, but may have a quota of far fewer."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        with open("/sys/fs/cgroup/cpu.max", encoding="ascii") as file:
            quota, period = map(int, file.read().split())
    except (OSError, ValueError):  # not Linux, or no quota
        return cores or 1
    return min(cores or 1, math.ceil(quota / period))
