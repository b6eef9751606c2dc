"""The model picks the lines of a chat that are worth keeping, and words a note for each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from .. import limits
from ..clock import Clock
from ..exchange.highlights.lines import Highlight, choose_due
from ..text.strings import fold, one_line
from ..text.wording import format_count
from ..when.instants import find_day_ahead
from .client import ModelClient, ModelError, ModelReply, split_pieces

_INSTRUCTIONS = """\
These are numbered lines of a chat. ME is the user; letters are other people. Pick only the lines that a good friend
would remember weeks later: another person's news, plans, troubles and tastes, and what ME promised to do. Skip
greetings, jokes and small arrangements. Most lines are not worth keeping, and none may be. For each of `picks`, give
`line`, its number; `quote`, its first few words, copied exactly; `note`, a short note in the chat's language that
stands alone, leaves out the speaker and keeps any date in the line's own words;
and `lasting`, true if it will stay so."""
_LINE_CHARS = 400
_NUMBERING_CHARS = 12


class _Pick(ModelReply, frozen=True):
    line: int
    quote: Annotated[str, Meta(max_length=80)]
    note: Annotated[str, Meta(max_length=200)]
    lasting: bool


class _Picks(ModelReply, frozen=True):
    picks: Annotated[list[_Pick], Meta(max_length=16)]


def pick_highlights(
    model: ModelClient, lines: Sequence[Highlight], clock: Clock, progress: Callable[[int, int], None] | None = None
) -> tuple[list[Highlight], str | None]:
    """`lines` with the model's picks as the likely ones, and a warning. What it did not read keeps the rules' picks."""
    found, pieces = list(lines), list(_split_chats(lines))[::-1]
    asked, read, invented = pieces[: limits.MODEL_PIECES], 0, 0
    for done, piece in enumerate(asked):
        if progress and len(asked) > 1:
            progress(done, len(asked))
        try:
            picks, missed = _pick_from(model, [lines[at] for at in piece])
        except ModelError as error:
            rest = f"It read the last {format_count(read, 'line')}; the other picks" if read else "These picks"
            return found, f"{error} {rest} are the rules'."
        for number, at in enumerate(piece):
            found[at] = _apply_pick(lines[at], picks.get(number), model.name, clock)
        read, invented = read + len(piece), invented + missed
    warnings = [f"Left out {format_count(invented, 'pick')} of the model's: not in the chat."] * bool(invented)
    warnings += [f"The model read the last {read:,} lines; earlier picks are the rules'."] * (read < len(lines))
    return found, " ".join(warnings) or None


def _split_chats(lines: Sequence[Highlight]) -> Iterator[list[int]]:
    """The lines' indexes in pieces. No piece holds two people's private chats."""
    for _, chat in groupby(range(len(lines)), lambda at: lines[at].in_group or lines[at].person):
        yield from split_pieces(list(chat), lambda at: min(len(lines[at].text), _LINE_CHARS) + _NUMBERING_CHARS)


def _pick_from(model: ModelClient, lines: Sequence[Highlight]) -> tuple[dict[int, _Pick], int]:
    """The picks by their index in `lines`, and the count of those that quote no line. Speakers go as letters."""
    speakers = list(dict.fromkeys(line.speaker for line in lines if line.keep_as != "reminder"))
    texts = [one_line(line.text, _LINE_CHARS) for line in lines]
    sides = ["ME" if line.keep_as == "reminder" else chr(65 + speakers.index(line.speaker) % 26) for line in lines]
    chat = "\n".join(f"{at + 1} {sides[at]}: {text}" for at, text in enumerate(texts))
    picks, missed = dict[int, _Pick](), 0
    for pick in model.fill(_Picks, _INSTRUCTIONS, chat).picks:
        quote = fold(pick.quote).rstrip(".… ")
        holding = [at for at, text in enumerate(texts) if quote and quote in fold(text)]
        # Models miscount more often than they misquote.
        if pick.line - 1 in holding or len(holding) == 1:
            picks[pick.line - 1 if pick.line - 1 in holding else holding[0]] = pick
        else:
            missed += 1
    if missed and not picks:
        raise ModelError("The model picked only lines that are not in the chat.")
    return picks, missed


def _apply_pick(line: Highlight, pick: _Pick | None, model: str, clock: Clock) -> Highlight:
    if pick is None:
        return replace(line, likely=False, score=min(line.score, 0), note="", model="")
    note, said = one_line(pick.note), line.at or clock.now()
    day = find_day_ahead(line.text, said, clock)
    # A note's date is read from its words, so a wording that adds, drops or moves one gives way to the line itself.
    note = note if find_day_ahead(note, said, clock) == day else ""
    line = replace(line, likely=True, score=max(line.score, 1), note=note, model=model)
    if line.keep_as == "reminder":
        return replace(line, due=line.due or choose_due(line.text, line.at, clock))
    return replace(line, keep_as="fact" if (pick.lasting and not day) or not line.at else "note")
