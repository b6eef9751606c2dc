"""The edit form of a mind's record, built from the fields that its kind declares editable."""

from datetime import datetime
from typing import Literal, cast, get_args, get_origin, get_type_hints

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.kinds.operations import with_derived
from ...core.kinds.spec import spec_for
from ...core.store import Record
from ..intents import Run
from .fields import Field
from .form import FormSpec, FormValues

# The flags of `edit` that are not named after their field.
_FIELDS = {
    "about": ("entity_name",),
    "at": ("at", "scheduled_wake"),
    "entity": (),
    "for": ("assigned_tenant",),
    "status": ("status", "lifecycle_status"),
    "term": ("level",),
    "note": ("note", "resolution_note", "completion_note"),
    "type": ("entity_type", "resonance_type", "relation_type", "anchor_type"),
    "memory": ("triggers_memory_id",),
    "to": ("to_whom",),
}
_LABELS = {
    "content": "Text",
    "description": "Details",
    "at": "When",
    "somatic": "Felt in",
    "to_whom": "To",
    "delegation_mode": "Delegation",
}
_LONG = ("content", "description", "summary")
_WORD_LISTS = ("tags", "charge", "charges", "protocols")  # any other list holds sentences, one a line
_MOST_CHOICES_CELLS = 58


def is_editable(record: Record) -> bool:
    """Whether `edit` takes records of this kind."""
    spec = spec_for(type(record))
    return bool(spec and spec.edit)


def explain_not_editable(record: Record) -> str:
    """Why a mind's record has no form."""
    return f"This {record.stored_as.noun} is a record of what happened, so it can be forgotten but not changed."


def edit_mind_record(muse: Companion, record: Record) -> FormSpec:
    """The form that corrects one of a mind's records."""

    def command(changed: FormValues) -> Run:
        changes = {flag: _parse_values(record, flag, text) for flag, text in changed.items()}
        return Run("muse edit", {"id": record.reference, "changes": changes})

    if not (fields := _build_fields(muse, with_derived(muse, record))):
        raise MuseError(explain_not_editable(record))
    return FormSpec(f"Correct the {record.stored_as.noun}", fields, command, edits=True)


def _build_fields(muse: Companion, record: Record) -> list[Field]:
    """A field for each flag of `edit`, filled in. One whose type allows only a few words offers those."""
    spec, types = spec_for(type(record)), get_type_hints(type(record))
    fields: list[Field] = []
    for flag in spec.editable if spec and spec.edit else ():
        if name := next((each for each in _FIELDS.get(flag, (flag,)) if each in types), None):
            words: tuple[str, ...] = get_args(types[name]) if get_origin(types[name]) is Literal else ()
            choices = words if sum(len(word) + 4 for word in words) <= _MOST_CHOICES_CELLS else ()
            value = getattr(record, name)
            lines = isinstance(value, tuple) and flag not in _WORD_LISTS
            text, hint = _format_value(muse, getattr(record, name), lines), "one a line" if lines else ", ".join(words)
            label = _LABELS.get(flag) or flag.rpartition("_")[2].capitalize()
            fields.append(
                Field(flag, label, text, hint, long=lines or flag in _LONG, choices={word: word for word in choices})
            )
    return fields


def _parse_values(record: Record, flag: str, text: str) -> list[str]:
    if not isinstance(getattr(record, flag, None), tuple):
        return [text]
    parts = text.replace("，", ",").split(",") if flag in _WORD_LISTS else text.splitlines()
    return [part.strip() for part in parts if part.strip()] or [""]


def _format_value(muse: Companion, value: object, lines: bool) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone(muse.clock.zone):%Y-%m-%d %H:%M}"
    if isinstance(value, tuple):
        return ("\n" if lines else ", ").join(map(str, cast(tuple[object, ...], value)))
    return "" if value is None else str(value)
