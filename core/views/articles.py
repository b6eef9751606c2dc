"""The page and rows of the Feed's articles."""

from collections.abc import Sequence

from ..feed.records import LESS, MORE, Article, Subscription
from ..plans.records import Goal, Topic
from ..services import Services
from ..text.wording import dot_join, format_count, long_day, near_day
from .linked_titles import linked_title
from .page import Block, Fields, Markdown, Page, Row, Rows, Span, section


def article_rows(muse: Services, articles: Sequence[Article], empty: str = "") -> Rows:
    """A table of articles, in which choosing one reads it."""
    today = muse.clock.today()
    rows = [
        Row(
            [
                Span(each.id, "dim"),
                each.title if each.read else Span(f"• {each.title}", "accent"),
                Span(near_day(muse.clock.day(each.created), today), "dim"),
                each.why,
            ],
            f"/muse read {each.id}",
        )
        for each in articles
    ]
    return Rows(rows, ("Id", "Article", "Added", "Why"), empty)


def article_page(muse: Services, article: Article) -> Page:
    """One article with its body."""
    store, clock = muse.store, muse.clock
    source = store.table(Subscription).get(article.subscription_id or "")
    left = muse.settings.muse.feed_days - clock.days_since(article.created)
    facts = [
        ("Why", article.why),
        ("Goal", linked_title(muse, Goal, article.goal_id)),
        ("Interest", linked_title(muse, Topic, article.topic_id)),
        ("From", source.label if source else ""),
        ("Feedback", f"{article.feedback} like this" if article.feedback in (MORE, LESS) else article.feedback),
        ("Ages out", f"in {format_count(max(left, 0), 'day')}, unless read or kept" if article.ages_out else ""),
    ]
    body = Markdown(article.content or muse.feed.get(article.id).content)
    blocks: list[Block] = [Fields(facts), body, *section("Sources", "\n".join(article.sources))]
    day = long_day(clock.day(article.published or article.created), clock.today())
    return Page(
        article.title, blocks, dot_join(article.id, day, not article.read and "unread", article.kept and "kept")
    )
