"""The times of messages."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from muse.core.exchange.chats.timestamps import CLOCK, TimestampParser


@pytest.mark.parametrize("day", ["2026-03-28", "2026-03-29", "2026-10-25"])
def test_every_hour_is_local_time_also_when_the_clocks_change(day):
    midnight = datetime.fromisoformat(day).replace(tzinfo=ZoneInfo("Europe/London"))
    parser = TimestampParser(midnight, None, "chat")
    read = [parser.parse_clock(day, re.match(CLOCK, f"{hour}:30")) for hour in range(25)]
    assert read == [*(midnight.replace(hour=hour, minute=30).timestamp() for hour in range(24)), None]
