"""The store: typed records in TinyDB files, changed in transactions that survive a kill."""

from .records import EPOCH, Kind, Record
from .store import Store
from .table import Selection, Table

__all__ = ["EPOCH", "Kind", "Record", "Selection", "Store", "Table"]
