"""The `forget` command, for people, notes and drafts."""

import re

from ...companion import Companion
from ...errors import AmbiguousError, MuseError, NotFoundError, Remedy
from ...people.records import Draft, Note, Person
from ...people.roster import format_candidate
from ...text.strings import fold, one_line
from ..declaration import Answer, command, switch, text


@command(
    "wechat forget",
    text("name", "NAME|ID", completes=("name",)),
    switch(
        "purge",
        local=True,
        help="Also from history, caches and backups. It needs an exact name or id and cannot be undone.",
    ),
    preview=True,
    remote=True,
)
def forget(muse: Companion, name: str, purge: bool = False) -> Answer:
    """Remove a person with all that is theirs alone, or one note, draft, gift, date or relation by its id."""
    from ..muse.records import forget_and_answer

    return forget_and_answer(muse, _resolve_target(muse, name, exact=purge), purge)


def _resolve_target(muse: Companion, name: str, *, exact: bool) -> Person | Note | Draft | str:
    """The record that `name` means, or `#N` for a note's or a draft's number. With `exact`, only a name or id fits."""
    from ...kinds import operations

    roster, wanted = muse.people.roster, fold(name)
    number = wanted.removeprefix("#")
    if number.isascii() and number.isdecimal() and (number != wanted or not roster.by_name(name)):
        return f"#{number}"
    if re.fullmatch(r"(?:gift|date|tie)-\d+", wanted):
        return wanted
    if not exact:
        return roster.look_up(name)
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
    return record
