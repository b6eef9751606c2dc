"""The /mind lines, and that the user can read, correct and forget whatever a mind holds."""

import json

import pytest

from muse.core.commands import parse_line, preview, run_line
from muse.core.demo import fill_demo
from muse.core.errors import MuseError

WORK = ("tasks", "letters", "skills", "consent", "runs", "policy", "projects", "agents")


def test_what_an_agent_observed_about_lin_is_in_her_brief_is_recalled_and_can_be_forgotten(shell):
    shell("wechat", "note", "Lin", "moving in March")
    arguments = json.dumps({"content": "Lin is afraid of [/] geese", "entity_name": "Lin"})
    kept = shell.json("call", "mind_observe", arguments)["id"]
    assert "Lin is afraid of [/] geese" in shell("wechat", "brief", "Lin").stdout
    assert [each["id"] for each in shell.json("mind", "recall", "geese")] == [kept]
    assert [each["id"] for each in shell.json("search", "geese")] == [kept]
    shell("forget", kept)
    assert shell.json("mind", "recall", "geese") == shell.json("wechat", "brief", "Lin")["memories"] == []


def test_remember_finds_whom_it_is_about_and_its_preview_keeps_nothing(muse, line):
    muse.people.add("小满")
    assert preview(muse, parse_line("/mind remember 小满对花生过敏")) == "Memory · about 小满 · 小满对花生过敏"
    assert line("/mind memories") == []
    assert line("/mind remember 小满对花生过敏 --grip iron")["entity"] == "person-1"
    assert line("/mind remember it's #1 --really")["content"] == "it's #1 --really"
    assert [each["grip"] for each in line("/mind memories --about xiaoman")] == ["iron"]


def test_loops_are_opened_listed_and_resolved(line):
    line("/mind loop answer Kai --status burning")
    assert line("/mind")["summary"] == "0 memories · 1 open loop"
    assert line("/mind resolve kai rang him")["resolution_note"] == "rang him"
    assert (line("/mind loops"), len(line("/mind loops --all"))) == ([], 1)


def test_the_users_edit_keeps_a_version_and_can_be_undone(muse, line):
    line("/mind remember tea at three --about Atlas")
    edited = line('/muse edit memory-1 --content tea at four --grip iron --about ""')
    assert (edited["content"], edited["grip"], edited["entity"]) == ("tea at four", "iron", "")
    assert line("/muse show version-1")["content"] == "tea at three"
    with pytest.raises(MuseError, match="iron, strong"):
        line("/muse edit memory-1 --grip tight")
    muse.undo()
    assert line("/muse show memory-1")["entity_name"] == "Atlas"


@pytest.fixture
def demo(muse, tool):
    fill_demo(muse)
    tool("relate", action="feel", entity="Lin", feeling="fond")
    tool("entity", action="relate", from_entity_id="Priya", to_entity_id="The draft", relation_type="reads")
    tool("context", action="set", summary="x", recall_contracts=[{"title": "y"}])
    tool("wake_log", action="log", summary="x")
    tool("trigger", action="set", type="no_contact", entity="Lin")
    return muse


def test_every_record_of_the_demo_mind_has_a_page_and_every_line_draws(demo):
    records = [record for table in demo.store.tables("mind/companion") for record in table.all()]
    assert {"memory", "link", "loop", "core", "vow", "anchor", "version"} <= {each.stored_as.noun for each in records}
    assert {memory.vividness for memory in demo.mind().memories.all()} >= {"crystalline", "vivid", "soft", "faded"}
    assert all(demo.describe(demo.get(record.id)).blocks for record in records if record.id != "relation-1")
    for words in ("", "recall 桂花", "memories", "loops", "identity", "entities", "dream", "imagine", "upkeep", *WORK):
        answer = run_line(demo, f"/mind {words}")
        assert answer.ok
        assert demo.to_json(answer.value)
        assert answer.page().blocks


def test_the_user_can_correct_and_forget_each_kind_and_undo_that(demo, line):
    for record, flag, field in (
        ("core-1", "content", "content"),
        ("vow-1", "content", "content"),
        ("anchor-1", "content", "content"),
        ("loop-1", "content", "content"),
        ("desire-1", "want", "want"),
        ("feeling-1", "feeling", "feeling"),
        ("state-1", "mood", "mood"),
        ("entity-1", "name", "name"),
        ("relation-1", "type", "relation_type"),
        ("engagement-1", "note", "note"),
        ("memory-1", "text", "content"),
        ("task-2", "title", "title"),
        ("letter-1", "content", "content"),
        ("skill-1", "content", "content"),
        ("project-1", "summary", "summary"),
        ("agent-1", "name", "name"),
        ("context-1", "summary", "summary"),
        ("wake-1", "summary", "summary"),
    ):
        assert line(f"/muse edit {record} --{flag} corrected")[field] == "corrected"
        line(f"/muse forget {record}")
        with pytest.raises(MuseError):
            line(f"/muse show {record}")
        demo.undo()
        assert line(f"/muse show {record}")[field] == "corrected"
    assert line("/muse edit link-1 --strength ghost")["strength"] == "ghost"
