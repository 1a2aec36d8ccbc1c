"""Locale codes, in one spelling."""

from babel import Locale, UnknownLocaleError
from babel.core import parse_locale

from catalog_pipeline.errors import ConfigError


def canonical_locale(code: str, where: str) -> str:
    """
    >>> [canonical_locale(code, "locales") for code in ("DE", " pt_br", "zh-hant-tw")]
    ['de', 'pt-BR', 'zh-Hant-TW']
    """
    spelled = code.strip().replace("_", "-")
    try:
        Locale.parse(spelled, sep="-")
        language, territory, script, variant = parse_locale(spelled, sep="-")[:4]
    except (ValueError, UnknownLocaleError):
        raise ConfigError(f'{where}: {code!r} is not a known locale. Use a code such as "de" or "pt-BR".') from None
    return "-".join(part for part in (language, script, territory, variant) if part)


def lineage(locale: str) -> list[str]:
    """
    >>> lineage("zh-Hant-TW")
    ['zh', 'zh-Hant', 'zh-Hant-TW']
    """
    parts = locale.split("-")
    return ["-".join(parts[:length]) for length in range(1, len(parts) + 1)]


def language_name(locale: str) -> str:
    """
    >>> language_name("de-AT")
    'German (Austria)'
    """
    return Locale.parse(locale, sep="-").get_display_name("en") or locale
