"""What the signatures of several modules share."""

import operator
import os

from hoshi._errors import Error

StrPath = str | os.PathLike[str]


def at_least(least: int, name: str, value: int) -> int:
    if operator.index(value) < least:
        raise Error(f"invalid {name} {value}: use {least} or more")
    return operator.index(value)
