"""t5-small on this machine's processor: no key and no bill, in draft quality."""

import asyncio
import json
import os
import re
import textwrap
from collections.abc import Iterable, Mapping

from catalog_pipeline.translation.providers.base import Reply, Request, UnaskableError, Usage
from catalog_pipeline.translation.providers.local_spelling import Spelling, respell
from catalog_pipeline.translation.providers.local_weights import MODEL, TOKENIZER_FILE, converted_model

LANGUAGES = {"de": "German", "fr": "French", "ro": "Romanian"}

_SENTENCE_GAP = re.compile(r"(?<=\w\w[.!?]) (?=[A-Z<])")
_LONGEST_SENTENCE = 400
_HAS_WORD = re.compile(r"[^\W\d_]{2}")
_COMMA_BELOW = str.maketrans("şţŞŢ", "șțȘȚ")


def target_language(model: str, source_locale: str, locale: str) -> str:
    """The language's name, as the model knows it. Refuses what the model cannot translate."""
    if model not in ("", MODEL):
        raise UnaskableError(f"The local provider runs only {MODEL}, not {model!r}. Remove `name` under [model].")
    source, target = (re.split("[-_]", code)[0].lower() for code in (source_locale, locale))
    if source != "en" or target not in LANGUAGES:
        raise UnaskableError(
            f"The local model cannot translate {source_locale} into {locale}: it knows only English into "
            f'{", ".join(LANGUAGES)}. Change the locales in catalog.toml, or set provider = "openai" under [model].'
        )
    return LANGUAGES[target]


class LocalProvider:
    def __init__(self) -> None:
        self._model: _Model | None = None
        self._turn = asyncio.Lock()  # One pack already keeps the cores busy.

    async def complete(self, request: Request) -> Reply:
        language = target_language(request.model, request.source_locale, request.locale)
        terms = json.loads(request.message).get("terms", {})
        async with self._turn:
            model = self._model = self._model or await asyncio.to_thread(_Model)
            translations = await asyncio.to_thread(model.translate, request.segments, terms, language)
        usage = Usage(model.count(request.segments.values()), model.count(translations.values()))
        return Reply(json.dumps(translations, ensure_ascii=False), usage=usage, model=MODEL)

    async def is_up(self) -> bool:
        return True

    async def close(self) -> None:
        self._model = None


class _Model:
    def __init__(self) -> None:
        from ctranslate2 import Translator  # type: ignore[import-untyped]
        from sentencepiece import SentencePieceProcessor

        folder = converted_model()
        self._tokenizer = SentencePieceProcessor(model_file=str(folder / TOKENIZER_FILE))
        # Threads that share one batch spin while they wait for each other, which is very slow on a busy machine.
        self._translator = Translator(str(folder), intra_threads=1, inter_threads=min(os.cpu_count() or 1, 4))

    def count(self, texts: Iterable[str]) -> int:
        return sum(len(self._tokenizer.encode(text)) for text in texts)

    def translate(self, segments: Mapping[str, str], terms: Mapping[str, str], language: str) -> dict[str, str]:
        spelled = {
            name: [respell(sentence, terms, self._knows) for sentence in _sentences(text)]
            for name, text in segments.items()
        }
        spellings = [spelling for sentences in spelled.values() for spelling in sentences]
        wholes = self._generate((spelling.text for spelling in spellings), language)

        def whole(spelling: Spelling) -> str | None:
            return spelling.restore(wholes.get(spelling.text, ""))

        # Asking again would lose the same stand-in, so such a sentence is translated around its stand-ins.
        damaged = [spelling for spelling in spellings if not whole(spelling)]
        pieces = self._generate((piece for spelling in damaged for piece in spelling.pieces()), language)
        pieces = {piece: output.rstrip(" :.") if piece[-1].isalnum() else output for piece, output in pieces.items()}
        return {
            name: " ".join(whole(spelling) or spelling.join(pieces) for spelling in sentences)
            for name, sentences in spelled.items()
        }

    def _knows(self, word: str) -> bool:
        return bool(self._tokenizer.decode(self._tokenizer.encode(word)) == word)

    def _generate(self, texts: Iterable[str], language: str) -> dict[str, str]:
        """The translations of those texts that hold a word."""
        worded = list(dict.fromkeys(filter(_HAS_WORD.search, texts)))
        prompts = [
            [*self._tokenizer.encode(f"translate English to {language}: {text}", out_type=str), "</s>"]
            for text in worded
        ]
        results = self._translator.translate_batch(prompts, beam_size=4, max_batch_size=16, disable_unk=True)
        outputs = [self._tokenizer.decode(result.hypotheses[0]) for result in results]
        if language == "Romanian":  # The model learnt from text typed with cedillas.
            outputs = [output.translate(_COMMA_BELOW) for output in outputs]
        return {text: output for text, output in zip(worded, outputs, strict=True) if output}


def _sentences(text: str) -> list[str]:
    """Given several sentences, or a very long one, the model leaves some of it out."""
    return [
        part
        for sentence in _SENTENCE_GAP.split(text)
        for part in textwrap.wrap(sentence, _LONGEST_SENTENCE, break_long_words=False, break_on_hyphens=False)
    ]
