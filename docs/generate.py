"""Writes commands.md and settings.md from the code: python docs/generate.py"""

import inspect
import json
import typing
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from catalog_pipeline.cli.main import main
from catalog_pipeline.project.settings import Settings

NOTICE = "<!-- Written by docs/generate.py. -->"


def commands() -> str:
    return "\n".join(["# Commands", "", NOTICE, *_help(main, None, "catalog-pipeline")]) + "\n"


def _help(command: click.Command, parent: click.Context | None, name: str) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=110, **main.context_settings)
    title = [f"## {context.command_path.partition(' ')[2]}", ""] if parent else []
    yield from ["", *title, "```", command.get_help(context), "```"]
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from _help(command.get_command(context, child), context, child)


def settings() -> str:
    introduction = (
        "`catalog.toml` needs `locales` and the model's `name`. A setting that is not listed here is an error."
    )
    return "\n".join(["# Settings", "", NOTICE, "", introduction, *_table(Settings, "At the top", "")]) + "\n"


def _table(struct: type, title: str, remark: str) -> Iterator[str]:
    yield from ["", f"## {title}", "", *([remark, ""] if remark else []), "|Setting|Default|Meaning|", "|---|---|---|"]
    tables = []
    for field in msgspec.structs.fields(struct):
        kind, *notes = typing.get_args(field.type) or (field.type,)
        meaning = next((note.description for note in notes if note.description), "")
        inner = next((one for one in (kind, *typing.get_args(kind)) if _is_table(one)), None)
        if inner:
            shape = {tuple: "[[{}]]", dict: '[{}."<name>"]'}.get(typing.get_origin(kind), "[{}]")
            tables.append((inner, f"`{shape.format(field.name)}`", meaning))
        else:
            yield f"|`{field.name}`|{_default(field)}|{meaning}|"
    for table in tables:
        yield from _table(*table)


def _is_table(kind: object) -> bool:
    return inspect.isclass(kind) and issubclass(kind, msgspec.Struct)


def _default(field: msgspec.structs.FieldInfo) -> str:
    if field.required:
        return "required"
    return "" if field.default in (None, "", (), msgspec.NODEFAULT) else f"`{json.dumps(field.default)}`"


PAGES = {"commands.md": commands, "settings.md": settings}

if __name__ == "__main__":
    for page, write in PAGES.items():
        Path(__file__).with_name(page).write_text(write(), encoding="utf-8")
