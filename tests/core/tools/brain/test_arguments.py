"""The dialect's arguments: words are stored, filters are honoured, and the rest are named in `ignored`."""

import pytest

from muse.core import Companion
from muse.core.exchange.exporting import export_text

from .conftest import ids

WORDS = "quince jelly"
TEXTURE = {"charge": [WORDS], "somatic": WORDS}
NEW_CORE = {"name": "Play", "content": "I try"}
RELATION = {"from_entity_id": "Kiln", "to_entity_id": "Harbour", "relation_type": "at"}
STORED = [
    ("wake_log log", {"summary": "Sorted"}, {"iron_pulls": [WORDS]}),
    ("observe", {"content": "Rain"}, {"mood": WORDS, "relation": {"note": WORDS}}),
    ("observe", {"mode": "journal"}, {"entry": WORDS}),
    ("pull", {"id": "memory-1"}, {"context": WORDS, "charge": [WORDS], "processing_note": WORDS}),
    ("pull", {"id": "memory-1", "process": True}, {"context": WORDS, "charge": [WORDS]}),
    ("identity seed", NEW_CORE, TEXTURE),
    ("identity challenge", {"core_id": "core-1", "evidence": "Rushed"}, {"challenge_description": WORDS}),
    ("anchor create", {"content": "mind the glaze"}, {"charge": [WORDS]}),
    ("vow create", {"content": "I will sweep"}, TEXTURE | {"context_note": WORDS}),
    ("vow reinforce", {"vow_id": "vow-1"}, {"reinforcement_note": WORDS}),
    ("self identity_seed", NEW_CORE, TEXTURE | {"name": WORDS, "content": WORDS, "category": WORDS}),
    ("self identity_reinforce", {"core_id": "core-1", "observation_id": "memory-1"}, {"evidence": WORDS}),
    ("self identity_challenge", {"core_id": "core-1"}, {"challenge_description": WORDS}),
    ("self identity_evolve", {"core_id": "core-1", "new_content": "I wait"}, {"reason": WORDS, "new_name": WORDS}),
    ("self anchor_create", {"anchor_type": "voice", "triggers_memory_id": "memory-1"}, {"content": WORDS}),
    ("self vow_create", {"content": "I will sweep"}, TEXTURE | {"context_note": WORDS, "to_whom": WORDS}),
    ("self vow_reinforce", {"vow_id": "vow-1"}, {"reinforcement_note": WORDS}),
    ("desire create", {"want": "Rain"}, {"somatic": WORDS, "detail": WORDS}),
    ("relate feel", {"entity": "Odile", "feeling": "fond"}, {"charges": [WORDS]}),
    ("letter write", {"content": "Hello"}, {"to_context": WORDS, "charges": [WORDS], "from": WORDS}),
    ("letter write", {"content": "Hello", "to": "rainer"}, {"to_context": WORDS}),
    ("dream", {"mode": "imagine", "seed": "salt"}, {"mood": WORDS}),
    ("unconscious imagine", {"territory": "craft"}, {"mood": WORDS, "seed": WORDS}),
    ("consent grant", {"domain": "emotional_tracking"}, {"context": WORDS}),
    ("consent check", {"domain": "emotional_tracking"}, {"context": WORDS}),
    ("entity create", {"name": "Guild"}, {"primary_context": WORDS}),
    ("entity create", {"name": "Odile", "entity_type": "person"}, {"primary_context": WORDS}),
    ("entity relate", RELATION, {"relation_context": WORDS}),
    ("project create", {"name": "Tiles"}, {"primary_context": WORDS, "tags": [WORDS], "metadata": {"a": WORDS}}),
    ("project update", {"entity_id": "project-1"}, {"primary_context": WORDS}),
    ("agent create", {"name": "Editor"}, {"version": WORDS, "router_agent_entity_id": WORDS}),
    ("agent update", {"entity_id": "agent-1"}, {"accepted_output_modes": [WORDS], "metadata": {"a": WORDS}}),
    ("task create", {"title": "Weigh"}, {"source": WORDS, "estimated_effort": WORDS}),
    ("task update", {"id": "task-1"}, {"linked_observation_ids": [WORDS], "linked_entity_ids": [WORDS]}),
    ("task create_dual", {"title": "Weigh"}, {"reviewer_title": WORDS, "reviewer_description": WORDS, "source": WORDS}),
    ("runtime log_run", {"status": "failed"}, {"error": WORDS, "metadata": {"a": WORDS}, "session_id": WORDS}),
    ("runtime log_run", {}, {"started_at": WORDS, "completed_at": WORDS, "next_wake_at": WORDS}),
    ("runtime set_session", {"session_id": "s-1"}, {"metadata": {"a": WORDS}, "last_resumed_at": WORDS}),
    ("runtime set_policy", {}, {"updated_by": WORDS, "metadata": {"a": WORDS}}),
    ("runtime trigger", {}, {"metadata": {"a": WORDS}, "session_id": WORDS}),
]
RANKING = {"retrieval_profile": "flat", "profile": "benchmark", "rerank_mode": "model", "rerank_top_n": 5}
IGNORED = [
    ("query", {"query": "kiln"}, RANKING | {"recency_boost_days": 3}),
    ("memory search", {"query": "kiln"}, RANKING | {"recency_boost_days": 3}),
    ("search", {"query": "kiln"}, {"recency_boost_days": 3}),
    ("query", {}, {"confidence_threshold": 0.9, "shadow_mode": True, "recency_boost": 0.2}),
    ("dream", {}, {"mood": "quiet"}),
    (
        "context set",
        {"summary": "We fired"},
        {"extraction_mode": "write", "max_fact_candidates": 3, "auto_commit": True, "commitment_mode": "proposal"}
        | {"commitment_threshold": 0.8, "commitment_project_entity_id": "project-1"},
    ),
    ("runtime trigger", {}, {"now": "2030-01-01", "enforce_policy": False, "emit_skill_candidate": True, "limit": 9}),
    ("task list", {}, {"estimated_effort": "10m"}),
]


def _list_outcome(reply):
    """Without the keys that only repeat the call."""
    return {key: value for key, value in reply.items() if key not in ("filter", "confidence")}


def test_the_callers_words_are_stored(brain, studio, muse):
    brain("observe", mind="rainer", content="An export has only the minds that have a file")
    for name, fixed, carriers in STORED:
        for argument, words in carriers.items():
            with muse.store.rehearsal():
                assert "ignored" not in brain(*name.split(), **fixed | {argument: words}), (name, argument)
                assert WORDS in export_text(muse), (name, argument)


def test_a_knob_that_muse_lacks_is_named_and_changes_nothing(brain, studio, muse):
    for name, fixed, knobs in IGNORED:
        with muse.store.rehearsal():
            plain = brain(*name.split(), **fixed)
        with muse.store.rehearsal():
            reply = brain(*name.split(), **fixed, **knobs)
        assert reply.pop("ignored") == sorted(knobs), name
        assert name == "dream" or _list_outcome(reply) == _list_outcome(plain), name


def test_details_are_shown_found_undone_and_purged_with_their_record(brain, muse):
    brain("observe", content="Rain", mood=WORDS)
    assert brain("pull", id="memory-1")["mood"] == WORDS
    assert WORDS in str(muse.describe(muse.get("memory-1")))
    assert [hit.id for hit in Companion.open(muse.home).search.find("quince")] == ["memory-1"]
    muse.undo(muse.history()[0].id)
    assert not muse.mind().memories.all()
    muse.forget(brain("observe", content="Snow", mood="medlar")["id"], purge=True)
    assert not [path for path in muse.home.rglob("*") if path.is_file() and b"medlar" in path.read_bytes()]


def test_words_with_no_place_are_refused(brain, refused, studio):
    assert "would drop" in refused("edit", "texture", observation_id="memory-1", grip="iron", content="New words")
    assert "would drop" in refused("observe", content="One", entry="Another")
    assert "limit" in refused("observe", content="One", mood="x" * 100_001)
    assert len(studio.memories) == 2


@pytest.mark.parametrize("name", ["query", "memory recent", "memory timeline", "timeline"])
def test_listings_honour_their_filters(brain, muse, name):
    brain("project", "create", name="Tea set")
    brain("observe", content="Old", at="2020-01-01", grip="iron", salience="foundational", charge=["awe"])
    brain("observe", content="Lids", entity_name="Tea set", grip="strong", territory="craft")
    brain("observe", entry="Threw cups", mode="journal", entity_name="Wheel")
    brain("vow", "create", content="I will sweep")

    def list_numbers(**filters):
        reply = brain(*name.split(), **filters)
        assert "ignored" not in reply
        return sorted(int(each.removeprefix("memory-")) for each in ids(reply["observations"]))

    assert list_numbers(grip="all", salience="all", territory="all") == [1, 2, 3]
    assert list_numbers(grip="strong") == [1, 2]
    assert list_numbers(hours=1.5) == [2, 3]
    assert list_numbers(salience="foundational") == list_numbers(charge="awe") == [1]
    assert list_numbers(project="Tea set") == list_numbers(entity_id="project-1") == [2]
    assert list_numbers(type="journal") == list_numbers(entity_id="entity-2") == [3]
    assert list_numbers(project="Tea set", entity_id="entity-2") == list_numbers(project="Unheard of") == []
    assert len(list_numbers(max_context_items=2)) == 2
    assert ids(brain(*name.split(), type="vow")["observations"]) == ["vow-1"]


def test_a_search_honours_its_filters_and_its_threshold(brain, studio):
    def search(**more):
        return sorted(ids(brain("search", query="kiln", **more)["results"]))

    assert search(territory="all") == ["memory-1", "memory-2"]
    assert (search(territory="craft"), search(grip_filter="strong")) == (["memory-1"], ["memory-2"])
    assert len(search(max_context_items=1)) == 1
    doubtful = {"query": "kiln giraffe piano", "confidence_threshold": 1, "recency_boost": 0.2}
    assert brain("query", **doubtful)["count"] == 0
    assert [each["below_threshold"] for each in brain("query", shadow_mode=True, **doubtful)["observations"]] == [
        True
    ] * 2
    assert ids(brain("memory", "lookup", keyword="bowl")["observations"]) == ["memory-1"]


def test_listings_sort_and_show_more_on_request(brain, studio):
    brain("pull", id="memory-1", process=True)
    brain("edit", "texture", observation_id="memory-1", vividness="soft")
    assert ids(brain("query", sort_by="pull")["observations"]) == ["memory-2", "memory-1"]
    assert ids(brain("memory", "recent", sort_by="access")["observations"]) == ["memory-1", "memory-2"]
    assert brain("query", full=True)["observations"][0]["content"] == "The kiln is by the harbour"
    for name in ("timeline", "memory timeline"):
        assert len(brain(*name.split(), include_versions=True)["observations"][0]["versions"]) == 1
    assert brain("memory", "territory", territory_action="read", territory="craft")["count"] == 1
    assert brain("memory", "territory", territory_action="list", territory="craft")["total"] == 2


def test_the_calls_that_mean_something_else_here(brain, studio):
    assert brain("identity", "list", category="all")["total_cores"] == 2
    assert brain("self", "identity_list", category="creative")["total_cores"] == 0
    assert brain("observe", content="Hush", mode="whisper")["territory"] == "self"
    for mode, charges in (({}, ["grief", "hope"]), ({"charge_mode": "replace"}, ["hope"])):
        edited = brain("edit", "texture", observation_id="memory-1", charge=["hope"], **mode)
        assert edited["updated_texture"]["charge"] == charges
    assert brain("pull", id="task-1")["title"] == "Order clay"
    assert brain("memory", "get", id="vow-1")["data"]["content"] == "I will label every tile"


@pytest.mark.parametrize(("tool", "prefix"), [("identity", ""), ("self", "identity_")])
def test_the_caller_sets_how_far_a_weight_moves(brain, tool, prefix):
    assert brain(tool, f"{prefix}seed", initial_weight=2, **NEW_CORE)["weight"] == 2
    assert brain(tool, f"{prefix}reinforce", core_id="core-1", weight_boost=0.5)["new_weight"] == 2.5
    assert brain(tool, f"{prefix}challenge", core_id="core-1", weight_reduction=9)["new_weight"] == 0.1


def test_anchors_vows_and_desires(brain, studio):
    brain("anchor", "create", content="my voice", anchor_type="voice")
    for name in (("anchor", "list"), ("self", "anchor_list")):
        assert [brain(*name, anchor_type_filter=each)["count"] for each in ("all", "voice", "temporal")] == [2, 1, 0]
    assert brain("self", "anchor_check", text="on the first ferry")["resonating_count"] == 1
    for note in ("Once", "Twice"):
        brain("vow", "reinforce", vow_id="vow-1", reinforcement_note=note)
    assert brain("vow", "list")["vows"][0]["reinforcement_note"] == ["Once", "Twice"]
    brain("desire", "create", want="Tea", intensity="fulfilled")
    assert (brain("desire", "list")["count"], brain("desire", "list", include_fulfilled=True)["count"]) == (1, 2)


def test_links_are_walked_from_a_start_to_a_depth(brain, studio):
    brain("link", "create", source_id="memory-2", target_id=brain("observe", content="Tar")["id"])
    assert [brain("link", "chain", start_id="memory-1", max_depth=n)["depth_achieved"] for n in (1, 5)] == [1, 2]


def test_loops_have_territories_modes_and_syntheses(brain, studio):
    assert (
        brain("loop", "open", content="Reduction", territory="craft", mode="learning_objective")["mode"]
        == "learning_objective"
    )
    assert brain("loop", "open", content="Lids", status="abandoned")["status"] == "abandoned"
    for wanted, found in (({"territory": "craft"}, 2), ({"mode": "standard"}, 1), ({"status": "abandoned"}, 3)):
        assert ids(brain("loop", "list", **wanted)["loops"]) == [f"loop-{found}"]
    assert brain("loop", "resolve", id="loop-1", resolution_note="Cool slowly")["synthesis"] is None
    made = brain("loop", "resolve", id="loop-2", resolution_note="Less air", create_synthesis=True)["synthesis"]
    assert (made["content"], made["territory"], made["type"]) == ("Less air", "craft", "synthesis")


def test_a_relation_is_a_feeling_and_a_state_has_an_intensity(brain):
    brain(
        "observe",
        content="She lent me a tool",
        relation={"entity_name": "Odile", "feeling": "grateful", "charges": ["warmth"]},
    )
    (felt,) = brain("relate", "toward", entity="Odile")["states"]
    assert (felt["feeling"], felt["charges"]) == ("grateful", ["warmth"])
    assert brain("query", entity="Odile")["count"] == 1
    brain("state", intensity=0.7)
    assert brain("state", charges=["awe"])["momentum"] == {"current_charges": ["awe"], "intensity": 0.7}


def test_letters_are_filtered_paged_and_read_by_context(brain):
    for number in range(3):
        brain("letter", "write", content=f"Cups, batch {number}", to_context="chat")
    brain("letter", "write", mind="rainer", to="companion", content="From afar", to_context="phone")
    first = brain("letter", "list", context="chat", limit=2, preview_chars=5)
    assert ids(first["letters"]) == ["letter-3", "letter-2"] and first["has_more"]
    assert len(first["letters"][0]["preview"]) <= 5 and "content" not in first["letters"][0]
    rest = brain("letter", "list", context="chat", cursor=first["next_cursor"], include_full_content=True)
    assert [each["content"] for each in rest["letters"]] == ["Cups, batch 0"] and not rest["has_more"]
    assert ids(brain("letter", "search", query="a", **{"from": "rainer"})["letters"]) == ["letter-4"]
    assert [brain("letter", "read", context="phone")["count"] for _ in range(2)] == [1, 0]
    assert brain("wake")["unread_letters"] == 3


def test_open_threads_become_tasks_once(brain):
    for wanted, count in ((False, 0), (True, 1), (True, 1)):
        brain("context", "set", summary="We fired", open_threads=["Order clay"], create_tasks=wanted)
        assert brain("task", "list", source="mind_context")["count"] == count


def test_a_dream_keeps_to_its_mode_territory_and_depth(brain, studio):
    dream = brain("unconscious", "dream", dream_mode="temporal_dream", seed_territory="craft", depth=1)
    assert (dream["dream_mode"], ids(dream["dream_sequence"])) == ("temporal_dream", ["memory-1"])
    imagined = brain("unconscious", "imagine", seed="salt", territory="body")["imagination_id"]
    assert ids(brain("query", type="imagination", territory="body")["observations"]) == [imagined]


def test_events_fire_presence_triggers(brain, refused):
    brain("trigger", "set", type="presence_transition", config={"to": "home"})
    brain("trigger", "set", type="no_contact", active=False)
    assert brain("trigger", "check", event={"to": "work"})["fired"] == []
    assert ids(brain("trigger", "check", events=[{"to": "shop"}, {"to": "home"}])["fired"]) == ["trigger-1"]
    assert "where someone is" in refused("trigger", "check", event={"colour": "red"})
    assert (brain("trigger", "list")["count"], brain("trigger", "list", active_only=True)["count"]) == (2, 1)


def test_entities_are_filtered_and_related(brain, studio):
    person = brain("entity", "create", name="Odile", entity_type="person", salience="foundational")["entity"]
    assert ids(brain("entity", "list", salience_filter="foundational", limit=1)["entities"]) == [person["id"]]
    for wanted in ({"type_filter": "place"}, {"tag_filter": ["coast"]}):
        assert ids(brain("entity", "list", **wanted)["entities"]) == ["entity-2"]
    assert brain("entity", "relate", strength=0.4, **RELATION)["relation"]["strength"] == 0.4
    for wanted in (True, False):
        found = brain("entity", "get", name="Kiln", include_observations=wanted, include_relations=wanted)
        assert bool(found["observations"]) == bool(found["relations"]) == wanted


def test_projects_and_agents_go_by_entity_and_are_filtered(brain, studio):
    assert brain("project", "create", entity_id="entity-2", salience="archive")["project"]["name"] == "Harbour"
    assert brain("project", "get", entity_id="entity-2")["project"]["salience"] == "archive"
    assert [brain("project", "list", updated_after=day)["count"] for day in ("2001-01-01", "2999-01-01")] == [2, 0]
    assert brain("project", "list", limit=1)["count"] == 1
    assert brain("agent", "create", name="Editor", supports_streaming=True)["agent"]["supports_streaming"] is True
    assert brain("agent", "list", limit=1)["count"] == 1


def test_tasks_are_listed_by_who_assigned_them_and_freed_by_completion(brain, refused):
    brain("task", "create", mind="rainer", title="Proofread", assigned_tenant="companion")
    brain("task", "create_dual", title="Schedule")
    assert ids(brain("task", "list", assigned=True)["tasks"]) == ["task-1"]
    assert ids(brain("task", "list", assigned=False)["tasks"]) == ["task-2", "task-3"]
    assert "rainer's" in refused("task", "update", id="task-1", source="me")
    done = brain("task", "complete", id="task-2")
    assert (ids(done["unblocked_tasks"]), done["unblocked_assigned_tenants"]) == (["task-3"], ["rainer"])
    assert brain("health", section="dispatch")["dispatch"] == {"delegated_away": 1, "delegated_here": 1}
    assert "cascade" in brain("health", section="cascade")


def test_an_accepted_link_gets_the_callers_type(brain, muse):
    pair = {end: brain("observe", content=end)["id"] for end in ("source", "target")}
    proposal = muse.review.propose("link", "Link them", "link_memories", pair, key="pair", mind="companion")
    brain("propose", "review", proposal_id=proposal.id, decision="accepted", resonance_type="causal")
    assert [each.resonance_type for each in muse.mind().links.table.all()] == ["causal"]


def test_skills_are_filtered_and_signed(brain, studio):
    brain("runtime", "log_run", source_task_id="task-1", trigger_mode="manual")
    assert brain("runtime", "list_runs")["runs"][0]["trigger_mode"] == "manual"
    for name, fits, other in (("layer", "captured", "fixed"), ("agent_tenant", "companion", "rainer")):
        assert [brain("skill", "list", **{name: each})["count"] for each in (fits, other)] == [1, 0]
    assert brain("skill", "list", task_type="review")["count"] == 0
    assert (
        brain("skill", "review", id="skill-1", decision="accepted", reviewed_by="Odile")["skill"]["reviewed_by"]
        == "Odile"
    )


def test_a_wake_runs_the_upkeep_that_is_asked_for(brain):
    assert {"decay", "consolidate"} <= brain("wake", run_decay=True, run_consolidate=True).keys()
    assert "decay" not in brain("wake", depth="full", run_decay=False)


def test_consent_holds(brain, refused, muse):
    mind = muse.mind()
    asked = brain("consent", "grant", domain="emotional_tracking", set_level="bonded")
    assert not asked["granted"] and mind.consent.level() == "stranger" and len(mind.proposals.visible()) == 2
    assert (
        brain("consent", "status", include_log=False)["log"]
        == []
        != brain("consent", "status", include_log=True)["log"]
    )
    theirs = {"feeling": "sad", "direction": "from"}
    for name, arguments in (
        (["observe"], {"content": "A sigh", "relation": theirs}),
        (["observe"], {"content": "Left-handed", "entity_name": "me", "mood": "calm"}),
        (["relate", "feel"], theirs | {"charges": ["grief"]}),
        (["context", "set"], {"summary": "We spoke", "emotional_state": "sad"}),
    ):
        logged = len(mind.consent.log())
        assert "consent" in refused(*name, **arguments)
        assert [each.outcome for each in mind.consent.log()[:-logged]] == ["denied"]
    assert not mind.memories.all() and not mind.list_feelings()
    mind.consent.grant("emotional_tracking", "ask_each_time")
    assert "They are asked in" in refused("observe", content="A sigh", relation=theirs)
    muse.review.accept(mind.proposals.visible()[-1].id)
    brain("observe", content="A sigh", relation=theirs)
    assert "consent" in refused("observe", content="Another", relation=theirs)


def test_no_argument_switches_the_policy_off_or_leaves_the_mind(brain, refused, studio):
    brain("runtime", "set_policy", daily_wake_budget=0, agent_tenant="companion")
    wake = brain("runtime", "trigger", enforce_policy=False)
    assert wake["deferred"] and "budget" in wake["defer_reasons"][0] and wake["ignored"] == ["enforce_policy"]
    for action in ("trigger", "set_policy", "get_policy", "log_run", "list_runs", "set_session", "get_session"):
        assert "X-Brain-Tenant" in refused("runtime", action, agent_tenant="rainer")


def test_a_trigger_claims_previews_and_resumes_as_asked(brain, studio):
    brain("task", "create", mind="rainer", title="Proofread", assigned_tenant="companion")
    wake = brain("runtime", "trigger", include_assigned=False, auto_claim_task=False, preview_limit=0, session_id="s-4")
    assert (wake["recommended_task"]["id"], wake["claimed_task"], wake["open_tasks_preview"]) == ("task-1", None, [])
    assert studio.tasks.get("task-1").status == "open"
    wake = brain("runtime", "trigger", trigger_mode="webhook")
    assert (wake["claimed_task"]["id"], wake["trigger_mode"]) == ("task-2", "webhook")
    assert wake["runner_contract"]["resume_session_id"] == "s-4"
