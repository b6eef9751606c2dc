"""Results in which a record comes with something more, as one flat JSON object. Tools and `--json` share them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .memory.records import Memory
from .service import Mind

if TYPE_CHECKING:
    from .memory.dream_walks import DreamStep
    from .recall.retriever import RecalledMemory
    from .wakes.wake_scheduler import WakeDecision

JsonRow = dict[str, Any]


def memory_json(mind: Mind, memory: Memory, **more: object) -> JsonRow:
    """The memory's own fields, then `more`."""
    return mind.muse.to_json(memory) | mind.muse.to_json(more)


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
    shown = mind.muse.to_json(wake)
    shown["intention_pulse"]["lines"] = list(wake.intention_pulse.lines())
    return shown | {"run_id": wake.run.id if wake.run else ""}
