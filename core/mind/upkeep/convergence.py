"""The passes that find similar memories in two agents, or in two minds."""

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
    pairs = [pair for pair in _closest_pairs(theirs, theirs, other_entity=True) if not mind.links.are_linked(*pair.ids)]
    drafts = [
        link_proposal(pair, f"{agents[pair.first.entity]} and {agents[pair.second.entity]} came to much the same.")
        for pair in drop_proposed(mind, pairs)
    ]
    return len(mind.proposals.offer("convergence", drafts))


@upkeep_pass("connections between minds", 90)
def propose_connections(mind: Mind) -> int:
    """Propose to copy another mind's memory that is like one of this mind's. Both must be craft or philosophy."""
    others = [name for name in mind.all_names if name != mind.name]
    ours = _shareable_memories(mind) if others and mind.proposals.count_free_slots("connection") else []
    drafts: list[ProposalDraft] = []
    for name in others if ours else ():
        try:
            theirs = _shareable_memories(mind.open_mind(name))
        except StoreError:
            continue
        drafts += [
            ProposalDraft(
                title=f"Take in from {name}: “{one_line(pair.second.content, 200)}”",
                action="copy_shared_memory",
                arguments={"memory": pair.first.id, "other_mind": name, "theirs": f"#{pair.second.number}"},
                key=foreign_id(name, pair.second.id),
                why=f"It meets {quote_memory(pair.first)}. It would be kept here too, linked to that.",
                about=(pair.first.id, foreign_id(name, pair.second.id)),
                confidence=round(pair.similarity, 2),
            )
            for pair in _closest_pairs(ours, theirs)
        ]
    return len(mind.proposals.offer("connection", drafts))


def _shareable_memories(mind: Mind) -> list[Memory]:
    return list(filter(is_shareable, mind.memories.all()))[-_NEWEST:]


def _closest_pairs(
    ours: Sequence[Memory], theirs: Sequence[Memory], *, other_entity: bool = False
) -> list[SimilarPair]:
    """For each of ours, the one of theirs with the most words in common; if `other_entity`, about another entity."""
    their_words = [keywords(memory.content) for memory in theirs]
    places_by_word: dict[str, list[int]] = {}
    for place, words in enumerate(their_words):
        for word in words:
            places_by_word.setdefault(word, []).append(place)

    def pairs(memory: Memory) -> Iterator[SimilarPair]:
        words = keywords(memory.content)
        for place, shared in Counter(place for word in words for place in places_by_word.get(word, ())).items():
            similarity = shared / math.sqrt(len(words) * len(their_words[place]))
            if (
                shared > 1
                and similarity >= _MIN_SIMILARITY
                and not (other_entity and memory.entity == theirs[place].entity)
            ):
                yield SimilarPair(similarity, memory, theirs[place])

    best = (max(pairs(each), key=lambda pair: (pair.similarity, pair.second.number), default=None) for each in ours)
    return sorted(filter(None, best), key=lambda pair: -pair.similarity)
