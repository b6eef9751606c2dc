"""The table's rows for who a mind is."""

from collections.abc import Callable
from typing import Any

from ..hooks import identity
from ..hooks.identity import count_by
from ..route import EVERY_FIELD, Routes, count, reply, route

_CORE = reply("name", success=True, core_id="id", new_weight="weight")
_GESTALT = reply("territories overall growth vows paradoxes", identity_cores="cores")
_VERDICT = reply("domain reason", permitted="allowed", message="reason")
_GRANT = reply("domain expires_at proposal_id reason", granted="allowed", level="grant")
_LOOP = reply("id status mode linked_entity_ids", created=True)


def _count_intensity(intensity: str) -> Callable[[Any], int]:
    return lambda rows: count_by(rows, "intensity").get(intensity, 0)


def _last_words(key: str) -> Callable[[Any], str]:
    return lambda core: core[key][-1]["text"]


ROUTES: Routes = {
    "loop": {
        "open": route("loop.open", _LOOP, "territory", hook=identity.open_loop),
        "paradox": route("loop.paradox", _LOOP, "territory"),
        "list": route(
            "loop.list",
            reply(total_active=lambda rows: sum(not row["resolved"] for row in rows), loops="."),
            filters={"territory": "territory", "mode": "mode"},
            hook=identity.list_loops,
        ),
        "resolve": route("loop.resolve", reply("id mode synthesis", resolved=True), hook=identity.resolve_loop),
    },
    "identity": {
        "list": route(
            "identity.list",
            reply(
                cores=".",
                by_category=lambda rows: count_by(rows, "category"),
                total_cores=len,
                heaviest=lambda rows: rows[:3],
            ),
        ),
        "seed": route(
            "identity.seed", reply("id name category weight", success=True), "charge somatic", hook=identity.seed_core
        ),
        "reinforce": route(
            "identity.reinforce",
            _CORE | reply(reinforcement_count=count("evidence"), evidence=_last_words("evidence")),
            hook=identity.reinforce_core,
        ),
        "challenge": route(
            "identity.challenge",
            _CORE | reply(challenge_count=count("challenges"), challenge=_last_words("challenges")),
            hook=identity.challenge_core,
        ),
        "evolve": route(
            "identity.evolve",
            reply(
                success=True,
                core_id="id",
                new_name="name",
                evolution_count=count("history"),
                reason=lambda core: core["history"][-1]["reason"] if core["history"] else "",
            ),
        ),
        "gestalt": route("identity.gestalt", _GESTALT, hook=identity.describe_gestalt),
    },
    "anchor": {
        "create": route("anchor.create", reply(success=True, anchor="."), "charge"),
        "list": route(
            "anchor.list",
            reply(count=len, anchors=".", types=lambda rows: count_by(rows, "anchor_type")),
            renames={"anchor_type_filter": "anchor_type"},
        ),
        "check": route(
            "anchor.check",
            reply("scanned", resonating_count=count("anchors"), resonating="anchors", memories="results"),
            hook=identity.check_anchors,
        ),
        "who_i_am": route(
            "anchor.who_i_am", reply("anchors vows memories", grounding="cores", total_cores=count("cores"))
        ),
    },
    "vow": {
        "create": route("vow.create", reply("id territory to_whom", success=True), "charge somatic context_note"),
        "list": route("vow.list", reply(vows=".", count=len)),
        "reinforce": route("vow.reinforce", reply(success=True, vow_id="id"), "reinforcement_note"),
    },
    "desire": {
        "create": route(
            "desire.create", reply("id want intensity", success=True, timestamp="created"), "somatic detail"
        ),
        "list": route(
            "desire.list",
            reply(
                desires=".",
                count=len,
                burning_count=_count_intensity("burning"),
                persistent_count=_count_intensity("persistent"),
            ),
            hook=identity.list_desires,
        ),
        "feel": route("desire.feel", reply(success=True, desire="."), "somatic detail"),
    },
    "relate": {
        "feel": route(
            "relate.feel",
            reply("direction feeling intensity charges history_depth", updated=True, entity="entity_name"),
            "charges",
            hook=identity.feel,
        ),
        "toward": route("relate.toward", EVERY_FIELD, hook=identity.list_feelings),
        "level": route(
            "relate.level",
            reply("available_levels proposal", current="level"),
            hook=identity.read_level,
            one_change=False,
        ),
    },
    "state": {
        "": route(
            "state",
            reply("momentum afterglow circadian", current_mood="mood", energy_level="energy", last_updated="updated"),
            hook=identity.read_state,
        )
    },
    "consent": {
        "check": route("consent.check", _VERDICT, hook=identity.ask_consent, one_change=False),
        "grant": route("consent.grant", _GRANT, hook=identity.ask_consent, one_change=False),
        "revoke": route("consent.revoke", _VERDICT | reply(revoked=True), hook=identity.ask_consent, one_change=False),
        "status": route(
            "consent.status",
            reply("available locked user_consent log requests", relationship_level="level", ai_boundaries={}),
            hook=identity.ask_consent,
        ),
    },
}
