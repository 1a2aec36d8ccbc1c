"""Notices that text is about to be bought as the wrong language."""

from collections import defaultdict
from collections.abc import Iterable

from catalog_pipeline.checks.language import other_language
from catalog_pipeline.project.locales import language_name
from catalog_pipeline.serving.standing import Standing

_SAMPLED = 400


def language_doubts(needs: Iterable[Standing]) -> list[str]:
    texts: dict[str, dict[str, None]] = defaultdict(dict)
    for need in needs:
        texts[need.ask.source_locale][need.ask.source] = None
    doubts = []
    for source_locale, distinct in texts.items():
        if seeming := other_language(list(distinct)[:: len(distinct) // _SAMPLED + 1], source_locale):
            doubts.append(
                f"Warning: this text is taken for {language_name(source_locale)} but seems to be in the language "
                f"{seeming!r}. If so, set source_locale in catalog.toml, for the project or for the feed."
            )
    return doubts
