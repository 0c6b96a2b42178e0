"""An offline health analytics warehouse."""

from wardhouse.api import Warehouse, build, open
from wardhouse.errors import DataError, UsageError, WardhouseError

__all__ = ["DataError", "UsageError", "WardhouseError", "Warehouse", "build", "open"]
