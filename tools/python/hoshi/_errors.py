"""The exceptions that hoshi raises."""


class Error(ValueError):
    """Bad input, or a file that cannot be read or written. The message says what to do."""


class IllegalMoveError(Error):
    """A move that the rules forbid. It has changed nothing."""
