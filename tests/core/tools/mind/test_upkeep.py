"""Upkeep: each pass, the lease, and that it neither floods nor rewrites."""

import json
from datetime import timedelta

import pytest

from muse.core.mind.proposals import ProposalDraft
from muse.core.mind.upkeep import run_upkeep
from muse.core.store.lock import hold_lock

from .conftest import ids

ALIKE = ("Repotted the lemon tree on the balcony", "The lemon tree on the balcony has flowers")


def counts(muse):
    done = run_upkeep(muse.store, muse.minds(), force=True)
    assert [each.error for each in done.passes if each.error] == []
    return {each.name: each.count for each in done.passes if each.count}


def waiting(muse, kind):
    return [proposal for proposal in muse.review.list() if proposal.kind == kind]


def alike_pairs(muse, numbers):
    with muse.store.change("remember"):
        for n in numbers:
            for ending in ("x", "y"):
                muse.mind().observe(f"aa{n}z bb{n}z cc{n}z {ending}{n}z")


def test_with_no_mind_upkeep_touches_nothing(muse, home):
    assert run_upkeep(muse.store, muse.minds()) is None
    assert run_upkeep(muse.store, muse.minds(), force=True).passes == []
    assert not home.exists()


def test_links_and_merges_are_only_proposed_once_and_happen_on_accepting(muse, tool, observe):
    first, second = map(observe, ALIKE)
    kept, _ = observe("The spare key is under the pot"), observe("the spare key is under the pot!")
    mind_file, history = muse.store.stamps()["mind/companion"], muse.history()
    assert counts(muse) == {"propose links and merges": 2}
    assert (muse.store.stamps()["mind/companion"], muse.history()) == (mind_file, history)
    after = muse.store.stamps()
    assert (counts(muse), muse.store.stamps()) == ({}, after)
    assert ids(tool("propose", action="list")) == [proposal.id for proposal in muse.review.list()]
    for proposal in muse.review.list():
        tool("propose", action="review", proposal_id=proposal.id, decision="accept", feedback_note="yes")
    assert ids(tool("link", action="trace", id=first)) == [second]
    assert ids(tool("search", query="spare key")) == [kept]
    assert (counts(muse), tool("propose", action="stats")["accept_rate"]) == ({}, 1)


def test_a_rejected_proposal_does_not_come_back_under_any_kind(muse, clock, observe):
    list(map(observe, ALIKE))
    counts(muse)
    muse.review.reject("proposal-1")
    clock.advance(timedelta(days=30))
    counts(muse)
    assert muse.review.list() == []


def test_the_queue_is_not_flooded_nor_refilled_on_the_same_day(muse, clock):
    alike_pairs(muse, range(40))
    counts(muse)
    assert len(muse.review.list()) == 4
    for proposal in muse.review.list()[:2]:
        muse.review.accept(proposal.id)
    counts(muse)
    assert len(muse.review.list()) == 2
    clock.advance(timedelta(days=1))
    counts(muse)
    assert len(muse.review.list()) == 4


def test_a_kind_that_is_turned_down_rests_for_a_week(muse, clock):
    alike_pairs(muse, range(20))
    counts(muse)
    for proposal in muse.review.list():
        muse.review.reject(proposal.id)
    clock.advance(timedelta(days=6))
    counts(muse)
    assert muse.mind().proposals.count_free_slots("link") == len(muse.review.list()) == 0
    clock.advance(timedelta(days=1))
    assert muse.mind().proposals.count_free_slots("link") == 4


def test_a_crowded_queue_takes_only_the_first_of_another_kind(muse):
    proposals = muse.mind().proposals
    findings = [ProposalDraft("x", "mind loop", {"content": "x"}, str(n)) for n in range(20)]
    made = [len(proposals.offer(kind, findings)) for kind in ("link", "merge", "rescue", "rescue", "fact")]
    assert made == [4, 4, 1, 0, 12]


@pytest.mark.parametrize(("first", "second"), [("at 3", "at 4"), ("is", "is not"), ("三点", "四点")])
def test_memories_that_differ_in_a_figure_or_a_negation_are_never_merged(muse, observe, first, second):
    for words in (first, second):
        observe(f"The harbour ferry towards northern island villages leaves pier west daily, weather willing {words}")
    counts(muse)
    assert [proposal.kind for proposal in muse.review.list()] == ["link"]


def test_the_entries_of_a_routine_are_neither_merged_nor_linked(muse, observe):
    for day in range(1, 6):
        observe("Took the pill after breakfast", at=f"2026-11-0{day}")
        observe(f"Ran {day} km along the river this morning", at=f"2026-11-0{day}")
    assert counts(muse) == {}


def test_orphans_that_name_one_person_are_one_proposal(muse, clock, tool, observe):
    hums, _, moved = (observe(f"Lin {words}") for words in ("hums while cooking", "keeps bees", "sold the van"))
    muse.people.add("Lin")
    clock.advance(timedelta(days=7))
    counts(muse)
    (proposal,) = muse.review.list()
    assert (proposal.title, "keeps bees" in proposal.why) == ("File 3 memories under Lin", True)
    tool("entity", action="link", observation_id=hums, name="Kitchen")
    muse.review.accept(proposal.id)
    assert ids(tool("query", entity="Lin")) == [moved, "memory-2"]


def test_the_threshold_follows_the_accept_rate(muse, clock, tool):
    alike_pairs(muse, range(20))
    thresholds = []
    for decide in (muse.review.reject, muse.review.accept, muse.review.accept):
        counts(muse)
        thresholds.append(tool("propose", action="stats")["threshold"])
        for proposal in waiting(muse, "link"):
            decide(proposal.id)
        clock.advance(timedelta(days=7))
        for proposal in waiting(muse, "rescue"):
            muse.review.reject(proposal.id)
    counts(muse)
    assert thresholds == [0.5, 0.7, 0.5]
    assert tool("health", section="proposals")["proposals"]["threshold"] < 0.5


def test_memories_that_keep_being_recalled_together_are_counted_and_proposed(muse, tool, observe):
    pair = [observe("harbour fog before sunrise, ferry late"), observe("invoice for harbour dues paid online")]
    for _ in range(5):
        tool("search", query="harbour")
    assert counts(muse) == {"count recalls": 1, "propose links and merges": 1}
    assert list(waiting(muse, "link")[0].about) == pair


def test_an_orphan_is_offered_a_home_after_a_week(muse, clock, tool, observe):
    named = observe("Lin hums while cooking")
    muse.people.add("Lin")
    observe("copper kettle whistles loudly downstairs")
    observe("copper kettle needs descaling soon")
    assert counts(muse) == {}
    clock.advance(timedelta(days=7))
    assert counts(muse)["rescue orphans"] == 2
    assert counts(muse) == {}
    for proposal in waiting(muse, "rescue"):
        muse.review.accept(proposal.id)
    assert tool("pull", id=named)["entity_name"] == "Lin"
    assert tool("health", section="orphans")["orphans"]["count"] == 0


def test_references_that_a_hand_edit_broke_are_repaired(muse, home, tool, observe):
    first, second = observe("one"), observe("two", entity_name="Atlas")
    tool("link", action="create", source_id=first, target_id=second)
    tool("loop", action="open", content="x", linked_entity_ids=[first, second])
    path = home / "mind" / "companion.json"
    data = json.loads(path.read_bytes())
    del data["memories"]["1"], data["entities"]["1"]
    path.write_text(json.dumps(data))
    assert counts(muse) == {"repair references": 3}
    assert counts(muse) == {}
    left = tool("pull", id=second)
    assert (left["content"], left["entity"], tool("health")["storage"]["links"]) == ("two", "", 0)
    assert tool("loop", action="list")["results"][0]["linked_entity_ids"] == [second]


def test_forgetting_a_memory_withdraws_the_proposals_about_it(muse, line, observe):
    list(map(observe, ALIKE))
    counts(muse)
    line("/muse forget memory-1")
    assert muse.review.list() == []


def test_a_core_challenged_in_anothers_name_is_proposed_as_a_paradox(muse, tool):
    for name in ("Candour", "Curiosity", "Gentleness"):
        tool("identity", action="seed", name=name, content=f"I keep to {name}")
    tool("identity", action="challenge", core_id="core-1", evidence="I was tired")
    assert counts(muse) == {}
    tool("identity", action="challenge", core_id="core-1", evidence="gentleness made me hold back")
    assert counts(muse) == {"detect paradoxes": 1}
    muse.review.accept("proposal-1")
    (loop,) = tool("loop", action="list")["results"]
    assert (loop["status"], loop["linked_entity_ids"]) == ("burning", ["core-1", "core-3"])


def test_a_round_runs_every_quarter_hour_in_whoever_holds_the_lease(muse, home, clock, tool, observe):
    kept = observe("x")
    assert run_upkeep(muse.store, muse.minds()) is not None
    clock.advance(timedelta(minutes=14))
    assert run_upkeep(muse.store, muse.minds()) is None
    clock.advance(timedelta(days=7))
    with hold_lock(home / "upkeep.lock"):
        assert run_upkeep(muse.store, muse.minds()) is None
    assert tool("pull", id=kept)["vividness"] == "vivid"
    run_upkeep(muse.store, muse.minds(), force=True)
    assert tool("pull", id=kept)["vividness"] == "soft"


def test_a_failing_pass_stops_neither_the_others_nor_the_other_minds(muse, home, clock, tool, observe):
    muse.configure("tenants", "scout")
    kept = observe("x")
    observe("y", mind="scout")
    (home / "mind" / "scout.json").write_bytes(b"{")
    (home / "review.json").write_bytes(b"")
    clock.advance(timedelta(days=7))
    failed = {(each.mind, each.name) for each in run_upkeep(muse.store, muse.minds()).passes if each.error}
    assert {("companion", "repair references"), ("scout", "fade")} <= failed
    assert tool("pull", id=kept)["vividness"] == "soft"
    assert "repair references" in tool("health", section="upkeep")["upkeep"]["failed"]


def test_health_reports_each_section(tool, observe):
    observe("alone")
    report = tool("health")
    assert (report["storage"]["memories"], report["orphans"]["count"], report["embeddings"]["enabled"]) == (1, 1, False)
    assert list(tool("health", section="storage")) == ["storage"]


def test_accepting_everything_works_when_one_proposal_merges_away_what_another_names(muse, line, tool, observe):
    observe("The spare key is under the pot")
    going = observe("The spare key is under the pot", charge=["calm"])
    observe("first snow", charge=["calm"])
    counts(muse)
    tool("dream", seed=going)
    assert [each["kind"] for each in line("/muse accept --all")] == ["merge", "fragment"]
    assert tool("pull", id="memory-4")["drawn_from"] == ["memory-1", "memory-3"]
