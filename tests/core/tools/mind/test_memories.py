"""Keeping, reading and changing memories through the tools."""

from datetime import timedelta

import pytest

from muse.core.tools import catalog
from muse.core.tools.call import call

from .conftest import ids

TOOLS = """observe search query pull edit memory timeline territory link entity loop identity vow anchor state relate
desire dream subconscious maintain propose health"""


def test_every_memory_tool_is_offered_with_a_schema():
    offered = {tool.name: tool for tool in catalog.list_tools(["mind"])}
    assert {f"mind_{name}" for name in TOOLS.split()} <= offered.keys()
    assert all(tool.schema["type"] == "object" and tool.description for tool in offered.values())


def test_a_memory_starts_with_the_default_texture(tool):
    kept = tool("observe", content="  The kettle is in the blue box ")
    assert (kept["id"], kept["content"], kept["at"]) == (
        "memory-1",
        "The kettle is in the blue box",
        "2026-11-10T10:00:00+08:00",
    )
    texture = [kept[part] for part in ("territory", "salience", "vividness", "grip", "phase")]
    assert texture == ["episodic", "active", "vivid", "present", "fresh"]


def test_a_memory_keeps_all_that_it_is_given(tool):
    given = {"context": "supper", "tags": ["家人"], "territory": "kin", "grip": "strong", "somatic": "chest"}
    tool("observe", mode="journal", content="桂花开了", at="2026-03-05T00:30:00", charge="warm, 想念", **given)
    kept = tool("pull", id="memory-1")
    assert given.items() <= kept.items()
    assert (kept["mode"], kept["at"], kept["charge"]) == ("journal", "2026-03-05T00:30:00+08:00", ["warm", "想念"])


def test_texture_may_come_as_one_object(tool, refused):
    assert tool("observe", content="x", texture={"grip": "iron", "charge": ["awe"]})["grip"] == "iron"
    assert "iron, strong" in refused("observe", content="x", texture={"grip": "tight"})


def test_a_whisper_starts_dormant(tool):
    assert tool("observe", mode="whisper", content="maybe")["grip"] == "dormant"


@pytest.mark.parametrize(
    ("name", "arguments", "says"),
    [
        ("observe", {"content": "x", "territory": "space"}, "self, us, craft"),
        ("observe", {"content": "x", "mode": "shout"}, "observe, journal, whisper"),
        ("observe", {"content": " "}, "empty"),
        ("observe", {"content": "x" * 100_001}, "100,000"),
        ("observe", {"content": "x", "at": "whenever"}, "not a date"),
        ("observe", {"content": "x", "at": "0001-01-01T00:00:00"}, "out of range"),
        ("observe", {"content": " ", "entity_name": "Atlas"}, "empty"),
        ("observe", {"content": "x", "entity_name": "entity-9"}, "no entity-9"),
        ("pull", {"id": "memory-9"}, "No memory"),
        ("link", {"action": "create", "source_id": "1", "target_id": "2", "strength": "x"}, "weak, ghost"),
        ("entity", {"action": "create", "name": "x", "entity_type": "pet"}, "person, project"),
        ("dream", {"dream_mode": "lucid"}, "emotional_chain"),
        ("desire", {"action": "create", "want": "x", "intensity": "huge"}, "burning, persistent"),
        ("health", {"section": "teeth"}, "orphans"),
        ("state", {"energy": 7}, "0 to 1"),
        ("timeline", {"start_date": "2026-05-02", "end_date": "2026-05-01"}, "Swap"),
    ],
)
def test_a_wrong_value_is_refused_with_what_would_do_and_changes_nothing(muse, refused, name, arguments, says):
    assert says in refused(name, **arguments)
    assert muse.store.stamps() == {}


def test_search_ranks_and_explains_without_writing_the_mind(muse, tool, observe):
    observe("Bought flour and eggs")
    wanted = observe("The steel bicycle felt heavy on the hill")
    chinese = observe("周末骑自行车去西湖")
    before = muse.store.stamps()
    best = tool("search", query="which bicycle was heavy?")["results"][0]
    assert (best["id"], best["content"]) == (wanted, "The steel bicycle felt heavy on the hill")
    assert best["score"] == pytest.approx(sum(best["parts"].values()), abs=0.01)
    assert ids(tool("search", query="自行车")) == [chinese]
    assert muse.store.stamps() == before


def test_search_narrows_by_territory_entity_and_confidence(tool, observe):
    craft = observe("sanding the table", territory="craft")
    atlas = observe("a table of results", entity_name="Atlas")
    assert ids(tool("search", query="table", territory="craft")) == [craft]
    assert ids(tool("search", query="table", entity="atlas")) == [atlas]
    assert ids(tool("search", query="table", entity="nobody")) == []
    vague = {"query": "table giraffe volcano orchestra", "confidence_threshold": 0.9}
    assert tool("search", **vague) == {"results": [], "below_threshold": 2}
    assert [each["below_threshold"] for each in tool("search", shadow_mode=True, **vague)["results"]] == [True, True]


def test_query_filters_and_sorts(tool, observe):
    old = observe("an old oak", at="2026-01-01", grip="iron", charge=["Awe"], context="walk")
    mid = observe("a young birch", at="2026-11-01", salience="background", entity_name="Park", context="walk")
    new = observe("an oak table", territory="craft", tags=["wood"])
    assert ids(tool("query")) == [new, mid, old]
    assert ids(tool("query", days=30)) == [new, mid]
    assert ids(tool("query", sort_by="grip", limit=2)) == [old, new]
    assert ids(tool("query", query="oak", sort_by="oldest")) == [old, new]
    for filters, found in (
        ({"grip": "iron"}, old),
        ({"charge": "awe"}, old),
        ({"salience": "background"}, mid),
        ({"entity": "Park"}, mid),
        ({"territory": "craft"}, new),
        ({"tags": ["wood"]}, new),
        ({"query": "oak", "days": 30}, new),
    ):
        assert ids(tool("query", **filters)) == [found]


def test_a_timeline_is_in_time_order_and_includes_both_local_days(tool, observe):
    late = observe("late swim", at="2026-03-06T23:50", entity_name="Pool")
    early = observe("early swim", at="2026-03-05T00:10", territory="body")
    before, after = observe("before", at="2026-03-04T23:50"), observe("after", at="2026-03-07T00:00")
    assert ids(tool("timeline")) == [before, early, late, after]
    assert ids(tool("timeline", start_date="2026-03-05", end_date="2026-03-06")) == [early, late]
    assert ids(tool("timeline", query="swim")) == [early, late]
    assert ids(tool("timeline", entity_name="Pool")) == [late]
    assert ids(tool("timeline", territory="body")) == [early]
    assert ids(tool("timeline", limit=1)) == [after]


def test_territories_are_counted_and_read(tool, observe):
    kin = observe("a", territory="kin")
    observe("b")
    counts = {each["territory"]: each["count"] for each in tool("territory", action="list")["results"]}
    assert (len(counts), counts["kin"], counts["episodic"], counts["self"]) == (8, 1, 1, 0)
    assert ids(tool("territory", action="read", territory="kin")) == [kin]


@pytest.mark.parametrize(
    ("action", "fronted", "arguments"),
    [
        ("get", "pull", {"id": "memory-1"}),
        ("recent", "query", {"days": 1}),
        ("lookup", "query", {"query": "oak"}),
        ("search", "search", {"query": "oak"}),
        ("timeline", "timeline", {"territory": "kin"}),
        ("territory", "territory", {}),
    ],
)
def test_the_one_door_answers_as_the_tool_behind_it(tool, observe, action, fronted, arguments):
    observe("an oak", territory="kin")
    observe("a birch", at="2026-01-01")
    answer = tool("memory", action=action, **arguments)
    assert answer == tool(fronted, **arguments)
    assert answer.get("results", answer)


def test_three_engagements_advance_the_phase_and_reading_does_not(tool, observe):
    kept = observe("the argument")
    assert [tool("pull", id=kept)["phase"] for _ in range(4)] == ["fresh"] * 4
    phases = [tool("pull", id=kept, process=True, processing_note=f"look {n}")["phase"] for n in range(12)]
    assert phases == ["fresh"] * 2 + ["active"] * 3 + ["processing"] * 3 + ["metabolized"] * 4
    assert [each["note"] for each in tool("pull", id=kept)["notes"]][:2] == ["look 0", "look 1"]


def test_edits_keep_every_version(tool, refused, observe):
    kept = observe("meet at three")
    tool("edit", action="content", observation_id=kept, content="meet at four", reason="misheard")
    tool("edit", action="texture", observation_id=kept, grip="iron", charge=["calm"])
    tool("edit", action="texture", observation_id=kept, fields={"grip": "iron"})
    now = tool("pull", id=kept)
    assert (now["content"], now["grip"], now["revision"]) == ("meet at four", "iron", 3)
    assert [(each["content"], each["grip"], each["reason"]) for each in now["versions"]] == [
        ("meet at three", "present", "misheard"),
        ("meet at four", "present", ""),
    ]
    assert ids(tool("search", query="three")) == []
    assert "revision 3" in refused("edit", action="content", observation_id=kept, content="x", expected_revision=1)
    assert "Nothing to change" in refused("edit", action="texture", observation_id=kept)


def test_a_delete_takes_links_and_anchors_along_and_the_user_can_undo_it(muse, tool, refused, observe):
    first, second = observe("one"), observe("two")
    tool("link", action="create", source_id=first, target_id=second)
    tool("anchor", action="create", content="uno", triggers_memory_id=first)
    tool("edit", action="content", observation_id=first, content="one, really")
    whole = tool("pull", id=first)
    tool("edit", action="delete", observation_id=first)
    refused("pull", id=first)
    assert tool("pull", id=second)["links"] == tool("anchor", action="list")["results"] == []
    muse.undo(muse.history()[0].id)
    back = tool("pull", id=first)
    assert [len(back[part]) for part in ("links", "versions", "anchors")] == [1, 1, 1]
    assert back["content"] == whole["content"]


def test_links_run_both_ways_unless_told_and_can_be_traced_and_chained(tool, refused, observe):
    a, b, c, d = map(observe, ("ash", "beech", "cedar", "date"))
    made = tool("link", action="create", source_id=a, target_id=b, strength="weak")
    assert (made["resonance_type"], made["bidirectional"]) == ("semantic", True)
    tool("link", action="create", source_id=a, target_id=c, strength="iron", resonance_type="causal")
    tool("link", action="create", source_id=c, target_id=d, bidirectional=False)
    traced = tool("link", action="trace", id=b, depth=3)["results"]
    assert [(each["id"], each["depth"]) for each in traced] == [(a, 1), (c, 2), (d, 3)]
    assert ids(tool("link", action="trace", id=b, depth=1)) == [a]
    assert ids(tool("link", action="trace", id=d)) == []
    assert ids(tool("link", action="chain", id=a)) == [c, d]
    assert tool("link", action="create", source_id=b, target_id=a, strength="strong")["id"] == made["id"]
    assert "two different" in refused("link", action="create", source_id=a, target_id=a)


def test_a_year_fades_untouched_memories_and_leaves_iron_ones(muse, clock, tool, observe):
    kept = {
        "plain": observe("plain"),
        "strong": observe("strong", grip="strong", vividness="crystalline"),
        "iron": observe("iron", grip="iron"),
        "foundational": observe("foundational", salience="foundational"),
        "tended": observe("tended"),
    }
    changes, last = [], {}
    for day in range(366):
        if day % 5 == 0 and day:
            muse.mind().engage(kept["tended"])
        tool("maintain", action="decay")
        for name, memory_id in kept.items():
            memory = muse.mind().memories.get(memory_id)
            if last.setdefault(name, now := (memory.vividness, memory.grip)) != now:
                changes.append((day, name, *now))
            last[name] = now
        clock.advance(timedelta(days=1))
    assert changes == [
        (7, "plain", "soft", "present"),
        (7, "strong", "vivid", "strong"),
        (30, "plain", "fragmentary", "present"),
        (30, "strong", "soft", "strong"),
        (60, "strong", "soft", "present"),
        (90, "plain", "faded", "present"),
        (90, "strong", "fragmentary", "present"),
        (120, "plain", "faded", "loose"),
        (120, "strong", "fragmentary", "loose"),
    ]
    assert ids(tool("search", query="plain")) == [kept["plain"]]


def test_fading_can_be_previewed_lowers_rank_and_is_undone_by_an_engagement(muse, clock, tool, observe):
    faded, firm = observe("the red door", grip="strong"), observe("the red gate", grip="iron")
    clock.advance(timedelta(days=200))
    history = muse.history()
    preview = tool("maintain", action="decay", dry_run=True)
    assert preview["changes"] == [
        {"id": faded, "vividness": {"from": "vivid", "to": "faded"}, "grip": {"from": "strong", "to": "loose"}}
    ]
    assert [tool("maintain", action="decay")["faded"] for _ in range(2)] == [1, 0]
    assert muse.history() == history
    assert ids(tool("search", query="red")) == [firm, faded]
    back = tool("pull", id=faded, process=True)
    assert (back["vividness"], back["grip"]) == ("vivid", "strong")


def test_consolidation_previews_then_merges_only_what_says_the_same(tool, observe):
    first = observe("The spare key is under the pot.", tags=["home"])
    again = observe("the spare key is under the pot", tags=["keys"], grip="strong")
    other = observe("ivy")
    observe("Paid 1.5 for the bus")
    observe("Paid 15 for the bus")
    observe("The spare key is under the pot.", at="2025-01-01", context="old flat")
    tool("link", action="create", source_id=first, target_id=other)
    for action in ("consolidate", "full"):
        tool("maintain", action=action)
        assert tool("query")["total"] == 6
    assert tool("maintain", action="consolidate")["groups"][0]["merge"] == [first]
    assert tool("maintain", action="consolidate", dry_run=False)["merged"] == 1
    kept = tool("pull", id=again)
    assert (kept["tags"], kept["links"][0]["target_id"]) == (["keys", "home"], other)
    assert kept["versions"][0]["content"] == "The spare key is under the pot."
    assert tool("query")["total"] == 5


def test_minds_are_kept_apart_by_file(muse, home, tool, refused, observe):
    assert "no mind" in refused("observe", mind="scout", content="x")
    muse.configure("tenants", "scout")
    observe("a private heron", mind="scout", entity_name="Marsh")
    assert b"heron" in (home / "mind" / "scout.json").read_bytes()
    assert ids(tool("search", query="heron")) == ids(tool("entity", action="list")) == []
    refused("pull", id="memory-1")
    assert ids(tool("search", mind="scout", query="heron")) == ["memory-1"]


def test_every_field_can_be_given_flat_or_nested(tool):
    kept = tool("observe", content="x", phase="active", texture={"entity_name": "Atlas"})
    assert (kept["phase"], kept["entity_name"]) == ("active", "Atlas")
    assert (
        tool("edit", action="texture", observation_id=kept["id"], fields={"phase": "processing"})["phase"]
        == "processing"
    )
    moved = tool("edit", action="content", observation_id=kept["id"], fields={"at": "2020-05-01", "entity_name": ""})
    assert (moved["at"][:10], moved["entity"]) == ("2020-05-01", "")


def test_a_listings_text_spares_a_model_the_bookkeeping(muse, observe):
    observe("harbour fog")
    answer = call(muse, "mind_search", {"query": "fog"})
    assert {"revision", "parts"} <= answer.structured["results"][0].keys()
    assert [word in answer.text for word in ("harbour fog", "score", "revision", "parts")] == [True, True, False, False]


@pytest.mark.parametrize(
    ("name", "arguments", "call_to_make"),
    [
        ("pull", {"id": "9"}, "`mind_search`"),
        ("task", {"action": "get", "id": "9"}, "mind_task `list`"),
        ("loop", {"action": "resolve", "id": "9"}, "mind_loop `list`"),
        ("vow", {"action": "reinforce", "vow_id": "9"}, "Action `list`"),
        ("entity", {"action": "get", "name": "nobody"}, "mind_entity `list`"),
    ],
)
def test_an_unknown_id_is_answered_with_a_tool_and_no_command(refused, name, arguments, call_to_make):
    said = refused(name, **arguments)
    assert (call_to_make in said, "`mind " in said) == (True, False)
