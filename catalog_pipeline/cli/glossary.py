"""`catalog-pipeline glossary`."""

import click

from catalog_pipeline.cli.shared import here, json_option, moment, print_json, print_table, say


@click.command()
@click.argument("term", required=False)
@json_option
def glossary(term: str | None, as_json: bool) -> None:
    """Show the history of the glossary, or of one TERM.

    Each run records how glossary.csv has changed.
    """
    from catalog_pipeline.store.glossary import history

    with here() as catalog:
        revisions = [one for one in history(catalog.store) if not term or one.term.casefold() == term.casefold()]
    if as_json:
        return print_json([one._asdict() for one in revisions])
    if not revisions:
        return say(f"Nothing is recorded{f' for {term!r}' if term else ''}. Each run records glossary.csv.")
    rows = (
        [moment(one.at), one.change, one.term, one.locale or "(all)", one.translation or "(keep)", one.kind, one.brand]
        for one in revisions
    )
    return print_table(["when", "change", "term", "locale", "translation", "kind", "brand"], rows)
