"""A file that tells which numbered texts hold some words. It keeps no text, and can always be made again.

It lies outside the store, so searching is the same on SQLite and PostgreSQL and costs a run nothing.
"""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

_SCHEMA = """
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS held (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS progress (id INTEGER PRIMARY KEY, mark TEXT NOT NULL);
CREATE VIRTUAL TABLE IF NOT EXISTS words
    USING fts5(text, content='', columnsize=0, tokenize='trigram case_sensitive 1');
INSERT INTO words (words, rank) VALUES ('hashsize', 16000000);
COMMIT;
"""
FIRST = -(2**63)


class DamagedIndexError(Exception):
    """The file is missing or cannot be read."""


class WordIndex:
    def __init__(self, path: Path) -> None:
        self.path = path

    @contextmanager
    def _open(self, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode={mode}", uri=True)) as connection, connection:
                yield connection
        except sqlite3.DatabaseError as error:
            raise DamagedIndexError(str(error)) from None

    def start_afresh(self) -> None:
        self.remove()
        with self._open("rwc") as connection:
            connection.executescript(_SCHEMA)

    def remove(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    def mark(self) -> str | None:
        """The state of the store for which the file was last complete."""
        with self._open() as connection:
            return next((str(mark) for (mark,) in connection.execute("SELECT mark FROM progress")), None)

    def set_mark(self, mark: str) -> None:
        with self._open() as connection:
            connection.execute("INSERT OR REPLACE INTO progress VALUES (1, ?)", (mark,))

    def ids(self) -> set[int]:
        with self._open() as connection:
            return {number for (number,) in connection.execute("SELECT id FROM held")}

    def agrees_with(self, texts: Mapping[int, str]) -> bool:
        query = "SELECT 1 FROM held WHERE id = ? AND checksum = ?"
        with self._open() as connection:
            return all(connection.execute(query, row).fetchone() for row in _checksums(texts))

    def add(self, texts: Mapping[int, str]) -> None:
        with self._open() as connection:
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.executemany("INSERT INTO held VALUES (?, ?)", _checksums(texts))
            connection.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", sorted(texts.items()))

    def matches(self, terms: Sequence[str], start: int, limit: int) -> list[int]:
        """Ids from `start` on, of texts that hold every term. A term has three characters or more."""
        expression = " ".join('"{}"'.format(term.replace('"', '""')) for term in terms)
        query = "SELECT rowid FROM words WHERE words MATCH ? AND rowid >= ? ORDER BY rowid LIMIT ?"
        with self._open() as connection:
            return [number for (number,) in connection.execute(query, (expression, start, limit))]


def _checksums(texts: Mapping[int, str]) -> list[tuple[int, int]]:
    return [(number, zlib.crc32(text.encode())) for number, text in texts.items()]
