"""Fuzz the readers with atheris, one after another, against the invariants in invariants.py.

python benchmarks/fuzz.py FOLDER [NAME]... [--seconds N]

Install atheris beside the project first. FOLDER keeps the corpus, so a second run carries on, and
one input for each distinct fault. Exit 1 if there is a fault.
"""

import argparse
import hashlib
import os
import re
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

import atheris

_TOKEN = re.compile(rb"[A-Za-z_][\w.-]{2,30}|[^\w\s]{1,4}")
_ODD_TOKENS = ("\ufeff", "\u2028", "\x85", "\xa0", "İ", "ß", "²", "\\ud800", "1e999", "9" * 30)


def write_corpus(folder, samples):
    """The seeds, and a dictionary of their commonest words. Returns libFuzzer's arguments."""
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for sample in samples:
        (folder / "corpus" / hashlib.sha256(sample).hexdigest()).write_bytes(sample)
    counts = Counter(token for sample in samples for token in set(_TOKEN.findall(sample)))
    tokens = [*dict(counts.most_common(1000)), *map(str.encode, _ODD_TOKENS)]
    lines = ("".join(f"\\x{byte:02x}" for byte in token) for token in tokens)
    (folder / "words").write_text("".join(f'"{line}"\n' for line in lines), encoding="ascii")
    return [str(folder / "corpus"), f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/"]


def fuzz(invariant, folder, seconds, flags):
    faults, inputs, deadline = set(), 0, time.monotonic() + seconds

    def try_one(data):
        nonlocal inputs
        inputs += 1
        with tempfile.TemporaryDirectory() as scratch:
            try:
                invariant(data, Path(scratch))
            except Exception as error:  # noted, so that one fault does not hide the next
                last = traceback.extract_tb(error.__traceback__)[-1]
                name = f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
                if name not in faults:
                    faults.add(name)
                    (folder / name).write_bytes(data)
                    print(f"{folder / name}\n{traceback.format_exc(limit=-4)}", flush=True)
        if time.monotonic() > deadline:
            used = f"{inputs:,} inputs in {time.process_time():.0f} s of CPU"
            print(f"{folder.name}: {used}, {len(faults)} faults", flush=True)
            os._exit(bool(faults))  # libFuzzer never returns, and would call an exit a crash

    atheris.Setup([sys.argv[0], *flags, "-timeout=60", "-verbosity=0"], try_one)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="The default is all of them.")
    parser.add_argument("--seconds", type=int, default=180, help="For each.")
    arguments = parser.parse_args()
    with atheris.instrument_imports(include=["skill_eval"], enable_loader_override=False):
        from invariants import INVARIANTS
        from seeds import MAX_BYTES, seeds

        for name, invariant in INVARIANTS.items():  # a reader is imported when it is first used
            with tempfile.TemporaryDirectory() as scratch:
                invariant(seeds(name)[-1], Path(scratch))
    if unknown := set(arguments.names) - set(INVARIANTS):
        parser.error(f"no invariant is called {min(unknown)}. Use: {', '.join(INVARIANTS)}")
    failed = False
    for name in arguments.names or INVARIANTS:
        folder = arguments.folder / name
        flags = [*write_corpus(folder, seeds(name)), f"-max_len={MAX_BYTES}"]
        if not (child := os.fork()):  # libFuzzer runs once in a process
            fuzz(INVARIANTS[name], folder, arguments.seconds, flags)
        failed |= os.waitpid(child, 0)[1] != 0
    return failed


if __name__ == "__main__":
    sys.exit(main())
