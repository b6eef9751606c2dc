"""Made-up stores in the forms of MUSE Brain and of the reference memory server."""

import json
import sqlite3

GRAPH = "".join(
    json.dumps(line, ensure_ascii=False) + "\n"
    for line in (
        {"type": "relation", "from": "Ines_Roca", "to": "Hive Co-op", "relationType": "works_at"},
        {"type": "entity", "name": "Ines_Roca", "entityType": "Person", "observations": ["Keeps bees", "会说中文"]},
        {"type": "entity", "name": "Hive Co-op", "entityType": "company", "observations": []},
        {"type": "entity", "name": "Honey fair", "entityType": "event", "observations": ["Held in June"]},
        {"type": "entity", "name": "default_user", "entityType": "person", "observations": ["Likes heather honey"]},
        {"type": "relation", "from": "Honey fair", "to": "Girona", "relationType": "held_in"},
    )
)

AT, LATER = "2026-03-01T08:00:00.120Z", "2026-03-02T09:30:00.000Z"


def observation(name, content, **more):
    texture = {
        "salience": "active",
        "vividness": "soft",
        "charge": ["calm"],
        "grip": "strong",
        "charge_phase": "active",
    }
    return {"id": name, "content": content, "territory": "craft", "created": AT, "texture": texture} | more


def link(source, target):
    return {"source_id": source, "target_id": target, "resonance_type": "causal", "strength": "weak", "created": AT}


def build_collections():
    task = {"status": "open", "priority": "normal", "created_at": AT, "updated_at": AT}
    companion = {
        "entities": [
            {"id": "e1", "name": "Ines", "entity_type": "person", "primary_context": "A neighbour", "created_at": AT},
            {"id": "e2", "name": "Apiary", "entity_type": "project", "tags": ["bees"], "created_at": AT},
            {"id": "e3", "name": "Counter", "entity_type": "agent", "created_at": AT},
        ],
        "observations": [
            observation("o1", "The swarm settled in the pear tree", entity_id="e1", mood="elated", embedding=[0.5]),
            observation("o2", "Smoke calms the hive", type="journal", access_count=4),
            observation("v1", "I will not open a hive in rain", is_vow=True, to_whom="the bees"),
        ],
        "observation_versions": [
            {"observation_id": "o1", "content": "A swarm", "texture": {"grip": "loose"}, "created_at": LATER}
        ],
        "processing_log": [{"observation_id": "o2", "processing_note": "Use pine needles", "created_at": LATER}],
        "links": [link("o1", "o2"), link("o2", "o1"), link("o1", "v1") | {"id": "l3"}],
        "relations": [{"from_entity_id": "e1", "to_entity_id": "e2", "relation_type": "tends", "created_at": AT}],
        "identity_cores": [
            {"id": "c1", "name": "Care", "content": "I move slowly", "weight": 1.4, "created": AT}
            | {"linked_observations": ["o2"], "challenges": [{"description": "Dropped a frame", "date": LATER}]}
            | {"evolution_history": [{"from_name": "Care", "from_content": "I move", "reason": "Stung", "date": AT}]}
        ],
        "anchors": [{"content": "pear tree", "anchor_type": "lexical", "triggers_memory_id": "o1", "created": AT}],
        "open_loops": [{"content": "Find the queen", "mode": "learning_objective", "status": "burning", "created": AT}],
        "desires": [{"want": "To taste comb", "intensity": "burning", "detail": "Still warm", "created": AT}],
        "relational_states": [
            {"entity": "Ines", "feeling": "fond", "created": AT, "updated": LATER}
            | {"history": [{"feeling": "wary", "intensity": 0.2, "timestamp": AT}]}
        ],
        "brain_state": {"current_mood": "busy", "last_updated": AT, "momentum": {"current_charges": ["zeal"]}},
        "tasks": [
            task | {"id": "t2", "title": "Label jars", "depends_on": ["t1"], "assigned_tenant": "rainer"},
            task | {"id": "t1", "title": "Spin the frames", "estimated_effort": "2h"},
        ],
        "project_dossiers": [{"project_entity_id": "e2", "summary": "Three hives", "created_at": AT}],
        "agent_capability_manifests": [{"agent_entity_id": "e3", "skills": [{"name": "counting"}], "created_at": AT}],
        "conversation_context": {"summary": "We split a colony", "timestamp": AT},
        "triggers": [{"type": "no_contact", "entity": "Ines", "config": {"silence_hours": 72}, "created": AT}],
        "runtime_policies": [{"agent_tenant": "companion", "daily_wake_budget": 3, "created_at": AT}],
        "runtime_sessions": [{"session_id": "s-9", "source_task_id": "t1", "created_at": AT}],
        "runtime_runs": [{"id": "r1", "status": "running", "task_id": "t1", "created_at": AT}],
        "captured_skills": [{"name": "Spinning", "source_runtime_run_id": "r1", "created_at": AT}],
        "wake_log": [{"summary": "Read the scales", "iron_pulls": ["o1"], "timestamp": AT}],
        "consent": {"relationship_level": "bonded", "user_consent": [{"domain": "emotional_tracking"}]},
        "retrieval_hints": [{"hint": "derived"}],
        "weather_notes": [{"text": "Dry"}],
    }
    rainer = {
        "observations": [observation("o1", "Wax melts at 62 degrees")],
        "letters": [{"from_context": "companion", "to_context": "chat", "content": "Jars, please", "timestamp": AT}],
        "tasks": [task | {"id": "t3", "title": "Order lids"}],
    }
    return {"companion": companion, "rainer": rainer}


def open_store(path, tenants):
    """A connection to a new store. While it is open, the rows are only in the write-ahead log."""
    path.unlink(missing_ok=True)
    database = sqlite3.connect(path)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("CREATE TABLE kv_store (tenant_id TEXT, key TEXT, value TEXT, updated_at TEXT)")
    for tenant, collections in tenants.items():
        for key, value in collections.items():
            text = value if isinstance(value, str) else json.dumps(value)
            database.execute("INSERT INTO kv_store VALUES (?, ?, ?, ?)", (tenant, key, text, AT))
    database.commit()
    return database
