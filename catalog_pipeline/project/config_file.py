"""Reads catalog.toml into settings, or says what is wrong with it."""

import re
import tomllib
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.feeds.model import KINDS, FeedOptions
from catalog_pipeline.project import settings as tables
from catalog_pipeline.project.locales import canonical_locale, lineage
from catalog_pipeline.project.settings import ModelSettings, PublishRule, Settings

LOCAL_MODEL = "google-t5/t5-small"
_Table = TypeVar("_Table")
_TABLES: dict[str, type[msgspec.Struct]] = {
    "": Settings,
    "model": ModelSettings,
    "prices": tables.Prices,
    "budget": tables.Budget,
    "checks": tables.CheckSettings,
    "publish": PublishRule,
    "review": tables.ReviewSettings,
    "schedule": tables.ScheduleSettings,
    "storage": tables.Storage,
    "feeds": FeedOptions,
}


def near_names(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name.

    >>> near_names("Snowbord", ["Snowboards", "Gloves"])
    "Did you mean 'Snowboards'?"
    """
    by_folded = {one.casefold(): one for one in known}
    folded = name.casefold()
    near = get_close_matches(folded, by_folded, n=5) + [one for one in by_folded if folded and folded in one]
    if near:
        return f"Did you mean {' or '.join(repr(by_folded[one]) for one in list(dict.fromkeys(near))[:5])}?"
    names = sorted(by_folded.values())
    return f"Choose from {', '.join(map(repr, names[:30]))}{', …' if len(names) > 30 else '.'}"


def read_settings(path: Path) -> Settings:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        if above := next((folder for folder in path.parents if (folder / path.name).is_file()), None):
            raise ConfigError(f"Commands run in the project's own folder. Change to {above}.") from None
        raise ConfigError(
            f"There is no catalog.toml in {path.parent}. "
            "Change to a project's folder, or make one with `catalog-pipeline init DIR`."
        ) from None
    except UnicodeDecodeError:
        raise ConfigError("catalog.toml is not in the UTF-8 encoding. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f'catalog.toml is not valid TOML: {error}. Write settings as name = "value".') from None
    settings = _convert(document, Settings, "")
    for pattern, options in settings.feeds.items():
        if source_locale := _convert(options, FeedOptions, f'feeds."{pattern}"').source_locale:
            options["source_locale"] = canonical_locale(source_locale, f'catalog.toml, [feeds."{pattern}"]')
    locales = tuple(dict.fromkeys(canonical_locale(code, "catalog.toml, locales") for code in settings.locales))
    return replace(
        settings,
        locales=locales,
        source_locale=canonical_locale(settings.source_locale, "catalog.toml, source_locale"),
        reuse=dict(_reuse(regional, base, locales) for regional, base in settings.reuse.items()),
        model=_model(settings.model),
        checks=replace(settings.checks, disable=_disabled(settings.checks.disable)),
        publish=tuple(_publish_rule(rule, locales) for rule in settings.publish),
    )


def _convert(values: dict[str, Any], table: type[_Table], where: str) -> _Table:
    try:
        return msgspec.convert(values, table, strict=False)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
        where = ".".join(filter(None, [where, path.rstrip("`").replace("[...]", "")]))
        place = f"catalog.toml, {where}" if where else "catalog.toml"
        if unknown := re.search(r"unknown field `(.*)`", problem):
            raise ConfigError(f"{place}: there is no setting {unknown[1]!r}. {_hint(unknown[1], where)}") from None
        problem = problem.replace("Object missing required field", "add the setting").replace("`object`", "a table")
        raise ConfigError(f"{place}: {problem[0].lower()}{problem[1:]}. Correct it; see docs/settings.md.") from None


def _hint(name: str, where: str) -> str:
    if "key" in name.lower():
        return "The key comes from the environment variable OPENAI_API_KEY."
    for table, struct in _TABLES.items():
        if name in struct.__struct_fields__:
            return f"It belongs under [{table}]." if table else "It belongs at the top, above the first [table]."
    return near_names(name, _TABLES[re.split(r"\W", where)[0]].__struct_fields__)


def require_url(url: str, where: str) -> None:
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or not url.isprintable() or " " in url:
        raise ConfigError(f'{where}: write a whole URL, such as "http://127.0.0.1:8080/v1".')


def _model(model: ModelSettings) -> ModelSettings:
    if model.base_url:
        require_url(model.base_url, "catalog.toml, model.base_url")
    if model.provider == "openai" and not model.name.strip():
        raise ConfigError('catalog.toml names no model. Under [model], add name = "<the model>".')
    return replace(model, name=model.name.strip() or LOCAL_MODEL)


def _reuse(regional: str, base: str, locales: Collection[str]) -> tuple[str, str]:
    regional, base = (canonical_locale(code, "catalog.toml, [reuse]") for code in (regional, base))
    _require_known(regional, locales, "[reuse]", "in locales")
    if regional == base or lineage(regional)[0] != lineage(base)[0]:
        raise ConfigError(f"catalog.toml, [reuse]: {regional} can only reuse another locale of its own language.")
    return regional, base


def _disabled(names: tuple[str, ...]) -> tuple[str, ...]:
    from catalog_pipeline.checks.violation import CHECKS

    return tuple(sorted(_require_known(name.strip().lower(), CHECKS, "checks.disable", "a check") for name in names))


def _publish_rule(rule: PublishRule, locales: Collection[str]) -> PublishRule:
    codes = [canonical_locale(code, "catalog.toml, [[publish]]") for code in rule.locales]
    return replace(
        rule,
        locales=tuple(_require_known(code, locales, "[[publish]]", "in locales") for code in codes),
        kinds=tuple(_require_known(kind.strip().lower(), KINDS, "[[publish]]", "a field kind") for kind in rule.kinds),
    )


def _require_known(name: str, known: Collection[str], where: str, what: str) -> str:
    if name not in known:
        raise ConfigError(f"catalog.toml, {where}: {name!r} is not {what}. {near_names(name, known)}")
    return name
