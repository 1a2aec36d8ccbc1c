"""Which format a file is in: its extension gives the file type, and its content the platform."""

from catalog_pipeline.feeds.akeneo import Akeneo
from catalog_pipeline.feeds.columns import Columns
from catalog_pipeline.feeds.delimited import DelimitedTable
from catalog_pipeline.feeds.google import GoogleTable
from catalog_pipeline.feeds.google_xml import GoogleXml
from catalog_pipeline.feeds.magento import Magento
from catalog_pipeline.feeds.model import Feed
from catalog_pipeline.feeds.shopify import ShopifyProducts
from catalog_pipeline.feeds.shopify_translations import ShopifyTranslations
from catalog_pipeline.feeds.source import Source
from catalog_pipeline.feeds.supplier import SupplierTable
from catalog_pipeline.feeds.supplier_json import SupplierJson
from catalog_pipeline.feeds.table import Table
from catalog_pipeline.feeds.woocommerce import WooCommerce

_TableFormat = type[
    ShopifyTranslations | ShopifyProducts | Magento | Akeneo | GoogleTable | WooCommerce | SupplierTable
]
_TABLE_FORMATS: tuple[_TableFormat, ...] = (
    ShopifyTranslations,
    ShopifyProducts,
    Magento,
    Akeneo,
    GoogleTable,
    WooCommerce,
    SupplierTable,
)
_DELIMITED = (".csv", ".tsv", ".tab", ".txt")
_DOCUMENTS: dict[str, type[GoogleXml | SupplierJson]] = {
    **dict.fromkeys((".xml", ".rss", ".atom"), GoogleXml),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), SupplierJson),
}


def recognize(source: Source) -> Feed:
    wanted = (source.options.format or "").strip().lower().replace("_", "-")
    if document := _DOCUMENTS.get(source.extension):
        _check_setting(source, wanted, [document.format])
        return document(source)
    table = _open_table(source)
    _check_setting(source, wanted, [one.format for one in _TABLE_FORMATS])
    columns = Columns(source, table.header)
    chosen = next(one for one in _TABLE_FORMATS if (one.format == wanted if wanted else one.recognizes(table, columns)))
    return chosen(table)


def _open_table(source: Source) -> Table:
    if source.extension in _DELIMITED:
        return DelimitedTable(source)
    if source.extension == ".xlsx" and not source.packed:
        from catalog_pipeline.feeds.xlsx import XlsxTable

        return XlsxTable(source)
    raise source.error(
        "this type of file cannot be read. Save it as .csv, .tsv, .xlsx, .json, .jsonl or, for Google Merchant, .xml; "
        "or move it out of feeds/."
    )


def _check_setting(source: Source, wanted: str, possible: list[str]) -> None:
    if wanted and wanted not in possible:
        raise source.error(f"`format` in catalog.toml is {wanted!r}. For this file, choose from {', '.join(possible)}.")
