"""How the package tells its user that something is wrong."""

import warnings


class InputError(ValueError):
    """A file or an option cannot be used. The message names the cause."""


class AnalysisWarning(UserWarning):
    """There is an answer, but it should not be taken at face value."""


def warn(message: str) -> None:
    warnings.warn(message, AnalysisWarning, stacklevel=3)
