"""Measure the peak memory of a whole dataset benchmark that samples a large file of reviews.

python benchmarks/dataset_memory.py [--rows N] [--sample N]

The model is the tests' scripted server, so an SDK is loaded and every trial is run. It exits 1
if a format passes the target. It needs Linux or macOS.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
TARGET_MB = 200
SAMPLES = ROOT / "src/skill_eval/evals/kinds/hub/shipped/samples/imdb.jsonl"


def reviews(count):
    """All different, and of about 1,300 characters on average, as IMDB's are."""
    texts = [json.loads(line)["text"] for line in SAMPLES.read_text("utf-8").splitlines()]
    chance = random.Random(0)
    for number in range(count):
        sentences = chance.choices(texts, k=1 + int(chance.lognormvariate(2.25, 0.7)))
        yield f'Review {number}, "café scene" and all. {" ".join(sentences)}', chance.randrange(2)


def write_csv(stream, rows):
    writer = csv.writer(stream)
    writer.writerow(["review", "sentiment"])
    writer.writerows((text, ("negative", "positive")[label]) for text, label in rows)


def write_jsonl(stream, rows):
    stream.writelines(json.dumps({"text": text, "label": label}) + "\n" for text, label in rows)


def peak_megabytes(dataset, sample, environment):
    command = [sys.executable, "-m", "skill_eval", "benchmark", "--hub", "shipped", "-m", "haiku"]
    command += ["--dataset", dataset, "--task", "imdb", "--sample", str(sample), "--agent", "api"]
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            command, cwd=dataset.parent, env=environment, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            log.seek(0)
            sys.exit(log.read())
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--sample", type=int, default=100)
    arguments = parser.parse_args()
    sys.path.append(str(ROOT / "tests"))
    from support.models.server import ModelServer

    def answer(request):
        return {"Skills": ["film-review-sentiment"]} if request.schema else "positive"

    peaks = []
    with tempfile.TemporaryDirectory() as folder, ModelServer(answer) as server:
        for name, write in {"reviews.csv": write_csv, "reviews.jsonl": write_jsonl}.items():
            dataset = Path(folder, name)
            with dataset.open("w", encoding="utf-8", newline="") as stream:
                write(stream, reviews(arguments.rows))
            start, environment = time.perf_counter(), {**server.environment, "HOME": folder}
            peaks.append(peak_megabytes(dataset, arguments.sample, environment))
            size, seconds = dataset.stat().st_size / 1e6, time.perf_counter() - start
            print(f"{name}: {size:.0f} MB on disk, {peaks[-1]:.0f} MB at peak, {seconds:.0f} s")
    sys.exit(max(peaks) >= TARGET_MB)


if __name__ == "__main__":
    main()
