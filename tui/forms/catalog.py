"""Every form: what it asks, and the command that it runs."""

from collections.abc import Callable, Sequence
from typing import Any

from ...core.commands.registry import spec_for
from ...core.companion import Companion
from ...core.errors import MuseError, Remedy
from ...core.feed.records import Article
from ...core.people.records import NOTE_KINDS, Draft, Note, Person
from ...core.plans.records import PRIORITIES, Goal, Idea, Reminder, Topic
from ...core.store import Record
from ...core.text.strings import one_line
from ...core.text.wording import format_count
from ..intents import Run, RunTogether
from ..paste import dropped_file
from .fields import Field
from .form import FormSpec, FormValues

_WHEN = "friday, in 2 weeks, 月底"
_COMMAS = "with commas between"
_PERSON_LISTS = {"aliases": "alias", "tags": "tag", "phones": "phone", "emails": "email"}


def _drop_empty(typed: FormValues, *always: str) -> dict[str, Any]:
    return {name: value for name, value in typed.items() if value.strip() or name in always}


def _split_commas(text: str) -> list[str]:
    return [part.strip() for part in text.replace("，", ",").replace("、", ",").split(",") if part.strip()]


def _command_form(title: str, command: str, *fields: Field, **fixed: object) -> FormSpec:
    """A form whose fields are the command's arguments. The first is sent even if empty, for the command to refuse."""
    return FormSpec(title, fields, lambda typed: Run(command, fixed | _drop_empty(typed, fields[0].name)))


def _edit_fields_form(record: Record, title: str, *fields: Field) -> FormSpec:
    def command(changed: FormValues) -> Run:
        return Run("muse edit", {"id": record.reference, "changes": {name: [text] for name, text in changed.items()}})

    return FormSpec(title, fields, command, edits=True)


def _goal_fields(goal: Goal) -> list[Field]:
    return [
        Field("title", "Goal", goal.title, "Pick a bicycle by month-end"),
        Field("deadline", "Deadline", goal.deadline.isoformat() if goal.deadline else goal.deadline_text, _WHEN),
        Field("criteria", "Done when", goal.criteria, "how you will know"),
        Field("description", "About", goal.description, long=True),
        Field("tags", "Tags", ", ".join(goal.tags), _COMMAS),
        Field("priority", "Priority", goal.priority, choices=PRIORITIES),
    ]


def new_goal(muse: Companion) -> FormSpec:
    """Keep a goal."""

    def command(typed: FormValues) -> Run:
        return Run("muse goal", _drop_empty(typed, "title") | {"tags": _split_commas(typed["tags"])})

    return FormSpec("Keep a goal", _goal_fields(Goal(title="")), command)


def new_topic(muse: Companion) -> FormSpec:
    """Note an interest."""
    return _command_form(
        "Note an interest", "muse interest", Field("title", "Interest", "", "cargo bikes"), Field("why", "Why")
    )


def new_idea(muse: Companion) -> FormSpec:
    """Keep an idea."""
    return _command_form(
        "Keep an idea", "muse idea", Field("title", "Idea"), Field("why", "Why", long=True), _goal_link_field(None)
    )


def _goal_link_field(goal_id: str | None) -> Field:
    return Field("goal", "Toward", goal_id or "", "a goal's id, or words of its title")


def _reminder_fields(text: str = "", due: str = "", every: str = "", goal_id: str | None = None) -> list[Field]:
    return [
        Field("text", "Remind me", text, "call the bank tomorrow 3pm, 明天下午三点交房租"),
        Field("due", "When", due, "read from the words above if empty"),
        Field("every", "Repeat", every, "every Monday, 每月1号"),
        _goal_link_field(goal_id),
    ]


def new_reminder(muse: Companion) -> FormSpec:
    """Set a reminder."""
    return _command_form("Set a reminder", "muse remind", *_reminder_fields())


def new_article(muse: Companion) -> FormSpec:
    """Subscribe to a feed, save a page, or write an article."""

    def command(typed: FormValues) -> Run:
        if typed["content"].strip() or not typed["what"].strip().lower().startswith(("http://", "https://")):
            return Run("muse article", {"title": typed["what"], "content": typed["content"]})
        return Run("muse save" if typed["as"] == "one page" else "muse subscribe", {"url": typed["what"].strip()})

    fields = [
        Field("what", "Address", "", "https://… or the title of your own article"),
        Field("as", "It is", choices=("a feed to follow", "one page")),
        Field("content", "Or text", "", "your own article, in Markdown", long=True),
    ]
    return FormSpec("Add to the Feed", fields, command, verb="add")


def feed_brief(muse: Companion) -> FormSpec:
    """Say what the Feed should be about."""
    field = Field("text", "About", muse.feed.brief(), "what you want to read about", long=True)
    return FormSpec(
        "The Feed brief", [field], lambda typed: Run("muse brief", {"text": typed.get("text", "")}), edits=True
    )


def _note_fields(text: str = "", kind: str = "", at: str = "") -> list[Field]:
    return [
        Field("text", "Note", text, "what they said, plan or like", long=True),
        Field("kind", "Kind", kind, choices=NOTE_KINDS if kind else ("auto", *NOTE_KINDS)),
        Field("at", "When", at, "now; or yesterday, -3d, 2 Nov"),
    ]


def _note_command(name: str, typed: FormValues, *, new: bool = False) -> Run:
    details = {"kind": typed["kind"].replace("auto", ""), "at": typed["at"]}
    return Run("wechat note", {"name": name, "text": typed["text"], "new": new} | _drop_empty(details))


def _require_name(typed: FormValues) -> str:
    if not typed["name"].strip():
        raise MuseError("The name is empty. Type who it is.")
    return typed["name"]


def new_person(muse: Companion) -> FormSpec:
    """Start a person, with a first note or without."""

    def command(typed: FormValues) -> Run:
        if typed["text"].strip():
            return _note_command(_require_name(typed), typed, new=True)
        return Run("wechat person", {"name": _require_name(typed), "new": True})

    return FormSpec("Add someone", [Field("name", "Name"), *_note_fields()], command)


def new_note(muse: Companion, person: Person | None = None) -> FormSpec:
    """Note something about a person."""
    if person is None:
        return new_person(muse)
    return FormSpec(f"Note about {person.name}", _note_fields(), lambda typed: _note_command(person.id, typed))


def new_draft(muse: Companion, person: Person | None = None) -> FormSpec:
    """Write a draft. Left empty, it is the opener that the field suggests."""
    opener = muse.drafts.opener(person.id) if person else ""
    text = Field("text", "Draft", "", "leave it empty for an opener", long=True, offer=opener)

    def command(typed: FormValues) -> Run:
        return Run("wechat draft", {"name": person.id if person else _require_name(typed), "text": typed["text"]})

    if person is None:
        return FormSpec("Write a draft", [Field("name", "To"), text], command)
    return FormSpec(
        f"Draft to {person.name}", [text], command, hint="Type your own, or keep this opener; → lets you change it."
    )


def _snooze_form(records: Sequence[Record], command: str, naming: str, when: str, hint: str) -> FormSpec:
    def runs(typed: FormValues) -> RunTogether:
        return RunTogether("snooze", [Run(command, {naming: record.id} | _drop_empty(typed)) for record in records])

    what = one_line(records[0].label, 40) if len(records) == 1 else format_count(len(records), "record")
    return FormSpec(f"Snooze {what}", [Field(when, "Until", "", hint)], runs, verb="snooze")


def snooze_reminders(muse: Companion, *reminders: Reminder) -> FormSpec:
    """Ask until when."""
    return _snooze_form(reminders, "muse snooze", "id", "when", "in 2 hours, monday, 今晚八点")


def snooze_people(muse: Companion, *people: Person) -> FormSpec:
    """Ask until when."""
    return _snooze_form(people, "wechat snooze", "name", "until", "2w, next month; off ends a snooze")


def merge_people(muse: Companion, *two: Person) -> FormSpec:
    """Ask which of two names stays."""
    names = [f"{number} {one_line(person.name, 24)}" for number, person in enumerate(two, 1)]

    def command(typed: FormValues) -> Run:
        stays = names.index(typed["stays"])
        return Run("wechat merge", {"name": two[1 - stays].id, "into": two[stays].id})

    return FormSpec("Make one person of two", [Field("stays", "Call them", choices=names)], command, verb="merge")


def import_form(muse: Companion, pasted: str = "") -> FormSpec:
    """Import a file, or a chat that was pasted."""

    def command(typed: FormValues) -> Run:
        source, details = typed["source"], _drop_empty({name: typed[name] for name in ("me", "with_")})
        if not source.strip():
            raise MuseError("There is nothing to import. Type a file's path, or paste a chat.")
        if "\n" in source.strip():
            return Run("muse import", {"paths": ["-"]} | details, stdin=source)
        return Run("muse import", {"paths": [str(dropped_file(source) or source.strip())]} | details)

    fields = [
        Field("source", "From", pasted, "a path: chats, address books, tasks, OPML; or paste a chat", long=True),
        Field("me", "I am", "", "your name in the chat; asked if needed"),
        Field("with_", "Chat with", "", "if the chat does not say"),
    ]
    return FormSpec("Import a chat" if pasted else "Import", fields, command, verb="import")


def _edit_person(person: Person) -> FormSpec:
    def command(changed: FormValues) -> Run:
        changes = {name: [text] for name, text in changed.items() if name not in (*_PERSON_LISTS, "calendar")}
        if changed.keys() & {"calendar", "birthday"}:
            changes["lunar"] = [str(changed.get("calendar", calendar) == "lunar").lower()]
        for name in changed.keys() & _PERSON_LISTS:
            before, after = getattr(person, name), _split_commas(changed[name])
            changes[_PERSON_LISTS[name]] = [value for value in after if value not in before]
            changes.setdefault("remove", []).extend(value for value in before if value not in after)
        return Run("muse edit", {"id": person.id, "changes": {name: each for name, each in changes.items() if each}})

    calendar = "lunar" if person.lunar else "solar"
    fields = [
        Field("name", "Name", person.name),
        Field("every", "Rhythm", str(person.every or ""), "days between talks, or never"),
        Field("birthday", "Birthday", person.birthday or "", "1990-08-15, 12 April"),
        Field("calendar", "Calendar", calendar, choices=("solar", "lunar")),
        *(Field(name, name.capitalize(), ", ".join(getattr(person, name)), _COMMAS) for name in _PERSON_LISTS),
        Field("about", "About", person.about, long=True),
    ]
    return FormSpec(f"Edit {person.name}", fields, command, edits=True)


def _edit_other(record: Record) -> FormSpec:
    """The text fields that `edit` takes, for a kind with no form of its own."""
    handling, noun = spec_for(type(record)), record.stored_as.noun
    values = {name: getattr(record, name, None) for name in (handling.editable if handling else ())}
    if fields := [Field(name, name.capitalize(), text) for name, text in values.items() if isinstance(text, str)]:
        return _edit_fields_form(record, f"Edit the {noun}", *fields)
    raise MuseError(f"A {noun} cannot be edited.", Remedy("/muse forget", "removes it", arguments=record.id))


def edit_form(muse: Companion, record: Record) -> FormSpec:
    """The form of a record, as it is now."""
    record, zone = muse.get(record.reference), muse.clock.zone
    match record:
        case Goal():
            note = [Field("note", "Note", record.note, "how it went")] if record.status != "active" else []
            return _edit_fields_form(record, "Edit the goal", *_goal_fields(record), *note)
        case Topic():
            title, why = Field("title", "Interest", record.title), Field("why", "Why", record.rationale, long=True)
            return _edit_fields_form(
                record, "Edit the interest", title, why, Field("days", "Days", "", "from now; to renew it")
            )
        case Idea():
            title, why = Field("title", "Idea", record.title), Field("why", "Why", record.rationale, long=True)
            return _edit_fields_form(record, "Edit the idea", title, why, _goal_link_field(record.goal_id))
        case Reminder():
            due = f"{record.due.astimezone(zone):%Y-%m-%d %H:%M}"
            fields = _reminder_fields(record.text, due, record.every or "", record.goal_id)
            return _edit_fields_form(record, "Edit the reminder", *fields)
        case Article():
            title, why = Field("title", "Title", record.title), Field("why", "Why", record.why)
            return _edit_fields_form(
                record, "Edit the article", title, why, Field("content", "Text", record.content, long=True)
            )
        case Person():
            return _edit_person(record)
        case Note():
            fields = _note_fields(record.text, record.kind, f"{record.at.astimezone(zone):%Y-%m-%d %H:%M}")
            return _edit_fields_form(record, f"Note about {record.contact}", *fields)
        case Draft():
            return _edit_fields_form(
                record, f"Draft to {record.contact}", Field("text", "Draft", record.text, long=True)
            )
        case _:
            return _edit_other(record)


FORMS: dict[str, Callable[..., FormSpec]] = {
    form.__name__: form
    for form in (
        *(new_goal, new_topic, new_idea, new_reminder, new_article, new_person, new_note, new_draft),
        *(feed_brief, snooze_reminders, snooze_people, merge_people, import_form, edit_form),
    )
}
