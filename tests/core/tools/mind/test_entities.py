"""Entities, and that a person entity is the person in People."""

from datetime import timedelta

import pytest

from muse.core.errors import AmbiguousError
from muse.core.overview.brief import memories_about
from muse.core.tools.call import call

from .conftest import ids, traces


def brief(line, name):
    return [memory["id"] for memory in line(f"/wechat brief {name}")["memories"]]


def test_entities_are_created_renamed_related_and_read(tool, refused, observe):
    atlas = tool("entity", action="create", name="Atlas", entity_type="project")["id"]
    acme = tool("entity", action="create", name="Acme", entity_type="organization")["id"]
    memory = observe("shipped", entity_name="ＡＴＬＡＳ")
    tool("entity", action="relate", from_entity_id=acme, to_entity_id=atlas, relation_type="funds")
    tool("entity", action="update", entity_id=atlas, name="Globe", description="maps")
    found = tool("entity", action="get", name="Atlas")
    assert (found["id"], found["name"], ids(found, "memories")) == (atlas, "Globe", [memory])
    assert [(each["from_name"], each["relation_type"]) for each in found["relations"]] == [("Acme", "funds")]
    assert ids(tool("entity", action="list", entity_type="project")) == [atlas]
    assert "already" in refused("entity", action="update", entity_id=acme, name="globe")
    assert "already" in refused("entity", action="create", name="Acme", entity_type="place")


def test_backfill_ties_memories_that_name_one_known_entity(muse, tool, observe):
    lin, mother = observe("Lin's kettle broke"), observe("小林妈妈下周手术")
    for words in ("Linda called", "Lin met 小林", "it will rain"):
        observe(words)
    for name in ("Lin", "小林", "小林妈妈", "Will"):
        muse.people.add(name)
    assert tool("entity", action="backfill", dry_run=True)["linked"] == 2
    assert tool("pull", id=lin)["entity"] == ""
    tied = tool("entity", action="backfill")["results"]
    assert [(each["id"], each["entity_name"]) for each in tied] == [(lin, "Lin"), (mother, "小林妈妈")]


def test_a_person_entity_is_started_in_people_and_an_untyped_name_is_not(muse, tool, observe):
    observe("kick-off", entity_name="Atlas")
    made = tool("entity", action="create", name="Mei", entity_type="person", description="collects maps")
    assert [(person.id, person.name) for person in muse.people.list()] == [(made["id"], "Mei")]
    assert [memory.content for memory in memories_about(muse, made["id"])] == ["collects maps"]
    muse.notes.add("Kai", "climbs")
    assert {each["name"] for each in tool("entity", action="list", entity_type="person")["results"]} == {"Mei", "Kai"}


def test_memories_follow_a_rename_and_a_merge_and_its_undo(muse, line, tool, observe):
    muse.notes.add("Lin", "tea")
    muse.notes.add("林薇", "茶")
    first, second = observe("likes jasmine", entity_name="lin"), observe("怕冷", entity_name="林薇")
    muse.people.update("Lin", name="Lin Wei")
    assert tool("pull", id=first)["entity_name"] == "Lin Wei"
    muse.people.merge("林薇", "Lin Wei")
    assert brief(line, "Lin Wei") == ids(tool("query", entity="林薇")) == [second, first]
    assert [each["memory_count"] for each in tool("entity", action="list")["results"]] == [2]
    muse.undo()
    assert brief(line, "林薇") == [second]


def test_a_name_that_later_becomes_a_person_is_that_person(muse, line, tool, observe):
    memory = observe("plays the oboe", entity_name="Noor")
    person = muse.people.add("Noor")
    assert brief(line, "Noor") == [memory]
    assert ids(tool("entity", action="list")) == [person.id]
    line("/mind upkeep")
    muse.people.update("Noor", name="N. Haddad")
    muse.people.update("N. Haddad", without=["Noor"])
    assert brief(line, "Haddad") == [memory]


def test_the_user_sees_every_minds_memories_in_a_brief_and_an_agent_only_its_own(muse, line, observe):
    muse.configure("tenants", "scout")
    muse.notes.add("Lin", "tea")
    observe("ours", entity_name="Lin")
    observe("theirs", entity_name="Lin", mind="scout")
    assert {each["content"] for each in line("/wechat brief Lin")["memories"]} == {"ours", "theirs"}
    answer = call(muse, "wechat_brief", {"contact": "Lin"}, mind="scout")
    assert [each["content"] for each in answer.structured["memories"]] == ["theirs"]
    muse.configure("areas", "people")
    assert "ours" not in call(muse, "wechat_brief", {"contact": "Lin"}).text


def test_with_people_closed_no_tool_reads_or_writes_them(muse, line, tool, refused, observe):
    muse.people.add("Lin Wei", aliases=["Secret Alias"])
    theirs = line("/mind remember Likes jasmine tea --about Lin Wei")["id"]
    muse.configure("areas", "mind")
    stamp = muse.store.stamps()["people"]
    seen = [tool("entity", action="list"), tool("pull", id=theirs), tool("subconscious"), tool("dream", seed=theirs)]
    assert "Lin" not in str([*seen, tool("search", query="tea")])
    refused("entity", action="get", name="person-1")
    refused("entity", action="get", name="Secret Alias")
    tool("entity", action="create", name="Zed", entity_type="person")
    own = observe("walks fast", entity_name="Lin Wei")
    line("/mind upkeep")
    assert tool("pull", id=own)["entity"].startswith("entity-")
    assert muse.store.stamps()["people"] == stamp
    assert brief(line, "Lin Wei") == [own, theirs]


def test_a_damaged_mind_leaves_the_brief_working(muse, home, line, observe):
    muse.notes.add("Lin", "tea")
    observe("x", entity_name="Lin")
    (home / "mind" / "companion.json").write_bytes(b"")
    assert brief(line, "Lin") == []


@pytest.mark.parametrize("forgotten_first", [False, True])
def test_purging_a_person_leaves_no_memory_of_them_in_any_mind(muse, home, clock, line, tool, observe, forgotten_first):
    muse.configure("tenants", "scout")
    observe("SECRET before she was in People", entity_name="Quilla")
    muse.notes.add("Quilla", "a note")
    kept = observe("the weather", charge=["calm"])
    about = observe("SECRET illness", entity_name="Quilla", charge=["calm"])
    gone = observe("SECRET deleted earlier", entity_name="Quilla")
    observe("SECRET elsewhere", entity_name="Quilla", mind="scout")
    tool("edit", action="content", observation_id=about, content="SECRET recovery")
    tool("pull", id=about, process=True, processing_note="SECRET worry")
    tool("link", action="create", source_id=about, target_id=gone)
    tool("loop", action="open", content="SECRET visit", linked_entity_ids=["Quilla"])
    tool("relate", action="feel", entity="Quilla", feeling="SECRET fondness")
    muse.review.accept(tool("dream", seed=about, dream_mode="emotional_chain")["proposal"]["id"])
    clock.advance(timedelta(days=1))
    tool("edit", action="delete", observation_id=gone)
    tool("search", query="SECRET")
    if forgotten_first:
        line("/wechat forget Quilla")
    line("/wechat forget Quilla --purge")
    assert traces(home, "SECRET") == traces(home, "Quilla") == []
    assert ids(tool("query")) == [kept]
    assert tool("pull", id=kept)["links"] == []


def test_purging_a_memory_takes_its_versions_and_spares_its_namesake_in_another_mind(muse, home, line, tool, observe):
    muse.configure("tenants", "scout")
    for mind, word in (("companion", "SECRET"), ("scout", "harmless")):
        observe(f"{word} words here", mind=mind)
        observe(f"{word} words here", mind=mind)
    line("/mind upkeep")
    line("/mind merge memory-2 memory-1")
    line("/muse edit memory-1 --content SECRET again")
    line("/muse forget memory-1 --purge")
    assert traces(home, "SECRET") == []
    assert tool("query", mind="scout")["total"] == 2
    assert [proposal.mind for proposal in muse.review.list()] == ["scout"]


def test_a_damaged_people_file_leaves_the_mind_working_and_is_left_alone(muse, home, line, tool, observe):
    muse.notes.add("Lin", "tea")
    before = observe("jasmine", entity_name="Lin")
    whole = (home / "people.json").read_bytes()
    (home / "people.json").write_bytes(whole[:20])
    after = observe("more jasmine", entity_name="Lin")
    assert set(ids(tool("search", query="jasmine"))) == {before, after}
    assert (home / "people.json").read_bytes() == whole[:20]
    (home / "people.json").write_bytes(whole)
    assert brief(line, "Lin") == [after, before]


def test_part_of_a_name_means_the_person_to_the_user_and_is_pointed_out_to_an_agent(muse, line, tool):
    ana, man = muse.people.add("Ana Souza"), muse.people.add("林小满")
    assert line("/mind remember likes rain --about 小满")["entity"] == man.id
    kept = tool("observe", content="throws pots", entity_name="Ana")
    assert (kept["entity"], kept["near_matches"]) == ("entity-1", {ana.id: "Ana Souza"})
    muse.people.add("王小满")
    with pytest.raises(AmbiguousError):
        line("/mind remember likes snow --about 小满")


def test_purging_a_memory_that_was_merged_away_takes_its_words_out_of_the_one_that_stays(home, line, tool, observe):
    kept, going = observe("the key"), observe("SECRET first")
    tool("edit", action="content", observation_id=going, content="SECRET second")
    line(f"/mind merge {going} {kept}")
    assert len(tool("pull", id=kept)["versions"]) == 2
    line(f"/muse forget {going} --purge")
    assert (traces(home, "SECRET"), tool("pull", id=kept)["content"]) == ([], "the key")


def test_a_project_or_an_agent_is_an_entity_of_that_type_by_its_name_or_its_id(tool, observe):
    project = tool("project", action="create", name="Kite", lifecycle_status="completed")
    tool("agent", action="create", name="Reader")
    kept = [observe("x", entity_name=name) for name in (project["id"], "kite", "Reader")]
    listed = [(each["name"], each["entity_type"]) for each in tool("entity", action="list")["results"]]
    assert (listed, project["lifecycle_status"]) == ([("Kite", "project"), ("Reader", "agent")], "done")
    assert ids(tool("project", action="get", name="Kite"), "memories") == [kept[1], kept[0]]
