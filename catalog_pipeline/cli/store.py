"""`catalog-pipeline store`."""

from contextlib import closing
from pathlib import Path

import click

from catalog_pipeline.cli.shared import agrees, here, print_table, say
from catalog_pipeline.errors import StoppedError
from catalog_pipeline.phrases import counted


@click.group()
def store() -> None:
    """Copy, back up, restore and prune the translation store."""


@store.command()
@click.option("--to", "target", metavar="PLACE", help="Copy the project's store there.")
@click.option("--from", "source", metavar="PLACE", help="Copy that store into the project's.")
def copy(source: str | None, target: str | None) -> None:
    """Back up, restore or move the whole store.

    A PLACE is a SQLite file or a postgresql:// URL. Runs may go on meanwhile. A store that holds data is never
    overwritten.
    """
    from catalog_pipeline.project import load_project
    from catalog_pipeline.store.copying import copy_store
    from catalog_pipeline.store.opening import open_store, url_of

    if not (source or target):
        raise click.UsageError("Say where to copy: --to PLACE backs up, --from PLACE restores.")
    project = load_project(Path.cwd())
    source, target = (url_of(place) if place else project.database_url for place in (source, target))
    with (
        closing(open_store(source, project.root, project.settings.project, as_source=True)) as original,
        closing(open_store(target, project.root, project.settings.project)) as duplicate,
    ):
        counts = copy_store(original, duplicate)
    say(
        f"Copied {counted(counts['translation'], 'translation')} and {counted(counts['review'], 'decision')} "
        f"({sum(counts.values()):,} rows in all) from {original} to {duplicate}."
    )


@store.command()
@click.argument("names", nargs=-1, metavar="[GENERATION]...")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before removing.")
def prune(names: tuple[str, ...], yes: bool) -> None:
    """Remove the translations of generations that are no longer used.

    Without a name, list the generations. A prompt version or a model will do as a name if only one generation
    has it. Decisions are never removed.
    """
    from catalog_pipeline.migration import prune as pruning
    from catalog_pipeline.migration.diff import find_generation

    with here() as catalog:
        chosen = dict.fromkeys(find_generation(catalog, name) for name in names)
        pruning.require_unused(catalog, chosen)
        shown = {one: held for one, held in pruning.holdings(catalog).items() if one in chosen or not names}
        rows = (
            [one, held.translations.total(), ", ".join(sorted(held.translations)), held.kept_because]
            for one, held in shown.items()
        )
        print_table(["generation", "translations", "locales", "" if names else "kept because"], rows)
        if not names:
            return say("Nothing was removed. Name the generations to remove.", err=True)
        if not yes and not agrees("Remove them? Going back to them would mean paying again."):
            raise StoppedError("Nothing was removed. Answer y, or pass --yes.")
        pruning.prune(catalog, chosen)
    return say(f"Removed {counted(sum(held.translations.total() for held in shown.values()), 'translation')}.")
