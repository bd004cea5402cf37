"""What the package raises and warns of."""


class Diagnostic(Exception):  # noqa: N818
    name: str
    """The kind of problem, such as "unknown-place". Test this rather than the wording."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


class BynineError(Diagnostic):
    """Any error from bynine. Its `name` tells the kind, such as "unknown-place"."""


class UsageError(BynineError, ValueError):
    """The options make no question."""


class FailedError(BynineError, RuntimeError):
    """A feed, a file, a place, the machine or a check let the question down."""


class BynineWarning(Diagnostic, UserWarning):
    """Something that may make an answer differ from the one expected. Its `name` tells the kind."""
