"""Fading depends on the time that has passed, not on how often it is applied."""

from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from muse.core.mind.memory.fading import fade_changes, touch_changes
from muse.core.mind.memory.records import Memory
from muse.core.mind.memory.texture import GRIPS, SALIENCES, VIVIDNESSES

START = datetime(2026, 1, 1, tzinfo=UTC)
MEMORIES = st.builds(
    lambda **texture: Memory(content="x", at=START, created=START, **texture),
    grip=st.sampled_from(GRIPS),
    salience=st.sampled_from(SALIENCES),
    vividness=st.sampled_from(VIVIDNESSES),
)


@given(MEMORIES, st.lists(st.integers(0, 400), min_size=1, max_size=8))
def test_fading_often_equals_fading_once_and_a_touch_undoes_it(memory, days):
    stepped, end = memory, START + timedelta(max(days))
    for day in sorted(days):
        stepped = replace(stepped, **fade_changes(stepped, START + timedelta(day)))
    assert stepped == replace(memory, **fade_changes(memory, end))
    assert fade_changes(stepped, end) == {}
    assert replace(stepped, **touch_changes(stepped, end)) == replace(memory, touched=end)
