"""The pages of subscriptions, of a refresh, and of the items that a refresh skipped."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..feed.records import Subscription
from ..feed.urls import strip_password
from ..services import Services
from ..text.wording import dot_join, format_instant, near_day
from .articles import article_rows
from .page import Block, Fields, Heading, Page, Paragraph, Row, Rows, Span

if TYPE_CHECKING:
    from ..subscriptions.results import Refreshed, SkippedItem


def _format_error(muse: Services, subscription: Subscription) -> str:
    if subscription.retry_at and subscription.retry_at > muse.clock.utc():
        until = format_instant(subscription.retry_at, muse.clock.now())
        return f"{(subscription.error or '').removesuffix(' Try later.')} Muse waits until {until}, as it asked."
    return subscription.error or ""


def _last_check_span(muse: Services, subscription: Subscription) -> Span:
    if subscription.error:
        return Span(f"{'ended' if subscription.gone else 'failed'}: {_format_error(muse, subscription)}", "bad")
    return Span(format_instant(subscription.checked, muse.clock.now()) if subscription.checked else "not yet", "dim")


def format_selection(subscription: Subscription) -> str:
    """Which of its items a subscription takes."""
    return "everything" if subscription.all else "what matches"


def subscription_page(muse: Services, subscription: Subscription) -> Page:
    """One subscription with all its fields."""
    facts = [
        ("Address", strip_password(subscription.url)),
        ("Site", subscription.site),
        ("Folder", subscription.folder),
        ("Takes", format_selection(subscription)),
        ("Checked", _last_check_span(muse, subscription)),
    ]
    return Page(subscription.label, [Fields(facts)], dot_join(subscription.id, "subscription"))


def subscription_rows(muse: Services, subscriptions: Sequence[Subscription]) -> Rows:
    """A table of subscriptions, each with its last check or error."""
    rows = [
        Row(
            [
                Span(each.id, "dim"),
                each.label,
                format_selection(each),
                _last_check_span(muse, each),
                strip_password(each.url),
            ],
            f"/muse show {each.id}",
        )
        for each in subscriptions
    ]
    empty = "None. `subscribe URL` follows a feed, and `import FILE.opml` a list of them."
    return Rows(rows, ("Id", "Feed", "Takes", "Checked", "Address"), empty)


def refresh_page(muse: Services, refreshed: "Refreshed") -> Page:
    """The articles that a refresh added, and the feeds that failed or were left alone."""
    blocks: list[Block] = [article_rows(muse, refreshed.added[::-1])] if refreshed.added else []
    title = "New in the Feed" if refreshed.added else "Failed" if refreshed.failed else "Left alone"
    for heading, feeds in (("Failed", refreshed.failed), ("Left alone", refreshed.left_alone)):
        blocks += [Heading(heading)] if feeds and blocks else []
        blocks += [Paragraph(f"{each.id} {each.label}: {_format_error(muse, each)}", "bad") for each in feeds]
    return Page(title, blocks)


def skipped_page(muse: Services, skipped: "Sequence[SkippedItem]") -> Page:
    """The items that Muse did not pick. Choosing one starts the line that saves it."""
    today = muse.clock.today()
    rows = [
        Row(
            [each.title, Span(near_day(muse.clock.day(each.published), today), "dim"), each.why, "".join(each.sources)],
            prompt=f"/muse save {each.sources[0]}" if each.sources else "",
        )
        for each in skipped
    ]
    table = Rows(rows, ("Piece", "Published", "Why not", "Address"), "Nothing was passed over in the last week.")
    return Page("Passed over", [table], "`save URL` brings one in" if rows else "")
