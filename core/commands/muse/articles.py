"""Commands and the page for the Feed's articles."""

from collections.abc import Sequence
from typing import Any

from ...companion import Companion
from ...errors import MuseError, Remedy, UsageError
from ...feed.records import LESS, MORE, Article, Dismissal, Subscription
from ...kinds import operations
from ...plans.records import Goal, Topic
from ...store import Selection
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, long_day, near_day
from ...views.page import Block, Fields, Markdown, Page, Paragraph, Row, Rows, Span, section
from ..declaration import LIMIT, Answer, KindSpec, command, option, switch, text

ARTICLE_ID = text("id", completes=("article",))
_YES_NO = {"true": True, "yes": True, "false": False, "no": False}


def article_rows(muse: Companion, articles: Sequence[Article], empty: str = "") -> Rows:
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


def _page(muse: Companion, article: Article) -> Page:
    store, clock = muse.store, muse.clock
    source = store.table(Subscription).get(article.subscription_id or "")
    left = muse.settings.muse.feed_days - clock.days_since(article.created)
    facts = [
        ("Why", article.why),
        ("Goal", _title(muse, Goal, article.goal_id)),
        ("Interest", _title(muse, Topic, article.topic_id)),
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


def _title(muse: Companion, kind: type[Goal | Topic], record_id: str | None) -> str:
    try:
        record = muse.store.table(kind).get(record_id) if record_id else None
    except MuseError:  # The Feed is still readable while the plans' file is damaged.
        return record_id or ""
    return record.title if record else ""


def _edit(muse: Companion, article: Article, changes: dict[str, list[str]]) -> Article:
    values: dict[str, Any] = {name: given[-1] for name, given in changes.items()}
    if values.keys() & {"source", "sources"}:
        values.pop("source", None)
        values["sources"] = [*changes.get("source", ()), *changes.get("sources", ())]
    if values.keys() & {"goal", "goal_id"}:
        goal = values.pop("goal", None) or values.get("goal_id", "")
        values["goal_id"] = goal and muse.goals.get(goal).id
    if "position" in values:
        if not values["position"].isdecimal():
            raise MuseError("A position is a whole number, such as `--position 0`.")
        values["position"] = int(values["position"][:12])
    if "read" in values:
        if (read := _YES_NO.get(values.pop("read").lower())) is None:
            raise MuseError("Say `--read yes` or `--read no`.")
        muse.feed.mark_read([article.id], read=read)
    return muse.feed.update(article.id, **values)


def _footprint(muse: Companion, article: Article) -> list[Selection]:
    return [muse.store.table(Dismissal).select(lambda each: each.article_id == article.id)]


ARTICLES = KindSpec(
    Article,
    _page,
    with_derived=lambda muse, article: muse.feed.get(article.id),
    editable=("title", "content", "source", "sources", "why", "goal", "goal_id", "feedback", "position", "read"),
    edit=_edit,
    dependents=_footprint,
)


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
)
def feed(
    muse: Companion, query: str = "", limit: int | None = None, unread: bool = False, skipped: bool = False
) -> Answer:
    """List the articles, newest first, or those that hold every word of QUERY."""
    if skipped:
        from .subscriptions import skipped_answer

        return skipped_answer(muse, query, limit)
    articles = muse.feed.list(query, unread=unread, limit=limit)

    def page() -> Page:
        narrowed = (query or unread) and muse.feed.list()
        empty = "No article fits." if narrowed else "Nothing yet. `subscribe URL` or `save URL` fills the Feed."
        count = len(muse.feed.list(unread=True))
        return Page("Feed", [article_rows(muse, articles, empty)], f"{count:,} unread" if count else "")

    return Answer(articles, page=page)


@command("muse read", text("id", completes=("article", "record")))
def read(muse: Companion, id: str) -> Answer:
    """Show any record whole, and mark an article read."""
    found = operations.find_record(muse, id, lambda record: isinstance(record, Article))
    record = muse.feed.read(found.id) if isinstance(found, Article) else operations.with_derived(muse, found)
    return Answer(record, page=lambda: muse.describe(record))


@command("muse all-read", preview=True)
def mark_all_read(muse: Companion) -> Answer:
    """Mark every article read."""
    marked = muse.feed.mark_read()
    return Answer(marked, f"Marked {format_count(len(marked), 'article')} read" if marked else "Nothing is unread.")


@command("muse dismiss", ARTICLE_ID, preview=True)
def dismiss(muse: Companion, id: str) -> Answer:
    """Remove an article from the Feed, and keep its key from returning."""
    if id.lower().startswith("reminder-"):
        raise MuseError(
            "That is a reminder.", Remedy("resolve", arguments=f"{one_line(id, 30)} dismissed", lead="Dismiss it with")
        )
    return _article_answer(muse.feed.dismiss(id), "Dismissed", "Dismiss", "it will not come back")


@command("muse keep", ARTICLE_ID, switch("off", help="Let it age out again"), preview=True)
def keep(muse: Companion, id: str, off: bool = False) -> Answer:
    """Stop a fetched piece from ageing out."""
    article = muse.feed.keep(id, kept=not off)
    return _article_answer(article, "Let go of", "Let go of") if off else _article_answer(article, "Keeping", "Keep")


@command("muse more", ARTICLE_ID, preview=True)
def more(muse: Companion, id: str) -> Answer:
    """Ask for more pieces like this article."""
    return _article_answer(muse.feed.update(id, feedback=MORE), "More like", "More like")


@command("muse less", ARTICLE_ID, preview=True)
def less(muse: Companion, id: str) -> Answer:
    """Ask for fewer pieces like this article."""
    return _article_answer(muse.feed.update(id, feedback=LESS), "Less like", "Less like")


@command(
    "muse brief",
    text("name", required=False),
    option("text", "TEXT", flag="set", help="The new brief; an empty one clears it"),
    preview=True,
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
