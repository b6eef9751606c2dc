"""How an untouched memory fades, and how a touch brings it back."""

from datetime import datetime, timedelta
from typing import Any

from .records import Memory
from .texture import VIVIDNESSES

_VIVIDNESS_DROPS = (timedelta(days=7), timedelta(days=30), timedelta(days=90))
_STRONG_LASTS = timedelta(days=60)
_PRESENT_LASTS = timedelta(days=120)


def is_lasting(memory: Memory) -> bool:
    """Whether `memory` never fades: its grip is iron, or it is foundational."""
    return memory.grip == "iron" or memory.salience == "foundational"


def fade_changes(memory: Memory, now: datetime) -> dict[str, Any]:
    """The fields that time has changed. They depend on how long it was left, never on how often this is asked."""
    untouched_for = now - (memory.touched or memory.created)
    if untouched_for < _VIVIDNESS_DROPS[0] or is_lasting(memory):
        return {}
    changes: dict[str, Any] = {}
    place = VIVIDNESSES.index(memory.vividness)
    steps = min(
        sum(untouched_for >= drop for drop in _VIVIDNESS_DROPS) - memory.steps_faded, len(VIVIDNESSES) - 1 - place
    )
    if steps > 0:
        changes |= {"vividness": VIVIDNESSES[place + steps], "steps_faded": memory.steps_faded + steps}
    if memory.grip in ("strong", "present"):
        grip = (
            "loose" if untouched_for >= _PRESENT_LASTS else "present" if untouched_for >= _STRONG_LASTS else memory.grip
        )
        if grip != memory.grip:
            changes |= {"grip": grip, "grip_was": memory.grip_was or memory.grip}
    return changes


def touch_changes(memory: Memory, now: datetime) -> dict[str, Any]:
    """The fields of `memory` once it is touched: what fading took comes back, and the days count from `now`."""
    return {
        "vividness": VIVIDNESSES[max(VIVIDNESSES.index(memory.vividness) - memory.steps_faded, 0)],
        "grip": memory.grip_was or memory.grip,
        "steps_faded": 0,
        "grip_was": None,
        "touched": now,
    }
