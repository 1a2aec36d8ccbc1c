"""`catalog-pipeline explain`."""

from typing import Any

import click

from catalog_pipeline.cli.shared import here, json_option, locale_option, moment, print_json, say


@click.command()
@click.option("--product", required=True, metavar="P", help="The product's id in the feed.")
@click.option("--field", required=True, metavar="F", help="The column's name.")
@locale_option
@json_option
def explain(product: str, field: str, locales: tuple[str, ...], as_json: bool) -> None:
    """Show why a field serves the text that it does."""
    from catalog_pipeline.publish.explain import explain

    with here() as catalog:
        explanations = explain(catalog, product, field, catalog.project.choose_locales(locales))
    if as_json:
        return print_json(explanations)
    return say("\n\n".join("\n".join(_lines(one)) for one in explanations))


def _lines(one: dict[str, Any]) -> list[str]:
    lines = [f"{one['product']} · {one['field']} · {one['locale']} ({one['feed']}): {one['state']}"]
    labels = {"reason": "why", "generation": "generation", "kind": "kind", "source": "source", "served": "served"}
    lines += [f"  {label + ':':<12}{one[name]}" for name, label in labels.items()]
    if decision := one["decision"]:
        lines.append(f"  decision:   {decision['action']} by {decision['who']}, {moment(decision['at'])}")
        lines += [f"    {name}: {decision[name]}" for name in ("source", "text", "note") if decision[name]]
    for number, segment in enumerate(one["segments"], 1):
        lines += [f"  segment {number}: {segment['source']}", f"    serves {segment['from']}"]
        lines += [f"    {name}: {segment[name]}" for name in ("output", "key", "terms") if segment[name]]
        for attempt in segment["attempts"]:
            lines.append(f"    failed {moment(attempt['at'])}: {attempt['output']}")
            lines += [f"      {violation}" for violation in attempt["violations"]]
    return lines
