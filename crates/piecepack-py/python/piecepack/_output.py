"""Files that are opened before the first game, and replace older ones only once they are whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from ._native import OptionError

FileName = str | os.PathLike[str]


@contextmanager
def outputs(*names: FileName | None) -> Iterator[list[BinaryIO | None]]:
    """A file for each name that is given. After an exception, older files are as they were."""
    paths = [Path(name).resolve() for name in names if name is not None]
    for path in paths:
        if paths.count(path) > 1:
            raise OptionError(f"{str(path)!r} is named twice, for different things")
    with ExitStack() as stack:
        yield [None if name is None else stack.enter_context(_output(Path(name))) for name in names]


@contextmanager
def _output(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
        with path.open("ab") as file:
            yield file
        return
    target = path.resolve()
    draft = target.with_name(f".piecepack-{secrets.token_hex(8)}")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with draft.open("wb") as file:
            yield file
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
