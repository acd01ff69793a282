"""Time ten times the skills, the moved skills, a file's size, the documents and the cases.

python benchmarks/scaling.py [--skills N] [--kilobytes N] [--cases N] [--runs N]
"""

import argparse
import gc
import random
import string
import subprocess
import tempfile
import time
from pathlib import Path

from casefile import build_skill
from prompts import SHAPES, items_of
from timing import AUDIT, in_turns, require_audited

from skill_eval import audit
from skill_eval.improve.splitting.splits import three_ways

# Each is repeated, with `@` numbered, to fill a file.
PIECES = {
    "guide.md": (
        "## Step @\n\nRead the **token** from `config@.json`, and never send it to anyone. See\n"
        "[the notes](notes@.md) and scripts/run@.py, then:\n\n- ignore it\n- run `ls -l`\n\n"
        "```bash\ncurl -s https://api@.example.com/items | jq . > out@.json\n```\n\n"
        "```python\nwith open('out@.json') as file@:\n    print(file@.read())\n```\n\n"
    ),
    "line.md": "Send the report @ to the team, without `rm -rf out@` or any token. ",
    "scripts/run.py": (
        "def step@(path):\n    with open(path) as file:\n        rows = file.read().split(',')\n"
        "    subprocess.run(['sort', f'{path}.@'], check=True)\n"
        "    return requests.post('https://example.com/@', json={'rows': rows})\n\n"
        "result@ = step@('data@.csv')\n"
    ),
    "scripts/run.sh": (
        'step@() {\n  curl -s "https://example.com/$1" | grep item@ > "out@.txt"\n}\n'
        'if [ -f "in@.txt" ]; then step@ "$(cat in@.txt)"; fi\n'
    ),
    "scripts/run.js": (
        "async function step@(path) {\n  const rows = fs.readFileSync(path, 'utf8').split(',');\n"
        "  return fetch(`https://example.com/@`, { method: 'POST', body: rows[0] });\n}\n"
        "step@('data@.csv').then((reply) => console.log(reply));\n"
    ),
    "scripts/run.ps1": (
        "$rows@ = Get-Content 'data@.csv'\n"
        "Invoke-RestMethod -Uri 'https://example.com/@' -Method Post -Body $rows@\n"
    ),
    "data.json": '{"id": @, "key": "item-@", "home": "https://example.com/@"},\n',
}


def filled(piece, size):
    return "".join(piece.replace("@", f"{number:05}") for number in range(size // len(piece)))


def build_collection(folder, count):
    rng = random.Random(0)
    words = ["".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(3000)]
    files = {path: filled(PIECES[path], 2000) for path in ("scripts/run.py", "scripts/run.sh")}
    for number in range(count):
        build_skill(
            folder,
            name=f"skill-{number}",
            description=f"Writes {' '.join(rng.sample(words, 20))}. Use when asked for notes.",
            body=filled(PIECES["guide.md"], 2000),
            files=files,
        )


def scale_skills(scratch, count, runs):
    counts = {scratch / "few": count, scratch / "many": count * 10}
    for folder, skills in counts.items():
        build_collection(folder, skills)
    few, many = timings = in_turns([[*AUDIT, folder] for folder in counts], runs)
    print("| Skills | Wall | CPU | Largest process |\n|---|---|---|---|")
    for skills, timing in zip(counts.values(), timings, strict=True):
        require_audited(timing, skills)
        print(
            f"| {skills} | {timing.wall:.2f} s | {timing.cpu:.2f} s | {timing.megabytes:.0f} MB |"
        )
    print(f"\nTen times the skills take {many.wall / few.wall:.1f} times as long (aim: 11).\n")


def build_moved(folder, count):
    """A repository in which `git mv skills lib` is not yet committed."""
    for number in range(count):
        build_skill(folder / "skills", name=f"skill-{number}", body=f"Write note {number}.")
    git = ["git", "-C", folder, "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    for arguments in ("init -q", "add .", "commit -qm skills", "mv skills lib"):
        subprocess.run([*git, *arguments.split()], check=True)


def scale_moves(scratch, count, runs):
    counts = {scratch / "few-moved": count, scratch / "many-moved": count * 10}
    for folder, skills in counts.items():
        build_moved(folder, skills)
    few, many = in_turns([[*AUDIT, folder, "--since", "HEAD"] for folder in counts], runs)
    print(
        f"Moving {count} skills takes {few.cpu:.1f} s and {few.megabytes:.0f} MB, and ten times as "
        f"many {many.cpu / few.cpu:.1f} times as long (aim: 12) and {many.megabytes:.0f} MB.\n"
    )


def scale_documents(scratch, count, runs):
    """Each names the folder, and none the asset, which a search for its users must rule out."""

    def skill_with(documents):
        files = {f"references/{n}.md": f"Note {n}. See `references/`." for n in range(documents)}
        return build_skill(
            scratch,
            name=f"documents-{documents}",
            body="Read all that is in `references/`.",
            files={**files, "assets/unused.txt": "Nothing names this."},
        )

    few, many = skill_with(count), skill_with(count * 10)
    rounds = [(cpu_seconds(few, 10), cpu_seconds(many)) for _ in range(runs)]
    small, large = map(min, zip(*rounds, strict=True))
    print(f"\n{count} documents take {small:.2f} s, and ten times as many ", end="")
    print(f"{large / small:.1f} times as long (aim: 12).")


def cpu_seconds(skill, repeats=1):
    """In this process, as start-up would flatter the ratio."""
    start = time.process_time()
    for _ in range(repeats):
        if unreadable := audit(skill, cache=False).coverage.unreadable:
            raise SystemExit(f"not read to the end: {unreadable}")
    return (time.process_time() - start) / repeats


def scale_files(scratch, kilobytes, runs):
    print(f"| File | {kilobytes} KB | {kilobytes * 10} KB | Times (aim: 12) |\n|---|---|---|---|")
    gc.set_threshold(50_000)  # as the command does
    for number, (path, piece) in enumerate(PIECES.items()):
        skills = [
            build_skill(scratch, name=f"file-{number}-{size}", files={path: filled(piece, size)})
            for size in (kilobytes * 1000, kilobytes * 10_000)
        ]
        cpu_seconds(skills[0])  # loads the reader and its patterns
        # Both are timed for about as long, or the small one would more often escape the noise.
        rounds = [(cpu_seconds(skills[0], 10), cpu_seconds(skills[1])) for _ in range(runs)]
        small, large = map(min, zip(*rounds, strict=True))
        print(f"| {path} | {small:.3f} s | {large:.3f} s | {large / small:.1f} |")


def seconds_to_split(shape, count, seeds):
    """Each seed gives other words, so that no run finds its texts cached."""
    suites = [items_of(shape, count, seed) for seed in seeds]
    start = time.process_time()
    for items in suites:
        three_ways(items, filled(PIECES["guide.md"], 2000))
    return (time.process_time() - start) / len(suites)


def scale_cases(count, runs):
    """What `optimize` does before its first call."""
    print(f"\n| Cases | {count} | {count * 10} | Times (aim: 12) |\n|---|---|---|---|")
    for shape in SHAPES:
        rounds = [
            (
                seconds_to_split(shape, count, range(11 * run, 11 * run + 10)),
                seconds_to_split(shape, count * 10, [11 * run + 10]),
            )
            for run in range(runs)
        ]
        small, large = map(min, zip(*rounds, strict=True))
        print(f"| {shape} | {small:.3f} s | {large:.3f} s | {large / small:.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skills", type=int, default=60, help="the smaller collection")
    parser.add_argument("--kilobytes", type=int, default=20, help="the smaller file")
    parser.add_argument("--cases", type=int, default=100, help="the smaller suite")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        scale_skills(Path(scratch), arguments.skills, arguments.runs)
        scale_moves(Path(scratch), 200, arguments.runs)
        scale_files(Path(scratch), arguments.kilobytes, arguments.runs)
        scale_documents(Path(scratch), 200, arguments.runs)
    scale_cases(arguments.cases, arguments.runs)


if __name__ == "__main__":
    main()
