"""The dialect's meanings for who a mind is: cores, anchors, loops, feelings, state and consent."""

from collections import Counter
from typing import Any

from ....mind.identity.consent_records import LEVELS
from ....mind.memory.records import ME
from ....text.strings import fold
from ..adapter import Call
from ..rows import Json, save_details

_LIGHTEST = 0.1
_PHASES = ((22, "night"), (17, "evening"), (12, "afternoon"), (5, "morning"), (0, "night"))


def describe_hour(call: Call) -> Json:
    """The part of the day, on the user's clock."""
    hour = call.muse.clock.now().hour
    return {"phase": next(name for start, name in _PHASES if hour >= start), "hour": hour}


def seed_core(call: Call, initial_weight: float | None = None) -> Json:
    """The caller may set the first weight."""
    row = call.run()
    return row if initial_weight is None else _set_weight(call, row, initial_weight)


def reinforce_core(call: Call, weight_boost: float | None = None) -> Json:
    """The caller may say how far the weight rises."""
    return _move_weight(call, weight_boost)


def challenge_core(call: Call, challenge_description: str = "", weight_reduction: float | None = None) -> Json:
    """The caller may say how far the weight dips."""
    words = (challenge_description, str(call.values.get("evidence", "")))
    call.values["evidence"] = "\n".join(dict.fromkeys(filter(None, words)))
    return _move_weight(call, None if weight_reduction is None else -weight_reduction)


def _move_weight(call: Call, step: float | None) -> Json:
    before = call.mind.identity.core(call.read()["core_id"]).weight
    row = call.run()
    return row if step is None else _set_weight(call, row, before + step)


def _set_weight(call: Call, row: Json, weight: float) -> Json:
    cores = call.mind.identity
    return call.muse.to_json(cores.table.update(cores.core(row["id"]), weight=max(round(weight, 2), _LIGHTEST)))


def count_by(rows: list[Json], key: str) -> dict[str, int]:
    """How many of `rows` have each value of `key`."""
    return dict(Counter(row[key] for row in rows))


def describe_gestalt(call: Call) -> Json:
    """Also counts the memories, and how often the cores have moved."""
    found, counts = call.run(), call.mind.memories.count_by_territory()
    moves = {"reinforcements": "evidence", "challenges": "challenges", "evolutions": "history"}
    return found | {
        "territories": counts,
        "overall": {"total_observations": sum(counts.values()), "categories": found["categories"]},
        "growth": {name: sum(len(core[key]) for core in found["cores"]) for name, key in moves.items()},
    }


def check_anchors(call: Call) -> Json:
    """Also counts the anchors that were looked for."""
    return call.run() | {"scanned": len(call.mind.anchors.list())}


def open_loop(call: Call, status: str = "nagging", mode: str = "standard") -> Json:
    """A loop may be a learning objective, and may be closed from the start."""
    if mode == "learning_objective":
        call.details["mode"], call.values["mode"] = mode, "standard"
    if status not in ("resolved", "abandoned"):
        return call.run()
    del call.values["status"]
    return call.muse.to_json(call.mind.loops.resolve(call.run()["id"], status=status))


def list_loops(call: Call) -> list[Json]:
    """The mode is left to the route's filter, which also knows learning objectives."""
    call.values.pop("mode", None)
    return call.run()


def resolve_loop(call: Call, create_synthesis: bool = False) -> Json:
    """On request any loop's resolution becomes a memory, as a paradox's always does."""
    row, mind = call.run(), call.mind
    if create_synthesis and not row["synthesis_id"] and row["resolution_note"]:
        territory = row.get("details", {}).get("territory", "self")
        memory = mind.memories.observe(row["resolution_note"], mode="synthesis", territory=territory)
        row = call.muse.to_json(mind.loops.table.update(mind.loops.get(row["id"]), synthesis_id=memory.id))
    elif create_synthesis and not row["synthesis_id"]:
        call.ignored.append("create_synthesis")
    return row | {"synthesis": call.muse.to_json(mind.memories.table.get(row["synthesis_id"]))}


def list_desires(call: Call, include_fulfilled: bool = False) -> list[Json]:
    """Fulfilled desires are listed only on request."""
    everything = include_fulfilled or call.values.get("intensity")
    return [row for row in call.run() if everything or row["intensity"] != "fulfilled"]


def feel(call: Call) -> Json:
    """Also counts the earlier feelings that ran the same way."""
    row = call.run()
    earlier = [each for each in call.mind.list_feelings(row["entity"]) if each.direction == row["direction"]]
    return {"charges": []} | row | {"history_depth": len(earlier) - 1}


def list_feelings(call: Call) -> Json:
    """Also names whom they are about."""
    states = call.run()
    return {"entity": call.values.get("entity", ME), "found": bool(states), "states": states}


def read_level(call: Call) -> Json:
    """Also lists the levels."""
    return call.run() | {"available_levels": list(LEVELS)}


def read_state(call: Call, intensity: float | None = None) -> Json:
    """The charges and their intensity are the state's momentum."""
    row = call.run()
    if intensity is not None:
        row = save_details(call.mind, call.muse.to_json(call.mind.feelings.set_state()), {"intensity": intensity})
    details = row.get("details", {})
    momentum = {"current_charges": row["charges"], "intensity": details.get("intensity", 0)}
    return row | {"momentum": momentum, "afterglow": details.get("afterglow", {}), "circadian": describe_hour(call)}


def ask_consent(call: Call, context: str = "", set_level: str = "", include_log: bool = True) -> Json:
    """A grant and a closer level are requests to the user, as from any agent. `context` goes into the log."""
    mind = call.mind
    with call.muse.store.unrecorded():
        asked = mind.consent_requests.set_or_request_level(set_level) if set_level else None
        before = mind.consent.log(1)
        found: Any = call.run()
        if context and (latest := mind.consent.log(1)) != before:
            save_details(mind, call.muse.to_json(latest[0]), {"context": context})
        elif context:
            call.ignored.append("context")
    if asked:
        call.say = f"{call.say} The level has not changed. {asked.id} waits for the user."
    if "domains" not in found:
        verdict = mind.consent.check(fold(str(call.values["domain"])))
        grant = next((each for each in mind.consent.grants() if each.domain == verdict.domain), None)
        shown = call.muse.to_json(verdict) | call.muse.to_json({"expires_at": grant and grant.expires})
        return shown | {"proposal_id": found.get("id")}
    available = [each["domain"] for each in found["domains"] if not _needs_closer_level(each)]
    return found | {
        "available": available,
        "locked": [each["domain"] for each in found["domains"] if each["domain"] not in available],
        "user_consent": call.muse.to_json(mind.consent.grants()),
        "log": found["log"] if include_log else [],
    }


def _needs_closer_level(verdict: Json) -> bool:
    return LEVELS.index(verdict["relationship"]) < LEVELS.index(verdict["needs_level"])
