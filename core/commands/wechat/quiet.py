"""Commands that list people: `followups` (or `quiet`), `contacts` and `upcoming`."""

from ...companion import Companion
from ...views.people import contacts_page, quiet_page, upcoming_page
from ..declaration import LIMIT, Answer, command, option, text, word


@command(
    "wechat followups",
    option("days", "N", number=True, help="In place of the quiet_days setting"),
    LIMIT,
    aliases=("quiet",),
    remote=True,
)
def followups(muse: Companion, days: int | None = None, limit: int | None = None) -> Answer:
    """List who has gone quiet, the quietest first, each with a line worth saying.

    Someone with a rhythm of their own is quiet after that many days.
    """
    people = muse.people.quiet(days, limit=limit)
    return Answer(people, page=lambda: quiet_page(people))


@command(
    "wechat contacts",
    text("word", required=False),
    option("tag", help="Only those with this tag"),
    option("sort", choices=("seen", "name", "pinyin"), help="By name, Chinese goes by its pinyin"),
    LIMIT,
    aliases=("people",),
    remote=True,
)
def contacts(muse: Companion, word: str = "", tag: str = "", sort: str = "seen", limit: int | None = None) -> Answer:
    """List everyone, last seen first. WORD narrows by name, details or the text of notes."""
    people, today = muse.people.list(word, tag=tag, by_name=sort != "seen", limit=limit), muse.clock.today()
    return Answer(people, page=lambda: contacts_page(people, today, filtered=bool(word or tag)))


@command("wechat upcoming", word("days", required=False, number=True), LIMIT, aliases=("birthdays",), remote=True)
def upcoming(muse: Companion, days: int = 30, limit: int | None = None) -> Answer:
    """List the birthdays, yearly dates and plans of the next 30 days, or of DAYS."""
    events = muse.people.upcoming(days, limit=limit)
    return Answer(events, page=lambda: upcoming_page(events, muse.clock.today(), days))
