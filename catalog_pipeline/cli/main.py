"""The `catalog-pipeline` command."""

from importlib import import_module
from typing import Any

import click

from catalog_pipeline.cli.shared import printable
from catalog_pipeline.errors import CatalogError

_COMMANDS = (
    *("init", "demo", "inspect", "run", "status", "plan", "backfill", "diff", "explain"),
    *("glossary", "check", "review", "store", "ui"),
)


class _Failure(click.ClickException):
    def __init__(self, message: str, exit_status: int) -> None:
        super().__init__(message)
        self.exit_code = exit_status  # type: ignore[misc]


class _Commands(click.Group):
    """Loads each command from the module of its name, and shows errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"catalog_pipeline.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CatalogError as error:
            raise _Failure(printable(str(error)), error.exit_status) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise _Failure(f"{error}. Put that right and run the command again.", 1) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="catalog-pipeline")
def main() -> None:
    """Translate shop catalogs with an LLM. Commands run inside a project's folder.

    Exit status: 0 done; 1 stopped or left gaps that a rerun can fill; 2 bad input or configuration.
    """
