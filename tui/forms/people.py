"""The forms about people: notes, tags, rhythms, gifts, relations and yearly dates."""

from collections.abc import Sequence

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.people.records import Person
from ...core.people.tie_records import Gift
from ...core.text.strings import one_line, parse_list
from ...core.text.wording import format_count
from ..intents import Run, RunTogether
from .fields import Field
from .form import FormSpec, FormValues
from .record_fields import COMMAS_HINT, date_fields, drop_empty, gift_fields, note_fields, require_name

_NAMED = 3
_RHYTHM_HINT = "30, 2w, monthly or never; default clears it"


def _format_names(people: Sequence[Person]) -> str:
    if len(people) > _NAMED:
        return format_count(len(people), "person", "people")
    return ", ".join(one_line(person.name, 60 // len(people)) for person in people)


def _note_command(name: str, typed: FormValues, *, others: Sequence[str] = (), new: bool = False) -> Run:
    details = drop_empty({"kind": typed["kind"], "at": typed["at"]})
    others = [*others, typed["with"]] if typed.get("with", "").strip() else others
    return Run("wechat note", {"name": name, "text": typed["text"], "new": new, "others": others} | details)


def new_person(muse: Companion) -> FormSpec:
    """Start a person, with a first note or without."""

    def command(typed: FormValues) -> Run:
        if typed["text"].strip():
            return _note_command(require_name(typed), typed, new=True)
        return Run("wechat person", {"name": require_name(typed), "new": True})

    return FormSpec("Add someone", [Field("name", "Name"), *note_fields(others=None)], command)


def new_note(muse: Companion, *people: Person) -> FormSpec:
    """Keep one note about one person or several."""
    if not people:
        return new_person(muse)
    first, *others = (person.id for person in people)
    return FormSpec(
        f"Note about {_format_names(people)}",
        note_fields(),
        lambda typed: _note_command(first, typed, others=others),
        hint="One note, in each one's brief." if others else "",
    )


def tag_people(muse: Companion, *people: Person) -> FormSpec:
    """Give tags to people or take them away, and perhaps give those tags a rhythm."""

    def command(typed: FormValues) -> RunTogether:
        if not (tags := parse_list(typed["tags"])):
            raise MuseError("The tag is empty. Type one, such as family.")
        details = {"names": [person.id for person in people], "remove": typed["action"] == "remove"}
        details |= drop_empty({"every": typed["every"]})
        return RunTogether("tag", [Run("wechat tag", {"tag": tag} | details) for tag in tags])

    in_use = ", ".join(each.tag for each in muse.tags.list()[:8])
    fields = [
        Field("tags", "Tags", "", COMMAS_HINT),
        Field("action", "Action", choices={"give": "give", "remove": "take away"}),
        Field("every", "Rhythm", "", "for all with the tag: 30, 2w, monthly"),
    ]
    return FormSpec(f"Tag {_format_names(people)}", fields, command, hint=in_use and f"In use: {in_use}")


def set_rhythm(muse: Companion, *people: Person) -> FormSpec:
    """Ask how often to be in touch."""

    def command(typed: FormValues) -> RunTogether:
        if not typed["every"].strip():
            raise MuseError(f"The rhythm is empty. Type {_RHYTHM_HINT}.")
        return RunTogether("rhythm", [Run("wechat person", {"name": each.id, **typed}) for each in people])

    return FormSpec(f"How often with {_format_names(people)}", [Field("every", "Every", "", _RHYTHM_HINT)], command)


def new_gift(muse: Companion, person: Person) -> FormSpec:
    """Keep an idea, a gift or a loan."""
    blank = Gift(person_id=person.id, kind="idea", at=muse.clock.utc())
    return FormSpec(
        f"Gift or loan: {_format_names([person])}",
        gift_fields(blank),
        lambda typed: Run("wechat gift", {"name": person.id} | drop_empty(typed)),
    )


def new_relation(muse: Companion, person: Person, other: Person | None = None) -> FormSpec:
    """Say who is what to a person."""

    def command(typed: FormValues) -> Run:
        return Run("wechat relate", {"name": require_name(typed), "relation": typed["relation"], "of": person.id})

    fields = [
        Field("relation", "Their", "", "daughter, partner, old boss"),
        Field("name", "Is", other.name if other else "", "someone in People, or a new name"),
    ]
    return FormSpec(f"A relation of {_format_names([person])}", fields, command)


def new_date(muse: Companion, person: Person) -> FormSpec:
    """Keep a day that comes round each year."""

    def command(typed: FormValues) -> Run:
        details = {"what": typed["what"], "on": typed["on"], "lunar": typed["lunar"] == "yes"}
        return Run("wechat date", {"name": person.id} | details)

    return FormSpec(f"A yearly date of {_format_names([person])}", date_fields(), command)
