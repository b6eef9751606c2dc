"""Health: the mind's file."""

from typing import Any

from ...store.storage import area_path
from ..mind import Mind


def report(mind: Mind) -> dict[str, Any]:
    """Its size, and how many records of each kind it holds."""
    area = f"mind/{mind.name}"
    path = area_path(mind.store.home, area)
    counts = {table.kind.stored_as.table: len(table) for table in mind.store.tables(area)}
    return {"file": f"{area}.json", "bytes": path.stat().st_size if path.exists() else 0, **counts}
