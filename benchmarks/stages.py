"""Show where an audit's processor time goes, by sampling its stack. It needs Linux or macOS.

python benchmarks/stages.py FOLDER
"""

import argparse
import gc
import signal
import time
import traceback
from collections import Counter

from skill_eval import audit_all

# A sample counts for the innermost frame that one of these fits, as `path:function`.
STAGES = {
    "Imports, and compiling patterns": ("importlib._bootstrap", "/re/_"),
    "Parsing code (tree-sitter)": ("code/reader.py:_parse",),
    "Following values through code": (
        "facts/code/reader.py",
        "facts/code/languages/",
        "facts/code/library/",
        "facts/code/commands/",
        "facts/prose/code_blocks.py",
    ),
    "Keyword search (Aho-Corasick)": ("facts/scan/keywords.py",),
    "Markdown layout": ("facts/prose/markdown.py",),
    "Patterns for orders in prose": ("facts/prose/orders.py",),
    "Telling orders from mentions": ("facts/prose/mentions.py",),
    "Secrets, hidden text, loose commands and reach": ("facts/",),
    "Finding, reading and decoding files": ("skill_eval/skill/",),
    "Freeing each skill's objects": ("audit/jobs.py:attempt",),
    "Rules, scores and the collection": ("skill_eval/audit/",),
}
HELPERS = "characters phrases sentences values effects snippet model paths hosts clock"
SHARED = tuple(f"/{name}.py" for name in HELPERS.split())  # these count for their callers


def stage_of(innermost):
    for frame, _ in traceback.walk_stack(innermost):
        path = frame.f_code.co_filename
        place = f"{path}:{frame.f_code.co_qualname.removeprefix('Reader.')}"
        for stage, marks in () if path.endswith(SHARED) else STAGES.items():
            if any(mark in place for mark in marks):
                return stage
    return "Other"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    folder = parser.parse_args().folder
    seconds, last = Counter(), time.process_time()

    def sample(_, frame):
        nonlocal last
        spent = time.process_time() - last
        seconds[stage_of(frame)] += spent
        last = time.process_time()

    gc.set_threshold(50_000)  # as the command does
    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)
    count = len(audit_all(folder, cache=False))
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"| Stage, for {count} skills | CPU | Share |\n|---|---|---|")
    for stage, spent in [*seconds.most_common(), ("All", seconds.total())]:
        print(f"| {stage} | {spent:.1f} s | {spent / seconds.total():.0%} |")


if __name__ == "__main__":
    main()
