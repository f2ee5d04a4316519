"""Output files that appear under their names only when all of them are whole."""

import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

from recombtools.formats.source import PathLike


def is_stream(path: PathLike) -> bool:
    """Standard output, a pipe or a device: written to, never replaced."""
    name = os.fspath(path)
    return (
        name in ("-", "/dev/stdout")
        or name.startswith("/dev/fd/")
        or (os.path.exists(name) and not os.path.isfile(name))
    )


class Outputs:
    def __init__(self) -> None:
        self._handles = ExitStack()
        self._staged: dict[Path, PathLike] = {}

    def path(self, final: PathLike) -> Path:
        """A temporary name to write to, for libraries that want a name."""
        target = Path(tempfile.gettempdir(), "recombtools") if is_stream(final) else Path(final).resolve()
        staged = target.with_name(f".{target.name[:100]}.{os.urandom(6).hex()}.part")
        try:
            staged.touch(exist_ok=False)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(final)) from None
        self._staged[staged] = final
        return staged

    def open(self, final: PathLike) -> BinaryIO:
        if final == "-":
            self._handles.callback(sys.stdout.buffer.flush)
            return sys.stdout.buffer
        return self._handles.enter_context(open(final, "ab") if is_stream(final) else open(self.path(final), "wb"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            with self._handles:
                for staged, final in self._staged.items():
                    if kind is None and is_stream(final):
                        with staged.open("rb") as whole:
                            shutil.copyfileobj(whole, self.open(final))
            for staged, final in self._staged.items():
                if kind is None and not is_stream(final):
                    if os.path.exists(final):
                        shutil.copymode(final, staged)
                    staged.replace(Path(final).resolve())
        finally:
            for staged in self._staged:
                staged.unlink(missing_ok=True)
