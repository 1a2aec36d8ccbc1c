"""Why a field serves the text that it does."""

import json
from typing import Any

from catalog_pipeline.catalog import Catalog
from catalog_pipeline.publish.holding import Holding
from catalog_pipeline.serving.lookup import find_places
from catalog_pipeline.serving.resolver import Resolver
from catalog_pipeline.serving.served import Part, Served
from catalog_pipeline.serving.texts import Texts
from catalog_pipeline.store import publications, translations
from catalog_pipeline.store.reviews import Decision

_ORIGINS = {
    "model": "the model's translation, which passed the checks",
    "correction": "a person's correction of this segment",
    "carried": "a person's wording, kept from before the source changed",
    "kept": "glossary terms or a metric measure, which stay as they are",
    "earlier": "the translation from before the glossary changed",
    "source": "the source, for want of a translation",
}
_STATES = {
    "translated": "Every segment has a translation that passed the checks.",
    "missing": "Some segments have not been bought yet; the next run asks for them.",
    "idle": "There is nothing to translate.",
}


def explain(catalog: Catalog, product: str, name: str, locales: tuple[str, ...]) -> list[dict[str, Any]]:
    places, texts = find_places(catalog.store, product, name), Texts(catalog.store)
    loaded, slices = texts.load({place.text_id for place in places}), catalog.slices(locales)
    explanations = []
    for locale in locales:
        resolver = Resolver(catalog, locale, slices, in_detail=True)
        holding = Holding(catalog.settings, resolver)
        served = holding.apply(places, resolver.resolve(places, texts))
        for place, one in zip(places, served, strict=True):
            text = loaded[place.text_id]
            # Which of two equal option values gives way depends on the file, so the last publish is asked.
            if one.state == "translated" and (message := publications.twin_message(catalog.store, locale, place.id)):
                shown, state, reason = None, "needs_review", message
            else:
                shown, state, reason = one.text, one.state, _reason(one)
            sources = [segment.text for segment in texts.document(text).segments]
            explanations.append(
                {"feed": place.feed, "product": place.product, "field": place.name, "locale": locale}
                | {"category": place.category, "kind": place.kind, "source": text.source}
                | {"generation": str(resolver.generation_of(place.category)), "state": state, "reason": reason}
                | {"served": text.source if shown is None else shown, "decision": _decision(one.decision)}
                | {"segments": [_segment(catalog, *pair) for pair in zip(sources, one.parts, strict=False)]}
            )
    return explanations


def _reason(served: Served) -> str:
    if served.state == "approved" and served.decision:
        return f"{served.decision.who} decided on this very source text, which outranks every generation."
    messages = [violation[1] for finding in served.findings for violation in json.loads(finding.violations)]
    return " ".join(filter(None, [_STATES.get(served.state), *dict.fromkeys(messages)]))


def _decision(decision: Decision | None) -> dict[str, Any] | None:
    names = ("action", "who", "at", "source", "text", "note", "imported")
    return {name: getattr(decision, name) for name in names} if decision else None


def _segment(catalog: Catalog, source: str, part: Part) -> dict[str, Any]:
    about: dict[str, Any] = {"source": source, "output": part.output, "from": _ORIGINS[part.origin]}
    if part.standing is None:
        return about | {"key": None, "terms": {}, "attempts": []}
    ask = part.standing.ask
    attempts = translations.known(catalog.store, [ask.base]).attempts.get(ask.base, [])
    listed = [
        {"at": one.at, "output": one.output, "violations": [f"{v[0]}: {v[1]}" for v in json.loads(one.violations)]}
        for one in attempts
        if one.key == ask.key
    ]
    return about | {"key": ask.key.hex(), "terms": dict(ask.terms), "attempts": listed}
