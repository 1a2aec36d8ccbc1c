"""A file that tells which numbered texts hold some words. It keeps no text, and can always be made again.

It lies outside the store, so searching is the same on SQLite and PostgreSQL and costs a run nothing.
A part of a word is looked up in the vocabulary, and the words found there in the texts.
"""

import sqlite3
import zlib
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

_SCHEMA = """
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS held (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS progress (id INTEGER PRIMARY KEY, mark TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS word (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
CREATE VIRTUAL TABLE IF NOT EXISTS spelling
    USING fts5(text, content='', columnsize=0, tokenize='trigram case_sensitive 1');
CREATE VIRTUAL TABLE IF NOT EXISTS wording USING fts5(text, content='', columnsize=0, detail=none, tokenize='ascii');
INSERT INTO wording (wording, rank) VALUES ('hashsize', 16000000);
COMMIT;
"""
_SPELL_NEW_WORDS = "INSERT INTO spelling (rowid, text) SELECT id, ' ' || text || ' ' FROM word WHERE id > ?"
_WORDS_WITH = """
SELECT id, text FROM word
WHERE id IN (SELECT rowid FROM spelling WHERE spelling MATCH ? AND rowid > ? ORDER BY rowid LIMIT ?)
"""
_TEXTS_WITH = "SELECT rowid FROM wording WHERE wording MATCH ? AND rowid >= ? ORDER BY rowid LIMIT ?"
_MOST_WORDS = 200


class Bookmark(NamedTuple):
    """Where a search goes on: among the words after this one, from this text."""

    word: int = 0
    text: int = -(2**63)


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
        for suffix in ("", "-journal"):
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
            # Readers are locked out from the first page that is written, so all wait for the commit.
            connection.execute("PRAGMA cache_spill = OFF")
            connection.executemany("INSERT INTO held VALUES (?, ?)", _checksums(texts))
            connection.executemany("INSERT INTO wording (rowid, text) VALUES (?, ?)", sorted(texts.items()))
            known = connection.execute("SELECT coalesce(max(id), 0) FROM word").fetchone()
            words = sorted(set(" ".join(texts.values()).split()))
            connection.executemany("INSERT OR IGNORE INTO word (text) VALUES (?)", zip(words))
            connection.execute(_SPELL_NEW_WORDS, known)

    def matches(
        self, terms: Sequence[str], start: Bookmark, batch: int
    ) -> Generator[tuple[int, list[int]], None, None]:
        """Ids of texts that may hold every term, some at a time, each with its `Bookmark.word`.

        A term is three characters or more of a word between two spaces. One that is part of very many words is
        looked up only if there is no narrower one, and then by some of its words at a time.
        """
        with self._open() as connection:
            found = {term: _words_with(connection, term, 0) for term in terms}
            if not found or not all(found.values()):
                return
            leader, *others = sorted(found, key=lambda term: len(found[term]))
            narrow = [found[term] for term in others if len(found[term]) < _MOST_WORDS]
            after, first = start
            while words := _words_with(connection, leader, after) if after else found[leader]:
                expression = " AND ".join(f"({' OR '.join(map(_quoted, one.values()))})" for one in [words, *narrow])
                while ids := [number for (number,) in connection.execute(_TEXTS_WITH, (expression, first, batch))]:
                    yield after, ids
                    if len(ids) < batch:
                        break
                    first = ids[-1] + 1
                if len(words) < _MOST_WORDS:
                    return
                after, first = Bookmark(max(words))


def _words_with(connection: sqlite3.Connection, term: str, after: int) -> dict[int, str]:
    return dict(connection.execute(_WORDS_WITH, (_quoted(term), after, _MOST_WORDS)))


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def _checksums(texts: Mapping[int, str]) -> list[tuple[int, int]]:
    return [(number, zlib.crc32(text.encode())) for number, text in texts.items()]
