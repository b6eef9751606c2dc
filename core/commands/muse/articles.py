"""Commands for the Feed's articles."""

from collections.abc import Sequence

from ... import limits
from ...companion import Companion
from ...errors import MuseError, Remedy, UsageError
from ...feed.records import LESS, MORE, Article
from ...kinds import operations
from ...text.strings import fold, one_line
from ...text.wording import dot_join, format_count
from ...views.articles import article_rows
from ...views.page import Page, Paragraph
from ...views.subscriptions import skipped_page
from ..declaration import LIMIT, Answer, command, option, switch, text

ARTICLE_ID = text("id", completes=("article",))


def _article_answer(article: Article, done: str, doing: str, more: str = "") -> Answer:
    title = one_line(article.title, 80)
    return Answer(article, dot_join(f"{done} {article.id}", title, more), preview=dot_join(doing, title, more))


@command(
    "muse article",
    text("title"),
    option("content", required=True, stdin=True, help="Its body, in Markdown; `-` reads standard input"),
    option("sources", "URL", flag="source", many=True, help="Where it comes from"),
    option("why", help="Why it matters"),
    option("key", "K", help="What makes it the same piece; the title unless given"),
    option("goal", "ID", completes=("goal",), help="The goal it serves"),
    preview=True,
    remote=True,
    example="muse article Longtail or box bike? --content Try both with a load.",
)
def add_article(
    muse: Companion, title: str, content: str, sources: Sequence[str] = (), why: str = "", key: str = "", goal: str = ""
) -> Answer:
    """Add an article to the Feed. A key that is there, or was dismissed, is refused."""
    goal_id = muse.goals.get(goal).id if goal else None
    return _article_answer(
        muse.feed.add(title, content, key=key, sources=sources, why=why, goal_id=goal_id), "Added", "Article"
    )


@command(
    "muse feed",
    text("query", required=False),
    LIMIT,
    switch("unread", help="Only those not read yet"),
    switch("skipped", help="What subscriptions offered in the last week and Muse passed over"),
    remote=True,
)
def feed(
    muse: Companion, query: str = "", limit: int | None = None, unread: bool = False, skipped: bool = False
) -> Answer:
    """List the articles, newest first, or those that hold every word of QUERY."""
    if skipped:
        return _skipped_answer(muse, query, limit)
    articles = muse.feed.list(query, unread=unread, limit=limit)

    def page() -> Page:
        narrowed = (query or unread) and muse.feed.list()
        empty = "No article fits." if narrowed else "Nothing yet. `subscribe URL` or `save URL` fills the Feed."
        count = len(muse.feed.list(unread=True))
        return Page("Feed", [article_rows(muse, articles, empty)], f"{count:,} unread" if count else "")

    return Answer(articles, page=page)


def _skipped_answer(muse: Companion, query: str, limit: int | None) -> Answer:
    words = fold(query).split()
    matching = [each for each in muse.subscriptions.skipped() if all(word in fold(each.title) for word in words)]
    skipped = limits.take_first(matching, limit)
    return Answer(skipped, page=lambda: skipped_page(muse, skipped))


@command("muse read", text("id", completes=("article", "record")), remote=True)
def read(muse: Companion, id: str) -> Answer:
    """Show any record whole, and mark an article read."""
    found = operations.find_record(muse, id, lambda record: isinstance(record, Article))
    record = muse.feed.read(found.id) if isinstance(found, Article) else operations.with_derived(muse, found)
    return Answer(
        record, page=lambda: muse.describe(record), view="article" if isinstance(record, Article) else "record"
    )


@command("muse all-read", preview=True, remote=True)
def mark_all_read(muse: Companion) -> Answer:
    """Mark every article read."""
    marked = muse.feed.mark_read()
    return Answer(marked, f"Marked {format_count(len(marked), 'article')} read" if marked else "Nothing is unread.")


@command("muse dismiss", ARTICLE_ID, preview=True, remote=True)
def dismiss(muse: Companion, id: str) -> Answer:
    """Remove an article from the Feed, and keep its key from returning."""
    if id.lower().startswith("reminder-"):
        raise MuseError(
            "That is a reminder.", Remedy("resolve", arguments=f"{one_line(id, 30)} dismissed", lead="Dismiss it with")
        )
    return _article_answer(muse.feed.dismiss(id), "Dismissed", "Dismiss", "it will not come back")


@command("muse keep", ARTICLE_ID, switch("off", help="Let it age out again"), preview=True, remote=True)
def keep(muse: Companion, id: str, off: bool = False) -> Answer:
    """Stop a fetched piece from ageing out."""
    article = muse.feed.keep(id, kept=not off)
    return _article_answer(article, "Let go of", "Let go of") if off else _article_answer(article, "Keeping", "Keep")


@command("muse more", ARTICLE_ID, preview=True, remote=True)
def more(muse: Companion, id: str) -> Answer:
    """Ask for more pieces like this article."""
    return _article_answer(muse.feed.update(id, feedback=MORE), "More like", "More like")


@command("muse less", ARTICLE_ID, preview=True, remote=True)
def less(muse: Companion, id: str) -> Answer:
    """Ask for fewer pieces like this article."""
    return _article_answer(muse.feed.update(id, feedback=LESS), "Less like", "Less like")


@command(
    "muse brief",
    text("name", required=False),
    option("text", "TEXT", flag="set", help="The new brief; an empty one clears it"),
    preview=True,
    remote=True,
    example="muse brief --set Bicycles and writing. No politics.",
)
def brief(muse: Companion, name: str = "", text: str | None = None) -> Answer:
    """Show or set the Feed brief, which says what the Feed should be about."""
    if name:
        shown = one_line(name, 60)
        raise UsageError(
            "",
            Remedy("wechat brief", arguments=shown, lead="For a person, use"),
            Remedy("brief --set TEXT", lead="To set the Feed brief, use"),
        )
    if text is not None:
        text = muse.feed.set_brief(text)
        return Answer({"feed_brief": text}, dot_join("Feed brief", one_line(text) or "cleared"))
    text = muse.feed.brief()
    shown = Paragraph(text) if text else Paragraph("None yet. `brief --set TEXT` says what you want to read.", "dim")
    return Answer({"feed_brief": text}, page=lambda: Page("Feed brief", [shown]))
