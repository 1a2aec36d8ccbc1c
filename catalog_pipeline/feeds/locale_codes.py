"""Matching a project's locale with a platform's name for it."""

from collections.abc import Collection

from catalog_pipeline.feeds.model import FeedOptions


def _plain(code: str) -> str:
    return code.strip().lower().replace("-", "_")


def with_territory(locale: str) -> str:
    """
    >>> [with_territory(locale) for locale in ("de", "pt-PT", "zh-Hant", "sv")]
    ['de_DE', 'pt_PT', 'zh_TW', 'sv_SE']
    """
    from babel.core import get_global, parse_locale

    try:
        language, territory, script, *_ = parse_locale(_plain(locale))
    except ValueError:
        return locale
    if not territory:
        likely = get_global("likely_subtags")
        territory = parse_locale(likely.get(f"{language}_{script}") or likely.get(language, language))[1]
    return f"{language}_{territory}" if territory else language


def configured_code(options: FeedOptions, locale: str) -> str | None:
    return next((code for name, code in options.locale_codes.items() if _plain(name) == _plain(locale)), None)


def platform_code(options: FeedOptions, locale: str, in_file: Collection[str], default: str) -> str:
    """The code from the settings, else the one that the file uses for this locale, else the default.

    >>> [platform_code(FeedOptions(), locale, ["de_DE", "de_CH", "en_GB"], "?") for locale in ("de", "en", "de-AT")]
    ['de_DE', 'en_GB', '?']
    """
    if code := configured_code(options, locale):
        return code
    for matching in (
        [code for code in in_file if _plain(code) == _plain(locale)],
        [code for code in in_file if with_territory(code) == with_territory(locale)],
        [code for code in in_file if _plain(code).startswith(f"{_plain(locale)}_")],
    ):
        if len(matching) == 1:
            return matching[0]
    return default
