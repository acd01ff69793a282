"""Store published results, and rank them.

An entry is one submitter's skill. Its place comes from its best single result.
"""

import json
import sqlite3
import uuid
from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

from skill_eval.render.leaderboard import SHORT_ID
from skill_eval.server.leaderboard.database import Database, search_text
from skill_eval.server.leaderboard.keys import submitter_of
from skill_eval.server.leaderboard.submission import OWN_FIGURES, Submission
from skill_eval.server.refusals import RefusedError
from skill_eval.store.files import timestamp

WEIGHTS = {"accuracy": 0.70, "securityScore": 0.15, "triggerScore": 0.15}
HISTORY_LENGTH = 20

_NAMESAKES = 20

Document = dict[str, Any]

_ENTRIES = """SELECT entries.*, public_id, summary
    FROM entries JOIN results ON results.id = best_result"""
_KINDS = "(SELECT group_concat(kind) FROM attachments WHERE result = results.id) AS kinds"
_ORDER = "ORDER BY best_score DESC, best_result"  # of two equal scores, the earlier leads
_NESTED = {
    "aggregatedMetrics": ("accuracy", "tokensTotal", "durationMs", "costUsd"),
    "securityScore": ("securityScore",),
    "triggerScore": ("triggerScore",),
}


class Stored(NamedTuple):
    result_id: str
    entry: int
    is_duplicate: bool
    attached: list[str]  # the kinds of attachment that this added or replaced


def composite_score(figures: Document) -> float:
    score: float = sum(weight * (figures[key] or 0) for key, weight in WEIGHTS.items())
    return round(score, 4)


def publish(database: Database, key: str, submission: Submission) -> tuple[Stored, Document]:
    """With its entry. The result is on disk when this returns."""
    with database.writing() as connection:
        stored = store(connection, submitter_of(connection, key), submission)
        row = connection.execute(f"{_ENTRIES} WHERE entries.id = ?", (stored.entry,)).fetchone()
        return stored, _entry(row, _rank(connection, row))


def store(connection: sqlite3.Connection, submitter: str, submission: Submission) -> Stored:
    figures = submission.figures
    owner = (figures["skillName"], submitter)
    connection.execute("INSERT OR IGNORE INTO entries (name, submitter) VALUES (?, ?)", owner)
    (entry,) = connection.execute(
        "SELECT id FROM entries WHERE name = ? AND submitter = ?", owner
    ).fetchone()
    earlier = connection.execute(
        "SELECT public_id, summary FROM results WHERE entry = ? AND hash = ?",
        (entry, figures["hash"]),
    ).fetchone()
    if earlier and any(_result(earlier)[key] != figures[key] for key in ("model", *WEIGHTS)):
        raise RefusedError(
            409, "You have published this `hash` with other figures. A new result needs a new one."
        )
    result_id = earlier["public_id"] if earlier else _insert(connection, entry, figures)
    attached = _attach(connection, result_id, submission.attachments)
    return Stored(result_id, entry, bool(earlier), attached)


def _attach(connection: sqlite3.Connection, result_id: str, attachments: Document) -> list[str]:
    """A result that is sent again loses none, and keeps the result.json that it has."""
    upsert = """INSERT INTO attachments SELECT id, ?, ? FROM results WHERE public_id = ?
        ON CONFLICT (result, kind) DO UPDATE SET content = excluded.content
        WHERE content != excluded.content AND kind != 'rawJson'"""
    return [
        kind
        for kind, content in attachments.items()
        if connection.execute(upsert, (kind, json.dumps(content), result_id)).rowcount
    ]


def _insert(connection: sqlite3.Connection, entry: int, figures: Document) -> str:
    public_id = str(uuid.uuid4())
    score, tested = composite_score(figures), figures["timestamp"] or timestamp()
    summary = {**figures, "timestamp": tested, "compositeScore": score}
    result = connection.execute(
        "INSERT INTO results (public_id, entry, hash, tested_at, summary) VALUES (?, ?, ?, ?, ?)",
        (public_id, entry, figures["hash"], tested, json.dumps(summary)),
    ).lastrowid
    _count_in(connection, {**summary, "result": result, "entry": entry})
    return public_id


def _count_in(connection: sqlite3.Connection, summary: Document) -> None:
    """Add a result to its entry. Results come in the order in which they were published."""
    connection.execute(
        """UPDATE entries SET
            best_result = CASE WHEN :compositeScore > best_score THEN :result ELSE best_result END,
            search_text = CASE WHEN :compositeScore > best_score
                THEN search_text(name, submitter, :model, :agent) ELSE search_text END,
            best_score = max(best_score, :compositeScore),
            last_tested = max(last_tested, :timestamp),
            result_count = result_count + 1,
            run_count = run_count + :runs,
            tokens_sum = tokens_sum + coalesce(:tokensTotal, 0),
            tokens_count = tokens_count + (:tokensTotal IS NOT NULL),
            cost_sum = cost_sum + coalesce(:costUsd, 0),
            cost_count = cost_count + (:costUsd IS NOT NULL)
        WHERE id = :entry""",
        summary,
    )
    if summary["auditGrade"]:
        connection.execute(
            """UPDATE entries
            SET audited_at = :timestamp, audit_grade = :auditGrade, audit_score = :auditScore
            WHERE id = :entry AND audited_at <= :timestamp""",
            summary,
        )


def withdraw(database: Database, key: str, result_id: str) -> None:
    with database.writing() as connection:
        submitter = submitter_of(connection, key)
        row = _find(connection, result_id)
        if row["submitter"] != submitter:
            raise RefusedError(403, f"Only {row['submitter']}, who published it, can withdraw it.")
        _remove(connection, "public_id = ?", row["public_id"])


def remove_results(database: Database, submitter: str) -> int:
    """All of a submitter's. Returns how many there were."""
    with database.writing() as connection:
        theirs = "entry IN (SELECT id FROM entries WHERE submitter = ?)"
        return _remove(connection, theirs, submitter)


def _remove(connection: sqlite3.Connection, condition: str, value: str) -> int:
    """Each entry is left as if those results had never been published."""
    rows = connection.execute(f"SELECT id, entry FROM results WHERE {condition}", (value,))
    removed = rows.fetchall()
    connection.executemany("DELETE FROM attachments WHERE result = :id", map(dict, removed))
    connection.executemany("DELETE FROM results WHERE id = :id", map(dict, removed))
    for entry in {row["entry"] for row in removed}:
        connection.execute(  # which puts every figure back to its default
            "REPLACE INTO entries (id, name, submitter) "
            "SELECT id, name, submitter FROM entries WHERE id = ?",
            (entry,),
        )
        left = "SELECT id, summary FROM results WHERE entry = ? ORDER BY id"
        for result, summary in connection.execute(left, (entry,)):
            _count_in(connection, {**json.loads(summary), "result": result, "entry": entry})
        connection.execute("DELETE FROM entries WHERE id = ? AND result_count = 0", (entry,))
    return len(removed)


def ranking(database: Database, limit: int, offset: int, search: str = "") -> Document:
    """The entries that have every word of `search`, each with its rank among all."""
    with database.reading() as connection:
        if words := search_text(search).split():
            ids, ranks = _matches(connection, words)
            page = ", ".join(ids[rank - 1] for rank in ranks[offset : offset + limit])
        else:
            ranks = range(1, connection.execute("SELECT count(*) + 1 FROM entries").fetchone()[0])
            # This steps over the offset in the index alone.
            page = f"SELECT id FROM entries {_ORDER} LIMIT {limit:d} OFFSET {offset:d}"
        rows = connection.execute(f"{_ENTRIES} WHERE entries.id IN ({page}) {_ORDER}")
        entries = list(map(_entry, rows, ranks[offset : offset + limit]))
    return {"entries": entries, "total": len(ranks)}


def _matches(connection: sqlite3.Connection, words: list[str]) -> tuple[list[str], Sequence[int]]:
    """The id at each place in the ranking, empty where it is no match, and the ranks that match."""
    has_all = " AND ".join(["instr(search_text, ?)"] * len(words))
    places = f"SELECT CASE WHEN {has_all} THEN id ELSE '' END AS id FROM entries {_ORDER}"
    # As one string, which takes a fraction of the time that `row_number` or a row for each does.
    (joined,) = connection.execute(f"SELECT group_concat(id) FROM ({places})", words).fetchone()
    ids = (joined or "").split(",")
    return ids, list(compress(range(1, len(ids) + 1), ids))


def skill(
    database: Database,
    name: str,
    submitter: str | None,
    limit: int = HISTORY_LENGTH,
    offset: int = 0,
) -> Document:
    """An entry with some of its history. A bare name stays with whoever published it first."""
    with database.reading() as connection:
        row = connection.execute(
            f"""{_ENTRIES} WHERE name = ? AND submitter = coalesce(?, submitter)
            ORDER BY entries.id LIMIT 1""",
            (name, submitter),
        ).fetchone()
        if row is None:
            whose = f" by {submitter}" if submitter else ""
            raise RefusedError(404, f"No skill named `{name}` has been published{whose}.")
        history = connection.execute(
            f"""SELECT public_id, summary, {_KINDS}
            FROM results WHERE entry = ? ORDER BY tested_at DESC, id DESC LIMIT ? OFFSET ?""",
            (row["id"], limit, offset),
        )
        others = connection.execute(
            """SELECT name AS skillName, submitter FROM entries
            WHERE name = ? AND id != ? ORDER BY id LIMIT ?""",
            (name, row["id"], _NAMESAKES),
        )
        return {
            **_entry(row, _rank(connection, row)),
            "history": list(map(_with_kinds, history)),
            "namesakes": list(map(dict, others)),
        }


def result(database: Database, result_id: str) -> Document:
    """The result.json that was published, with the checked figures in place of its own."""
    with database.reading() as connection:
        row = _find(connection, result_id, "rawJson")
    whole = json.loads(row["content"] or "{}")
    checked = {**_result(row), "submitter": row["submitter"]}
    # A result.json has some of them in other places.
    if "skillSource" in whole:
        checked["skillSource"] = checked["source"]
    for name, keys in _NESTED.items():
        if isinstance(inner := whole.get(name), dict):
            checked[name] = inner | {key: checked[key] for key in keys if key in inner}
    return {**whole, **checked}


def result_and_report(database: Database, result_id: str) -> tuple[Document, str | None]:
    """The result as a history has it, with its submitter."""
    with database.reading() as connection:
        row = _find(connection, result_id, "reportMarkdown")
    return {**_with_kinds(row), "submitter": row["submitter"]}, json.loads(row["content"] or "null")


def attachment(database: Database, result_id: str, kind: str) -> Any:
    with database.reading() as connection:
        content = _find(connection, result_id, kind)["content"]
    if content is None:
        raise RefusedError(404, f"This result was published without `{kind}`.")
    return json.loads(content)


def _find(connection: sqlite3.Connection, result_id: str, kind: str = "") -> sqlite3.Row:
    """By its id, or by the start of it that a table shows."""
    start = result_id.lower()
    rows: list[sqlite3.Row] = connection.execute(
        f"""SELECT public_id, summary, submitter, content, {_KINDS}
        FROM results JOIN entries ON entries.id = entry
        LEFT JOIN attachments ON result = results.id AND kind = ?
        WHERE public_id BETWEEN ? AND ? LIMIT 2""",
        (kind, start, start + "~" * (len(start) >= SHORT_ID)),
    ).fetchall()
    if not rows:
        raise RefusedError(404, "No result has this id. It may have been withdrawn.")
    if rows[1:]:
        raise RefusedError(409, "Several results have an id that starts so. Give all of it.")
    return rows[0]


def _rank(connection: sqlite3.Connection, entry: sqlite3.Row) -> int:
    rank: int = connection.execute(
        """SELECT 1 + (SELECT count(*) FROM entries WHERE best_score > :best_score)
        + (SELECT count(*) FROM entries WHERE best_score = :best_score
            AND best_result < :best_result)""",
        dict(entry),
    ).fetchone()[0]
    return rank


def _result(row: sqlite3.Row) -> Document:
    return {"resultId": row["public_id"], **json.loads(row["summary"])}


def _with_kinds(row: sqlite3.Row) -> Document:
    return {**_result(row), "attachments": sorted(filter(None, (row["kinds"] or "").split(",")))}


def _entry(row: sqlite3.Row, rank: int) -> Document:
    def mean(what: str) -> float | None:
        count = row[f"{what}_count"]
        return round(row[f"{what}_sum"] / count, 6) if count else None

    best = _result(row)
    same = ("skillId", "skillName", "source", "repoUrl", "compositeScore", "resultId")
    return {
        "rank": rank,
        "submitter": row["submitter"],
        **{key: best[key] for key in (*same, *OWN_FIGURES)},
        "bestAccuracy": best["accuracy"],
        "bestSecurity": best["securityScore"],
        "bestTrigger": best["triggerScore"],
        "bestModel": best["model"],
        "latestAuditGrade": row["audit_grade"],
        "latestAuditScore": row["audit_score"],
        "avgTokens": mean("tokens"),
        "avgCost": mean("cost"),
        "lastTested": row["last_tested"],
        "totalRuns": row["run_count"],
        "resultCount": row["result_count"],
    }
