"""A mind's results as flat JSON objects: a record's fields plus a score or a reason. For tools and `--json`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ...mind.memory.records import Memory
from ...mind.service import Mind
from ..json_output import to_json

if TYPE_CHECKING:
    from ...mind.memory.dream_walks import DreamStep
    from ...mind.recall.retriever import RecalledMemory
    from ...mind.wakes.wake_scheduler import WakeDecision

JsonRow = dict[str, Any]


def memory_json(mind: Mind, memory: Memory, **more: object) -> JsonRow:
    """The memory's own fields, then `more`."""
    return to_json(memory, mind.store.clock.zone) | to_json(more, mind.store.clock.zone)


def recalled_rows(mind: Mind, results: Iterable["RecalledMemory"]) -> list[JsonRow]:
    """Each with its score, the score's parts and its confidence."""
    return [
        memory_json(mind, each.memory, score=each.score, parts=each.parts, confidence=each.confidence)
        | ({"below_threshold": True} if each.below_threshold else {})
        for each in results
    ]


def step_rows(mind: Mind, steps: Iterable["DreamStep"]) -> list[JsonRow]:
    """Each with why the dream went there."""
    return [memory_json(mind, step.memory, why=step.why) for step in steps]


def wake_row(mind: Mind, wake: "WakeDecision") -> JsonRow:
    """A wake, with the id of its run at the top and the pulse also as lines."""
    shown = to_json(wake, mind.store.clock.zone)
    shown["intention_pulse"]["lines"] = list(wake.intention_pulse.lines())
    return shown | {"run_id": wake.run.id if wake.run else ""}
