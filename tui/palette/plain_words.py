"""The palette's suggestions for plain words: their offers, their doubt, and the stretches to mark."""

from collections.abc import Iterable, Sequence

from ...core.capture.offer import Offer, format_line
from ...core.capture.offers import offer_lines, offer_readings, split_lines
from ...core.commands import CommandRequest
from ...core.companion import Companion
from ...core.text.wording import dot_join, format_count
from ...core.when import Stretch, read_sentence, read_title
from .choice import PLAIN_WORDS, Choice, Suggestions

_AS_ONE = 2


def suggest_offers(muse: Companion, line: str) -> Suggestions:
    """The offers for `line`, the first of them lit."""
    if len(lines := split_lines(line)) > 1:
        return _suggest_lines(muse, line, lines)
    offers = offer_readings(muse, line)
    first, start = offers[0], len(line) - len(line.lstrip())
    message = first.doubt or ("Keep it as" if first.keeps else "")
    stretches = _place(first.stretches, start, first.doubt)
    return Suggestions(message, "warn" if first.doubt else "dim", list_choices(offers), True, PLAIN_WORDS, stretches)


def list_choices(offers: Iterable[Offer]) -> list[Choice]:
    """A row for each offer."""
    return [Choice(each.label, each.detail, each.line, True, True, "keep" if each.keeps else "run") for each in offers]


def find_stretches(muse: Companion, line: str, request: CommandRequest) -> list[Stretch]:
    """The stretches in the words of `remind`, `todo` or `goal`, unless a flag gives the time."""
    arguments, name, clock = request.arguments, request.command.name, muse.clock
    words = arguments.get("text") or arguments.get("title", "")
    if arguments.keys() & {"due", "deadline"} or (start := line.rfind(words)) < 0:
        return []
    if name == "muse remind":
        reading = read_sentence(words, clock.now(), clock.country)
    else:
        reading = read_title(words, clock.now(), clock.country, is_errand=name == "muse todo")
    return _place(reading.stretches, start, reading.doubt)


def _suggest_lines(muse: Companion, text: str, lines: Sequence[str]) -> Suggestions:
    """A row for each line, any of which keeps them all; then the whole text as one record."""
    firsts, keep_all = [offers[0] for offers in offer_lines(muse, text)], format_line("muse capture", text.strip())
    choices, stretches, start = list[Choice](), list[Stretch](), 0
    for number, (words, offer) in enumerate(zip(lines, firsts, strict=True), 1):
        label = f"{number}. {offer.label}{' ?' * bool(offer.doubt)}"
        choices.append(Choice(label, dot_join(offer.detail, offer.doubt), keep_all, True, True, "keep all"))
        start = text.index(words, start)
        stretches += _place(offer.stretches, start, offer.doubt)
        start += len(words)
    whole = [each for each in offer_readings(muse, text) if each.keeps and each.kind != "link"][:_AS_ONE]
    choices += list_choices(each._replace(label=f"As one: {each.label}") for each in whole)
    unsure = sum(bool(offer.doubt) for offer in firsts)
    message = f"Enter keeps these {len(lines)} lines as one change"
    message += f", after asking about {format_count(unsure, 'doubt')}" * bool(unsure)
    return Suggestions(message, "warn" if unsure else "dim", choices, True, PLAIN_WORDS, stretches)


def _place(stretches: Sequence[Stretch], start: int, doubt: str | None) -> list[Stretch]:
    """Stretches as positions in the line. A doubt about what was read shows it as unsure."""
    is_unsure = doubt and not any(one.role == "unread" for one in stretches)
    return [
        Stretch(one.start + start, one.end + start, "unread" if is_unsure and one.role == "read" else one.role)
        for one in stretches
    ]
