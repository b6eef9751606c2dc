"""How a person is shown, edited, forgotten and purged, and the `forget` command."""

from typing import Any

from ...companion import Companion
from ...errors import AmbiguousError, MuseError, NotFoundError, Remedy
from ...people import removal
from ...people.records import Draft, Note, Person
from ...people.roster import format_candidate
from ...review.records import Proposal
from ...store import Selection
from ...text.strings import fold, one_line
from ..declaration import Answer, KindSpec, command, switch, text
from .brief import brief_page, whole_brief
from .person import split_commas

_LISTS = {"alias": "aliases", "tag": "tags", "phone": "phones", "email": "emails", "remove": "without"}


def _edit(muse: Companion, person: Person, changes: dict[str, list[str]]) -> Person:
    details: dict[str, Any] = {}
    for flag, given in changes.items():
        name = _LISTS.get(flag, flag)
        details[name] = [*details.get(name, ()), *given] if name in _LISTS.values() else given[-1]
    if "tags" in details:
        details["tags"] = split_commas(details["tags"])
    if "lunar" in details:
        details["lunar"] = fold(details["lunar"]) not in ("", "no", "false", "off", "0")
    return muse.people.update(person.id, **details)


def _forget(muse: Companion, person: Person) -> None:
    proposals, ids = muse.store.table(Proposal), removal.current_and_merged_ids(muse.people.roster, person)
    for proposal in proposals.all():
        if proposal.status == "pending" and proposal.command.startswith("wechat ") and ids.intersection(proposal.about):
            proposals.remove(proposal)
    removal.forget(muse.people.roster, person)


def _footprint(muse: Companion, person: Person) -> list[Selection]:
    from ...mind.forgetting import select_person_for_purge

    ids = removal.all_historical_ids(muse.people.roster, person)
    proposals = muse.store.table(Proposal).select(lambda proposal: not ids.isdisjoint(proposal.about))
    return [*removal.select_person_records(muse.people.roster, ids), *select_person_for_purge(muse, person), proposals]


PEOPLE = KindSpec(
    Person,
    lambda muse, person: brief_page(muse, whole_brief(muse, person.id)),
    with_derived=lambda muse, person: muse.people.get(person.id),
    editable=("name", "every", "birthday", "lunar", "about", *_LISTS, "aliases", "tags", "phones", "emails"),
    edit=_edit,
    forget=_forget,
    dependents=_footprint,
)


@command(
    "wechat forget",
    text("name", "NAME|ID", completes=("name",)),
    switch("purge", help="Also from history, caches and backups. It needs an exact name or id and cannot be undone."),
    preview=True,
)
def forget(muse: Companion, name: str, purge: bool = False) -> Answer:
    """Remove a person with their notes and drafts, or one note or draft by its number."""
    from ...kinds import operations
    from ..muse.records import forget_and_answer

    roster, wanted = muse.people.roster, fold(name)
    number = wanted.removeprefix("#")
    if number.isascii() and number.isdecimal() and (number != wanted or not roster.by_name(wanted)):
        return forget_and_answer(muse, f"#{number}", purge)
    if not purge:
        return forget_and_answer(muse, roster.look_up(name), purge)
    if not roster.by_name(name) and (aliased := roster.by_alias(name)):
        message = f"“{one_line(name, 60)}” is an alias, and --purge takes a whole name or an id:"
        raise AmbiguousError(message, list(map(format_candidate, aliased)))
    try:
        record = roster.by_name(name) or operations.find_exact(muse, name)
    except NotFoundError:
        raise NotFoundError(
            f"--purge takes an exact name or id, and nobody has “{one_line(name, 60)}”.",
            Remedy("wechat contacts", "lists them"),
        ) from None
    if not isinstance(record, Person | Note | Draft):
        raise MuseError(
            f"{record.id} is no person, note or draft.",
            Remedy("muse forget", arguments=f"{record.id} --purge", lead="Use"),
        )
    return forget_and_answer(muse, record, purge)
