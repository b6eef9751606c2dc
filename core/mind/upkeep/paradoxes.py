"""The pass that proposes a paradox between two conflicting identity cores."""

from datetime import timedelta

from ...text.strings import one_line
from ...text.tokens import keywords
from ...text.wording import format_count
from ..identity.records import Core, CoreEvidence
from ..proposals import ProposalDraft
from ..service import Mind
from ..text_matching import PhraseMatcher, overlap
from .runner import upkeep_pass

_RECENT = timedelta(days=30)
_CLEAR_SUPPORT = 0.5
_MANY_CHALLENGES = 3


@upkeep_pass("detect paradoxes", 70)
def detect_paradoxes(mind: Mind) -> int:
    """Propose a paradox where what challenged one core lately speaks for another, or it is challenged repeatedly."""
    since, cores = mind.store.clock.utc() - _RECENT, mind.identity.cores()
    paradoxes = [set(loop.linked_entity_ids) for loop in mind.loops.list(closed=True) if loop.mode == "paradox"]
    drafts: list[ProposalDraft] = []
    for core in cores:
        against = [each for each in core.challenges if each.at >= since]
        supports = [(_support_for(against, other), other) for other in cores if against and other.id != core.id]
        if not supports:
            continue
        support, other = max(supports, key=lambda each: each[0])
        ids = sorted((core.id, other.id))
        if (support >= _CLEAR_SUPPORT or len(against) >= _MANY_CHALLENGES) and not any(
            set(ids) <= p for p in paradoxes
        ):
            drafts.append(
                ProposalDraft(
                    title=f"Open a paradox between “{one_line(core.name, 60)}” and “{one_line(other.name, 60)}”",
                    action="open_paradox",
                    arguments={"first": core.id, "second": other.id},
                    key=" ".join(ids),
                    why=f"{core.id} met {format_count(len(against), 'challenge')} this month, "
                    f"and {other.id} pulls most.",
                    about=ids,
                )
            )
    return len(mind.proposals.offer("paradox", drafts))


def _support_for(challenges: list[CoreEvidence], other: Core) -> float:
    """How far the challenges speak for `other`: fully if they name it or cite its evidence, else by shared words."""
    said = " ".join(each.text for each in challenges)
    cited = {each.memory_id for each in challenges} & ({each.memory_id for each in other.evidence} - {""})
    if cited or PhraseMatcher({other.id: [other.name]}).find(said):
        return 1.0
    theirs = keywords(" ".join((other.name, other.content, *(each.text for each in other.evidence[-20:]))))
    return overlap(keywords(said), theirs)
