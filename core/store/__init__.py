"""The store: typed records in TinyDB files, changed in transactions that survive a kill."""

from .records import EPOCH, DetailedRecord, Kind, MergeRules, Record
from .store import Store
from .table import Selection, Table

__all__ = ["EPOCH", "DetailedRecord", "Kind", "MergeRules", "Record", "Selection", "Store", "Table"]
