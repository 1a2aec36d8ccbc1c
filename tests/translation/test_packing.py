from hypothesis import given, settings
from hypothesis import strategies as st

from catalog_pipeline.project.settings import ModelSettings
from catalog_pipeline.serving.standing import Standing
from catalog_pipeline.text.keys import Ask, Generation
from catalog_pipeline.translation.packing import pack

GENERATION = Generation("v1", "openai", "model")


def need(source, locale="de", terms=()):
    return Standing(Ask(source, "title", "en", locale, GENERATION, terms))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 300), st.sampled_from(["de", "fr"]))), st.integers(1, 64), st.integers(1, 9))
def test_every_segment_is_packed_once_in_order_with_its_own_locale(shapes, slots, most):
    needs = [need("word " * words, locale) for words, locale in shapes]
    packs = pack(needs, ModelSettings(pack_segments=most), slots)
    assert all(0 < len(one) <= most and len({n.ask.locale for n in one}) == 1 for one in packs)
    for locale in ("de", "fr"):
        packed = [n for one in packs for n in one if n.ask.locale == locale]
        assert packed == [n for n in needs if n.ask.locale == locale]


def test_packs_fill_the_slots_and_finish_together():
    needs = [need(f"A sentence about product number {n}", locale) for locale in ("de", "fr") for n in range(1000)]
    sizes = [sum(n.tokens for n in one) for one in pack(needs, ModelSettings(), 24)]
    assert len(sizes) == 24
    assert max(sizes) < 1.05 * min(sizes)


def test_a_term_does_not_travel_with_a_segment_that_it_must_not_touch():
    needs = [need("Mint board", terms=(("Mint", "Mint"),)), need("A mint green top"), need("Minted coins")]
    assert [[n.ask.source for n in one] for one in pack(needs, ModelSettings(), 1)] == [
        ["Mint board", "Minted coins"],
        ["A mint green top"],
    ]
