"""Prompt files: general instructions, then sections headed `## locale: de` or `## kind: title`."""

import re
from collections.abc import Iterable
from pathlib import Path

from catalog_pipeline.errors import ConfigError
from catalog_pipeline.feeds.model import KINDS
from catalog_pipeline.project.config_file import near_names
from catalog_pipeline.project.locales import canonical_locale, lineage

TEMPLATES = Path(__file__).with_name("templates")
_HEADING = re.compile(r"^#+[ \t]*(locale|kind)[ \t]*:(.*)$", re.IGNORECASE | re.MULTILINE)
# Shops fill these with the title or description, so they share its translation unless the prompt tells them apart.
_TREATED_AS = {"seo_title": "title", "alt": "title", "seo_description": "description"}


def kind_family(kind: str) -> str:
    return _TREATED_AS.get(kind, kind)


def read_prompt(path: Path) -> str:
    """The file's text without what editors change unasked: byte order mark, line ends, trailing blanks."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise ConfigError(f"prompts/{path.name} is not in the UTF-8 encoding. Save it as UTF-8.") from None
    return "\n".join(line.rstrip() for line in lines).strip()


class Prompt:
    r"""
    >>> prompt = Prompt("v2", "Be brief.\n## locale: de\nSay Sie.\n## kind: alt\nDescribe plainly.")
    >>> prompt.for_locale("de-AT"), prompt.key_kind("alt"), prompt.key_kind("seo_title")
    (['Say Sie.'], 'alt', 'title')
    """

    def __init__(self, version: str, text: str) -> None:
        self.version = version
        self.text = text
        general, *sections = _HEADING.split(text)
        self.general = general.strip()
        self._locales: dict[str, list[str]] = {}
        self._kinds: dict[str, list[str]] = {}
        where = f"prompts/{version}.md"
        for subject, names, body in zip(sections[::3], sections[1::3], sections[2::3], strict=True):
            for name in names.lower().split(","):
                if subject.lower() == "locale":
                    self._locales.setdefault(canonical_locale(name, where), []).append(body.strip())
                elif (kind := re.sub(r"\s*:\s*", ":", name.strip())).partition(":")[0] in KINDS:
                    self._kinds.setdefault(kind, []).append(body.strip())
                else:
                    raise ConfigError(f"{where}: {kind!r} is not a field kind. {near_names(kind, KINDS)}")

    def key_kind(self, kind: str) -> str:
        """The kind under which a segment is keyed and asked for."""
        return kind if kind in self._kinds else kind_family(kind)

    def for_locale(self, locale: str) -> list[str]:
        return [text for code in lineage(locale) for text in self._locales.get(code, ())]

    def for_kinds(self, kinds: Iterable[str]) -> list[str]:
        wanted = {name for kind in kinds for name in (kind, kind.partition(":")[0])}
        return [f"For {kind} fields: {text}" for kind in self._kinds if kind in wanted for text in self._kinds[kind]]
