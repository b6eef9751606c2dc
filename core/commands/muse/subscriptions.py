"""Commands that fill the Feed from the web."""

import threading
from typing import TYPE_CHECKING

from ... import limits
from ...companion import Companion
from ...feed.records import Subscription
from ...feed.urls import strip_password
from ...text.strings import fold, one_line
from ...text.wording import dot_join, format_count, format_instant, near_day
from ...views.page import Block, Fields, Heading, Page, Paragraph, Row, Rows, Span
from ..declaration import LIMIT, Answer, KindSpec, command, switch, text, word
from .articles import article_rows

if TYPE_CHECKING:
    from ...subscriptions.results import Refreshed

_NOTHING_TO_MATCH = (
    "Nothing to match against yet, so nothing is picked. Keep a goal or an interest, say what you like with "
    "`brief --set TEXT`, or take everything with `subscribe URL --all`."
)


def _state(muse: Companion, subscription: Subscription) -> Span:
    if subscription.error:
        return Span(f"failed: {subscription.error}", "bad")
    return Span(format_instant(subscription.checked, muse.clock.now()) if subscription.checked else "not yet", "dim")


def _takes(subscription: Subscription) -> str:
    return "everything" if subscription.all else "what matches"


def _page(muse: Companion, subscription: Subscription) -> Page:
    facts = [
        ("Address", strip_password(subscription.url)),
        ("Site", subscription.site),
        ("Folder", subscription.folder),
        ("Takes", _takes(subscription)),
        ("Checked", _state(muse, subscription)),
    ]
    return Page(subscription.label, [Fields(facts)], dot_join(subscription.id, "subscription"))


def _edit(muse: Companion, subscription: Subscription, changes: dict[str, list[str]]) -> Subscription:
    values = {name: limits.title(given[-1], name, required=False) for name, given in changes.items()}
    return muse.store.table(Subscription).update(subscription, **values)


SUBSCRIPTIONS = KindSpec(
    Subscription,
    _page,
    editable=("title", "folder"),
    edit=_edit,
    forget=lambda muse, subscription: muse.subscriptions.remove(subscription.id),
)


def _refresh_answer(muse: Companion, value: object, say: str, refreshed: "Refreshed") -> Answer:
    """An answer that shows what came in and what failed, where there is any."""
    if refreshed.nothing_to_match:
        say = f"{say}\n{_NOTHING_TO_MATCH}"

    def page() -> Page:
        blocks: list[Block] = [article_rows(muse, refreshed.added[::-1])] if refreshed.added else []
        if refreshed.failed:
            failures = (Paragraph(f"{each.id} {each.label}: {each.error}", "bad") for each in refreshed.failed)
            blocks += [*([Heading("Failed")] if blocks else []), *failures]
        return Page("New in the Feed" if refreshed.added else "Failed", blocks)

    return Answer(value, say, page if refreshed.added or refreshed.failed else None)


@command(
    "muse subscribe",
    word("url"),
    switch("all", help="Take every new item, not only those that match"),
    slow=True,
    example="muse subscribe https://example.org/feed.xml",
)
def subscribe(muse: Companion, url: str, all: bool = False) -> Answer:
    """Follow an RSS, Atom or JSON feed, or a page that points to one.

    Muse picks the items that match your goals, live interests or Feed brief. Older items stay out.
    Name a feed again, with or without --all, to change what it takes.
    """
    done = muse.subscriptions.add(url, everything=all)
    taken = f"taking {_takes(done.subscription)}"
    say = dot_join(f"Subscribed as {done.subscription.id}", one_line(done.subscription.label, 60), taken)
    news = done.first.summary.lower()
    if not (done.first.added or done.first.skipped):
        news = "nothing new in the last week; older items stay out"
    return _refresh_answer(muse, done.subscription, dot_join(say, news), done.first)


@command("muse subscriptions", LIMIT)
def subscriptions(muse: Companion, limit: int | None = None) -> Answer:
    """List the feeds that you follow, each with its last check or error."""
    listed = limits.first(muse.subscriptions.list(), limit)

    def page() -> Page:
        rows = [
            Row(
                [Span(each.id, "dim"), each.label, _takes(each), _state(muse, each), strip_password(each.url)],
                f"/muse show {each.id}",
            )
            for each in listed
        ]
        empty = "None. `subscribe URL` follows a feed, and `import FILE.opml` a list of them."
        return Page("Subscriptions", [Rows(rows, ("Id", "Feed", "Takes", "Checked", "Address"), empty)])

    return Answer(listed, page=page)


@command("muse unsubscribe", text("id", completes=("subscription",)), preview=True)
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
    if not refreshed.checked and not refreshed.aged_out:
        return Answer(refreshed, "No subscriptions yet. `subscribe URL` follows a feed.")
    return _refresh_answer(
        muse,
        refreshed,
        dot_join(f"Checked {format_count(refreshed.checked, 'feed')}", refreshed.summary.lower()),
        refreshed,
    )


@command("muse save", word("url"), slow=True, example="muse save https://example.org/longtails")
def save(muse: Companion, url: str) -> Answer:
    """Keep one page in the Feed, as readable Markdown."""
    article = muse.subscriptions.save(url)
    return Answer(article, dot_join(f"Saved {article.id}", one_line(article.title, 80)))


def skipped_answer(muse: Companion, query: str, limit: int | None) -> Answer:
    """The answer of `feed --skipped`."""
    words = fold(query).split()
    fitting = [each for each in muse.subscriptions.skipped() if all(word in fold(each.title) for word in words)]
    skipped = limits.first(fitting, limit)

    def page() -> Page:
        today = muse.clock.today()
        rows = [
            Row(
                [
                    each.title,
                    Span(near_day(muse.clock.day(each.published), today), "dim"),
                    each.why,
                    "".join(each.sources),
                ],
                prompt=f"/muse save {each.sources[0]}" if each.sources else "",
            )
            for each in skipped
        ]
        table = Rows(rows, ("Piece", "Published", "Why not", "Address"), "Nothing was passed over in the last week.")
        return Page("Passed over", [table], "`save URL` brings one in" if rows else "")

    return Answer(skipped, page=page)
