"""The passes that notice two agents, or two minds, arriving at the same thing."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from ...errors import StoreError
from ...text.strings import fold, one_line
from ...text.tokens import keywords
from ..memory.records import Memory
from ..memory.sharing import foreign_id, is_shareable
from ..proposals import ProposalDraft
from ..service import Mind
from .runner import upkeep_pass
from .similarity import SimilarPair, drop_proposed, link_proposal, quote_memory

_NEWEST = 300
_MIN_SIMILARITY = 0.4


@upkeep_pass("convergence between agents", 45)
def propose_convergences(mind: Mind) -> int:
    """Propose a link where memories filed under two different agents say much the same."""
    known = {fold(agent.name) for agent in mind.agents.table.all()}
    entities = mind.subjects.entities.table.all()
    agents = {each.id: each.name for each in entities if each.entity_type == "agent" or fold(each.name) in known}
    if len(agents) < 2:
        return 0
    theirs = mind.memories.about(agents)[:_NEWEST]
    pairs = [pair for pair in _closest_pairs(theirs, theirs, apart=True) if not mind.links.joins(*pair.ids)]
    findings = [
        link_proposal(pair, f"{agents[pair.first.entity]} and {agents[pair.second.entity]} came to much the same.")
        for pair in drop_proposed(mind, pairs)
    ]
    return len(mind.proposals.offer("convergence", findings))


@upkeep_pass("connections between minds", 90)
def propose_connections(mind: Mind) -> int:
    """Propose to take in another mind's memory that meets one of this mind's. Both must be craft or philosophy."""
    others = [name for name in mind.all_names if name != mind.name]
    ours = _shareable_memories(mind) if others and mind.proposals.room("connection") else []
    findings: list[ProposalDraft] = []
    for name in others if ours else ():
        try:
            theirs = _shareable_memories(mind.open_mind(name))
        except StoreError:
            continue
        findings += [
            ProposalDraft(
                title=f"Take in from {name}: “{one_line(pair.second.content, 200)}”",
                action="copy_shared_memory",
                arguments={"memory": pair.first.id, "other_mind": name, "theirs": f"#{pair.second.number}"},
                key=foreign_id(name, pair.second.id),
                why=f"It meets {quote_memory(pair.first)}. It would be kept here too, linked to that.",
                about=(pair.first.id, foreign_id(name, pair.second.id)),
                confidence=round(pair.likeness, 2),
            )
            for pair in _closest_pairs(ours, theirs)
        ]
    return len(mind.proposals.offer("connection", findings))


def _shareable_memories(mind: Mind) -> list[Memory]:
    return list(filter(is_shareable, mind.memories.all()))[-_NEWEST:]


def _closest_pairs(ours: Sequence[Memory], theirs: Sequence[Memory], *, apart: bool = False) -> list[SimilarPair]:
    """For each of ours, the one of theirs that shares most of its words; if `apart`, one about another entity."""
    told = [keywords(memory.content) for memory in theirs]
    holders: dict[str, list[int]] = {}
    for place, words in enumerate(told):
        for word in words:
            holders.setdefault(word, []).append(place)

    def pairs(memory: Memory) -> Iterator[SimilarPair]:
        words = keywords(memory.content)
        for place, shared in Counter(place for word in words for place in holders.get(word, ())).items():
            likeness = shared / math.sqrt(len(words) * len(told[place]))
            if shared > 1 and likeness >= _MIN_SIMILARITY and not (apart and memory.entity == theirs[place].entity):
                yield SimilarPair(likeness, memory, theirs[place])

    best = (max(pairs(each), key=lambda pair: (pair.likeness, pair.second.number), default=None) for each in ours)
    return sorted(filter(None, best), key=lambda pair: -pair.likeness)
