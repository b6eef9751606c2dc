"""Offering a question about one's own days as the page that answers it."""

from collections.abc import Iterator

from .cue import KindCue
from .offer import EXPLICIT, Offer
from .sentence import Sentence

_WHAT = (
    r"^(?:what(?:'?s| is| do i have| have i got| am i doing)|anything|show(?: me)?(?: my)?|see|my)"
    r"(?: (?:on|due|planned|happening|coming up|up|left|to do|going on|agenda|schedule|plans?|the plan))*(?: for| in)?"
)
_PAGES = {
    ("/today", "Today"): KindCue(
        rf"{_WHAT} to(?:day|night)\W*$|^what (?:should|do) i (?:need to |have to )?do(?: today| now)?\W*$"
    ),
    ("/catch-up", "Catch-up"): KindCue(
        r"^(?:what(?: did| have) i miss(?:ed)?|(?:what(?:'?s| is)|anything) (?:overdue|late)|catch me up)\W*$"
    ),
    ("/weekly", "Weekly review"): KindCue(r"^what (?:did|have) i (?:(?:get )?done|do|finish) (?:this|last) week\W*$"),
    ("/wechat upcoming", "Birthdays"): KindCue(r"^(?:whose|any|upcoming) birthdays?\b(?! (?:gift|present|card|cake))"),
    ("/todos", "To-dos"): KindCue(r"^(?:what(?:'?s| is) on my (?:to.?do )?list|(?:show(?: me)? )?my to.?dos?)\W*$"),
    ("/wechat followups", "Who has gone quiet"): KindCue(
        r"^who (?:should i (?:call|contact|write to)|(?:haven'?t i|have i not) (?:talked|spoken) to)(?: lately)?\W*$"
    ),
    ("/agenda", "Agenda"): KindCue(
        rf"(?=.*(?:week|on|up|due|next|agenda|schedule)\b){_WHAT}(?:(?: this| the(?: coming)?)? week| next)?\W*$"
    ),
}
_ON_A_DAY = KindCue(
    rf"{_WHAT} (?:tomorrow|tmrw|(?:this|next|the) (?:week(?:end)?|month|\w+day)|\w+day|the next \w+ (?:days|weeks))\W*$"
)


def offer_pages(sentence: Sentence) -> Iterator[Offer]:
    """Today, the agenda as far as the day that is asked about, or another list."""
    if page := next((page for page, cue in _PAGES.items() if cue.search(sentence.plain)), None):
        yield Offer("search", *page, "", EXPLICIT + 3)
    elif _ON_A_DAY.search(sentence.plain):
        last = sentence.read_time().deadline
        days = (last - sentence.now.date()).days + 1 if last else 14
        yield Offer("search", f"/agenda {max(days, 1)}", "Agenda", f"the next {days} days", EXPLICIT + 3)
