"""The arguments that the dialect adds to each tool, with their types, and those that Muse never acts on."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from ...mind.identity.consent_records import Level
from ...mind.identity.records import LoopMode, LoopStatus
from ...mind.memory.dream_walks import DreamMode
from ...mind.memory.filters import Order
from ...mind.memory.texture import Grip, Resonance, Salience, Territory
from ..mind.arguments import Fraction, Limit, Strings
from ..schema import Between

Types = Mapping[str, Any]

Object = dict[str, Any]
Weight = Annotated[float, Between(0, 100)]
Count = Annotated[int, Between(0, 10**6)]
Profile = Literal["native", "balanced", "benchmark", "flat"]
AnchorType = Literal["lexical", "callback", "voice", "context", "relational", "temporal"]

_RANKING: Types = {
    "retrieval_profile": Profile,
    "profile": Profile,
    "rerank_mode": Literal["off", "heuristic", "model"],
    "rerank_top_n": float,
    "recency_boost_days": float,
}
_RECALL: Types = _RANKING | {
    "grip": Literal[Grip, "all"],
    "salience": Literal[Salience, "all"],
    "territory": Literal[Territory, "all"],
    "sort_by": Literal[Order, "pull", "access"],
}
_TEXTURE: Types = {"charge": Strings, "somatic": str}
_IDENTITY: Types = _TEXTURE | {
    "initial_weight": Weight,
    "weight_boost": Weight,
    "challenge_description": str,
    "weight_reduction": Weight,
}
_ANCHOR: Types = {"charge": Strings, "anchor_type_filter": Literal[AnchorType, "all"]}
_VOW: Types = _TEXTURE | {"context_note": str, "reinforcement_note": str}

ADDED: Mapping[str, Types] = {
    "wake": {"run_decay": bool, "run_consolidate": bool},
    "wake_log": {"iron_pulls": Strings},
    "observe": {"mood": str, "relation": Object, "entry": str},
    "memory": _RECALL | {"territory_action": Literal["list", "read"]},
    "query": _RECALL,
    "search": _RECALL,
    "timeline": _RECALL,
    "territory": _RECALL,
    "pull": {"context": str, "charge": Strings},
    "edit": {"charge_mode": Literal["add", "replace"]},
    "link": {"start_id": str, "max_depth": int},
    "loop": {
        "territory": Territory,
        "status": LoopStatus,
        "mode": Literal[LoopMode, "learning_objective"],
        "create_synthesis": bool,
    },
    "self": {**_IDENTITY, **_ANCHOR, **_VOW},
    "identity": _IDENTITY,
    "anchor": _ANCHOR,
    "vow": _VOW,
    "desire": {"somatic": str, "detail": str, "include_fulfilled": bool},
    "relate": {"charges": Strings},
    "state": {"intensity": Fraction},
    "letter": {
        "to_context": str,
        "charges": Strings,
        "context": str,
        "from": str,
        "cursor": str,
        "preview_chars": Count,
        "include_full_content": bool,
    },
    "context": {
        "create_tasks": bool,
        "extraction_mode": Literal["shadow", "write"],
        "max_fact_candidates": float,
        "auto_commit": bool,
        "commitment_mode": Literal["shadow", "proposal"],
        "commitment_threshold": float,
        "commitment_project_entity_id": str,
    },
    "unconscious": {"dream_mode": DreamMode, "territory": Territory, "mood": str},
    "dream": {"territory": Territory, "mood": str},
    "consent": {"context": str, "include_log": bool, "set_level": Level},
    "trigger": {"event": Object, "events": tuple[Object, ...], "active_only": bool},
    "entity": {
        "salience": Salience,
        "primary_context": str,
        "include_observations": bool,
        "include_relations": bool,
        "type_filter": str,
        "salience_filter": str,
        "tag_filter": Strings,
        "strength": float,
        "relation_context": str,
    },
    "project": {
        "entity_id": str,
        "primary_context": str,
        "tags": Strings,
        "salience": Salience,
        "metadata": Object,
        "updated_after": str,
        "limit": Limit,
    },
    "agent": {
        "entity_id": str,
        "version": str,
        "router_agent_entity_id": str,
        "supports_streaming": bool,
        "accepted_output_modes": Strings,
        "metadata": Object,
        "limit": Limit,
    },
    "propose": {"resonance_type": Resonance},
    "task": {
        "reviewer_title": str,
        "reviewer_description": str,
        "source": str,
        "linked_observation_ids": Strings,
        "linked_entity_ids": Strings,
        "estimated_effort": str,
        "assigned": bool,
    },
    "runtime": {
        "agent_tenant": str,
        "trigger_mode": Literal["schedule", "webhook", "manual", "delegated"],
        "session_id": str,
        "source_task_id": str,
        "started_at": str,
        "completed_at": str,
        "next_wake_at": str,
        "error": str,
        "metadata": Object,
        "last_resumed_at": str,
        "preview_limit": Count,
        "include_assigned": bool,
        "auto_claim_task": bool,
        "emit_skill_candidate": bool,
        "now": str,
        "enforce_policy": bool,
        "updated_by": str,
    },
    "skill": {
        "layer": Literal["fixed", "captured", "derived"],
        "agent_tenant": str,
        "task_type": str,
        "reviewed_by": str,
    },
}
"""By tool, without `mind_`. Where Muse's own action has the argument too, this type is the one that is listed."""

MEANS_ANY = frozenset({"grip", "salience", "territory", "category", "anchor_type_filter", "type_filter", "type"})
"""The filters for which `all` is the same as none."""

ACCUMULATED = frozenset({"reinforcement_note"})
"""The details of which a record keeps every value that it is given, and not only the last."""
