"""A project folder: its settings, prompts, glossary and files."""

import os
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.feeds import is_feed_name
from catalog_pipeline.feeds.model import FeedOptions
from catalog_pipeline.files import at_url, files_in
from catalog_pipeline.project.config_file import near_names, read_settings
from catalog_pipeline.project.locales import canonical_locale
from catalog_pipeline.project.prompts import TEMPLATES, read_prompt
from catalog_pipeline.project.settings import Settings

if TYPE_CHECKING:
    from catalog_pipeline.project.glossary import Glossary


@dataclass(frozen=True)
class Project:
    root: Path
    settings: Settings

    @property
    def state(self) -> Path:
        return self.root / ".catalog"

    @property
    def database_url(self) -> str | None:
        return os.environ.get("CATALOG_DATABASE_URL") or self.settings.database_url

    @cached_property
    def glossary(self) -> "Glossary":
        from catalog_pipeline.project.glossary import read_glossary

        return read_glossary(self.root / "glossary.csv", self.settings.glossary_encoding)

    def folder(self, location: str) -> Path:
        """One of `settings.storage`. A URL gives a path-like object that the built-in `open` cannot take."""
        return at_url(location) if "://" in location else self.root / location

    def feed_files(self) -> list[Path]:
        found = files_in(self.folder(self.settings.storage.feeds))
        return sorted((path for path in found if is_feed_name(path.name)), key=lambda path: path.name)

    def feed_options(self, name: str) -> FeedOptions:
        """Every matching table applies, the one with the exact name last."""
        values: dict[str, Any] = {}
        for pattern in sorted(self.settings.feeds, key=lambda pattern: _file_pattern(pattern) == name.casefold()):
            if _matches(pattern, name):
                values |= self.settings.feeds[pattern]
        return msgspec.convert(values, FeedOptions, strict=False)

    def unused_feed_tables(self) -> list[str]:
        names = [path.name for path in self.feed_files()] if self.settings.feeds else []
        return [pattern for pattern in self.settings.feeds if names and not any(_matches(pattern, n) for n in names)]

    def source_locale_of(self, name: str) -> str:
        return self.feed_options(name).source_locale or self.settings.source_locale

    def prompt_text(self, version: str) -> str | None:
        path = self.root / "prompts" / f"{version}.md"
        return read_prompt(path) if path.is_file() else None

    def choose_locales(self, codes: tuple[str, ...] = ()) -> tuple[str, ...]:
        """The configured locales that a user named, or all of them."""
        chosen = []
        for code in (part for listed in codes for part in listed.split(",")):
            try:
                locale = canonical_locale(code, "")
            except ConfigError:
                locale = code
            if locale not in self.settings.locales:
                raise ConfigError(
                    f"{code!r} is not a locale in catalog.toml. {near_names(code, self.settings.locales)}"
                )
            chosen.append(locale)
        return tuple(dict.fromkeys(chosen)) or self.settings.locales


def _file_pattern(pattern: str) -> str:
    """People also write the folder: `feeds/shop.csv`."""
    return pattern.rpartition("/")[2].casefold()


def _matches(pattern: str, name: str) -> bool:
    return _file_pattern(pattern) == name.casefold() or fnmatchcase(name.casefold(), _file_pattern(pattern))


def load_project(root: Path) -> Project:
    root = root.resolve()
    return Project(root, read_settings(root / "catalog.toml"))


def create_project(root: Path) -> None:
    """Write the files of a new project. None that exists is overwritten."""
    if (root / "catalog.toml").exists():
        raise ConfigError(f"{root} already holds a project. Choose another folder, or edit its catalog.toml.")
    files = {
        "prompts/v1.md": (TEMPLATES / "v1.md").read_text(encoding="utf-8"),
        "glossary.csv": "term,locale,translation\n",
        ".gitignore": ".catalog/\nout/\n",
        "catalog.toml": (TEMPLATES / "catalog.toml").read_text(encoding="utf-8"),
    }
    for folder in ("feeds", "prompts"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        if not (root / name).exists():
            (root / name).write_text(text, encoding="utf-8")
