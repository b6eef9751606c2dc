"""How people, notes and drafts are shown, edited, forgotten and purged."""

from functools import partial
from typing import Any

from ...people import removal
from ...people.records import Draft, Note, Person
from ...review.actions import get_action
from ...review.records import Proposal
from ...services import Services
from ...store import Selection
from ...store.table import Amendment
from ...text.strings import split_commas
from ...views.brief import brief_page
from ...views.drafts import draft_page
from ...views.notes import note_page
from ..edit_flags import parse_yes_no
from ..spec import KindSpec

_LIST_FLAGS = {"alias": "aliases", "tag": "tags", "phone": "phones", "email": "emails", "remove": "without"}
_LIST_FIELDS = ("aliases", "tags", "phones", "emails")


def _edit_person(muse: Services, person: Person, changes: dict[str, list[str]]) -> Person:
    details: dict[str, Any] = {}
    for flag, given in changes.items():
        name = _LIST_FLAGS.get(flag, flag)
        details[name] = [*details.get(name, ()), *given] if name in _LIST_FLAGS.values() else given[-1]
    if "tags" in details:
        details["tags"] = split_commas(details["tags"])
    for name in details.keys() & {"lunar", "polite"}:
        details[name] = parse_yes_no(details[name])
    return muse.people.update(person.id, **details)


def _forget_person(muse: Services, person: Person) -> None:
    proposals, ids = muse.store.table(Proposal), removal.current_and_merged_ids(muse.people.roster, person)
    for proposal in proposals.all():
        if (
            proposal.status == "pending"
            and get_action(proposal.action).area == "people"
            and ids.intersection(proposal.about)
        ):
            proposals.remove(proposal)
    removal.forget(muse.people.roster, person)


def _select_dependents(muse: Services, person: Person) -> list[Selection]:
    from ...mind.forgetting import select_person_for_purge

    ids = removal.all_historical_ids(muse.people.roster, person)
    proposals = muse.store.table(Proposal).select(lambda proposal: not ids.isdisjoint(proposal.about))
    return [
        *removal.select_person_records(muse.people.roster, ids, person.name),
        *select_person_for_purge(muse.store, person),
        proposals,
    ]


def _amend_shared_notes(muse: Services, person: Person) -> list[Amendment]:
    ids = removal.all_historical_ids(muse.people.roster, person)
    return [Amendment(muse.people.roster.notes, partial(removal.without_people, ids=ids))]


PEOPLE = KindSpec(
    Person,
    lambda muse, person: brief_page(muse, muse.people.brief(person.id)),
    with_derived=lambda muse, person: muse.people.get(person.id),
    editable=("name", "every", "birthday", "lunar", "about", "call", "polite", *_LIST_FLAGS, *_LIST_FIELDS),
    edit=_edit_person,
    forget=_forget_person,
    dependents=_select_dependents,
    amendments=_amend_shared_notes,
)


def _last_values(changes: dict[str, list[str]]) -> dict[str, Any]:
    """The last value of each flag. Unlike in `parse_edit_flags`, a note's `source` is one word."""
    return {name: given[-1] for name, given in changes.items()}


def _edit_note(muse: Services, note: Note, changes: dict[str, list[str]]) -> Note:
    from ...people.mentions import split_names

    values = _last_values(changes)
    if values.pop("with", None) is not None:
        values["others"] = [name for each in changes["with"] for name in split_names(muse.people.roster, each.split())]
    return muse.notes.update(note.id, **values)


NOTES = KindSpec(
    Note,
    note_page,
    with_derived=lambda muse, note: muse.people.roster.with_contact(note),
    editable=("text", "kind", "at", "source", "contact", "with"),
    edit=_edit_note,
)


DRAFTS = KindSpec(
    Draft,
    draft_page,
    with_derived=lambda muse, draft: muse.people.roster.with_contact(draft),
    editable=("text", "status", "contact"),
    edit=lambda muse, draft, changes: muse.drafts.update(draft.id, **_last_values(changes)),
)
