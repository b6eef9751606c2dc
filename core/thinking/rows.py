"""Results in which a record comes with something more, as one flat JSON object. Tools and `--json` share them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..mind.records import Memory
from .mind import Mind

if TYPE_CHECKING:
    from ..mind.dreams import Step
    from ..search.recall import Recalled
    from .runtime import Wake

Row = dict[str, Any]


def row(mind: Mind, memory: Memory, **more: object) -> Row:
    """The memory's own fields, then `more`."""
    return mind.muse.to_json(memory) | mind.muse.to_json(more)


def recalled_rows(mind: Mind, results: Iterable["Recalled"]) -> list[Row]:
    """Each with its score, the score's parts and its confidence."""
    return [
        row(mind, each.memory, score=each.score, parts=each.parts, confidence=each.confidence)
        | ({"below_threshold": True} if each.below_threshold else {})
        for each in results
    ]


def step_rows(mind: Mind, steps: Iterable["Step"]) -> list[Row]:
    """Each with why the dream went there."""
    return [row(mind, step.memory, why=step.why) for step in steps]


def wake_row(mind: Mind, wake: "Wake") -> Row:
    """A wake, with the id of its run at the top and the pulse also as lines."""
    shown = mind.muse.to_json(wake)
    shown["intention_pulse"]["lines"] = list(wake.intention_pulse.lines())
    return shown | {"run_id": wake.run.id if wake.run else ""}
