"""What every command does alike: check its paths first, and turn an expected failure into one line."""

import logging
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import click

from recombtools import __version__
from recombtools.errors import InputError, UsageError
from recombtools.formats.outputs import is_stream

INPUT = click.Path(dir_okay=False, allow_dash=True, readable=False)
OUTPUT = click.Path(dir_okay=False, allow_dash=True, readable=False)
CONTEXT = {"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110}


class _Refusal(click.ClickException):
    exit_code = 2


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            raise _Refusal(f"{error.format_message()} See --help.") from None

    def invoke(self, ctx: click.Context) -> Any:
        logging.basicConfig(format="%(message)s", force=True)
        logging.getLogger("recombtools").setLevel(logging.INFO)
        logging.getLogger("matplotlib").setLevel(logging.ERROR)  # It complains if there is no home folder, and works.
        # A scheduler stops a job with SIGTERM; as an exception it lets unfinished outputs be removed.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            check_paths()
            return super().invoke(ctx)
        except UsageError as error:
            raise _Refusal(str(error)) from None
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # Click ends quietly on it.
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from None
        except MemoryError:
            raise click.ClickException("out of memory; give the job more, or split the input") from None


def _paths(role: click.Path) -> Iterator[str]:
    context = click.get_current_context()
    for value in (
        context.params[option.name] for option in context.command.params if option.type is role and option.name
    ):
        yield from filter(None, value if isinstance(value, tuple) else [value])


def check_paths(implied_outputs: Iterable[str] = ()) -> None:
    """Refuse a command line on which an output would replace an input or another output."""
    inputs, outputs = list(_paths(INPUT)), [*_paths(OUTPUT), *implied_outputs]
    if inputs.count("-") > 1:
        raise UsageError("only one input can be standard input (-)")
    taken = {_identity(path): "an input" for path in inputs if not is_stream(path)}
    for path in outputs:
        if (identity := _identity(path)) in taken and path != os.devnull:
            name = "standard output (-o, by default)" if path == "-" else path
            raise UsageError(f"{name} is also {taken[identity]}; give each output a path of its own")
        taken[identity] = "another output"
        if not is_stream(path) and not os.access(os.path.dirname(os.path.realpath(path)), os.W_OK):
            raise InputError(f"{path}: the folder is missing or cannot be written to")


def _identity(path: str) -> object:
    if os.path.isfile(path) and path != "-":
        status = os.stat(path)
        return status.st_dev, status.st_ino
    return path if path == "-" else os.path.realpath(path)


def make_command(name: str) -> Callable[[Callable[..., None]], click.Command]:
    def decorate(function: Callable[..., None]) -> click.Command:
        versioned = click.version_option(__version__, message="recombtools %(version)s")(function)
        return click.command(name, cls=Command, context_settings=CONTEXT)(versioned)

    return decorate
