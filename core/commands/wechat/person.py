"""Commands that change a person."""

from typing import Any

from ...companion import Companion
from ...errors import NotFoundError, Remedy, UsageError
from ...people.records import Person
from ...text.strings import one_line, split_commas
from ...text.wording import dot_join, format_count, long_day
from ...views.brief import brief_page, format_birthday, format_person_rhythm
from ..declaration import Answer, command, option, quoted, switch, text
from .addressing import NOTE
from .brief import NAME


@command(
    "wechat person",
    NAME,
    option("every", "DAYS|never", help="Their own rhythm, such as 30 or 2w; default goes back to the setting"),
    option("birthday", "D", help="Such as 1990-04-12, 12 April or 农历八月十五; none clears it"),
    switch("lunar", help="The birthday is in the Chinese calendar"),
    switch("solar", help="The birthday is in the ordinary calendar after all"),
    option("aliases", "A", flag="alias", many=True, phrase=True, help="Another name for them"),
    option("tags", flag="tag", many=True, phrase=False, help="A tag; give it again for more"),
    option("phones", "P", flag="phone", many=True, phrase=True, help="A phone number"),
    option("emails", "E", flag="email", many=True, help="An email address"),
    option("without", "T", flag="remove", many=True, help="An alias, tag, phone or email to take away"),
    option("about", help="A description, which unlike a note is not contact"),
    option("call", "T", phrase=True, help="What you call them in a message, such as Mum or 王老师; none clears it"),
    switch("polite", help="You say 您 to them"),
    switch("casual", help="You say 你 to them after all"),
    option("rename", "N", phrase=True, help="A new name; the old one stays as an alias"),
    NOTE,
    switch("new", help="Start this person, with no note"),
    preview=True,
    remote=True,
    example="muse wechat person Lin --every 30 --birthday 12 April",
)
def person(
    muse: Companion, name: str, lunar: bool = False, solar: bool = False, new: bool = False, **details: Any
) -> Answer:
    """Show a person, or change their rhythm, birthday, names or tags."""
    if lunar and solar:
        raise UsageError("A birthday is --lunar or --solar. Give one of them.")
    if lunar or solar:
        details["lunar"] = lunar
    if details.pop("casual", False):
        if details.get("polite"):
            raise UsageError("You are --polite or --casual with someone. Give one of them.")
        details["polite"] = False
    if "rename" in details:
        details["name"] = details.pop("rename")
    if "tags" in details:
        details["tags"] = split_commas(details["tags"])
    if not (details or new):
        found = muse.people.get(name)
        return Answer(found, page=lambda: brief_page(muse, muse.people.brief(found.id)), view="record")
    try:
        found = _save_person(muse, name, new=new, **details)
    except NotFoundError:
        raise NotFoundError(
            f"Nobody is called “{one_line(name, 60)}”.",
            Remedy("wechat contacts", "lists everyone", lead="Add --new to start them;"),
        ) from None
    about = dot_join(one_line(found.name, 60), *_describe_changes(muse, found, details))
    return Answer(found, f"{'Added' if new else 'Changed'} {about}", preview=f"{'Add' if new else 'Change'} {about}")


def _save_person(muse: Companion, name: str, /, *, new: bool, note: str = "", **details: Any) -> Person:
    save = muse.people.add if new else muse.people.update
    if not note:
        return save(name, **details)
    with muse.store.change("edit"):
        found = save(name, **details)
        muse.notes.add(found.id, note, kind="fact")
        return muse.people.get(found.id)


def _describe_changes(muse: Companion, person: Person, details: dict[str, Any]) -> list[str]:
    words = {
        "every": format_person_rhythm(muse, person)
        or f"quiet after {format_count(muse.settings.wechat.quiet_days, 'day')}",
        "birthday": f"birthday {format_birthday(muse, person)}" if person.birthday else "no birthday",
        "aliases": f"also {', '.join(person.aliases)}" if person.aliases else "",
        "tags": f"tags {', '.join(person.tags)}" if person.tags else "",
        "phones": ", ".join(person.phones),
        "emails": ", ".join(person.emails),
        "call": f"you call them {person.call}" if person.call else "you call them by name",
        "polite": "you say 您" if person.polite else "you say 你",
        "without": f"without {', '.join(details.get('without', ()))}",
    }
    asked = {{"lunar": "birthday", "name": "aliases"}.get(key, key) for key in details}
    return [one_line(phrase, 100) for key, phrase in words.items() if key in asked]


@command(
    "wechat touch", NAME, option("at", "WHEN", help="When you talked"), aliases=("talked",), preview=True, remote=True
)
def touch(muse: Companion, name: str, at: str | None = None) -> Answer:
    """Say “we talked”, with no note."""
    from ...when.instants import resolve_past_time

    moment = resolve_past_time(at, muse.clock)
    found = muse.people.touch(name, moment)
    day = long_day(muse.clock.day(moment), muse.clock.today())
    return Answer(found, dot_join(f"Talked with {one_line(found.name, 60)}", day))


@command(
    "wechat snooze",
    quoted("name"),
    text("until", "NAME [WHEN]", completes=("name",)),
    preview=True,
    remote=True,
    example="muse wechat snooze Lin next month",
)
def snooze(muse: Companion, until: str = "", name: str = "") -> Answer:
    """Keep someone off the quiet list for a week, or until WHEN. `off` ends the snooze."""
    if not name:
        name, until = muse.people.match_prefix(until) or _split_partial_name(muse, until)
    found = muse.people.snooze(name, until or None)
    who, ends = one_line(found.name, 60), found.snoozed_until
    if ends is None:
        return Answer(found, f"{who} is no longer snoozed")
    return Answer(found, f"Snoozed {who} until {long_day(muse.clock.day(ends), muse.clock.today())}")


def _split_partial_name(muse: Companion, line: str) -> tuple[str, str]:
    """For a line that opens with a piece of a name: all of it if that fits somebody, or else its first word."""
    try:
        return muse.people.roster.look_up(line).id, ""
    except NotFoundError:
        first, *rest = line.split(maxsplit=1)
        return first, "".join(rest)


@command(
    "wechat merge",
    quoted("name"),
    text("into", "FROM INTO", min_words=2, completes=("name",)),
    preview=True,
    example="muse wechat merge Mango Lin Wei",
)
def merge(muse: Companion, into: str, name: str = "") -> Answer:
    """Make one person out of two. Notes, drafts, gifts and details move, and the first name becomes an alias."""
    with muse.store.reading():
        name, into = (name, into) if name else _split_two_names(muse, into)
        gone = muse.people.roster.look_up(name)
    kept = muse.people.merge(name, into)
    about = dot_join(f"{one_line(gone.name, 60)} into {one_line(kept.name, 60)}", format_count(kept.notes, "note"))
    return Answer(kept, f"Merged {about}", preview=f"Merge {about}")


def _split_two_names(muse: Companion, line: str) -> tuple[str, str]:
    """Names may hold spaces, so the line is cut where most of it is somebody's exact name."""
    words, exact = line.split(), muse.people.roster.names.find_exact
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, min(len(words), 20))]
    cuts = [(one, other.removeprefix("into ")) for one, other in cuts if other.startswith("into ")] or cuts
    scored = [(sum(bool(exact(name)) for name in cut), cut) for cut in cuts]
    best = [cut for score, cut in scored if score == max(scored)[0]]
    if len(best) != 1:
        raise UsageError('Name two people, in quotes if need be: merge "Lin Wei" Lin.', usage=merge.usage)
    return best[0]
