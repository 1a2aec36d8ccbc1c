"""A supplier's own file, whose columns are found by their usual names or named in catalog.toml."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from catalog_pipeline.errors import FeedError
from catalog_pipeline.feeds import usual_names
from catalog_pipeline.feeds.columns import Columns, Rule, first_filled, key, listed
from catalog_pipeline.feeds.compound_names import of_the_product, text_names, words_of
from catalog_pipeline.feeds.json_cells import json_fill, json_texts
from catalog_pipeline.feeds.model import Field, Outline
from catalog_pipeline.feeds.source import toml
from catalog_pipeline.feeds.suggestions import Sample
from catalog_pipeline.feeds.table import Table, TableFeed, TableRecord
from catalog_pipeline.feeds.values import Cells, fold, is_text


class SupplierColumns:
    """The meaning of a supplier's columns or JSON keys."""

    def __init__(self, columns: Columns, rows: Callable[[], Iterable[Cells]], own_id: int | None = None) -> None:
        self.columns, self._rows = columns, rows
        self.ids = columns.configured("id", *usual_names.ID)
        if columns.source.options.id is None:
            self.ids = (self.ids or self._spare_id()) if own_id is None else [own_id]
        self.categories = columns.configured("category", *usual_names.CATEGORY)[:1]
        self.brands = columns.configured("brand", *usual_names.BRAND)
        self.rules = columns.choose(self._usual_rules(), columns.rules(usual_names.RULES_ON_REQUEST))
        by_kind = sorted(self.rules, key=lambda column: self.rules[column].kind != "title")
        self.titles = [*columns.find_all(*usual_names.TITLE), *by_kind]
        if not (self.ids and self.rules):
            raise self._unclear()

    def _spare_id(self) -> list[int]:
        cores = ["".join(of_the_product(words_of(name))) for name in self.columns.names]
        return [cores.index(name) for name in (*usual_names.ID, *usual_names.SPARE_ID) if name in cores][:1]

    def _usual_rules(self) -> dict[int, Rule]:
        columns = self.columns
        cores = enumerate(text_names(columns.names, columns.source.locale))
        rules = {column: usual_names.RULES[core] for column, core in cores if core in usual_names.RULES}
        rules |= columns.rules(usual_names.RULES)
        if all(rule.kind != "title" for rule in rules.values()):
            rules |= dict.fromkeys(columns.find_all(*usual_names.TITLE_AT_NEED), Rule("title"))
        return rules

    @cached_property
    def _sample(self) -> Sample:
        return Sample(self._rows(), len(self.columns.names))

    def _other_prose(self) -> list[int]:
        taken = {*self.rules, *self.ids, *self.categories, *self.brands}
        return [column for column in self._sample.prose() if column not in taken and self.columns.names[column]]

    def _better_id(self, texts: Iterable[int]) -> str | list[str]:
        """Empty where no column or pair tells the products apart."""
        names, id_words = self.columns.names, {*usual_names.ID, *usual_names.SPARE_ID, *usual_names.POSSIBLE_ID}
        named = [column for column, name in enumerate(names) if id_words.intersection(words_of(name))]
        # Such a word also names what many products share, as in `category_id`.
        unique = [column for column in named if self._sample.is_varied(column)]
        titles = [column for column, rule in self.rules.items() if rule.kind == "title"]
        ids = [names[column] for column in self._sample.id_among([*unique, *titles, *self.ids], list(texts))]
        return ids[0] if len(ids) == 1 else ids

    def _unclear(self) -> FeedError:
        names, source = self.columns.names, self.columns.source
        likely = [column for column, name in enumerate(names) if key(name).startswith(tuple(usual_names.RULES))]
        texts = list(self.rules) or (likely or self._other_prose())[:4] or [len(names) - 1]
        missing: dict[str, object] = {}
        if not self.ids:
            missing["id"] = self._better_id(texts) or names[[*self.titles, 0][0]]
        if not self.rules:
            missing["text"] = [names[column] for column in texts]
        questions = {"id": "which column identifies a product", "text": "which columns to translate"}
        return source.error(
            f"it is unclear {' and '.join(questions[setting] for setting in missing)}. The columns are "
            f"{listed(names)}. Name the right ones, for example {source.setting(**missing)}"
        )

    def product(self, cells: Cells) -> str:
        """A product whose id is blank goes by its title."""
        if self.columns.source.options.id is None:
            return first_filled(cells, self.ids) or first_filled(cells, self.titles)
        parts = [fold(cells[column]) for column in self.ids]
        return "/".join(parts) if any(parts) else first_filled(cells, self.titles)

    def outline(self, *notes: str) -> Outline:
        ids = self.ids[:1] if self.columns.source.options.id is None else self.ids
        if prose := [self.columns.names[column] for column in self._other_prose()]:
            notes += (f"Other columns seem to hold text. To translate them, set include = {toml(prose[:10])}.",)
        if not self._sample.identifies(ids, self.rules) and (better := self._better_id(self.rules)):
            notes += (f"The id repeats with different text. With id = {toml(better)} it would not.",)
        return self.columns.outline(ids, self.categories, self.rules, *notes)


class SupplierTable(TableFeed):
    format = "table"

    @staticmethod
    def recognizes(table: Table, columns: Columns) -> bool:
        return True

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._meaning = SupplierColumns(self.columns, lambda: (row[1] for row in table.rows() if self.is_data(row[1])))

    def outline(self) -> Outline:
        return self._meaning.outline(*self.table.notes)

    def records(self) -> Iterator[TableRecord]:
        meaning, names = self._meaning, self.columns.names
        for row in self.table.rows():
            number, cells, _ = row
            record = TableRecord(number, [], [row])
            if self.is_data(cells):
                product = meaning.product(cells)
                category, brand = first_filled(cells, meaning.categories), first_filled(cells, meaning.brands)
                for column, rule in meaning.rules.items():
                    if not is_text(cell := cells[column]):
                        continue
                    field = Field(product, names[column], "", cell, rule.kind, category, brand)
                    if (texts := json_texts(cell)) is None:
                        record.slots.append((0, column, record.add(field)))
                    else:
                        record.slots.append((0, column, json_fill(cell, texts, len(record.fields))))
                        record.fields += [field._replace(item=fold(one.text), source=one.text) for one in texts]
            yield record
