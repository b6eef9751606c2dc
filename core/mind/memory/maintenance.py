"""Operations on all of a mind's memories, run on request: decay, consolidation and entity backfill."""

from typing import Any

from ..service import Mind
from ..upkeep.similarity import MERGE_SIMILARITY, find_similar_pairs, merge_proposals
from .patterns import summarize_memory
from .records import Memory

_LISTED = 50


def decay(mind: Mind, *, dry_run: bool = False) -> dict[str, Any]:
    """Fade what is due, and say what changed."""
    faded = mind.memories.fade(dry_run=dry_run)
    changes = [
        {"id": before.id}
        | {name: {"from": getattr(before, name), "to": after[name]} for name in ("vividness", "grip") if name in after}
        for before, after in faded[:_LISTED]
    ]
    return {"dry_run": dry_run, "faded": len(faded), "changes": changes}


def consolidate(mind: Mind, *, dry_run: bool = True) -> dict[str, Any]:
    """Merge memories with the same words. Those that are only nearly the same may differ in a fact, so are proposed."""
    groups = mind.merging.find_repeats()
    repeated = {memory.id for group in groups for memory in group[1:]}
    near = [
        pair
        for pair in find_similar_pairs(mind, MERGE_SIMILARITY)
        if pair.may_merge and repeated.isdisjoint((pair.first.id, pair.second.id))
    ]
    proposed = []
    if not dry_run:
        with mind.store.change("consolidate"):
            merge(mind, groups)
            mind.proposals.withdraw({each for each in repeated if not mind.memories.table.get(each)})
        proposed = mind.proposals.offer("merge", merge_proposals(near))
    return {
        "dry_run": dry_run,
        "merged": 0 if dry_run else len(repeated),
        "repeats": len(repeated),
        "groups": [
            {"keep": summarize_memory(group[0]), "merge": [each.id for each in group[1:]]} for group in groups[:_LISTED]
        ],
        "nearly_the_same": [[summarize_memory(pair.first), summarize_memory(pair.second)] for pair in near[:_LISTED]],
        "proposals": [proposal.id for proposal in proposed],
    }


def merge(mind: Mind, groups: list[list[Memory]]) -> list[Memory]:
    """Merge each group into its first memory, as one change. Proposals about the others follow them."""
    with mind.store.change("merge", f"into {groups[0][0].id}" if len(groups) == 1 else "repeated memories"):
        kept = mind.merging.merge(groups)
        merged = {memory.id for memory in kept}
        mind.proposals.redirect(
            {each.id: group[0].id for group in groups if group[0].id in merged for each in group[1:]}
        )
        return kept


def backfill(mind: Mind, *, only: str = "", dry_run: bool = False) -> list[Memory]:
    """Give each memory without an entity the one that it names, if it names just one; or all that name `only`."""
    with mind.store.reading():
        wanted = mind.subjects.get(only).id if only.strip() else ""
        named = (
            (memory, mind.subjects.find_named_in(memory.content)) for memory in mind.memories.all() if not memory.entity
        )
        found = {m.id: wanted or ids[0] for m, ids in named if (wanted in ids if wanted else len(ids) == 1)}
    with mind.store.rehearsal() if dry_run else mind.store.reading(), mind.store.change("backfill"):
        table = mind.memories.table
        without_entity = [memory for memory in map(table.get, found) if memory and not memory.entity]
        return mind.with_names([table.update(memory, entity=found[memory.id]) for memory in without_entity])
