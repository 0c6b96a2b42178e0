"""Problems that the user can cure. Each message names the place and the cure, never a patient."""

from collections.abc import Iterator
from contextlib import contextmanager


class WardhouseError(Exception):
    exit_status = 1


class DataError(WardhouseError):
    """The data, a check on it or the state of the output folder stopped the build."""


class UsageError(WardhouseError):
    """A wrong call or setting."""

    exit_status = 2


@contextmanager
def file_errors() -> Iterator[None]:
    """Raise the system's refusal as one of our own errors."""
    try:
        yield
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise DataError(
            f"{place}{error.strerror or error}. Check the disk's space and permissions."
        ) from None
