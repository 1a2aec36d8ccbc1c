"""The real t5-small, fetched from the Hugging Face hub on first use."""

import asyncio
import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog_pipeline.errors import StoppedError
from catalog_pipeline.translation.providers import local_weights
from catalog_pipeline.translation.providers.base import Request, UnaskableError
from catalog_pipeline.translation.providers.local import LocalProvider
from catalog_pipeline.translation.providers.local_spelling import respell


@pytest.fixture(scope="module")
def translate():
    provider = LocalProvider()

    def ask(text, locale="de", *, terms=None, source_locale="en", model=local_weights.MODEL):
        message = json.dumps({"segments": {"a": text}, "terms": terms or {}})
        reply = asyncio.run(provider.complete(Request(model, {}, source_locale, locale, {"a": text}, "", message)))
        return json.loads(reply.content)["a"]

    return ask


@pytest.mark.parametrize(
    ("locale", "word"), [("de", "Küche"), ("de-AT", "Küche"), ("fr", "Cuisine"), ("ro", "Bucătărie")]
)
def test_translates_into_its_three_languages(translate, locale, word):
    assert translate("Kitchen", locale) == word


@pytest.mark.parametrize(("locale", "wool"), [("de", "wolle"), ("fr", "laine")])
def test_markers_stay_around_their_words(translate, locale, wool):
    output = translate("The jacket is made of <1>pure wool</1> and arrives before <2/>.", locale)
    assert re.findall(r"</?\d/?>", output) == ["<1>", "</1>", "<2/>"]
    assert wool in re.search(r" <1>(\w.*\w)</1>", output)[1].lower()


@pytest.mark.parametrize("kept", ["70 × 140", "1½", "5 µm", "8 Ω", "±2", "12 m²", "Älvdalen", "X1", "(2)", "< 5"])
def test_what_the_model_cannot_spell_comes_back(translate, kept):
    output = translate(f"The box shows {kept} on the front.")
    assert kept in output
    assert "The box shows" not in output


def test_every_sentence_is_translated(translate):
    output = translate("The bottle holds 750 ml. It is easy to clean. Wash it at 30 °C. It weighs 120 g.")
    assert re.findall(r"\d+", output) == ["750", "30", "120"]


def test_glossary_terms_get_their_rendering(translate):
    assert "Trekkingrucksack" in translate("This Backpack is very light.", terms={"backpack": "Trekkingrucksack"})


@pytest.mark.parametrize(
    ("request_parts", "named"),
    [({"locale": "es"}, "en into es"), ({"source_locale": "sv"}, "sv into de"), ({"model": "gpt-4o"}, "gpt-4o")],
)
def test_refuses_what_it_cannot_translate(translate, request_parts, named):
    with pytest.raises(UnaskableError, match=named):
        translate("Kitchen", **request_parts)


TOKENS = ["<1>", "</1>", "<2/>", "X1", "X", "(1)", "(/1)", "(", ")", "<", ">", "7", "×", "wool", " ", "."]


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(st.lists(st.sampled_from(TOKENS), max_size=8).map("".join))
def test_respelling_loses_nothing(text):
    spelling = respell(text, {}, str.isascii)
    assert spelling.text.isascii()
    assert spelling.join({}) == text
    assert Counter(spelling.restore(spelling.text).replace(" ", "")) == Counter(text.replace(" ", ""))


@pytest.mark.parametrize("reply", ["(1)a(/1)", "(1)a(/1) X1 X1", "(1)a(/1) X1 X2", "(/1)a(1) X1"])
def test_damaged_stand_ins_are_not_restored(reply):
    assert respell("<1>a</1> <2/>", {}, str.isascii).restore(reply) is None


def test_a_failed_download_leaves_no_model_and_the_next_try_works(tmp_path, monkeypatch):
    import huggingface_hub

    download = huggingface_hub.hf_hub_download

    def cut_off(model, name):
        if name == "model.safetensors":
            raise ConnectionResetError("reset by peer")
        return download(model, name)

    folder = tmp_path / "cache/model"
    monkeypatch.setattr(local_weights, "model_folder", lambda: folder)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", cut_off)
    with pytest.raises(StoppedError, match=r"Cannot download google-t5/t5-small.*reset by peer"):
        local_weights.converted_model()
    assert not folder.exists()

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    assert (local_weights.converted_model() / "model.bin").is_file()
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", cut_off)
    assert local_weights.converted_model() == folder
