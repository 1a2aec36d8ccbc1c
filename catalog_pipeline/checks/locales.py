"""From a locale as people write it to its CLDR data."""

from functools import lru_cache
from typing import TYPE_CHECKING

from catalog_pipeline.errors import ConfigError

if TYPE_CHECKING:
    from babel import Locale


@lru_cache(maxsize=512)
def cldr(locale: str) -> "Locale":
    """The closest locale that CLDR knows.

    >>> [str(cldr(tag)) for tag in ("de-ch", "zh_TW", "de-US")]
    ['de_CH', 'zh_Hant_TW', 'de']
    """
    from babel import Locale, UnknownLocaleError

    subtags = locale.strip().replace("-", "_").split("_")
    for count in range(min(len(subtags), 3), 0, -1):
        try:
            return Locale.parse("_".join(subtags[:count]))
        except (ValueError, UnknownLocaleError):
            continue
    raise ConfigError(f"{locale!r} is not a known locale. Use a language code such as de, pt-BR or zh-Hant.")


@lru_cache(maxsize=512)
def decimal_mark(locale: str) -> str:
    """The locale's decimal separator beside the digits 0 to 9."""
    return str(cldr(locale).number_symbols["latn"]["decimal"])


@lru_cache(maxsize=512)
def script_of(locale: str) -> str:
    """The ISO 15924 code of the script that the locale is written in."""
    from babel.core import get_global, parse_locale

    known = cldr(locale)
    return known.script or parse_locale(get_global("likely_subtags").get(known.language, "und"))[2] or "Latn"


def currencies_of(locale: str) -> list[str]:
    """The currencies of the locale's country, if it names one."""
    from babel.numbers import get_territory_currencies

    territory = cldr(locale).territory
    return get_territory_currencies(territory) if territory else []
