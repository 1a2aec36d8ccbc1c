"""Write the next upload of a Shopify product CSV.

vary_feed.py resend IN OUT      same text: products shuffled, prices changed, white space disturbed
vary_feed.py edit IN OUT        one word added to the description of one product in twenty
vary_feed.py scale IN OUT N     N products; every copy has its own title and one line of its own
"""

import csv
import itertools
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Product = list[dict[str, str]]
BODY = "Body (HTML)"
TEXT_GAP = re.compile(r"(?<=[a-z]) (?=[a-z]+ [a-z][^<>]*(?:<|$))")
RANDOM = random.Random(7)
csv.field_size_limit(2**31 - 1)


def resend(products: list[Product]) -> Iterator[Product]:
    for rows in RANDOM.sample(products, len(products)):
        for row in rows:
            if row["Variant Price"]:
                row["Variant Price"] = f"{float(row['Variant Price']) + 1:.2f}"
        if RANDOM.random() < 0.3:
            rows[0]["Title"] += " "
            rows[0][BODY] = TEXT_GAP.sub(RANDOM.choice(["  ", "\u00a0"]), rows[0][BODY], count=1)
        yield rows


def edit(products: list[Product]) -> Iterator[Product]:
    for rows in products[::20]:
        if gaps := list(TEXT_GAP.finditer(rows[0][BODY])):
            at = RANDOM.choice(gaps).end()
            rows[0][BODY] = f"{rows[0][BODY][:at]}really {rows[0][BODY][at:]}"
    yield from products


def scale(products: list[Product], count: str) -> Iterator[Product]:
    words = sorted({w for rows in products for w in re.findall(r"(?<= )[a-z]{4,}(?= )", rows[0][BODY])})
    for number, original in zip(range(int(count)), itertools.cycle(products)):
        rows = [row | {"Handle": f"{row['Handle']}-{number}"} for row in original]
        rows[0]["Title"] += " " + " ".join(RANDOM.choices(words, k=3)).title()
        rows[0][BODY] += f"<p>{' '.join(RANDOM.choices(words, k=18)).capitalize()}.</p>"
        yield rows


def main(mode: str, source: str, target: str, *arguments: str) -> None:
    with Path(source).open(newline="", encoding="utf-8-sig") as file:
        reader = csv.DictReader(file)
        products = [list(rows) for _, rows in itertools.groupby(reader, lambda row: row["Handle"])]
    vary = {"resend": resend, "edit": edit, "scale": scale}[mode]
    with Path(target).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(products[0][0]))
        writer.writeheader()
        for rows in vary(products, *arguments):
            writer.writerows(rows)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 3 else sys.exit(__doc__)
