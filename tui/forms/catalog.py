"""Every form by name: what it asks, and the command that it runs."""

from collections.abc import Callable, Sequence

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.people.records import Person
from ...core.plans.records import Goal, Reminder
from ...core.review.records import Proposal
from ...core.store import Record
from ...core.text.strings import one_line, parse_list
from ...core.text.wording import format_count
from ...core.views.brief import brief_page
from ..intents import Run, RunTogether
from ..paste import dropped_file
from .edit import edit_form
from .fields import Field
from .form import FormSpec, FormValues
from .move import move_next_turn, move_records
from .people import new_date, new_gift, new_note, new_person, new_relation, set_rhythm, tag_people
from .plans import log_line, new_todo, refile
from .record_fields import drop_empty, goal_fields, goal_link_field, reminder_fields, require_name

_WECHAT_STEPS = """\
1. In WeChat on a Mac, select up to 100 messages of a chat.
2. Choose 合并转发 (combine and forward), then 转发到其他应用.
3. Save the zip that it makes, and drop it here."""


def _command_form(title: str, command: str, *fields: Field, **fixed: object) -> FormSpec:
    """A form whose fields are the command's arguments. The first is sent even if empty, for the command to refuse."""
    return FormSpec(title, fields, lambda typed: Run(command, fixed | drop_empty(typed, fields[0].name)))


def new_goal(muse: Companion) -> FormSpec:
    """Keep a goal."""

    def command(typed: FormValues) -> Run:
        return Run("muse goal", drop_empty(typed, "title") | {"tags": parse_list(typed["tags"])})

    return FormSpec("Keep a goal", goal_fields(Goal(title="")), command)


def new_topic(muse: Companion) -> FormSpec:
    """Note an interest."""
    return _command_form(
        "Note an interest", "muse interest", Field("title", "Interest", "", "cargo bikes"), Field("why", "Why")
    )


def new_idea(muse: Companion) -> FormSpec:
    """Keep an idea."""
    return _command_form(
        "Keep an idea", "muse idea", Field("title", "Idea"), Field("why", "Why", long=True), goal_link_field(None)
    )


def new_reminder(muse: Companion) -> FormSpec:
    """Set a reminder."""
    return _command_form("Set a reminder", "muse remind", *reminder_fields())


def new_article(muse: Companion) -> FormSpec:
    """Subscribe to a feed, save a page, or write an article."""

    def command(typed: FormValues) -> Run:
        if typed["content"].strip() or not typed["what"].strip().lower().startswith(("http://", "https://")):
            return Run("muse article", {"title": typed["what"], "content": typed["content"]})
        if typed["as"] == "page":
            return Run("muse save", {"url": typed["what"].strip()})
        return Run("muse subscribe", {"url": typed["what"].strip(), "all": typed["as"] == "all"})

    fields = [
        Field("what", "Address", "", "https://… or the title of your own article"),
        Field("as", "It is", choices={"feed": "a feed: what matches", "all": "a feed: every item", "page": "one page"}),
        Field("content", "Or text", "", "your own article, in Markdown", long=True),
    ]
    return FormSpec("Add to the Feed", fields, command, verb="add")


def feed_brief(muse: Companion) -> FormSpec:
    """Say what the Feed should be about."""
    field = Field("text", "About", muse.feed.brief(), "what you want to read about", long=True)
    return FormSpec(
        "The Feed brief", [field], lambda typed: Run("muse brief", {"text": typed.get("text", "")}), edits=True
    )


def set_country(muse: Companion) -> FormSpec:
    """Set the country whose holidays and date order are read."""
    field = Field("value", "Country", muse.clock.country, "two letters: US, GB, CN, TW, HK, AU…")
    hint = "It gives your holidays and working days, and says whether 3/4 is in March or April."
    return FormSpec(
        "Your country",
        [field],
        lambda typed: Run("muse config", {"key": "muse.country", "value": typed["value"].strip().upper() or "default"}),
        hint=hint,
    )


def new_draft(muse: Companion, *people: Person) -> FormSpec:
    """Write a draft to each person. Left empty, it is the opener that the field suggests."""
    if len(people) > 1:
        return FormSpec(
            f"Draft to {len(people)} people",
            [Field("text", "Draft", "", "leave it empty for an opener each", long=True)],
            lambda typed: RunTogether("draft", [Run("wechat draft", {"name": each.id, **typed}) for each in people]),
        )
    person = next(iter(people), None)
    openers = muse.drafts.openers(person.id) if person else ()
    text = Field("text", "Draft", "", "leave it empty for an opener", long=True, offers=openers)

    def command(typed: FormValues) -> Run:
        return Run("wechat draft", {"name": person.id if person else require_name(typed), "text": typed["text"]})

    if person is None:
        return FormSpec("Write a draft", [Field("name", "To"), text], command)
    hint, brief = "↑ ↓ choose an opener, → edits it; or type your own.", brief_page(muse, muse.people.brief(person.id))
    return FormSpec(f"Draft to {person.name}", [text], command, hint=hint, aside=brief)


def _snooze_form(records: Sequence[Record], command: str, argument: str, when: str, hint: str) -> FormSpec:
    def runs(typed: FormValues) -> RunTogether:
        return RunTogether("snooze", [Run(command, {argument: record.id} | drop_empty(typed)) for record in records])

    what = one_line(records[0].label, 40) if len(records) == 1 else format_count(len(records), "record")
    return FormSpec(f"Snooze {what}", [Field(when, "Until", "", hint)], runs, verb="snooze")


def snooze_reminders(muse: Companion, *reminders: Reminder) -> FormSpec:
    """Ask until when."""
    return _snooze_form(reminders, "muse snooze", "id", "when", "in 2 hours, monday, tonight")


def snooze_people(muse: Companion, *people: Person) -> FormSpec:
    """Ask until when."""
    return _snooze_form(people, "wechat snooze", "name", "until", "2w, next month; off ends a snooze")


def merge_people(muse: Companion, *people: Person) -> FormSpec:
    """Ask which of two names stays."""
    names = {person.id: f"{number} {one_line(person.name, 24)}" for number, person in enumerate(people, 1)}

    def command(typed: FormValues) -> Run:
        (other,) = names.keys() - {typed["stays"]}
        return Run("wechat merge", {"name": other, "into": typed["stays"]})

    return FormSpec("Make one person of two", [Field("stays", "Call them", choices=names)], command, verb="merge")


def import_form(muse: Companion, pasted: str = "") -> FormSpec:
    """Import a file, or a chat that was pasted."""

    def command(typed: FormValues) -> Run:
        source, details = typed["source"], drop_empty({name: typed[name] for name in ("me", "with_")})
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
    hint = "" if pasted else _WECHAT_STEPS
    return FormSpec("Import a chat" if pasted else "Import", fields, command, verb="import", hint=hint)


def reword_proposal(muse: Companion, proposal: Proposal) -> FormSpec:
    """Accept a proposal with its text changed."""

    def command(typed: FormValues) -> Run:
        return Run("muse accept", {"ids": [proposal.id], "text": typed["text"]})

    text = Field("text", "Text", str(proposal.arguments.get(proposal.editable, "")), long=True)
    return FormSpec(proposal.title, [text], command, verb="accept")


FORMS: dict[str, Callable[..., FormSpec]] = {
    form.__name__: form
    for form in (
        *(move_records, move_next_turn),
        *(new_goal, new_topic, new_idea, new_reminder, new_article, new_person, new_note, new_draft),
        *(new_gift, new_relation, new_date, tag_people, set_rhythm),
        *(new_todo, log_line, refile),
        *(
            set_country,
            feed_brief,
            snooze_reminders,
            snooze_people,
            merge_people,
            import_form,
            reword_proposal,
            edit_form,
        ),
    )
}
