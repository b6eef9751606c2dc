"""Cores, vows, anchors, loops, state, feelings and desires."""

import pytest

from muse.core import Companion
from muse.core.tools.call import call

from .conftest import ids


@pytest.fixture
def cores(tool):
    return [tool("identity", action="seed", name=name, content=f"I value {name}")["id"] for name in ("candour", "tact")]


def test_a_weight_rises_with_evidence_and_dips_with_a_challenge_but_never_to_nothing(tool, cores):
    assert tool("identity", action="reinforce", core_id=cores[1], evidence="held my tongue")["weight"] > 1
    assert ids(tool("identity", action="list")) == cores[::-1]
    weights = [tool("identity", action="challenge", core_id="candour", evidence="no")["weight"] for _ in range(25)]
    assert weights == sorted(weights, reverse=True)
    assert 0 < weights[-1] < weights[0] < 1


def test_a_core_evolves_with_its_history_and_no_tool_overwrites_or_deletes_it(muse, tool, refused, cores):
    core = tool("identity", action="evolve", core_id=cores[0], new_content="I am frank, once", reason="nagging")
    assert (core["content"], core["history"][0]["content"]) == ("I am frank, once", "I value candour")
    assert "never overwritten" in refused("identity", action="seed", name="Candour", content="other")
    vow = tool("vow", action="create", content="I will not pretend")["id"]
    for record in (cores[0], vow):
        refused("edit", action="delete", observation_id=record)
        assert call(muse, "muse_manage", {"action": "forget", "data": {"id": record}}).is_error
    whole = tool("identity", action="gestalt")
    assert (ids(whole, "cores"), ids(whole, "vows"), whole["categories"]) == (cores, [vow], {"self": 1.0})


def test_a_vow_is_iron_and_foundational_and_counts_its_renewals(tool):
    vow = tool("vow", action="create", content="I will ask first", to_whom="you")
    assert (vow["grip"], vow["salience"]) == ("iron", "foundational")
    tool("vow", action="reinforce", vow_id=vow["id"])
    tool("vow", action="create", content="i will ask first", to_whom="you")
    assert [each["reinforcements"] for each in tool("vow", action="list")["results"]] == [2]


def test_anchors_call_up_their_memories_as_whole_words(tool, observe, cores):
    sea, flower = observe("our day at the sea", grip="iron"), observe("楼道里的甜味")
    tool("anchor", action="create", content="Salt air", triggers_memory_id=sea)
    tool("anchor", action="create", content="桂花", anchor_type="scent", triggers_memory_id=flower)
    assert ids(tool("anchor", action="check", text="今天桂花开了, and SALT  AIR too")) == [flower, sea]
    assert ids(tool("anchor", action="check", text="basalt airport")) == []
    assert len(tool("anchor", action="list", anchor_type="scent")["results"]) == 1
    me = tool("anchor", action="who_i_am")
    assert (ids(me, "cores"), ids(me, "memories"), len(me["anchors"])) == (cores, [sea], 2)


def test_loops_are_listed_hottest_first_until_they_are_closed(tool, refused):
    mild = tool("loop", action="open", content="the shelf")
    hot = tool("loop", action="open", content="the letter", status="burning")["id"]
    assert (mild["status"], ids(tool("loop", action="list"))) == ("nagging", [hot, mild["id"]])
    assert tool("loop", action="resolve", id=hot, resolution_note="sent")["resolution_note"] == "sent"
    tool("loop", action="resolve", id=mild["id"], status="abandoned")
    assert ids(tool("loop", action="list")) == []
    assert ids(tool("loop", action="list", status="resolved")) == [hot]
    assert "already" in refused("loop", action="resolve", id=hot)


def test_a_paradox_joins_two_cores_burns_and_needs_a_synthesis(tool, refused, cores):
    assert "two identity cores" in refused("loop", action="paradox", content="x", linked_entity_ids=cores[:1])
    paradox = tool("loop", action="paradox", content="frank or kind?", linked_entity_ids=cores)
    assert (paradox["status"], paradox["mode"]) == ("burning", "paradox")
    assert "synthesis" in refused("loop", action="resolve", id=paradox["id"])
    done = tool("loop", action="resolve", id=paradox["id"], resolution_note="Frankness is a kindness")
    assert tool("pull", id=done["synthesis_id"])["content"] == "Frankness is a kindness"


@pytest.mark.parametrize("tie", ["named", "evidence", "entity", "cooled", "none"])
def test_two_engagements_are_enough_only_beside_a_burning_paradox(tool, observe, cores, tie):
    memory = observe("I said too much")
    named = [memory] if tie in ("named", "cooled") else []
    loop = tool("loop", action="paradox", linked_entity_ids=[*cores, *named])["id"]
    if tie == "evidence":
        tool("identity", action="challenge", core_id=cores[1], evidence=memory)
    elif tie == "entity":
        tool("entity", action="link", observation_id=memory, entity_id=cores[0])
    elif tie == "cooled":
        tool("loop", action="resolve", id=loop, status="background")
    phases = [tool("pull", id=memory, process=True)["phase"] for _ in range(2)]
    assert phases == ["fresh", "fresh" if tie in ("cooled", "none") else "active"]


def test_state_is_set_in_parts_and_persists(home, tool):
    assert tool("state")["mood"] == ""
    tool("state", mood="curious", energy=0.8, charges=["wonder"])
    tool("state", energy="low")
    state = call(Companion.open(home), "mind_state", {}).structured
    assert (state["mood"], state["energy"], state["charges"]) == ("curious", "low", ["wonder"])


def test_feelings_keep_their_history(tool, refused):
    for feeling, entity in (("wary", "Scout"), ("fond", "scout"), ("awe", "The sea")):
        tool("relate", action="feel", entity=entity, feeling=feeling, intensity=0.6)
    felt = tool("relate", action="toward", entity="Scout")["results"]
    assert [(each["feeling"], each["entity_name"]) for each in felt] == [("fond", "Scout"), ("wary", "Scout")]
    assert "0 to 1" in refused("relate", action="feel", entity="x", feeling="y", intensity=3)


def test_a_desire_counts_its_returns(tool):
    quiet = tool("desire", action="create", want="to see snow", category="world", intensity="dreaming")["id"]
    loud = tool("desire", action="create", want="to finish")["id"]
    assert tool("desire", action="feel", desire_id=quiet)["returns"] == 1
    assert tool("desire", action="create", want="To see snow")["returns"] == 2
    assert ids(tool("desire", action="list")) == [loud, quiet]
    tool("desire", action="feel", desire_id=loud, intensity="fulfilled")
    assert ids(tool("desire", action="list", intensity="fulfilled")) == [loud]
