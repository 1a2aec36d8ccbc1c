"""A large store for benchmarks/review.py, filled directly with what a run would have left.

Each product has a title, a description of five sentences, a search description and a colour, in invented words of
Zipf's frequencies. Every locale spells them alike but for a marked vowel, so a search must look through all ten.
In each locale, a line of boilerplate is held in 5% of the products and a sentence of its own in another 3%; 1% of
the titles are approved; and the last locale publishes approved text only, so all its fields wait.
"""

import itertools
import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import Table

from catalog_pipeline.catalog import Catalog, open_catalog
from catalog_pipeline.hashing import digest, number
from catalog_pipeline.review.preparing import decision_on
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.standing import Checker
from catalog_pipeline.store import reviews, tables, translations
from catalog_pipeline.store.feeds import Place, Text
from catalog_pipeline.store.translations import Spend, Verdict
from catalog_pipeline.text import fingerprint
from catalog_pipeline.text.keys import Ask

LOCALES = ("de", "fr", "es", "it", "nl", "pl", "sv", "da", "pt", "cs")
FEED = "products.csv"
BOILERPLATE = "Machine wash at 30 degrees."
NUMBER = [["number", "A number changed.", "30", "40"]]
UNAPPROVED = json.dumps([["unapproved", "Only approved text is published here.", "", ""]])
COLOURS = 40
Field = tuple[Place, Text]


class Words:
    def __init__(self) -> None:
        self.random = random.Random(6)
        syllables = [a + b + c for a in "bcdfghklmnprstvw" for b in "aeiou" for c in ("", "", "n", "r", "s", "l")]
        made = ("".join(self.random.choices(syllables, k=self.random.choice((2, 2, 3)))) for _ in range(40_000))
        self.words = list(dict.fromkeys(made))
        self._weights = list(itertools.accumulate(1 / rank for rank in range(1, len(self.words) + 1)))

    def some(self, count: int) -> str:
        return " ".join(self.random.choices(self.words, cum_weights=self._weights, k=count)).capitalize()


def translated(text: str) -> str:
    return text.replace("o", "ö")


def make_fields(products: int) -> tuple[list[Field], dict[int, list[str]]]:
    """Also the sentences of each description whose last one is held."""
    words, ids, fields, held = Words(), itertools.count(1), [], {}

    def text(source: str, kind: str, segments: int = 1) -> Text:
        return Text(next(ids), source, fingerprint(source), kind, "", "en", kind == "description", 0, segments)

    colours = [text(words.some(2), "attribute:color") for _ in range(COLOURS)]
    for at in range(products):
        product, category = f"sku-{at:06}", f"Category {words.random.randrange(50)}"
        sentences = [f"{words.some(10)}." for _ in range(4)]
        sentences.append(BOILERPLATE if at % 100 < 5 else f"{words.some(5)} 30 cm.")
        body = text("".join(f"<p>{sentence}</p>" for sentence in sentences), "description", len(sentences))
        if at % 100 < 8:
            held[body.id] = sentences
        texts = {"Title": text(words.some(4), "title"), "Body (HTML)": body, "Color": colours[at % COLOURS]}
        for name, one in (texts | {"SEO Description": text(f"{words.some(12)}.", "seo_description")}).items():
            fields.append((Place(number(product, name), FEED, product, name, "", one.kind, category, one.id), one))
    return fields, held


def insert(catalog: Catalog, table: Table, rows: Iterable[dict[str, Any]]) -> None:
    remaining = iter(rows)
    while batch := list(itertools.islice(remaining, 50_000)):
        catalog.store.execute(table.insert(), batch)


def store_feed(catalog: Catalog, fields: list[Field], products: int) -> None:
    texts = sorted({text for _, text in fields})
    insert(catalog, tables.text, (text._asdict() | {"digest": digest(text.id)} for text in texts))
    insert(catalog, tables.field, (place._asdict() | {"spelling": place.text_id} for place, _ in sorted(fields)))
    sizes = Counter(place.category for place, _ in fields)
    insert(catalog, tables.category, ({"feed": FEED, "name": name, "fields": size} for name, size in sizes.items()))
    feed = dict.fromkeys(("snapshot", "reading", "options", "format"), "") | {"name": FEED, "source_locale": "en"}
    insert(catalog, tables.feed, [feed | {"bytes": 0, "products": products, "previous_products": 0, "at": 0}])


def store_replies(catalog: Catalog, locale: str, held: dict[int, list[str]]) -> None:
    """A text with a held sentence is never stored whole, so its sentences are."""
    verdicts = []
    for source in dict.fromkeys(itertools.chain(*held.values())):
        ask = Ask(source, "description", "en", locale, catalog.generation)
        if "30" in source:
            verdicts += [Verdict(ask, 0, translated(source).replace("30", "40"), "check", NUMBER)] * 2
        else:
            verdicts.append(Verdict(ask, 0, translated(source)))
    spend = Spend("", locale, catalog.generation.id, "", 0, 0, 0, 0, 0, 0, len(verdicts), len(verdicts), len(held), 0)
    store, ruleset = catalog.store, Checker(catalog.settings).ruleset
    store.write(lambda connection: translations.record_reply(store, connection, spend, verdicts, ruleset, []))


def findings(locale: str, fields: list[Field], held: dict[int, list[str]]) -> Iterator[dict[str, Any]]:
    for place, text in fields:
        if text.id in held:
            source = held[text.id][-1]
            row = {"check": "number", "violations": json.dumps(NUMBER), "issue": number(source, "description")}
            row |= {"segment": 4, "output": translated(source).replace("30", "40")}
        elif locale == LOCALES[-1]:
            row = {"check": "unapproved", "violations": UNAPPROVED, "issue": number("unapproved", text.id)}
            row |= {"segment": None, "output": translated(text.source)}
        else:
            continue
        where = {name: getattr(place, name) for name in ("feed", "product", "name", "item", "category", "text_id")}
        yield row | where | {"locale": locale, "field_id": place.id, "state": "needs_review"}


def store_locale(catalog: Catalog, locale: str, fields: list[Field], held: dict[int, list[str]]) -> int:
    store_replies(catalog, locale, held)
    edition = Resolver(catalog, locale, catalog.slices([locale])).edition(catalog.generation)
    insert(catalog, tables.edition, [edition._asdict()])
    whole = {text.id: text.source for _, text in fields if text.id not in held}
    rows = ({"edition_id": edition.id, "text_id": key, "output": translated(whole[key])} for key in sorted(whole))
    insert(catalog, tables.rendering, rows)
    approved = dict(fields[::400])
    decisions = [decision_on(locale, place, text, "approve", "Reviewer") for place, text in approved.items()]
    reviews.append(catalog.store, [one._replace(text=translated(one.source)) for one in decisions])
    queued = list(findings(locale, [field for field in fields if field[0] not in approved], held))
    weights, waiting = Counter(row["issue"] for row in queued), {row["field_id"] for row in queued}
    insert(catalog, tables.finding, (row | {"weight": weights[row["issue"]]} for row in queued))
    tally = Counter(
        (place.category, "approved" if place in approved else "needs_review" if place.id in waiting else "translated")
        for place, _ in fields
    )
    counts = ({"category": category, "state": state, "fields": size} for (category, state), size in tally.items())
    insert(catalog, tables.tally, (row | {"feed": FEED, "locale": locale} for row in counts))
    return len(queued)


def build(root: Path, products: int, database_url: str | None) -> str:
    settings = f'database_url = {json.dumps(database_url)}\nproject = "review-benchmark"\n' if database_url else ""
    settings += f'locales = {json.dumps(LOCALES)}\n[model]\nname = "none"\n'
    (root / "catalog.toml").write_text(f'{settings}[[publish]]\nlocales = ["{LOCALES[-1]}"]\napproved_only = true\n')
    fields, held = make_fields(products)
    with open_catalog(root) as catalog:
        store_feed(catalog, fields, products)
        catalog.settle(LOCALES)
        queued = sum(store_locale(catalog, locale, fields, held) for locale in LOCALES)
    characters = sum(len(text.source) for _, text in fields) * len(LOCALES)
    return (
        f"{products:,} products in {len(LOCALES)} locales: {len(fields) * len(LOCALES):,} fields, "
        f"{characters / 1e6:,.0f} million characters, {queued:,} fields in the queue"
    )
