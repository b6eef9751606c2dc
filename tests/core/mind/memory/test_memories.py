from datetime import timedelta

import pytest

from muse.core.errors import MuseError


def test_a_whisper_starts_dormant_unless_told_otherwise(mind):
    assert mind.memories.observe("Psst", mode="whisper").grip == "dormant"
    assert mind.memories.observe("Psst", mode="whisper", grip="iron").grip == "iron"


def test_tags_are_split_at_commas_and_kept_once(mind):
    assert mind.memories.observe("Tea", tags=["green, 绿茶，Green", " "]).tags == ("green", "绿茶")


@pytest.mark.parametrize(
    ("fields", "says"),
    [({"grip": "tight"}, "iron"), ({"colour": "red"}, "no colour"), ({"tags": list(map(str, range(101)))}, "limit")],
)
def test_a_wrong_field_is_refused_and_nothing_is_kept(mind, fields, says):
    with pytest.raises(MuseError, match=says):
        mind.memories.observe("Tea", **fields)
    assert len(mind.memories) == 0


def test_an_edit_keeps_a_version_unless_it_changes_nothing(mind):
    memory = mind.memories.observe("Tea at four")
    for _ in range(2):
        mind.memories.edit(memory.id, content="Tea at five", reason="moved")
    assert [(each.content, each.reason) for each in mind.memories.versions(memory)] == [("Tea at four", "moved")]


def test_an_edit_of_a_stale_revision_is_refused(mind):
    memory = mind.memories.observe("Tea at four")
    mind.memories.edit(memory.id, content="Tea at five")
    with pytest.raises(MuseError):
        mind.memories.edit(memory.id, content="Tea at six", expected_revision=memory.revision)
    assert mind.memories.get(memory.id).content == "Tea at five"


def test_every_third_engagement_advances_the_phase(mind):
    memory = mind.memories.observe("Tea")
    assert [mind.memories.engage(memory.id).phase for _ in range(6)] == ["fresh"] * 2 + ["active"] * 3 + ["processing"]


def test_fading_spares_iron_can_be_previewed_and_stays_out_of_history(muse, mind, clock):
    plain, _ = mind.memories.observe("Plain"), mind.memories.observe("Iron", grip="iron")
    clock.advance(timedelta(days=130))
    assert [each.before for each in mind.memories.fade(dry_run=True)] == [mind.memories.get(plain.id)] == [plain]
    mind.memories.fade()
    assert [(each.vividness, each.grip) for each in mind.memories.all()] == [("faded", "loose"), ("vivid", "iron")]
    assert len(muse.history()) == 2
