"""The gates, and that no agent opens one for itself."""

from datetime import timedelta

import pytest

from muse.core.errors import MuseError

from .conftest import ids, traces

THEIR_FEELING = {"action": "feel", "entity": "me", "feeling": "PRIVATE dread", "direction": "from"}


@pytest.mark.parametrize("direction", ["from", "mutual"])
def test_the_users_feelings_are_recorded_only_under_a_grant(muse, home, tool, refused, direction):
    feeling, consent = THEIR_FEELING | {"direction": direction}, muse.mind().consent
    assert "emotional_tracking" in refused("relate", **feeling)
    assert traces(home, "PRIVATE") == []
    consent.grant("emotional_tracking")
    assert tool("relate", **feeling)["direction"] == direction
    consent.revoke("emotional_tracking")
    refused("relate", **feeling)
    assert [each.outcome for each in consent.log()] == ["denied", "revoked", "allowed", "granted", "denied"]


def test_observing_the_user_needs_both_a_level_and_a_grant(muse, line, tool, refused, observe):
    other, consent = observe("x"), muse.mind().consent
    consent.grant("identity_observation")
    assert "familiar" in refused("observe", content="is shy", entity_name=" Me ")
    refused("entity", action="link", observation_id=other, name="me")
    refused("edit", action="content", observation_id=other, entity_name="me")
    refused("entity", action="create", name="User", aliases=["me"])
    own = line("/mind remember I am shy --about me")["id"]
    refused("edit", action="content", observation_id=own, content="is bold")
    line("/mind level familiar")
    assert tool("observe", content="is shy", entity_name="me")["entity"] == "me"
    assert tool("relate", action="level", set_level="stranger")["level"] == "stranger"
    refused("observe", content="is shy", entity_name="me")


def test_a_raised_level_waits_for_the_user(muse, tool, refused):
    asked = [tool("relate", action="level", set_level="close") for _ in range(2)]
    assert [(each["level"], each["proposal"]["id"]) for each in asked] == [("stranger", "proposal-1")] * 2
    assert "Only the user" in refused("propose", action="review", proposal_id="proposal-1", decision="accept")
    with muse.acting_as("agent"), pytest.raises(MuseError, match="Only the user"):
        muse.review.accept("proposal-1")
    muse.review.accept("proposal-1")
    now = tool("relate", action="level")
    assert (now["level"], now["history"][0]["by"]) == ("close", "user")
    muse.review.reject(tool("relate", action="level", set_level="bonded")["proposal"]["id"])
    assert "turned that down" in refused("relate", action="level", set_level="bonded")


def test_asking_each_time_allows_one_use_for_each_yes(muse, tool, refused):
    muse.mind().consent.grant("emotional_tracking", "ask_each_time")
    assert ["proposal-1" in refused("relate", **THEIR_FEELING) for _ in range(2)] == [True, True]
    muse.review.accept("proposal-1")
    tool("relate", **THEIR_FEELING)
    assert "proposal-2" in refused("relate", **THEIR_FEELING)


def test_a_session_grant_runs_out(muse, clock, tool, refused):
    muse.mind().consent.grant("emotional_tracking", "session")
    tool("relate", **THEIR_FEELING)
    clock.advance(timedelta(hours=13))
    assert "has ended" in refused("relate", **THEIR_FEELING)


def test_settings_add_domains_but_do_not_ease_the_built_in_ones(muse):
    muse.configure("consent_domains", '{ health = "close", identity_observation = "stranger" }')
    domains = muse.mind().consent.domains()
    assert (domains["health"], domains["identity_observation"]) == ("close", "familiar")


def test_an_agent_sees_and_decides_only_what_is_within_its_reach(muse, tool, refused):
    muse.configure("tenants", "scout")
    lin, other = muse.people.add("Lin"), muse.people.add("Lyn")
    propose = muse.review.propose
    note = propose("note", "Lin: tea", "add_note", {"name": lin.id, "text": "tea"}, key="1", about=[lin.id]).id
    merge = propose("merge", "Lyn is Lin", "merge_people", {"name": other.id, "into": lin.id}, key="2").id
    foreign = propose("loop", "scout's", "open_loop", {"content": "x"}, key="3", mind="scout").id
    assert ids(tool("propose", action="list")) == [note, merge]
    assert "No proposal" in refused("propose", action="review", proposal_id=foreign, decision="reject")
    assert "Only the user" in refused("propose", action="review", proposal_id=merge, decision="accept")
    muse.configure("areas", "mind")
    assert (ids(tool("propose", action="list")), tool("propose", action="stats")["pending"]) == ([], 0)
    assert "No proposal" in refused("propose", action="review", proposal_id=note, decision="accept")
    muse.configure("areas", "default")
    tool("propose", action="review", proposal_id=note, decision="accept")
    assert muse.people.get("Lin").notes == 1
