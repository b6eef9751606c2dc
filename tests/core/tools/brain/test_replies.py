"""Every reply is plain JSON with the keys that the dialect's programs read."""

import json

import pytest

from muse.core.tools.call import call
from muse.core.tools.tool_sets import load_tool_set

SEARCH = "query search_mode retrieval_profile rerank query_signals filter confidence count observations"
PAGE = "context action count has_more next_cursor letters"
DREAM = (
    "dream_mode seed_territory depth_achieved circadian_phase anti_iron_active dream_sequence texture_shifts "
    "collision_fragments"
)
IMAGINED = "imagination_id content fragments_used charges"
PATTERNS = "last_processed hot_entities memory_cascade mood_inference orphans computed_now"
CORE = {"core_id": "core-1"}
REPLIES = [
    ("wake", {}, "timestamp state circadian recent pulling novelty loops unread_letters subconscious territories"),
    ("wake", {"depth": "full"}, "tasks summary delta"),
    ("observe", {"content": "Rain"}, "observed id territory essence"),
    ("observe", {"content": "Rain", "mode": "whisper"}, "success id territory"),
    ("observe", {"entry": "Rain", "mode": "journal"}, "success id territory timestamp tags"),
    ("identity seed", {"name": "Play", "content": "I try"}, "success id name category weight"),
    ("identity list", {}, "cores by_category total_cores heaviest"),
    ("identity reinforce", CORE, "success core_id name new_weight reinforcement_count evidence"),
    ("identity challenge", CORE, "success core_id name new_weight challenge_count challenge"),
    ("identity evolve", CORE | {"new_content": "I wait"}, "success core_id new_name evolution_count reason"),
    ("identity gestalt", {}, "territories overall identity_cores growth"),
    ("entity create", {"name": "Guild"}, "created entity"),
    ("entity get", {"name": "Kiln"}, "entity observations relations"),
    ("entity list", {}, "entities count"),
    ("entity relate", {"from_entity_id": "Kiln", "to_entity_id": "Harbour", "relation_type": "at"}, "related relation"),
    ("entity link", {"observation_id": "memory-2", "entity_id": "entity-2"}, "linked observation_id entity_id"),
    ("vow create", {"content": "I will sweep"}, "success id territory to_whom"),
    ("vow reinforce", {"vow_id": "vow-1"}, "success vow_id"),
    ("vow list", {}, "vows count"),
    ("desire create", {"want": "Rain"}, "success id want intensity timestamp"),
    ("desire feel", {"desire_id": "desire-1"}, "success desire"),
    ("desire list", {}, "desires count burning_count persistent_count"),
    ("loop open", {"content": "Handles"}, "created id status mode"),
    ("loop paradox", {"linked_entity_ids": ["core-1", "core-2"]}, "created id mode status linked_entity_ids"),
    ("loop list", {}, "total_active loops"),
    ("loop resolve", {"id": "loop-1"}, "resolved id mode synthesis"),
    ("task create", {"title": "Weigh"}, "created task"),
    ("task create_dual", {"title": "Weigh"}, "created dual executor_task reviewer_task"),
    ("task list", {}, "tasks count"),
    ("task update", {"id": "task-1", "priority": "high"}, "updated task"),
    ("task complete", {"id": "task-1"}, "completed task unblocked_tasks unblocked_assigned_tenants"),
    ("project create", {"name": "Tiles"}, "created project"),
    ("project get", {"name": "Tea set"}, "project"),
    ("project update", {"name": "Tea set", "summary": "Six cups"}, "updated project"),
    ("project list", {}, "projects count"),
    ("query", {"query": "kiln"}, SEARCH),
    ("search", {"query": "kiln"}, "query scope confidence results total_matches"),
    ("pull", {"id": "memory-1"}, "id content territory created texture context access_count last_accessed summary"),
    ("pull", {"id": "task-1"}, "entity_id links tags essence pull"),
    ("memory get", {"id": "memory-1"}, "found type data"),
    ("memory recent", {}, "action search_mode filter count total_matching observations"),
    ("memory lookup", {"keyword": "kiln"}, "keyword normalized search_mode count observations"),
    ("memory search", {"query": "kiln"}, SEARCH),
    ("memory timeline", {}, "search_mode filters count observations"),
    ("memory territory", {}, "territories total"),
    ("territory read", {"territory": "craft"}, "territory description observations count"),
    ("timeline", {}, "search_mode filters count observations"),
    ("edit texture", {"observation_id": "memory-1", "grip": "iron"}, "success observation_id updated_texture"),
    ("edit delete", {"observation_id": "memory-1"}, "success observation_deleted from_territory links_removed"),
    ("link create", {"source_id": "memory-2", "target_id": "memory-1"}, "linked id type bidirectional"),
    ("link trace", {"id": "memory-1"}, "root chain total_visited"),
    ("link chain", {"start_id": "memory-1"}, "start_id chain depth_achieved"),
    ("anchor create", {"content": "mind the glaze"}, "success anchor"),
    ("anchor list", {}, "count anchors types"),
    ("anchor check", {"text": "the first ferry"}, "scanned resonating_count resonating"),
    ("anchor who_i_am", {}, "grounding anchors total_cores"),
    ("relate feel", {"entity": "Odile", "feeling": "fond"}, "updated entity direction feeling intensity charges"),
    ("relate feel", {"entity": "Odile", "feeling": "fond"}, "history_depth"),
    ("relate toward", {"entity": "Odile"}, "entity found states"),
    ("relate level", {}, "current available_levels"),
    ("state", {}, "current_mood energy_level last_updated momentum afterglow circadian"),
    ("letter write", {"content": "Hello", "to_context": "chat"}, "sent id to"),
    ("letter list", {}, PAGE),
    ("letter search", {"query": "cups"}, PAGE),
    ("letter read", {}, "context count has_more letters"),
    ("context set", {"summary": "A session"}, "saved timestamp"),
    ("context get", {}, "has_context timestamp summary partner key_points emotional_state open_threads"),
    ("context get", {}, "recall_contracts"),
    ("dream", {}, DREAM),
    ("dream", {"mode": "imagine"}, IMAGINED),
    ("unconscious dream", {}, DREAM),
    ("unconscious imagine", {}, IMAGINED),
    ("unconscious process", {}, PATTERNS),
    ("unconscious patterns", {}, PATTERNS),
    ("subconscious process", {}, PATTERNS),
    ("maintain consolidate", {}, "action consolidation_window observations_analyzed patterns contradictions_found"),
    ("maintain consolidate", {}, "contradictions synthesis_suggestion timestamp"),
    ("maintain", {}, "action decay consolidate timestamp"),
    ("consent check", {"domain": "emotional_tracking"}, "permitted reason domain message"),
    ("consent grant", {"domain": "emotional_tracking"}, "granted domain level expires_at"),
    ("consent status", {}, "relationship_level available locked user_consent ai_boundaries log"),
    ("trigger set", {"type": "no_contact", "config": {"silence_hours": 48}}, "created id type entity config"),
    ("trigger check", {}, "checked"),
    ("trigger list", {}, "count triggers"),
    ("agent create", {"name": "Editor"}, "created agent"),
    ("agent list", {}, "agents count"),
    ("propose list", {}, "total proposals"),
    ("propose stats", {}, "current_threshold stats_by_type"),
    ("health", {}, "tenant embeddings orphans cascade dispatch proposals runtime skills"),
    ("runtime set_policy", {"execution_mode": "lean"}, "saved policy"),
    ("runtime get_policy", {}, "has_policy policy"),
    ("runtime set_session", {"session_id": "s-1"}, "saved session"),
    (
        "runtime trigger",
        {},
        "triggered deferred agent_tenant trigger_mode wake_kind due_opened open_task_count runnable_open_task_count "
        "blocked_open_task_count actionable_open_task_count delegated_open_task_count delegated_away_open_task_count "
        "high_priority_pending policy usage resolved_session_id session_source defer_reasons recommended_task "
        "claimed_task intention_pulse skill_candidate captured_skill runner_contract open_tasks_preview run session",
    ),
    ("runtime log_run", {"status": "succeeded"}, "logged run"),
    ("runtime list_runs", {}, "agent_tenant count runs"),
    ("skill list", {}, "count skills"),
    ("wake_log log", {"summary": "Sorted"}, "logged id timestamp"),
    ("wake_log read", {}, "count total wakes"),
]


def test_each_reply_has_its_keys(brain, studio, muse):
    for name, arguments, keys in REPLIES:
        with muse.store.rehearsal():
            reply = brain(*name.split(), **arguments)
        assert set(keys.split()) <= reply.keys() and "ignored" not in reply, name


def test_mind_self_answers_as_the_tool_that_it_fronts(brain, studio, muse):
    fronted = [each for each in REPLIES if each[0].startswith(("identity", "anchor", "vow"))]
    assert len(fronted) == 13
    for name, arguments, _ in fronted:
        with muse.store.rehearsal():
            direct = brain(*name.split(), **arguments)
        with muse.store.rehearsal():
            assert brain("self", name.replace(" ", "_"), **arguments) == direct
    assert brain("self", "gestalt") == brain("identity", "gestalt")


def test_a_listed_memory_is_short_and_a_found_one_is_scored(brain):
    brain("observe", content="Celadon " * 40, charge=["peace"])
    (listed,), (found,) = brain("query")["observations"], brain("search", query="celadon")["results"]
    assert (listed["id"], listed["territory"], listed["charge"], listed["grip"]) == (
        "memory-1",
        "episodic",
        ["peace"],
        "present",
    )
    assert len(listed["essence"]) <= 120 and "content" not in listed
    assert found["score"] > 0 and found["confidence"] > 0


@pytest.mark.parametrize("prefix", ["", "mind_"])
def test_the_old_names_work(muse, prefix):
    def send(name, **arguments):
        return json.loads(call(muse, prefix + name, arguments, tools="brain").text)

    assert send("write_letter", content="Dry the cups", to_context="chat")["sent"]
    assert [each["content"] for each in send("read_letters", context="chat")["letters"]] == ["Dry the cups"]
    assert send("set_context", summary="We fired")["saved"]
    assert send("get_context")["summary"] == "We fired"


def test_a_refusal_is_json_too_and_says_what_to_send(refused):
    assert "`content`" in refused("observe")
    assert "`query`" in refused("search")
    assert "one of native" in refused("query", profile="fastest")
    assert "mind_observe" in refused("observ")
    assert "no argument `colour`" in refused("observe", content="Rain", colour="grey")


def test_only_the_minds_tools_are_listed_and_none_while_it_is_closed(muse, refused):
    tool_set = load_tool_set("brain")
    tools = {tool.name: tool for tool in tool_set.list_tools(["plans", "mind"])}
    assert {"mind_self", "mind_unconscious"} < tools.keys() and all(name.startswith("mind_") for name in tools)
    assert "all" in tools["mind_query"].schema["properties"]["grip"]["enum"]
    assert "initial_weight?" in tools["mind_identity"].description and tools["mind_search"].read_only
    assert tool_set.list_tools(["plans"]) == []
    muse.configure("areas", "plans")
    assert "closed" in refused("wake")
