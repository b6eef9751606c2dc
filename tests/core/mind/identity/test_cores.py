import pytest

from muse.core.errors import MuseError


@pytest.fixture
def core(mind):
    return mind.identity.seed("Candour", "I say what I think.")


def test_evidence_moves_the_weight_but_never_to_nothing(mind, core):
    assert mind.identity.reinforce(core.id, "It helped").weight == 1.1
    weights = [mind.identity.challenge(core.id, "It hurt").weight for _ in range(22)]
    assert (weights[0], weights[-1]) == (1.05, 0.1)


def test_a_core_is_never_overwritten_and_evolves_with_its_history(mind, core):
    with pytest.raises(MuseError, match="never overwritten"):
        mind.identity.seed("candour", "Something else")
    evolved = mind.identity.evolve(core.id, "I say it once.", "Twice was nagging")
    assert [(each.content, each.reason) for each in evolved.history] == [(core.content, "Twice was nagging")]


def test_the_gestalt_shares_the_weight_out_by_category(mind, core):
    for name in ("Wit", "Calm", "Care"):
        mind.identity.seed(name, "So I am.", "temperament")
    assert mind.identity.gestalt().categories == {"self": 0.25, "temperament": 0.75}


def test_the_same_vow_to_the_same_person_is_reinforced(mind):
    for content, to_whom in (("No secrets", "you"), ("no secrets", "You"), ("No secrets", "Lin")):
        mind.identity.vow(content, to_whom)
    assert [(vow.to_whom, vow.reinforcements) for vow in mind.identity.vows()] == [("you", 1), ("Lin", 0)]
