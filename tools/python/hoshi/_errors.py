"""The exceptions that hoshi raises."""

from enum import StrEnum, auto


class ErrorKind(StrEnum):
    """What went wrong, for a program to test. Later releases may add kinds."""

    # In the order of hoshi::ErrorKind.
    INVALID_ARGUMENT = auto()
    INVALID_POSITION = auto()
    ILLEGAL_MOVE = auto()
    MALFORMED_INPUT = auto()
    LIMIT_EXCEEDED = auto()
    UNSUPPORTED = auto()
    IO = auto()
    ENGINE = auto()
    DAMAGED = auto()


class Error(ValueError):
    """Bad input, or a file that cannot be read or written. The message says what to do."""

    kind: ErrorKind = ErrorKind.INVALID_ARGUMENT

    def __init__(self, *args: object, kind: ErrorKind | None = None) -> None:
        super().__init__(*args)
        self.kind = kind or self.kind


class IllegalMoveError(Error):
    """A move that the rules forbid. It has changed nothing."""

    kind = ErrorKind.ILLEGAL_MOVE


def from_library(message: str, kind_number: int) -> Error:
    """The exception for an error of the C++ library."""
    kind = list(ErrorKind)[kind_number]
    return (IllegalMoveError if kind is ErrorKind.ILLEGAL_MOVE else Error)(message, kind=kind)
