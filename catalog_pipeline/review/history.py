"""What `review history` shows."""

import json
from typing import Any

from catalog_pipeline.review.fields import FieldView


def field_history(view: FieldView) -> dict[str, Any]:
    undone = {decision.undoes for decision in view.history}
    correctors = {at: correction.who for at, correction in view.corrections.items()}
    return {
        "feed": view.place.feed,
        "product": view.place.product,
        "field": view.place.name,
        "locale": view.locale,
        "state": view.served.state,
        "segments": [
            {"source": segment.text, "translation": draft, "corrected_by": correctors.get(at)}
            for at, (segment, draft) in enumerate(zip(view.document.segments, view.drafts, strict=True))
        ],
        "decisions": [
            {name: getattr(one, name) for name in ("action", "who", "at", "source", "text", "note", "imported")}
            | {"undone": one.id in undone, "stale": one.fingerprint != view.text.fingerprint}
            | {"violations": [f"{check}: {message}" for check, message, *_ in json.loads(one.violations)]}
            for one in view.history
        ],
    }
