"""The passes that repair references, fade memories, count recalls, rescue orphans and embed."""

from datetime import timedelta

from .. import dependents
from ..identity.records import Anchor, Feeling
from ..memory.patterns import find_orphans
from ..memory.records import Engagement, Memory, Relation, Version
from ..proposals import ProposalDraft
from ..service import Mind
from .runner import upkeep_pass
from .similarity import drop_proposed, find_similar_pairs, link_proposal, quote_memory, sample_for_today

_ORPHAN_AFTER = timedelta(days=7)
_MAX_PER_PROPOSAL = 20
_RESCUE_SHARE = 0.6  # of the threshold: for an orphan, a weaker link is better than none


@upkeep_pass("repair references", 10)
def repair_references(mind: Mind) -> int:
    """Drop what points at a record that is gone, and tie entities to the people that they turned out to be.

    A person's id is left alone even when they are gone: an undo may bring them back.
    """
    if not (_find_dangling_ids(mind) or mind.subjects.find_unlinked_people()):
        return 0
    with mind.store.unrecorded():
        gone, count = _find_dangling_ids(mind), mind.subjects.link_to_people()
        for table, test in dependents.select_dependents(mind.store, mind.name, gone):
            for record in filter(test, table.all()):
                table.remove(record)
                count += 1
        return count + dependents.clear_references(mind.store, mind.name, gone) + mind.proposals.withdraw(gone)


def _find_dangling_ids(mind: Mind) -> set[str]:
    store, name = mind.store, mind.name
    named = {*mind.links.linked_ids(), *mind.memories.count_by_entity()}
    named.update(each.memory_id for kind in (Version, Engagement) for each in store.table(kind, name).all())
    named.update(anchor.triggers_memory_id for anchor in store.table(Anchor, name).all())
    named.update(feeling.entity for feeling in store.table(Feeling, name).all())
    named.update(end for each in store.table(Relation, name).all() for end in (each.from_entity_id, each.to_entity_id))
    named.update(each for pairing in mind.pairings.table.all() for each in pairing.memory_ids)
    named.update(tie for loop in mind.loops.table.all() for tie in (*loop.linked_entity_ids, loop.synthesis_id))
    waiting = [proposal for proposal in mind.proposals.own() if proposal.status == "pending"]
    named.update(each for proposal in waiting for each in proposal.about)
    tables = {"memory": mind.memories.table, "entity": mind.subjects.entities.table, "core": mind.identity.table}
    return {each for each in named if (kind := each.partition("-")[0]) in tables and not tables[kind].get(each)}


@upkeep_pass("fade", 20)
def fade(mind: Mind) -> int:
    """Let untouched memories fade, also in a mind whose agent never asks for it."""
    return len(mind.memories.fade())


@upkeep_pass("count recalls", 30, timed=True)
def count_recalls(mind: Mind) -> int:
    """Count the memories that were recalled together since the last round."""
    return mind.pairings.count_logged_recalls()


@upkeep_pass("rescue orphans", 60)
def rescue_orphans(mind: Mind) -> int:
    """For a memory that nothing has led to for a week, propose the entity that it names or its nearest neighbour."""
    if not mind.proposals.count_free_slots("rescue"):
        return 0
    before = mind.store.clock.utc() - _ORPHAN_AFTER
    orphans = sample_for_today(mind, [memory for memory in find_orphans(mind) if memory.created <= before])
    asked = {
        each
        for proposal in mind.proposals.own("rescue")
        if proposal.action == "set_memory_subject"
        for each in proposal.about
    }
    by_subject, without_subject = dict[str, list[Memory]](), list[Memory]()
    for memory in orphans:
        if len(named := mind.subjects.find_named_in(memory.content)) != 1:
            without_subject.append(memory)
        elif memory.id not in asked:
            by_subject.setdefault(named[0], []).append(memory)
    pending = {
        each for proposal in mind.proposals.own("rescue") if proposal.status == "pending" for each in proposal.about
    }
    drafts = [
        _entity_proposal(mind, subject, found[:_MAX_PER_PROPOSAL])
        for subject, found in by_subject.items()
        if subject not in pending
    ]
    made = mind.proposals.offer("rescue", drafts)
    if not mind.proposals.count_free_slots("rescue"):
        return len(made)
    pairs = find_similar_pairs(mind, mind.proposals.threshold() * _RESCUE_SHARE, without_subject)
    why = "Nothing leads to one of them, and the other is the nearest to it."
    links = [link_proposal(pair, why) for pair in drop_proposed(mind, (pair for pair in pairs if not pair.may_merge))]
    return len(made) + len(mind.proposals.offer("rescue", links))


def _entity_proposal(mind: Mind, subject: str, memories: list[Memory]) -> ProposalDraft:
    """One proposal for all that name `subject`, since the answer is nearly always the same for each."""
    first, *more = ids = [memory.id for memory in memories]
    name = mind.subjects.names([subject])[subject][0]
    return ProposalDraft(
        title=f"File {f'{len(ids)} memories' if more else quote_memory(memories[0])} under {name}",
        action="set_memory_subject",
        arguments={"memory": first, "name": subject} | ({"more": more} if more else {}),
        key=f"{first} {subject}",
        why="\n".join(["Each has that name in it, and nothing else leads to it:", *map(quote_memory, memories)])
        if more
        else "It names them, and nothing else leads to it.",
        about=(*ids, subject),
    )


@upkeep_pass("embed", 1_000, timed=True)
def embed(mind: Mind) -> int:
    """Where recall uses embeddings, give new memories theirs before a question has to wait for them."""
    search = mind.memory_search
    if not mind.settings.mind.embeddings:
        return 0
    before: int = search.embeddings_status(mind.name)["embedded"]
    search.warm(mind.name)
    return search.embeddings_status(mind.name)["embedded"] - before
