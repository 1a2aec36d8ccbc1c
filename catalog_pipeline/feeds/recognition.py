"""Which format a file is in: its extension gives the file type, and its content the platform."""

from catalog_pipeline.feeds.columns import Columns
from catalog_pipeline.feeds.delimited import DelimitedTable
from catalog_pipeline.feeds.model import Feed
from catalog_pipeline.feeds.shopify import ShopifyProducts
from catalog_pipeline.feeds.source import Source
from catalog_pipeline.feeds.supplier import SupplierTable


def recognize(source: Source) -> Feed:
    if source.extension not in (".csv", ".tsv", ".txt"):
        raise source.error("this type of file cannot be read. Save it as CSV.")
    table = DelimitedTable(source)
    return ShopifyProducts(table) if ShopifyProducts.recognizes(Columns(source, table.header)) else SupplierTable(table)
