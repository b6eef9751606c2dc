"""Triggers: a silence, a change of presence, or a time of day."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, time, timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from ... import limits
from ...errors import MuseError, NotFoundError
from ...store.session import USER
from ...text.strings import fold, one_line
from ...text.wording import format_count
from ..memory.records import ME
from ..service import Mind
from ..work.contexts import latest_context
from .check_ins import notify_user
from .records import Trigger, TriggerType

_KEYS: Mapping[TriggerType, tuple[str, ...]] = {
    "no_contact": ("days", "hours", "minutes"),
    "presence_transition": ("from", "to"),
    "time_window": ("start", "end"),
}
_SILENCE_DAYS = 7


class FiredTrigger(msgspec.Struct, frozen=True):
    """A trigger whose condition holds. It is `new` the first time that this is noticed."""

    trigger: Trigger
    why: str
    new: bool
    notified: bool = False


def set_trigger(
    mind: Mind, kind: TriggerType, about: str, config: Mapping[str, Any], *, active: bool = True
) -> Trigger:
    """Watch for something. The same type and entity again replaces the trigger; a mind may have several windows."""
    checked, table = validate_config(kind, config), mind.store.table(Trigger, mind.name)
    with mind.store.change("trigger"):
        entity = mind.subjects.ensure(about) if about.strip() else "" if kind == "time_window" else ME
        for known in table.all():
            same_window = kind != "time_window" or all(known.config.get(key) == checked[key] for key in _KEYS[kind])
            same_move = kind != "presence_transition" or all(known.config.get(k) == checked.get(k) for k in _KEYS[kind])
            if (known.type, known.entity) == (kind, entity) and same_window and same_move:
                return with_entity_name(mind, table.update(known, config=checked, active=active))
        return with_entity_name(mind, table.add(Trigger(type=kind, entity=entity, config=checked, active=active)))


def list_triggers(mind: Mind) -> list[Trigger]:
    """Every trigger, with the name of its entity."""
    return [with_entity_name(mind, trigger) for trigger in mind.store.table(Trigger, mind.name).all()]


def with_entity_name(mind: Mind, trigger: Trigger) -> Trigger:
    """`trigger` with the present name of its entity."""
    return replace(trigger, entity_name=mind.subjects.names([trigger.entity]).get(trigger.entity, ("",))[0])


def find_met_triggers(mind: Mind, about: str = "", presence: str = "") -> list[tuple[Trigger, str, str]]:
    """The active triggers whose condition holds, each with why and the occasion. It writes nothing."""
    found = ((trigger, _evaluate(mind, trigger, presence)) for trigger in _active_triggers(mind, about))
    return [(trigger, *condition) for trigger, condition in found if condition]


def fire_triggers(mind: Mind, about: str = "", presence: str = "") -> list[FiredTrigger]:
    """The triggers that hold now. The user is told once of each occasion, if they have agreed to that.

    `presence` reports where `about`, by default the user, is now.
    """
    presence, table = (
        fold(limits.check_title(presence, "presence", required=False)),
        mind.store.table(Trigger, mind.name),
    )
    about = about or (ME if presence else "")
    found = find_met_triggers(mind, about, presence)
    if presence or any(trigger.occasion != occasion for trigger, _, occasion in found):
        with mind.store.unrecorded():
            found = find_met_triggers(mind, about, presence)
            for trigger, _, occasion in found:
                if trigger.occasion != occasion:
                    table.update(trigger, occasion=occasion, fired=mind.store.clock.utc())
            for trigger in _active_triggers(mind, about):
                if presence and trigger.type == "presence_transition":
                    table.update(trigger, presence=presence)
    fired: list[FiredTrigger] = []
    for trigger, why, occasion in found:
        new = trigger.occasion != occasion
        notified = new and notify_user(mind, "a trigger", trigger.config.get("message") or why)
        fired.append(FiredTrigger(with_entity_name(mind, table.get(trigger.id) or trigger), why, new, notified))
    return fired


def _active_triggers(mind: Mind, about: str) -> list[Trigger]:
    wanted = about.strip() and mind.subjects.get(about).id
    return [
        each for each in list_triggers(mind) if each.active and wanted in ("", mind.subjects.canonical(each.entity))
    ]


def _evaluate(mind: Mind, trigger: Trigger, presence: str) -> tuple[str, str] | None:
    config, now = trigger.config, mind.store.clock.now()
    who = "you" if trigger.entity == ME else one_line(trigger.entity_name or trigger.entity, 60)
    if trigger.type == "time_window":
        start, end, at = config["start"], config["end"], f"{now:%H:%M}"
        if not (start <= at < end if start < end else at >= start or at < end):
            return None
        return f"It is between {start} and {end}.", str(now.date() - timedelta(at < start))
    if trigger.type == "presence_transition":
        before = trigger.presence
        # The first report counts as a change only for a trigger that waits for just that state.
        moved = presence and presence != before and (before or "to" in config)
        fits = config.get("to", presence) == presence and (not before or config.get("from", before) == before)
        return (f"Presence of {who}: now {presence}.", f"{trigger.revision}") if moved and fits else None
    if trigger.entity.startswith("person-") and not trigger.entity_name:
        return None  # forgotten, or closed to this caller
    last = _last_contact(mind, trigger)
    silence = mind.store.clock.utc() - last
    if silence < timedelta(**{unit: config[unit] for unit in _KEYS["no_contact"] if unit in config}):
        return None
    length = format_count(silence.days, "day") if silence.days else format_count(silence.seconds // 3600, "hour")
    return f"No contact with {who} for {length}.", str(last.timestamp())


def _last_contact(mind: Mind, trigger: Trigger) -> datetime:
    """With a person, their last contact in People; with the user, their last change or conversation; else a memory."""
    subject = mind.subjects.canonical(trigger.entity)
    if subject.startswith("person-"):
        with suppress(NotFoundError):
            return mind.people.get(subject).last_contact or trigger.created
    if subject == ME:
        context = latest_context(mind)
        changes = [entry.at for entry in mind.store.history.entries() if entry.actor == USER][:1]
        return max([trigger.created, *changes, *([context.created] if context else [])])
    return next((memory.at for memory in mind.memories.about([subject])), trigger.created)


def validate_config(kind: TriggerType, config: Mapping[str, Any]) -> dict[str, Any]:
    """`config` under the keys that a trigger of `kind` stores."""
    checked: dict[str, Any] = {}
    for given, value in config.items():
        # start_hour, from_state, silence_hours and threshold_days all say which key they mean.
        key = next((word for word in fold(given).split("_") if word in (*_KEYS[kind], "message")), None)
        if key is None:
            allowed = ", ".join((*_KEYS[kind], "message"))
            raise MuseError(f"The config of {kind} has no “{one_line(given, 40)}”. Its keys are: {allowed}.")
        if key == "message":
            checked[key] = limits.check_title(str(value), key)
        elif kind == "presence_transition":
            checked[key] = fold(limits.check_title(str(value), "presence"))
        else:
            checked[key] = _parse_time_of_day(value) if kind == "time_window" else _parse_duration(key, value)
    if kind == "no_contact" and checked.keys().isdisjoint(_KEYS[kind]):
        checked["days"] = _SILENCE_DAYS
    if kind == "time_window" and (not {"start", "end"} <= checked.keys() or checked["start"] == checked["end"]):
        raise MuseError('A time_window needs a start and a different end, like {"start": "09:00", "end": "17:30"}.')
    return checked


def _parse_time_of_day(value: object) -> str:
    hour, _, minute = str(value).strip().partition(":")
    with suppress(ValueError):
        return f"{time(0 if hour == '24' and not int(minute or 0) else int(hour), int(minute or 0)):%H:%M}"
    raise MuseError(f"“{one_line(str(value), 40)}” is not a time of day. Give it like 9 or 17:30.")


def _parse_duration(unit: str, value: Any) -> float:
    with suppress(ValueError, TypeError, OverflowError):
        if timedelta() < timedelta(**{unit: float(value)}) <= timedelta(limits.DAYS):
            return float(value) if float(value) % 1 else int(float(value))
    raise MuseError(f"`{unit}` must be a number above 0, and at most {limits.DAYS:,} days.")
