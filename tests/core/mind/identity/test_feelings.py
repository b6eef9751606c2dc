import pytest

from muse.core.errors import MuseError


def test_the_state_changes_only_in_the_parts_that_are_given(mind):
    mind.feelings.set_state("calm", 0.4)
    state = mind.feelings.set_state(charges=["hope"])
    assert (state.mood, state.energy, state.charges) == ("calm", 0.4, ("hope",))
    with pytest.raises(MuseError, match="from 0 to 1"):
        mind.feelings.set_state(energy=1.5)


def test_feelings_are_listed_newest_first_and_by_subject(mind):
    for about, feeling in (("Lin", "warmth"), ("Kiln", "fear"), ("Lin", "pride")):
        mind.feel(about, feeling, 0.5, "toward")
    assert [each.feeling for each in mind.list_feelings()] == ["pride", "fear", "warmth"]
    assert [each.feeling for each in mind.list_feelings("Lin")] == ["pride", "warmth"]
    assert mind.list_feelings("Nobody") == []


def test_a_repeated_desire_counts_as_a_return_and_the_strongest_come_first(mind):
    for want, intensity in (("Rest", None), ("Sea", None), ("sea", None), ("Finish", "burning")):
        mind.feelings.desire(want, intensity=intensity)
    assert [(each.want, each.returns) for each in mind.feelings.desires()] == [("Finish", 0), ("Sea", 1), ("Rest", 0)]
    assert [each.want for each in mind.feelings.desires("burning")] == ["Finish"]
