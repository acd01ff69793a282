"""The leaderboard's SQLite file: its schema, migrations and transactions."""

import os
import sqlite3
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from skill_eval.base.errors import SkillEvalError

_APPLICATION_ID = 0x534B4556  # "SKEV"
_PATIENCE_SECONDS = 30

# The schema's version is the number of these that have been applied. Add one; never edit one.
MIGRATIONS: tuple[Sequence[str], ...] = (
    (
        """CREATE TABLE keys (
            id TEXT PRIMARY KEY,
            digest TEXT NOT NULL UNIQUE,
            submitter TEXT NOT NULL COLLATE NOCASE,
            created_at TEXT NOT NULL,
            revoked_at TEXT
        )""",
        # An entry carries its best result, totals and latest audit, so ranking reads no history.
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL,
            submitter TEXT NOT NULL COLLATE NOCASE,
            best_result INTEGER,
            best_score REAL NOT NULL DEFAULT -1,
            last_tested TEXT NOT NULL DEFAULT '',
            result_count INTEGER NOT NULL DEFAULT 0,
            run_count INTEGER NOT NULL DEFAULT 0,
            tokens_sum REAL NOT NULL DEFAULT 0,
            tokens_count INTEGER NOT NULL DEFAULT 0,
            cost_sum REAL NOT NULL DEFAULT 0,
            cost_count INTEGER NOT NULL DEFAULT 0,
            audited_at TEXT NOT NULL DEFAULT '',
            audit_grade TEXT,
            audit_score REAL,
            UNIQUE (name, submitter)
        )""",
        "CREATE INDEX ranking ON entries (best_score DESC, best_result)",
        """CREATE TABLE results (
            id INTEGER PRIMARY KEY,
            public_id TEXT NOT NULL UNIQUE,
            entry INTEGER NOT NULL REFERENCES entries,
            hash TEXT NOT NULL,
            tested_at TEXT NOT NULL,
            summary TEXT NOT NULL,
            UNIQUE (entry, hash)
        )""",
        "CREATE INDEX history ON results (entry, tested_at)",
        """CREATE TABLE attachments (
            result INTEGER NOT NULL REFERENCES results,
            kind TEXT NOT NULL,
            content TEXT NOT NULL,
            PRIMARY KEY (result, kind)
        )""",
    ),
    (
        # What a search looks through is in the ranking's index, so that it reads nothing else.
        "ALTER TABLE entries ADD search_text TEXT NOT NULL DEFAULT ''",
        """UPDATE entries SET search_text = (
            SELECT search_text(
                name, submitter, json_extract(summary, '$.model'), json_extract(summary, '$.agent')
            ) FROM results WHERE results.id = best_result
        )""",
        "DROP INDEX ranking",
        "CREATE INDEX ranking ON entries (best_score DESC, best_result, search_text)",
    ),
)


def search_text(*names: str | None) -> str:
    """Without case in any script. SQLite's own `LIKE` and `lower` know only ASCII's."""
    return unicodedata.normalize("NFKC", " ".join(filter(None, names))).casefold()


class DatabaseError(SkillEvalError):
    def __init__(self, path: str, error: sqlite3.Error) -> None:
        # SQLite says only "disk I/O error" when a quota or a size limit stops it.
        is_io = getattr(error, "sqlite_errorname", "").startswith("SQLITE_IOERR")
        self.reason = f"{error}{'. Its disk may be full' * is_io}"  # which names no path
        super().__init__(f"Cannot use the database {path}: {self.reason}.")


class Database:
    """Opening one creates it, or brings it up to date. Threads and processes can share it."""

    def __init__(self, path: str, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
        self.path = os.path.abspath(path)
        self._turn = threading.Lock()  # SQLite's own wait is a sleep, which can starve a writer
        os.makedirs(os.path.dirname(self.path), exist_ok=True)
        if not os.path.lexists(self.path):
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
        with self.reading() as connection:
            if self._version(connection, len(migrations)) == len(migrations):
                return
        # SQLite does not wait here for another process that is making the same switch.
        with self._connected() as connection, suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = WAL")
        with self.writing() as connection:
            # Read again, as another process may have come first.
            for migration in migrations[self._version(connection, len(migrations)) :]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(migrations)}")

    def _version(self, connection: sqlite3.Connection, newest: int) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        owner = connection.execute("PRAGMA application_id").fetchone()[0]
        has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if owner != _APPLICATION_ID and (owner or version or has_tables):
            raise sqlite3.DatabaseError("it belongs to another program. Give --db another file")
        if version > newest:
            raise sqlite3.DatabaseError(
                f"its schema is version {version}, and this skill-eval reads up to version "
                f"{newest}. Upgrade skill-eval"
            )
        return version

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            opened = sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS, isolation_level=None)
            with closing(opened) as connection:
                connection.row_factory = sqlite3.Row
                connection.create_function("search_text", -1, search_text)
                yield connection
        except sqlite3.Error as error:
            raise DatabaseError(self.path, error) from error

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Every query in the block sees the same moment."""
        with self._connected() as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """When the block ends, all of its changes are on disk. If it raises, none is."""
        with self._turn, self._connected() as connection:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")
