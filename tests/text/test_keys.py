import json
from dataclasses import replace
from hashlib import sha256

import pytest

from catalog_pipeline.text.keys import Ask, Generation

ASK = Ask('Größe "L"\\\x1f😀', "title", "en", "de", Generation("v1", "openai", "model"), (("a", "b"),), 70, "note", 1)


def test_the_key_is_the_documented_digest():
    """Stores keep their keys: a library that spelled JSON differently would make users pay again."""
    parts = [ASK.source, "title", "en", "de", "v1", "openai", "model", "{}", [["a", "b"]], 70, "note", 1]
    assert ASK.key == sha256(json.dumps(parts, ensure_ascii=False, separators=(",", ":")).encode()).digest()


@pytest.mark.parametrize(
    "change",
    [
        {"source": "größe"},
        {"kind": "attribute:size"},
        {"source_locale": "nl"},
        {"locale": "de-AT"},
        {"generation": Generation("v2", "openai", "model")},
        {"generation": Generation("v1", "local", "model")},
        {"generation": Generation("v1", "openai", "other")},
        {"generation": Generation("v1", "openai", "model", '{"temperature": 0}')},
        {"terms": ()},
        {"max_length": 60},
        {"note": ""},
        {"rejections": 2},
    ],
)
def test_all_that_can_change_the_output_changes_the_key(change):
    assert replace(ASK, **change).key != ASK.key
