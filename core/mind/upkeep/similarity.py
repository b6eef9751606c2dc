"""The passes over memories that are alike: proposing links and merges, and tuning how alike is enough."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...text.strings import one_line
from ..memory.merging import by_merge_priority, content_without_figures, figures_and_negations, normalize_content
from ..memory.records import Memory
from ..proposals import DEFAULT_THRESHOLD, ProposalDraft
from ..service import Mind
from .runner import upkeep_pass

MERGE_SIMILARITY = 0.85

_SAMPLE_SIZE = 150
_LARGE_SAMPLE_SIZE = 40  # each look costs more where there is more to compare with
_LARGE_MIND = 1_000
_DECISION_COUNTS = range(4, 21)  # tuning needs the first number of decisions, and looks no further back than the last
_THRESHOLD_RANGE = 0.4
_ROUTINE_DAYS = 3


class SimilarPair(NamedTuple):
    """Two memories, the one that a merge would keep first."""

    similarity: float
    first: Memory
    second: Memory

    @property
    def ids(self) -> list[str]:
        """Both ids, in an order that does not depend on their texture."""
        return sorted((self.first.id, self.second.id))

    @property
    def may_merge(self) -> bool:
        """Whether they say the same of the same entity."""
        if self.similarity < MERGE_SIMILARITY or figures_and_negations(self.first) != figures_and_negations(
            self.second
        ):
            return False
        return len({self.first.entity, self.second.entity} - {""}) < 2


def sample_for_today(mind: Mind, memories: Sequence[Memory]) -> list[Memory]:
    """The newest memories and a slice of the rest that moves on daily, so that a round costs the same at any size."""
    count = _SAMPLE_SIZE if len(mind.memories) < _LARGE_MIND else _LARGE_SAMPLE_SIZE
    older = memories[:-count]
    slices = -(-len(older) // count) or 1
    return [*reversed(memories[-count:]), *older[mind.store.clock.today().toordinal() % slices :: slices]]


def find_similar_pairs(mind: Mind, threshold: float, among: Iterable[Memory] | None = None) -> list[SimilarPair]:
    """The pairs that are at least so alike, the closest first. One drawn from others is like them by nature."""
    found: dict[tuple[str, str], SimilarPair] = {}
    for memory in sample_for_today(mind, list(mind.memories.all())) if among is None else among:
        nearest = mind.memory_search.similar(memory.id, mind=mind.name, limit=3)
        for similar in () if _is_routine(mind, memory, [each.memory for each in nearest]) else nearest:
            first, second = sorted((memory, similar.memory), key=by_merge_priority)
            if similar.likeness >= threshold and not (first.drawn_from or second.drawn_from):
                found.setdefault((first.id, second.id), SimilarPair(similar.likeness, first, second))
    return sorted(found.values(), key=lambda pair: -pair.similarity)


def _is_routine(mind: Mind, memory: Memory, nearest: Iterable[Memory]) -> bool:
    """Whether it is an entry such as a daily run or pill. Each is an event of its own, and like all the others."""
    same = [memory, *(other for other in nearest if content_without_figures(other) == content_without_figures(memory))]
    return len({mind.store.clock.day(each.at) for each in same}) >= _ROUTINE_DAYS


def link_proposal(pair: SimilarPair, why: str) -> ProposalDraft:
    """The proposal to link a pair."""
    return ProposalDraft(
        title=f"Link {quote_memory(pair.first)} with {quote_memory(pair.second)}",
        action="link_memories",
        arguments={"source": pair.first.id, "target": pair.second.id},
        key=" ".join(pair.ids),
        why=why,
        about=pair.ids,
        confidence=round(pair.similarity, 2),
    )


def merge_proposals(pairs: Iterable[SimilarPair]) -> list[ProposalDraft]:
    """The proposals to merge pairs."""
    return [
        ProposalDraft(
            title=f"Merge the repeat of {quote_memory(pair.first)}"
            if quote_memory(pair.second) == quote_memory(pair.first)
            else f"Merge {quote_memory(pair.second)} into {quote_memory(pair.first)}",
            action="merge_memories",
            arguments={"memory": pair.second.id, "into": pair.first.id},
            key=" ".join(pair.ids),
            why=f"{pair.second.id} says what {pair.first.id} says. Its words would stay as a version.",
            about=pair.ids,
            confidence=round(pair.similarity, 2),
        )
        for pair in pairs
    ]


def drop_proposed(mind: Mind, pairs: Iterable[SimilarPair]) -> list[SimilarPair]:
    """The pairs that were never proposed in any way, and none for a memory that a proposal is waiting on."""
    made = [
        proposal for proposal in mind.proposals.own() if proposal.kind in ("link", "merge", "rescue", "convergence")
    ]
    asked = {tuple(sorted(proposal.about)) for proposal in made}
    pending = {each for proposal in made if proposal.status == "pending" for each in proposal.about}
    kept: list[SimilarPair] = []
    for pair in pairs:
        if tuple(pair.ids) not in asked and pending.isdisjoint(pair.ids):
            kept.append(pair)
            pending.update(pair.ids)
    return kept


def quote_memory(memory: Memory) -> str:
    """A memory as a proposal's title names it."""
    return f"“{one_line(memory.content, 60)}”"


@upkeep_pass("tune the threshold", 40)
def tune_threshold(mind: Mind) -> int:
    """Ask for more similarity where links are mostly rejected, and for less where they are mostly accepted."""
    decided = sorted((each for each in mind.proposals.own("link") if each.decided), key=lambda each: each.updated)
    latest = decided[-_DECISION_COUNTS[-1] :]
    if len(latest) not in _DECISION_COUNTS:
        return 0
    rate = sum(each.status == "accepted" for each in latest) / len(latest)
    threshold = round(DEFAULT_THRESHOLD + (0.5 - rate) * _THRESHOLD_RANGE, 2)
    if threshold == mind.proposals.threshold():
        return 0
    mind.proposals.set_threshold(threshold)
    return 1


@upkeep_pass("propose links and merges", 50)
def propose_links_and_merges(mind: Mind) -> int:
    """Propose to merge memories that say the same, and to link those that are alike or often recalled together."""
    proposals = mind.proposals
    if not (proposals.count_free_slots("link") or proposals.count_free_slots("merge")):
        return 0
    pairs = find_similar_pairs(mind, proposals.threshold())
    repeats = [SimilarPair(1.0, group[0], other) for group in mind.merging.find_repeats() for other in group[1:]]
    merges = drop_proposed(mind, [*repeats, *(pair for pair in pairs if pair.may_merge)])
    made = proposals.offer("merge", merge_proposals(merges))
    to_link = [pair for pair in (*pairs, *_find_recalled_together(mind)) if not mind.links.are_linked(*pair.ids)]
    to_link = [
        pair
        for pair in to_link
        if not pair.may_merge and normalize_content(pair.first) != normalize_content(pair.second)
    ]
    drafts = [
        link_proposal(
            pair, "They share much of their words." if pair in pairs else "They keep being recalled together."
        )
        for pair in drop_proposed(mind, to_link)
    ]
    return len(made) + len(proposals.offer("link", drafts))


def _find_recalled_together(mind: Mind) -> list[SimilarPair]:
    often = [pairing for pairing in mind.pairings.strongest()[:_SAMPLE_SIZE] if pairing.times >= 5]
    ends = [[mind.memories.table.get(each) for each in pairing.memory_ids] for pairing in often]
    return [SimilarPair(mind.proposals.threshold(), first, second) for first, second in ends if first and second]
