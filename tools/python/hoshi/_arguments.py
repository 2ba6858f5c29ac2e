"""What the signatures of several modules share."""

import operator
import os

from hoshi._errors import Error, ErrorKind

StrPath = str | os.PathLike[str]


def at_least(least: int, name: str, value: int) -> int:
    if operator.index(value) < least:
        raise Error(f"invalid {name} {value}: use {least} or more")
    return operator.index(value)


def check_pickle_version(version: int, newest: int) -> None:
    if version > newest:
        raise Error(
            f"the pickle has version {version}, and this hoshi reads up to {newest}: "
            "use a newer hoshi",
            kind=ErrorKind.UNSUPPORTED,
        )
