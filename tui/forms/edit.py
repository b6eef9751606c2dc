"""The form that edits an existing record, for each kind."""

from ...core.companion import Companion
from ...core.errors import MuseError, Remedy
from ...core.feed.records import Article
from ...core.kinds.spec import spec_for
from ...core.people.records import Draft, Note, Person
from ...core.people.tie_records import Gift, YearlyDate
from ...core.plans.records import Goal, Idea, Reminder, Todo, Topic
from ...core.store import Record
from ...core.store.records import MIND
from ...core.text.strings import parse_list
from ..intents import Run
from .fields import Field
from .form import FormSpec, FormValues
from .mind_record import edit_mind_record
from .record_fields import (
    COMMAS_HINT,
    date_fields,
    gift_fields,
    goal_fields,
    goal_link_field,
    note_fields,
    reminder_fields,
    todo_fields,
)

_PERSON_LISTS = {"aliases": "alias", "tags": "tag", "phones": "phone", "emails": "email"}


def _edit_fields_form(record: Record, title: str, *fields: Field) -> FormSpec:
    def command(changed: FormValues) -> Run:
        return Run("muse edit", {"id": record.reference, "changes": {name: [text] for name, text in changed.items()}})

    return FormSpec(title, fields, command, edits=True)


def _edit_person(person: Person) -> FormSpec:
    def command(changed: FormValues) -> Run:
        changes = {name: [text] for name, text in changed.items() if name not in (*_PERSON_LISTS, "calendar")}
        if changed.keys() & {"calendar", "birthday"}:
            changes["lunar"] = [str(changed.get("calendar", calendar) == "lunar").lower()]
        for name in changed.keys() & _PERSON_LISTS:
            before, after = getattr(person, name), parse_list(changed[name])
            changes[_PERSON_LISTS[name]] = [value for value in after if value not in before]
            changes.setdefault("remove", []).extend(value for value in before if value not in after)
        return Run("muse edit", {"id": person.id, "changes": {name: each for name, each in changes.items() if each}})

    calendar = "lunar" if person.lunar else "solar"
    fields = [
        Field("name", "Name", person.name),
        Field("every", "Rhythm", str(person.every or ""), "days between talks, or never"),
        Field("birthday", "Birthday", person.birthday or "", "1990-08-15, 12 April"),
        Field("calendar", "Calendar", calendar, choices={"solar": "solar", "lunar": "lunar"}),
        *(Field(name, name.capitalize(), ", ".join(getattr(person, name)), COMMAS_HINT) for name in _PERSON_LISTS),
        Field("about", "About", person.about, long=True),
        Field("call", "You say", person.call, "what you call them in a message"),
        Field("polite", "Tone", "yes" if person.polite else "no", choices={"no": "casual", "yes": "polite (您)"}),
    ]
    return FormSpec(f"Edit {person.name}", fields, command, edits=True)


def _edit_other(record: Record) -> FormSpec:
    """The text fields that `edit` takes, for a kind with no form of its own."""
    spec, noun = spec_for(type(record)), record.stored_as.noun
    values = {name: getattr(record, name, None) for name in (spec.editable if spec else ())}
    if fields := [Field(name, name.capitalize(), text) for name, text in values.items() if isinstance(text, str)]:
        return _edit_fields_form(record, f"Edit the {noun}", *fields)
    raise MuseError(f"A {noun} cannot be edited.", Remedy("/muse forget", "removes it", arguments=str(record.id)))


def edit_form(muse: Companion, record: Record) -> FormSpec:
    """The form of a record, as it is now."""
    if record.stored_as.area == MIND:
        return edit_mind_record(muse, record)
    record, zone = muse.get(record.reference), muse.clock.zone
    match record:
        case Goal():
            note = [Field("note", "Note", record.note, "how it went")] if record.status != "active" else []
            return _edit_fields_form(record, "Edit the goal", *goal_fields(record), *note)
        case Todo():
            return _edit_fields_form(
                record, "Edit the step" if record.goal_id else "Edit the to-do", *todo_fields(record)
            )
        case Topic():
            title, why = Field("title", "Interest", record.title), Field("why", "Why", record.rationale, long=True)
            return _edit_fields_form(
                record, "Edit the interest", title, why, Field("days", "Days", "", "from now; to renew it")
            )
        case Idea():
            title, why = Field("title", "Idea", record.title), Field("why", "Why", record.rationale, long=True)
            return _edit_fields_form(record, "Edit the idea", title, why, goal_link_field(record.goal_id))
        case Reminder():
            due = f"{record.due.astimezone(zone):%Y-%m-%d %H:%M}"
            fields = reminder_fields(record.text, due, record.every or "", record.goal_id)
            return _edit_fields_form(record, "Edit the reminder", *fields)
        case Article():
            title, why = Field("title", "Title", record.title), Field("why", "Why", record.why)
            return _edit_fields_form(
                record, "Edit the article", title, why, Field("content", "Text", record.content, long=True)
            )
        case Person():
            return _edit_person(record)
        case Note():
            at = f"{record.at.astimezone(zone):%Y-%m-%d %H:%M}"
            fields = note_fields(record.text, record.kind, at, ", ".join(record.others))
            return _edit_fields_form(record, f"Note about {record.contact}", *fields)
        case Draft():
            return _edit_fields_form(
                record, f"Draft to {record.contact}", Field("text", "Draft", record.text, long=True)
            )
        case Gift():
            settled = Field("settled", "Settled", "yes" if record.settled else "no", choices={"no": "no", "yes": "yes"})
            fields = gift_fields(record, str(muse.clock.day(record.at)) if record.at else "")
            return _edit_fields_form(record, f"Gift or loan: {record.contact}", *fields, settled)
        case YearlyDate():
            fields = date_fields(record.what, record.on, lunar=record.lunar)
            return _edit_fields_form(record, f"A yearly date of {record.contact}", *fields)
        case _:
            return _edit_other(record)
