"""The `kg` command: a thin shell over the Python API, with one file for each command."""

import atexit
import gc
import io
import logging
import sys
from importlib import import_module
from typing import Any

import click

from kg.cli.terminal import WarningHandler, printable
from kg.errors import KgError

#: In the order in which a new user meets them. `kg/cli/<name>.py` defines the command `<name>`.
COMMANDS = (
    "demo", "build", "view", "search", "show", "related", "query",
    "serve", "export", "fetch", "remove", "validate",
)  # fmt: skip
#: What a shell reports for a process that Ctrl-C ended.
INTERRUPTED = 130


class Commands(click.Group):
    """Imports a command only when it is asked for, and turns expected failures into short messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(import_module(f"kg.cli.{cmd_name}"), cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # here, where click still handles a reader that has gone away
            return result
        except KgError as error:
            raise click.ClickException(printable(str(error))) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(printable(cause)) from error
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=Commands, name="kg", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="paperkg", prog_name="paperkg")
def main() -> None:
    """Turn paper abstracts into a knowledge graph: Turtle, SPARQL and an offline explorer.

    Start with `kg demo`, or with `kg build` and your own files.
    """
    atexit.register(gc.freeze)  # spares the exit a search for garbage through all that a build imported
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows pipes cannot encode every author's name
        sys.stdout.reconfigure(errors="backslashreplace")
    logger = logging.getLogger("kg")
    if not any(isinstance(handler, WarningHandler) for handler in logger.handlers):
        logger.addHandler(WarningHandler(logging.WARNING))
