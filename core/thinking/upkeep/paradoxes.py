"""The pass that notices two identity cores pulling against each other."""

from datetime import timedelta

from ...mind.identity_records import Core, Evidence
from ...mind.words import Spotter, overlap, telling
from ...text import counted, one_line
from ..mind import Mind
from ..proposals import Finding
from .rounds import upkeep_pass

_LATELY = timedelta(days=30)
_CLEAR_PULL = 0.5
_MANY_CHALLENGES = 3


@upkeep_pass("detect paradoxes", 70)
def detect_paradoxes(mind: Mind) -> int:
    """Propose a paradox where what challenged one core lately speaks for another, or it is challenged repeatedly."""
    since, cores = mind.store.clock.utc() - _LATELY, mind.identity.cores()
    paradoxes = [set(loop.linked_entity_ids) for loop in mind.loops.list(closed=True) if loop.mode == "paradox"]
    findings: list[Finding] = []
    for core in cores:
        against = [each for each in core.challenges if each.at >= since]
        pulls = [(_pull(against, other), other) for other in cores if against and other.id != core.id]
        if not pulls:
            continue
        pull, other = max(pulls, key=lambda each: each[0])
        ids = sorted((core.id, other.id))
        if (pull >= _CLEAR_PULL or len(against) >= _MANY_CHALLENGES) and not any(set(ids) <= p for p in paradoxes):
            findings.append(
                Finding(
                    title=f"Open a paradox between “{one_line(core.name, 60)}” and “{one_line(other.name, 60)}”",
                    command="mind paradox",
                    arguments={"first": core.id, "second": other.id},
                    key=" ".join(ids),
                    why=f"{core.id} met {counted(len(against), 'challenge')} this month, and {other.id} pulls most.",
                    about=ids,
                )
            )
    return len(mind.proposals.offer("paradox", findings))


def _pull(challenges: list[Evidence], other: Core) -> float:
    """How far the challenges speak for `other`: fully if they name it or cite its evidence, else by shared words."""
    said = " ".join(each.text for each in challenges)
    cited = {each.memory_id for each in challenges} & ({each.memory_id for each in other.evidence} - {""})
    if cited or Spotter({other.id: [other.name]}).within(said):
        return 1.0
    theirs = telling(" ".join((other.name, other.content, *(each.text for each in other.evidence[-20:]))))
    return overlap(telling(said), theirs)
