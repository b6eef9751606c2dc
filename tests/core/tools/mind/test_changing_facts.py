"""Memories that supersede others, and edits that must not lose words."""

import pytest

from .conftest import ids


def test_a_new_memory_is_answered_with_those_it_may_replace(muse, tool, observe):
    muse.people.add("Lin")
    muse.people.add("Ana")
    old = observe("Lin lives in Beijing")
    observe("Ana lives in Porto")
    observe("The boiler was serviced")
    kept = tool("observe", content="Lin lives in Chengdu now")
    assert (kept["entity_name"], ids(kept, "may_replace")) == ("Lin", [old])
    tool("edit", action="supersede", observation_id=old, by=kept["id"])
    assert ids(tool("observe", content="Lin lives in Dali"), "may_replace") == [kept["id"]]
    assert old not in [each.id for each in muse.people.brief("Lin").memories]


@pytest.mark.parametrize("limit", [1, 2, 10])
def test_successors_rank_above_it_though_they_share_no_word_with_the_question(tool, observe, limit):
    first = observe("The spare key is under the flowerpot", grip="iron")
    second = observe("Moved it to the shed", supersedes=first)
    third = observe("邻居保管着", supersedes=[second])
    found = tool("search", query="spare key flowerpot", limit=limit)
    assert ids(found) == [third, second, first][:limit]
    assert all(sum(each["parts"].values()) == pytest.approx(each["score"], abs=0.001) for each in found["results"])
    assert ids(tool("query", query="flowerpot")) == [third, second, first]
    assert tool("pull", id=first)["superseded_by"] == second
    assert tool("wake")["iron_memories"] == []


def test_a_memory_is_current_again_when_its_successor_goes(muse, tool, refused, observe):
    old = observe("Tea, no sugar")
    new = observe("Coffee now", supersedes=old)
    assert "cannot supersede" in refused("edit", action="supersede", observation_id=new, by=old)
    tool("edit", action="delete", observation_id=new)
    assert tool("pull", id=old)["superseded_by"] == ""
    assert "memory-9" in refused("observe", content="Juice", supersedes="memory-9")
    assert len(muse.mind().memories) == 1


def test_merging_a_successor_keeps_the_chain(muse, observe):
    old, twin = observe("Tea"), observe("Coffee")
    new = observe("Coffee", supersedes=old)
    memories = muse.mind().memories
    muse.mind().merging.merge([[memories.get(twin), memories.get(new)]])
    assert memories.get(old).superseded_by == twin


def test_a_memory_is_about_nobody_when_it_names_two_or_people_are_closed(muse, tool):
    muse.people.add("Lin")
    muse.people.add("Ana Souza")
    assert tool("observe", content="Ana got the job")["entity_name"] == "Ana Souza"
    assert tool("observe", content="Lin met Ana")["entity"] == ""
    muse.configure("areas", "mind")
    assert tool("observe", content="Lin sings")["entity"] == ""


@pytest.mark.parametrize(
    "edit",
    [
        {"action": "texture", "grip": "iron", "content": "New words"},
        {"action": "texture", "grip": "iron", "new_content": "New words"},
        {"action": "content", "content": "New words", "charge": ["relief"]},
        {"action": "content", "content": "New words", "fields": {"content": "Other words"}},
    ],
)
def test_an_edit_that_would_drop_words_is_refused(tool, refused, observe, edit):
    memory = observe("Old words")
    assert "drop" in refused("edit", observation_id=memory, **edit)
    assert tool("pull", id=memory)["revision"] == 1


def test_a_refusal_for_consent_names_every_step_and_one_call_asks_for_all(muse, tool, refused):
    said = refused("observe", content="Likes rain", entity_name="me")
    assert all(words in said for words in ("familiar is needed", "not been granted", "level familiar"))
    tool("consent", action="grant", domain="identity_observation", level="familiar")
    for proposal in muse.review.list():
        muse.review.accept(proposal.id)
    assert tool("observe", content="Likes rain", entity_name="me")["entity"] == "me"


def test_an_empty_about_still_means_nobody(muse, line):
    muse.people.add("Lin")
    assert [line(f"/mind remember Lin sings {flag}")["entity_name"] for flag in ("", '--about ""')] == ["Lin", ""]
