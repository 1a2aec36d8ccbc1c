"""The queue and the counts follow each decision at once, and two people cannot overwrite each other."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import select

from catalog_pipeline.errors import ReviewError
from catalog_pipeline.pipeline import publish_locales
from catalog_pipeline.publish import publishing
from catalog_pipeline.review.deciding import ConflictError, correct_segment, decide, undo_correction
from catalog_pipeline.review.fields import view_fields
from catalog_pipeline.review.sampling import queue_sample
from catalog_pipeline.store import feeds
from catalog_pipeline.store.tables import finding, tally
from tests.review.desk import BODY, COAT, COAT_IN_GERMAN, MUG, decide_in_process


def ledger(catalog):
    return [sorted(map(repr, catalog.store.read(select(*columns)))) for columns in (list(finding.c)[1:], tally.c)]


def test_every_step_leaves_what_a_publish_would(shop, desk, careless, database_url):
    shop.configure(database_url=database_url, publish=[{"kinds": ["title"], "approved_only": True}])
    products = [COAT, MUG, COAT | {"handle": "twin", "type": "Coats"}]
    desk.stock(*products)
    desk.set("mug", "Title", "Steinbecher")
    desk.stock(COAT, MUG | {"title": "Clay mug"}, products[2])
    chance, seen = random.Random(3), set()
    with desk.open("mug", BODY) as (catalog, locale, body):
        queue_sample(catalog, locale, 3)
        places = feeds.places_of_products(catalog.store, ["coat", "mug", "twin"])
        for _ in range(40):
            action = chance.choice(["approve", "edit", "keep", "reject", "undo", "undo", "correct", "uncorrect"])
            with suppress(ReviewError):
                if action == "correct":
                    correct_segment(catalog, locale, body, 1, "Bei 30 Grad waschen.", who="ann")
                elif action == "uncorrect":
                    undo_correction(catalog, locale, body, 1, who="ann")
                else:
                    text = desk.cell("coat", "Option1 Value") if action == "edit" else None
                    decide(catalog, locale, chance.choice(places), action, who="ann", text=text, override=True)
                seen.add(action)
            before = ledger(catalog)
            publish_locales(catalog, [locale])
            assert before == ledger(catalog), action
    assert len(seen) == 7


def test_a_decision_on_an_unpublished_feed_is_counted(shop, desk):
    shop.write_products([COAT])
    shop.cli("plan")
    with desk.open("coat", "Title") as field:
        decide(*field, "edit", who="ann", text="Wollmantel")
    assert desk.counts() == {"approved": 1, "missing": 4}


def test_a_publish_under_way_does_not_bring_a_decided_field_back(shop, desk, careless, monkeypatch):
    desk.stock(COAT, MUG)
    write = publishing._write_drafts

    def write_then_decide(*arguments):
        write(*arguments)
        with desk.open("coat", BODY) as field:
            decide(*field, "edit", who="ann", text=COAT_IN_GERMAN)

    with monkeypatch.context() as patch:
        patch.setattr(publishing, "_write_drafts", write_then_decide)
        desk.set("mug", "Title", "Steinbecher")
    assert desk.queue() == [("mug", BODY, "needs_review")]
    assert desk.counts() == {"approved": 2, "needs_review": 1, "translated": 4}
    shop.cli("review", "publish")
    assert desk.cell("coat", BODY) == COAT_IN_GERMAN


def test_rewording_one_of_two_equal_values_frees_the_other(desk, model):
    def blue(_, message):
        usual = model.usual_answer(message)
        return usual | {key: "Blau" for key, text in message["segments"].items() if text in ("Navy", "Blue")}

    model.script = blue
    desk.stock(COAT)
    assert [(row["source"], row["translation"]) for row in desk.export()] == [("Blue", "Blau")]
    with desk.open("coat", "Option1 Value", "Navy") as field:
        decide(*field, "edit", who="ann", text="Marine")
    assert (desk.queue(), desk.counts()) == ([], {"approved": 1, "translated": 4})


def test_the_suggestion_holds_the_rejected_segment(desk, careless):
    desk.stock(MUG)
    with desk.open("mug", BODY) as (catalog, locale, place):
        [view] = view_fields(catalog, locale, [place])
    assert "at 40 degrees" in view.suggestion
    assert "Wash at 30 degrees" in view.served.text


def test_a_version_is_outdated_by_a_decision_an_undo_or_a_new_source(desk):
    desk.stock(COAT)
    changes = [
        (lambda: desk.set("coat", "Title", "Wollmantel", "--who", "bo"), "bo"),
        (lambda: desk.do("undo", "coat", "Title", "--who", "cy"), "cy"),
        (lambda: desk.stock(COAT | {"title": "Long coat. Very warm."}), None),
    ]
    for change, who in changes:
        with desk.open("coat", "Title") as (catalog, locale, place):
            [view] = view_fields(catalog, locale, [place])
            change()
            with pytest.raises(ConflictError) as conflict:
                decide(catalog, locale, place, "edit", who="ann", segments=["Mantel"], version=view.version)
        assert getattr(conflict.value.decision, "who", None) == who


def test_nobody_approves_a_translation_that_they_have_not_seen(shop, desk, model):
    desk.stock({"handle": "coat", "title": "Wool coat"})
    with desk.open("coat", "Title") as (catalog, locale, place):
        [view] = view_fields(catalog, locale, [place])
    model.script = lambda _, message: dict.fromkeys(message["segments"], "Wolljacke")
    shop.bump("v2", "Be brief.")
    shop.cli("backfill", "--yes")
    with desk.open("coat", "Title") as field, pytest.raises(ConflictError):
        decide(*field, "approve", who="ann", version=view.version)


def test_of_two_processes_deciding_at_once_exactly_one_wins(shop, desk, database_url):
    shop.configure(database_url=database_url)
    handles = [f"coat-{letter}" for letter in "abcdef"]
    desk.stock(*({"handle": handle, "title": "Wool coat"} for handle in handles))
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(2, context) as pool:
        barrier = manager.Barrier(2, timeout=120)
        futures = [pool.submit(decide_in_process, shop.path, handles, who, barrier) for who in ("Ann", "Bo")]
        anns, bos = (future.result() for future in futures)
    assert anns == bos
    shop.cli("review", "publish")
    assert [desk.cell(handle, "Title") for handle in handles] == [f"Mantel von {who}" for who in anns]
