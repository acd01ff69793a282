"""Time the leaderboard's pages over 100,000 results, through the real server.

python benchmarks/leaderboard.py [--results N] [--requests N]

Exit 1 if any page's slowest request takes 100 ms or more.
"""

import argparse
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from skill_eval.server.leaderboard import board
from skill_eval.server.leaderboard.database import Database
from skill_eval.server.leaderboard.submission import Submission, read_submission

TARGET_MS = 100
SAMPLE = {
    "skillId": "id",
    "skillName": "name",
    "hash": "hash",
    "model": "haiku",
    "accuracy": 50,
    "tokensTotal": 1200,
    "costUsd": 0.002,
    "auditGrade": "A",
    "caseCount": 12,
    "interval": {"low": 0, "high": 100},
}


def fill(path, results, skills):
    """By the code that stores a published result, but in one transaction."""
    chance, figures = random.Random(0), read_submission(SAMPLE).figures
    with Database(path).writing() as connection:
        for index in range(results):
            name = f"skill-{index % skills}"
            own = {"skillName": name, "hash": str(index), "accuracy": chance.randrange(1001) / 10}
            board.store(connection, "submitter", Submission(figures | own, {}))


@contextmanager
def serving(path):
    flags = ["--leaderboard-only", "--port", "0", "--db", path]
    command = [sys.executable, "-m", "skill_eval", "serve", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)", server.stdout.readline())[1])
            milliseconds(port, "/health")  # waits until it has started
            yield port
        finally:
            server.terminate()


def milliseconds(port, path):
    start = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        response.read()
    if response.status != 200:
        sys.exit(f"{path} answered {response.status}")
    return (time.perf_counter() - start) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=100_000)
    parser.add_argument("--requests", type=int, default=30)
    arguments = parser.parse_args()
    slowest = 0
    for skills in (10, max(arguments.results // 100, 1), arguments.results):
        print(f"{arguments.results:,} results over {skills:,} skills")
        last_page = f"/leaderboard?page={(skills + 49) // 50}"
        oldest = f"/skill/skill-0?offset={max(arguments.results // skills - 20, 0)}"
        paths = ("/leaderboard", last_page, "/api/leaderboard?limit=100", "/skill/skill-0", oldest)
        paths += ("/leaderboard?q=SKILL-9", f"{last_page}&q=skill+haiku")  # a few match, and all
        with tempfile.TemporaryDirectory() as folder:
            database = str(Path(folder, "leaderboard.db"))
            fill(database, arguments.results, skills)
            with serving(database) as port:
                for path in paths:
                    times = [milliseconds(port, path) for _ in range(arguments.requests)]
                    slowest = max(slowest, *times)
                    median = statistics.median(times)
                    print(f"  {path:38} median {median:5.1f} ms, slowest {max(times):5.1f} ms")
    sys.exit(slowest >= TARGET_MS)


if __name__ == "__main__":
    main()
