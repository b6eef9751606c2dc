"""Validating edits to a person's details."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any, Literal, TypedDict

from .. import limits
from ..errors import MuseError, Remedy
from ..text.strings import fold, one_line
from .records import UNIT_DAYS, Person
from .roster import Roster, clean_name, dedupe_folded

_CLEARED = ("", "none", "default", "-")


class Details(TypedDict, total=False):
    """What `People.update` takes. What is missing or None stays as it is."""

    name: str | None
    """A new name. The old one becomes an alias, so that imports still find them."""
    every: int | str | None
    """Days, a phrase such as `2w`, `never`, or `default` for the setting."""
    birthday: str | None
    """A date as people write it, or `none`."""
    lunar: bool | None
    aliases: Sequence[str] | None
    """These four are added to what is there."""
    tags: Sequence[str] | None
    phones: Sequence[str] | None
    emails: Sequence[str] | None
    without: Sequence[str] | None
    """Aliases, tags, phones and emails to remove."""
    about: str | None
    call: str | None
    """What the user calls them in a message, or `none`."""
    polite: bool | None
    """Whether the user says 您 to them."""


def validate_details(roster: Roster, person: Person, details: Details) -> dict[str, Any]:
    """Validate `details` and return the changes to store on `person`."""
    changes = _list_changes(roster, person, details) | _birthday_changes(person, details, roster.store.clock.today())
    if (name := details.get("name")) is not None:
        name = clean_name(name)
        if (other := roster.by_name(name)) and other.id != person.id:
            raise MuseError(
                f"There is a {one_line(other.name, 60)} already.",
                Remedy(
                    "wechat merge",
                    arguments=f"{person.id} {other.id}",
                    lead="Choose another name or, if they are one person,",
                    verb="use",
                ),
            )
        changes |= {"name": name, "aliases": dedupe_folded((*changes["aliases"], person.plain_name), name)}
    if (every := details.get("every")) is not None:
        changes["every"] = parse_rhythm(every)
    if (about := details.get("about")) is not None:
        changes["about"] = limits.check_text(about, "description", required=False)
    if (call := details.get("call")) is not None:
        changes["call"] = "" if fold(call) in _CLEARED else clean_name(call, "form of address")
    if (polite := details.get("polite")) is not None:
        changes["polite"] = polite
    return changes


def _list_changes(roster: Roster, person: Person, details: Details) -> dict[str, Any]:
    aliases = [clean_name(alias, "alias") for alias in details.get("aliases") or ()]
    for alias in dedupe_folded(aliases, *person.aliases):
        if others := [other for other in roster.by_ids(roster.names.find_exact(alias)) if other.id != person.id]:
            raise MuseError(
                f"“{one_line(alias, 60)}” already means {one_line(others[0].name, 60)}.",
                Remedy(
                    "wechat merge",
                    arguments=f"{others[0].id} {person.id}",
                    lead="Choose another alias or, if they are one person,",
                    verb="use",
                ),
            )
    without = details.get("without") or ()
    if unknown := dedupe_folded(without, *person.aliases, *person.tags, *person.phones, *person.emails):
        raise MuseError(
            f"{one_line(person.name, 60)} has no alias, tag, phone or email “{one_line(unknown[0], 60)}”.",
            Remedy("wechat person NAME", "shows what they have"),
        )

    def extend(values: Sequence[str], added: Sequence[str] | None, what: str) -> tuple[str, ...]:
        return dedupe_folded((*values, *(clean_name(value, what) for value in added or ())), *without)

    return {
        "aliases": dedupe_folded((*person.aliases, *aliases), person.name, *without),
        "tags": extend(person.tags, details.get("tags"), "tag"),
        "phones": extend(person.phones, details.get("phones"), "phone"),
        "emails": extend(person.emails, details.get("emails"), "email"),
    }


def _birthday_changes(person: Person, details: Details, today: date) -> dict[str, Any]:
    text, lunar = details.get("birthday"), details.get("lunar")
    if text is None and (lunar is None or (not lunar and not person.birthday)):
        return {}
    if text is None and not person.birthday:
        raise MuseError(
            f"{one_line(person.name, 60)} has no birthday yet.",
            Remedy("--birthday", arguments="1990-08-15", lead="Give one too,", verb="like"),
        )
    if text is not None and fold(text) in _CLEARED:
        return {"birthday": None, "lunar": False}
    from .birthday_parser import parse_birthday

    born = parse_birthday(text or person.birthday or "", today, lunar=bool(lunar))
    return {"birthday": born.stored, "lunar": born.lunar}


def parse_rhythm(every: int | str) -> int | Literal["never"] | None:
    """Days, a phrase such as `2w`, or `never`. None for `default`."""
    word = fold(str(every))
    if word == "never":
        return "never"
    if word in _CLEARED:
        return None
    days = int(word) if re.fullmatch(r"-?\d{1,9}", word) else _parse_repeat_days(word)
    return limits.check_number(days, "a rhythm in days", 1)


def _parse_repeat_days(phrase: str) -> int:
    """The days in a rhythm written as a repeat phrase: 2w, monthly, 每两周."""
    from ..when import Repeat, parse_repeat

    with suppress(MuseError):
        rule = parse_repeat(phrase)
        if rule.unit in UNIT_DAYS and rule == Repeat(rule.unit, rule.interval):
            return rule.interval * UNIT_DAYS[rule.unit]
    raise MuseError(f"“{one_line(phrase, 40)}” is not a rhythm. Type it like 30, 2w, monthly, never or default.")
