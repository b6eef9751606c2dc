from datetime import timedelta

from muse.core.mind.memory.patterns import find_orphans, find_patterns

from ..conftest import ids


def test_an_orphan_has_no_entity_link_anchor_or_loop_and_is_not_archived(mind):
    orphan, first, second, anchored, tied = (mind.observe(f"Note {number}") for number in range(5))
    mind.observe("Filed", about="Kiln")
    mind.observe("Archived", salience="archive")
    mind.links.create(first.id, second.id)
    mind.anchors.create("bell", memory=anchored.id)
    mind.loops.open("Why", ties=[tied.id])
    assert ids(find_orphans(mind)) == [orphan.id]


def test_the_mood_favours_recent_charges(mind, clock):
    for _ in range(3):
        mind.observe("Long ago", charge=["grief"])
    clock.advance(timedelta(days=21))
    mind.observe("Today", charge=["joy"])
    assert find_patterns(mind)["mood"]["inferred"] == "joy"


def test_memories_recalled_together_are_counted_once_for_each_recall(mind):
    mind.observe("Kiln shelf")
    mind.observe("Kiln door")
    for _ in range(2):
        mind.recall("kiln")
    assert (mind.pairings.count_logged_recalls(), mind.pairings.count_logged_recalls()) == (1, 0)
    assert [each["times"] for each in find_patterns(mind)["recalled_together"]] == [2]
