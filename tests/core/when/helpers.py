"""The moment from which the date tests read."""

from datetime import datetime
from zoneinfo import ZoneInfo

SHANGHAI = ZoneInfo("Asia/Shanghai")
NOW = datetime(2026, 11, 10, 10, tzinfo=SHANGHAI)  # a Tuesday


def format_moment(moment):
    """An instant or a day as the tables write it: `11-20 09:00`, with the year only when it is not 2026."""
    return moment and moment.isoformat()[:16].replace("T", " ").removeprefix("2026-")


def table_rows(table):
    """The rows of a table whose cells are separated by `|`."""
    return [tuple(cell.strip() or None for cell in line.split("|")) for line in table.strip().splitlines()]
