"""The `review` commands that act on one field."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from catalog_pipeline.cli import review_shared as shared
from catalog_pipeline.cli.review_shared import override_option, who_option
from catalog_pipeline.cli.shared import here, json_option, moment, print_json, say
from catalog_pipeline.errors import ConfigError, FeedError

if TYPE_CHECKING:
    from catalog_pipeline.catalog import Catalog
    from catalog_pipeline.store.feeds import Place

_DONE = {"approve": "Approved", "edit": "Approved", "keep": "Kept the source of", "undo": "Undid the decision on"}
_FIELD_OPTIONS = (
    click.option("--product", required=True, metavar="P", help="The product's id in the feed."),
    click.option("--field", required=True, metavar="F", help="The column's name."),
    shared.one_locale_option,
    click.option("--source", metavar="S", help="The source text, where the column holds several, such as `Red`."),
    click.option("--feed", metavar="NAME", help="The feed, where the product is in several."),
)


def _field_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_FIELD_OPTIONS):
        command = option(command)
    return command


@contextmanager
def _chosen(locale: str, **names: Any) -> Iterator[tuple["Catalog", str, list["Place"]]]:
    """The feeds are read only for an unknown field: otherwise the decision is for the source that was last shown."""
    from catalog_pipeline.pipeline import ingest
    from catalog_pipeline.review.choosing import choose_places

    with here() as catalog, shared.offering_override():
        locale = shared.one_locale(catalog, locale)
        try:
            places = choose_places(catalog.store, **names)
        except ConfigError:
            errors = ingest(catalog).errors
            try:
                places = choose_places(catalog.store, **names)
            except ConfigError as error:
                raise FeedError(" ".join([*errors.values(), str(error)])) from None
        yield catalog, locale, places


def _decide(action: str, names: dict[str, Any], **details: Any) -> None:
    from catalog_pipeline.checks.violation import quoted
    from catalog_pipeline.review.deciding import decide_alike
    from catalog_pipeline.review.preparing import Request
    from catalog_pipeline.store.feeds import texts
    from catalog_pipeline.text import normalize

    with _chosen(**names) as (catalog, locale, places):
        decide_alike(catalog, locale, places, Request(action, **details))
        source = texts(catalog.store, [places[0].text_id])[places[0].text_id].source
        say(f"Source, as last read: {quoted(normalize(source))}")
        say(f"{_DONE.get(action, 'The next run asks again for')} {places[0].name} of {places[0].product} in {locale}.")
        shared.publish_and_report(catalog, [locale])


@click.command("set")
@_field_options
@click.option("--text", required=True, metavar="T", help="The translation, with the source's markup.")
@who_option
@override_option
def set_text(text: str, who: str, override: bool, **names: Any) -> None:
    """Approve your own text for a field, and publish."""
    _decide("edit", names, text=text, who=who, override=override)


@click.command()
@_field_options
@who_option
@override_option
def approve(who: str, override: bool, **names: Any) -> None:
    """Approve the translation that a field has, and publish."""
    _decide("approve", names, who=who, override=override)


@click.command()
@_field_options
@who_option
@override_option
def keep(who: str, override: bool, **names: Any) -> None:
    """Publish a field's source text, untranslated."""
    _decide("keep", names, who=who, override=override)


@click.command()
@_field_options
@click.option("--note", default="", metavar="N", help="What the model should do differently.")
@who_option
def reject(note: str, who: str, **names: Any) -> None:
    """Withdraw a field's translation. The next run asks the model again."""
    _decide("reject", names, note=note, who=who)


@click.command()
@_field_options
@click.option("--segment", type=click.IntRange(min=1), metavar="N", help="Undo this segment's correction instead.")
@who_option
def undo(segment: int | None, who: str, **names: Any) -> None:
    """Withdraw the decision on a field, and publish."""
    from catalog_pipeline.review.deciding import undo_correction

    if segment is None:
        return _decide("undo", names, who=who)
    with _chosen(**names) as (catalog, locale, places):
        undo_correction(catalog, locale, places[0], segment - 1, who=who)
        return _publish_correction(catalog, locale, "Undid the correction.")


@click.command()
@_field_options
@click.option("--segment", type=click.IntRange(min=1), required=True, metavar="N", help="As `history` numbers it.")
@click.option("--text", required=True, metavar="T", help="The translation, with the segment's markers.")
@who_option
@override_option
def correct(segment: int, text: str, who: str, override: bool, **names: Any) -> None:
    """Correct a segment in every product that holds it, now or later, and publish."""
    from catalog_pipeline.review.deciding import correct_segment

    with _chosen(**names) as (catalog, locale, places):
        saved = correct_segment(catalog, locale, places[0], segment - 1, text, who=who, override=override)
        _publish_correction(catalog, locale, f"Corrected “{saved.source}” in every field that nobody has decided.")


def _publish_correction(catalog: "Catalog", locale: str, message: str) -> None:
    say(message)
    settings = catalog.settings
    shared.publish_and_report(catalog, [one for one in settings.locales if locale in (one, settings.reuse.get(one))])


@click.command()
@_field_options
@json_option
def history(as_json: bool, **names: Any) -> None:
    """Show a field's segments and every decision on it."""
    from catalog_pipeline.review.fields import view_fields
    from catalog_pipeline.review.history import field_history

    with _chosen(**names) as (catalog, locale, places):
        report = field_history(view_fields(catalog, locale, places)[0])
    if as_json:
        return print_json(report)
    say(f"{report['product']} · {report['field']} · {locale}: {report['state']}")
    for number, segment in enumerate(report["segments"], 1):
        corrected = f" (corrected by {segment['corrected_by']})" if segment["corrected_by"] else ""
        say(f"segment {number}: {segment['source']}\n  {segment['translation'] or '(none)'}{corrected}")
    for one in report["decisions"]:
        flags = "".join(f", {flag}" for flag in ("imported", "undone", "stale") if one[flag])
        say(f"{moment(one['at'])}: {one['action']} by {one['who']}{flags}")
        details = [one["text"], one["note"], *one["violations"]]
        for detail in filter(None, details):
            say(f"  {detail}")
    return None


COMMANDS = (set_text, approve, keep, reject, undo, correct, history)
