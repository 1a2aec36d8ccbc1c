"""Finding a feed's columns by name, and applying `text`, `include` and `exclude`."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from catalog_pipeline.feeds.model import Outline
from catalog_pipeline.feeds.source import Source
from catalog_pipeline.feeds.values import Cells, fold

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def key(name: str) -> str:
    """A column's name without case, accents, spaces and punctuation.

    >>> key(" Body (HTML) "), key("Catégorie"), key("short_description")
    ('bodyhtml', 'categorie', 'shortdescription')
    """
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", name.casefold()))


class Rule(NamedTuple):
    """How a column's text is translated."""

    kind: str
    html: bool = False
    max_length: int = 0


def attribute(name: str) -> str:
    return f"attribute:{fold(name).casefold()}"


class Columns:
    def __init__(self, source: Source, header: Sequence[str]) -> None:
        self.source = source
        self.names: list[str] = []
        seen: Counter[str] = Counter()
        for name in map(fold, header):
            seen[name] += 1
            self.names.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
        self.keys = [key(name) for name in header]
        self._by_key = {name: at for at, name in reversed(list(enumerate(self.keys))) if name}

    def alias(self, column: int, name: str) -> None:
        """Lets a column go by a second name, unless another has it."""
        if key(name) not in self._by_key:
            self._by_key[key(name)] = column
            self.keys[column] = key(name)

    def rules(self, by_name: Mapping[str, Rule]) -> dict[int, Rule]:
        by_key = {key(name): rule for name, rule in by_name.items()}
        return {column: by_key[name] for column, name in enumerate(self.keys) if name in by_key}

    def find(self, *names: str) -> int | None:
        """The column with the first of these names that the feed has."""
        return next(iter(self.find_all(*names)), None)

    def find_all(self, *names: str) -> list[int]:
        return [self._by_key[key(name)] for name in names if key(name) in self._by_key]

    def require(self, *names: str) -> int:
        if (column := self.find(*names)) is None:
            raise self.source.error(f"this format needs the column {names[0]!r}. Export the file again with it.")
        return column

    def named(self, name: str, setting: str) -> int:
        """The column that a setting names."""
        folded = [known.casefold() for known in self.names]
        wanted = fold(name).casefold()
        if wanted and wanted in folded:
            return self.names.index(name) if name in self.names else folded.index(wanted)
        if (column := self.find(name)) is not None:
            return column
        near = [self.names[folded.index(match)] for match in difflib.get_close_matches(wanted, folded)]
        advice = f"Did you mean {listed(near, ' or ')}?" if near else f"Its columns are {listed(self.names)}."
        raise self.source.error(f"`{setting}` in catalog.toml names {name!r}, which this feed does not have. {advice}")

    def configured(self, setting: str, *usual: str) -> list[int]:
        """The columns that `id`, `category` or `brand` names, or else those of the usual ones that exist."""
        names = getattr(self.source.options, setting)
        if names is None:
            return self.find_all(*usual)
        return [self.named(name, setting) for name in ([names] if isinstance(names, str) else names) if name]

    def choose(
        self, usual: Mapping[int, Rule], on_request: Mapping[int, Rule] | None = None, never: Collection[int] = ()
    ) -> dict[int, Rule]:
        """The columns to translate, in the file's order."""
        options = self.source.options
        chosen = set(usual) if options.text is None else {self.named(name, "text") for name in options.text}
        chosen |= {self.named(name, "include") for name in options.include}
        chosen -= {self.named(name, "exclude") for name in options.exclude}
        for column in sorted(chosen.intersection(never)):
            raise self.source.error(
                f"the importer needs {self.names[column]!r} as it is, so it cannot be translated. "
                "Remove it from `text` and `include` in catalog.toml."
            )
        known = {**(on_request or {}), **usual}
        return {column: known.get(column) or Rule(attribute(self.names[column])) for column in sorted(chosen)}

    def outline(self, ids: Iterable[int], categories: Iterable[int], chosen: Collection[int], *notes: str) -> Outline:
        return Outline(
            id=tuple(self.names[column] for column in ids),
            category=tuple(self.names[column] for column in categories),
            translated=tuple(self.names[column] for column in chosen),
            untouched=tuple(name for column, name in enumerate(self.names) if name and column not in chosen),
            notes=notes,
        )


def listed(names: Iterable[str], separator: str = ", ") -> str:
    shown = [repr(name[:60]) for name in names if name]
    return separator.join(shown[:40]) + (", …" if len(shown) > 40 else "")


def first_filled(cells: Cells, columns: Iterable[int]) -> str:
    for column in columns:
        if value := fold(cells[column]):
            return value
    return ""
