"""A small shop in which no two products share a word, and ways to read what was published of it."""

from tests.support.model import unaccent

PRODUCTS = [
    {"handle": "hat", "title": "Warm woollen beanie", "type": "Hats"},
    {"handle": "bag", "title": "Roomy canvas backpack", "type": "Bags | Packs, [new]"},
    {"handle": "mug", "title": "Plain enamel mug"},
]
SECOND_PROMPT = "Be brief."
"""Given to the stand-in's `grave_if`, so that the second generation has grave accents."""


def repriced(price):
    return [product | {"price": price} for product in PRODUCTS]


def cells(shop, locale, column, name="products.csv"):
    return {row["Handle"]: row[column] for row in shop.output(locale, name)}


def translated(shop, locale, name="products.csv"):
    return {handle for handle, title in cells(shop, locale, "Title", name).items() if unaccent(title) != title}


def on_second_prompt(shop):
    return {
        (locale, handle)
        for locale in shop.settings["locales"]
        for handle, title in cells(shop, locale, "Title").items()
        if set(title) & set("àèìòù")
    }
