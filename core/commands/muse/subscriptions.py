"""Commands that fill the Feed from the web."""

import re
import threading
from functools import partial
from typing import TYPE_CHECKING

from ... import limits
from ...companion import Companion
from ...text.strings import one_line
from ...text.wording import dot_join, format_count
from ...views.page import Page
from ...views.subscriptions import format_selection, refresh_page, subscription_rows
from ..declaration import LIMIT, Answer, command, option, switch, text, word

if TYPE_CHECKING:
    from ...subscriptions.results import Refreshed

_NOTHING_TO_MATCH = (
    "Nothing to match against yet, so nothing is picked. Keep a goal or an interest, say what you like with "
    "`brief --set TEXT`, or take everything with `subscribe URL --all`."
)


def _refresh_answer(muse: Companion, value: object, say: str, refreshed: "Refreshed") -> Answer:
    """An answer that shows what came in and what failed, where there is any."""
    if refreshed.nothing_to_match:
        say = f"{say}\n{_NOTHING_TO_MATCH}"
    if refreshed.notice:
        say = f"{say}\n{refreshed.notice}"
    page = partial(refresh_page, muse, refreshed)
    return Answer(value, say, page if refreshed.added or refreshed.failed or refreshed.left_alone else None)


@command(
    "muse subscribe",
    word("url"),
    switch("all", help="Take every new item, not only those that match"),
    slow=True,
    remote=True,
    example="muse subscribe https://example.org/feed.xml",
)
def subscribe(muse: Companion, url: str, all: bool = False) -> Answer:
    """Follow an RSS, Atom or JSON feed, or a page that points to one.

    Muse picks the items that match your goals, live interests or Feed brief. Older items stay out.
    Name a feed again, with or without --all, to change what it takes.
    """
    done = muse.subscriptions.add(url, everything=all)
    taken = f"taking {format_selection(done.subscription)}"
    say = dot_join(f"Subscribed as {done.subscription.id}", one_line(done.subscription.label, 60), taken)
    news = done.first.summary.lower()
    if not (done.first.added or done.first.skipped):
        news = "nothing new in the last week; older items stay out"
    return _refresh_answer(muse, done.subscription, dot_join(say, news), done.first)


@command("muse subscriptions", LIMIT, remote=True)
def subscriptions(muse: Companion, limit: int | None = None) -> Answer:
    """List the feeds that you follow, each with its last check or error."""
    listed = limits.take_first(muse.subscriptions.list(), limit)
    return Answer(listed, page=lambda: Page("Subscriptions", [subscription_rows(muse, listed)]))


@command("muse unsubscribe", text("id", completes=("subscription",)), preview=True, remote=True)
def unsubscribe(muse: Companion, id: str) -> Answer:
    """Stop following a feed. Its articles stay."""
    ended = muse.subscriptions.remove(id)
    name = one_line(ended.label, 80)
    return Answer(ended, dot_join(f"Unsubscribed from {ended.id}", name), preview=dot_join("Unsubscribe", name))


@command("muse refresh", slow=True)
def refresh(muse: Companion) -> Answer:
    """Check the subscriptions now. A feed that fails holds up no other."""
    # Off the main thread there is a screen to keep quick.
    refreshed = muse.subscriptions.refresh(apart=threading.current_thread() is not threading.main_thread())
    if not (refreshed.checked or refreshed.aged_out or refreshed.left_alone):
        return Answer(refreshed, "No subscriptions yet. `subscribe URL` follows a feed.")
    return _refresh_answer(
        muse,
        refreshed,
        dot_join(f"Checked {format_count(refreshed.checked, 'feed')}", refreshed.summary.lower()),
        refreshed,
    )


@command(
    "muse save",
    word("url"),
    option("why", help="Why it matters"),
    slow=True,
    remote=True,
    example="muse save https://example.org/longtails",
)
def save(muse: Companion, url: str, why: str = "") -> Answer:
    """Keep one page in the Feed, as readable Markdown.

    Given the id of an article that a feed brought, it replaces the summary with the whole text.
    """
    is_id = re.fullmatch(r"feed-\d+", url.strip())
    article = muse.subscriptions.fetch_full_text(url.strip()) if is_id else muse.subscriptions.save(url, why=why)
    return Answer(article, dot_join(f"Saved {article.id}", one_line(article.title, 80)))
