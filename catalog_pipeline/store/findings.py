"""Changes to the queue and the counts between two publishes."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, literal, select

from catalog_pipeline.store import samples
from catalog_pipeline.store.database import Store, batches
from catalog_pipeline.store.tables import category, field, finding, tally, text

_SEARCHED_WORDS = 8


class Move(NamedTuple):
    feed: str
    category: str
    old: str
    new: str


def fields_with(store: Store, locale: str, check: str, among: Collection[int]) -> set[int]:
    query = select(finding.c.field_id).where(finding.c.locale == locale, finding.c.check == check)
    query = query.where(finding.c.field_id.in_(bindparam("values", expanding=True)))
    return {row[0] for row in store.read_in(query, among)}


def queued_fields(store: Store, locale: str) -> list[int]:
    """Those that affect the most products first."""
    query = select(finding.c.field_id).where(finding.c.locale == locale)
    order = (finding.c.weight.desc(), finding.c.issue, finding.c.product, finding.c.id)
    return list(dict.fromkeys(row[0] for row in store.read(query.order_by(*order))))


def all_fields(store: Store) -> list[int]:
    query = select(field.c.id).order_by(field.c.feed, field.c.product, field.c.text_id, field.c.id)
    return [row[0] for row in store.read(query)]


def products_with_issue(store: Store, locale: str, issue: int) -> set[str]:
    query = select(finding.c.product).where(finding.c.issue == issue, finding.c.locale == locale)
    return {row[0] for row in store.read(query)}


def products_with_words(store: Store, words: Collection[str]) -> set[str]:
    """Those with a source text that holds the longest few of these words."""
    longest = sorted(words, key=len, reverse=True)[:_SEARCHED_WORDS]
    texts = select(text.c.id).where(*(text.c.source.contains(word, autoescape=True) for word in longest))
    return {row[0] for row in store.read(select(field.c.product).where(field.c.text_id.in_(texts)))}


def revise(
    store: Store, locale: str, field_ids: Collection[int], rows: Sequence[dict[str, Any]], moves: Mapping[Move, int]
) -> None:
    """Replace these fields' findings with `rows`, and move fields from one count to another."""

    def apply(connection: Connection) -> None:
        issues = {(row["feed"], row["issue"]) for row in rows}
        for batch in batches(field_ids):
            removal = finding.delete().where(finding.c.field_id.in_(batch), finding.c.locale == locale)
            issues.update(map(tuple, connection.execute(removal.returning(finding.c.feed, finding.c.issue))))
            samples.queue_in(connection, locale, field.c.id.in_(batch))
        if rows:
            connection.execute(finding.insert().values(locale=locale, weight=1), rows)
        _weigh(connection, locale, {issue for _, issue in issues})
        for move, fields in moves.items():
            _move(connection, locale, move, fields)

    store.write(apply)


def _weigh(connection: Connection, locale: str, issues: Collection[int]) -> None:
    products = func.count(finding.c.product.distinct())
    for batch in batches(issues):
        query = select(finding.c.feed, finding.c.issue, products).where(finding.c.issue.in_(batch))
        query = query.where(finding.c.locale == locale).group_by(finding.c.feed, finding.c.issue)
        outdated = query.having((func.min(finding.c.weight) != products) | (func.max(finding.c.weight) != products))
        for feed, issue, weight in connection.execute(outdated).all():
            alike = (finding.c.issue == issue, finding.c.locale == locale, finding.c.feed == feed)
            connection.execute(finding.update().where(*alike).values(weight=weight))


def _move(connection: Connection, locale: str, move: Move, fields: int) -> None:
    of_feed = (tally.c.locale == locale, tally.c.feed == move.feed)
    all_missing = select(category.c.feed, literal(locale), category.c.name, literal("missing"), category.c.fields)
    all_missing = all_missing.where(category.c.feed == move.feed, ~exists().where(*of_feed))
    connection.execute(tally.insert().from_select(list(tally.c), all_missing))
    removal = tally.delete().where(*of_feed, tally.c.category == move.category)
    counts = Counter(dict(map(tuple, connection.execute(removal.returning(tally.c.state, tally.c.fields)))))
    counts[move.new] += fields
    if move.old != "idle":
        # What was bought since the last publish is still counted as missing.
        counted = min(counts[move.old], fields)
        counts[move.old] -= counted
        counts["missing"] -= fields - counted
    where = {"feed": move.feed, "locale": locale, "category": move.category}
    if rows := [where | {"state": state, "fields": n} for state, n in counts.items() if n > 0 and state != "idle"]:
        connection.execute(tally.insert(), rows)
