"""The Feed pane."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from ...core.feed.records import LESS, MORE, Article
from ...core.text.wording import dot_join, short_day
from ..bindings import bind
from ..intents import OpenLink, Read, Run
from ..text import FAINT, MUTED, PRIMARY, line, spread
from .pane import ALL, Pane


class FeedPane(Pane[Article]):
    """Articles, newest first, each above the reason it is there."""

    pane_id = "feed"
    heading = "Feed"
    areas = ("feed",)
    views = (ALL, "unread", "kept")
    kinds = (Article,)
    add_form = "new_article"
    empty_text = ("Reading picked for your goals.", "adds a feed or link")
    lines_per_row = 2
    open_label = "read"

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("feed.next", "n", "next_unread", "next unread"),
        bind("feed.source", "o", "source", "source", help="open the source in the browser"),
        bind("feed.dismiss", "d", "dismiss_articles", "dismiss", help="dismiss; it never returns"),
        bind("feed.keep", "s", "keep", "keep", help="keep it from ageing out, or not"),
        bind("feed.more", "+,=", f"give_feedback('{MORE}')", "more", help="more like this"),
        bind("feed.less", "-", f"give_feedback('{LESS}')", "less", help="less like this"),
        bind("feed.refresh", "R", "refresh", "refresh", help="check the subscriptions now"),
        bind("feed.all_read", "A", "all_read", "all read", help="mark all as read"),
        bind("feed.brief", "b", "open_form('feed_brief')", "brief", help="say what the Feed should be about"),
    ]

    def load(self, view: str) -> Sequence[Article]:
        """All, the unread or the kept."""
        articles = self.muse.feed.list(unread=view == "unread")
        return [article for article in articles if article.kept] if view == "kept" else articles

    def summary(self) -> Content:
        """How many are unread."""
        unread = sum(not article.read for article in self.unfiltered)
        return line(f"{unread:,} unread" if unread else "all read", MUTED)

    def draw_row(self, record: Article, width: int) -> Sequence[Content]:
        """The title and its age, above why it is there."""
        clock = self.muse.clock
        days = clock.days_since(record.created)
        age = "today" if days <= 0 else f"{days}d" if days < 30 else short_day(clock.day(record.created), clock.today())
        title = Content.assemble(("  " if record.read else "• ", PRIMARY), line(record.title, MUTED * record.read))
        why = record.why or next(iter(record.sources), "").split("://")[-1].partition("/")[0]
        state = dot_join(record.feedback in (MORE, LESS) and record.feedback, record.kept and "kept", age)
        return [title, spread(line(why, FAINT if record.read else MUTED).pad_left(2), line(state, FAINT), width)]

    def keys_for(self, record: Article) -> Mapping[str, str]:
        """The keys to read an article and give feedback."""
        return {
            "list.open": "read",
            "feed.next": "next",
            "feed.dismiss": "dismiss",
            "feed.keep": "keep",
            "pane.add": "add",
            "feed.source": "source",
            "feed.more": "more",
            "feed.less": "less",
            "feed.refresh": "refresh",
        }

    def action_choose(self) -> None:
        """Open the reader."""
        if self.current:
            self.post_message(Read(self.current.id))

    def action_next_unread(self) -> None:
        """Go to the next unread article, starting again at the top."""
        count = len(self.items)
        after = ((self.index + step) % count for step in range(1, count + 1))
        if (found := next((index for index in after if not self.items[index].read), None)) is None:
            self.notify("Nothing is unread.")
        else:
            self.move_to(found)

    def action_source(self) -> None:
        """Open the first source that is a web address."""
        if self.current and self.current.link:
            self.post_message(OpenLink(self.current.link))
        elif self.current:
            self.notify("This article has no web address to open.", severity="warning")

    def action_dismiss_articles(self) -> None:
        """Dismiss the articles, so that they never return."""
        self.run_on_targets("dismiss", lambda each: Run("muse dismiss", {"id": each.id}))

    def action_keep(self) -> None:
        """Keep them; if all are kept already, stop keeping them."""
        kept = all(each.kept for each in self.targets)
        self.run_on_targets("unkeep" if kept else "keep", lambda each: Run("muse keep", {"id": each.id, "off": kept}))

    def action_give_feedback(self, feedback: str) -> None:
        """Ask for more or less like these."""
        self.run_on_targets(f"{feedback} like", lambda each: Run(f"muse {feedback}", {"id": each.id}))

    def action_refresh(self) -> None:
        """Check the subscriptions."""
        self.post_message(Run("muse refresh"))

    def action_all_read(self) -> None:
        """Mark everything read."""
        self.post_message(Run("muse all-read"))
