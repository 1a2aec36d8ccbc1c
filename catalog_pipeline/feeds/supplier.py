"""A supplier's own file, whose columns are found by their usual names or named in catalog.toml."""

from collections.abc import Iterator

from catalog_pipeline.feeds import usual_names
from catalog_pipeline.feeds.columns import Columns, first_filled, key, listed
from catalog_pipeline.feeds.model import Field, Outline
from catalog_pipeline.feeds.table import Table, TableFeed, TableRecord
from catalog_pipeline.feeds.values import Cells, fold, is_text


class SupplierColumns:
    """The meaning of a supplier's columns or JSON keys."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        source = columns.source
        self.ids = columns.configured("id", *usual_names.ID)
        self.categories = columns.configured("category", *usual_names.CATEGORY)[:1]
        self.brands = columns.configured("brand", *usual_names.BRAND)
        self.rules = columns.choose(columns.rules(usual_names.RULES), columns.rules(usual_names.RULES_ON_REQUEST))
        self.titles = [*columns.find_all(*usual_names.TITLE), *self.rules]
        missing: dict[str, object] = {}
        if not self.ids:
            missing["id"] = columns.names[[*columns.find_all(*usual_names.POSSIBLE_ID), *self.titles, 0][0]]
        if not self.rules:
            likely = [name for name in columns.names if key(name).startswith(tuple(usual_names.RULES))]
            missing["text"] = likely[:4] or columns.names[-1:]
        if missing:
            questions = {"id": "which column identifies a product", "text": "which columns to translate"}
            raise source.error(
                f"it is unclear {' and '.join(questions[setting] for setting in missing)}. The columns are "
                f"{listed(columns.names)}. Name the right ones, for example {source.setting(**missing)}"
            )

    def product(self, cells: Cells) -> str:
        """A product whose id is blank goes by its title."""
        if self.columns.source.options.id is None:
            return first_filled(cells, self.ids) or first_filled(cells, self.titles)
        parts = [fold(cells[column]) for column in self.ids]
        return "/".join(parts) if any(parts) else first_filled(cells, self.titles)

    def outline(self, *notes: str) -> Outline:
        ids = self.ids[:1] if self.columns.source.options.id is None else self.ids
        return self.columns.outline(ids, self.categories, self.rules, *notes)


class SupplierTable(TableFeed):
    format = "table"

    @staticmethod
    def recognizes(table: Table, columns: Columns) -> bool:
        return True

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._meaning = SupplierColumns(self.columns)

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
                    if is_text(cells[column]):
                        text = Field(product, names[column], "", cells[column], rule.kind, category, brand)
                        record.slots.append((0, column, record.add(text)))
            yield record
