from datetime import timedelta

from muse.core.mind.memory import maintenance

from ..conftest import ids


def test_repeats_ignore_case_and_punctuation_but_not_figures_or_the_day_of_an_episode(mind, clock):
    first, firm = mind.observe("Fired at 1.5 bar."), mind.observe("fired at 1.5 bar", grip="iron")
    mind.observe("Fired at 15 bar")
    clock.advance(timedelta(days=1))
    mind.observe("Fired at 1.5 bar.")
    assert list(map(ids, mind.merging.find_repeats())) == [[firm.id, first.id]]


def test_a_merge_keeps_the_words_tags_links_and_anchors_of_both(mind):
    mind.observe("Kiln is hot", tags=["a"])
    gone, other = mind.observe("The kiln runs hot", tags=["b"], grip="strong"), mind.observe("Gloves")
    mind.links.create(gone.id, other.id)
    mind.anchors.create("kiln", memory=gone.id)
    [kept] = mind.merging.merge([list(mind.memories.all())[:2]])
    detail = mind.detail(kept.id)
    assert (kept.tags, kept.grip, len(mind.memories)) == (("a", "b"), "strong", 2)
    assert ([each.content for each in detail.versions], len(detail.links), len(detail.anchors)) == (
        [gone.content],
        1,
        1,
    )


def test_a_group_that_changed_since_it_was_read_is_left_alone(mind):
    group = [mind.memories.observe("Same"), mind.memories.observe("Same")]
    mind.memories.edit(group[1].id, content="Different now")
    assert (mind.merging.merge([group]), len(mind.memories)) == ([], 2)


def test_consolidation_merges_only_when_it_is_no_dry_run(mind):
    for _ in range(3):
        mind.observe("Same")
    assert (maintenance.consolidate(mind)["repeats"], len(mind.memories)) == (2, 3)
    assert (maintenance.consolidate(mind, dry_run=False)["merged"], len(mind.memories)) == (2, 1)
