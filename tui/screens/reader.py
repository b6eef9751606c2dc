"""The article reader."""

import re
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.timer import Timer

from ...core.companion import Companion
from ...core.errors import MuseError, NotFoundError
from ...core.feed.records import LESS, MORE, Article
from ...core.feed.urls import is_web_url, site_name, strip_password
from ...core.text.han import is_han
from ...core.text.wording import dot_join, long_day
from ...core.views.page import Paragraph, meter
from ..bindings import bind
from ..intents import AskToChoose, Edit, OpenLink, Run, WriteQuietly
from ..text import ACCENT, MUTED, PRIMARY, line, safe
from ..widgets.markdown import add_link, markdown_lines
from ..widgets.page_layout import block_lines
from ..widgets.page_line import BLANK, HEADING, RULE, PageLine
from ..widgets.page_view import PageView
from ..widgets.wrapping import wrap, wrap_hanging
from .overlay import Overlay

_COLUMN_WIDTH = 80
_SAVE_POSITION_SECONDS = 2
_WORDS_A_MINUTE = 230
_HAN_A_MINUTE = 400
_SAMPLE_CHARS = 5_000
_ADDRESS = re.compile(r"https?://(?:[^\s<>()\[\]\"“”，。；）]|\([^\s()]*\))+")


class Reader(Overlay):
    """One article at a readable width, from where it was left."""

    heading = "Reading"
    AUTO_FOCUS = "PageView"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("feed.next", "n", "next_unread", "next unread", show=True),
        bind("feed.source", "o", "source", "source", show=True, help="open the source in the browser"),
        bind("reader.full_text", "f", "full_text", "full text", show=True, help="fetch the whole text of a summary"),
        bind("feed.dismiss", "d", "on_article('dismiss')", "dismiss", show=True, help="dismiss; it never returns"),
        bind("feed.keep", "s", "keep", "keep", show=True, help="keep it from ageing out, or let it again"),
        bind("feed.more", "+,=", f"on_article('{MORE}')", "more", show=True, help="more like this"),
        bind("feed.less", "-", f"on_article('{LESS}')", "less", show=True, help="less like this"),
        bind("reader.links", "l", "links", "links", show=True, help="choose one of its links to open"),
        bind("pane.edit", "e", "edit", "edit"),
    ]

    def __init__(self, muse: Companion, article_id: str) -> None:
        super().__init__(muse)
        self._article_id = article_id
        self._article: Article | None = None
        self._view = PageView(max_width=_COLUMN_WIDTH, classes="frame")
        self._save_timer: Timer | None = None
        self._position = 0

    def compose(self) -> ComposeResult:
        """The article above its keys."""
        yield self._view
        yield self.keys

    def on_mount(self) -> None:
        """Open the article."""
        self._open(self._article_id)

    def on_unmount(self) -> None:
        """Save the position, after Esc or on quitting."""
        self._save_position()

    def reload(self) -> None:
        """Follow changes to the article, and close when it is gone."""
        try:
            article = self.muse.feed.get(self._article_id)
        except NotFoundError:
            self._article = None
            self.close()
        except MuseError:
            return  # what is on screen is still worth reading
        else:
            before, self._article = self._article, article
            if before is None or _displayed_fields(before) != _displayed_fields(article):
                self._view.show(partial(self._lay_out_article, article), keep_place=True)
            self._update_title(article)

    def on_page_view_scrolled(self) -> None:
        """Show the progress, and save the position once the scrolling stops."""
        if self._article is None:
            return
        self._position, seen = self._view.at, self._view.seen_to
        percent = 100 if seen is None else min(99, 100 * seen // max(1, len(self._article.content)))
        self._view.border_subtitle = line(f"{meter(percent, 10)} {percent}%")
        if self._save_timer:
            self._save_timer.stop()
        self._save_timer = self.set_timer(_SAVE_POSITION_SECONDS, self._save_position)

    def action_on_article(self, verb: str) -> None:
        """Run one of the Feed's commands on it."""
        self.app.post_message(Run(f"muse {verb}", {"id": self._article_id}))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer the full text only for what a feed brought with a link."""
        if action == "full_text":
            return bool(self._article and self._article.subscription_id and self._article.link)
        return super().check_action(action, parameters)

    def action_full_text(self) -> None:
        """Replace the summary with the text of its page."""
        self.app.post_message(Run("muse save", {"url": self._article_id}))

    def action_keep(self) -> None:
        """Keep it, or let it age out again."""
        if self._article:
            self.app.post_message(Run("muse keep", {"id": self._article_id, "off": self._article.kept}))

    def action_edit(self) -> None:
        """Open its form."""
        if self._article:
            self.app.post_message(Edit(self._article))

    def action_source(self) -> None:
        """Open the first source that is a web address."""
        if self._article and self._article.link:
            self.app.post_message(OpenLink(self._article.link))
        else:
            self.notify("This article has no web address to open.", severity="warning")

    def action_links(self) -> None:
        """Offer its sources and the addresses in its body."""
        found = [*self._article.sources, *_ADDRESS.findall(self._article.content)] if self._article else []
        links = {strip_password(url): url for url in (each.rstrip(".,;:!?*") for each in found) if is_web_url(url)}
        if not links:
            self.notify("This article has no web address to open.", severity="warning")
            return

        def chosen(shown: str | None) -> None:
            if shown:
                self.app.post_message(OpenLink(links[shown]))

        self.app.post_message(AskToChoose("Open which link?", list(links), chosen))

    def action_next_unread(self) -> None:
        """Read the next unread article, starting again at the newest."""
        try:
            articles = list(self.muse.feed.list())
        except MuseError as error:
            self.notify(str(error), severity="error")
            return
        here = next((index for index, each in enumerate(articles) if each.id == self._article_id), -1)
        if following := next((each for each in articles[here + 1 :] + articles[: max(0, here)] if not each.read), None):
            self._save_position()
            self._open(following.id)
            self.app.post_message(WriteQuietly(partial(self.muse.feed.read, following.id)))
        else:
            self.notify("Nothing else is unread.")

    def _open(self, article_id: str) -> None:
        self._article_id, self._article = article_id, None
        try:
            self._article = article = self.muse.feed.get(article_id)
        except MuseError as error:
            self._view.border_title, self._view.border_subtitle = line("Feed"), None
            self._view.show(partial(block_lines, [Paragraph(str(error), "bad")]))
            return
        self._article_id, self._position = article.id, article.position
        self._view.show(partial(self._lay_out_article, article), at=article.position)
        self.refresh_bindings()
        self._update_title(article)

    def _update_title(self, article: Article) -> None:
        feedback = article.feedback in (MORE, LESS) and f"{article.feedback} like this"
        state = line(dot_join(article.id, article.kept and "kept", feedback), f"not bold {MUTED}")
        self._view.border_title = line("Feed").pad_right(2) + state

    def _save_position(self) -> None:
        if self._article and self._position != self._article.position:
            write = partial(self.muse.feed.remember_position, self._article_id, self._position)
            # At once if it can be, since an app that is quitting takes no more messages.
            try:
                with self.muse.store.session.lock_timeout(0):
                    write()
            except MuseError:
                self.app.post_message(WriteQuietly(write))

    def _lay_out_article(self, article: Article, width: int) -> Iterator[PageLine]:
        clock = self.muse.clock
        day = long_day(clock.day(article.published or article.created), clock.today())
        facts = dot_join(article.link and site_name(article.link), day, _format_reading_time(article.content))
        head = [Content(), *wrap(safe(article.title, f"bold {PRIMARY}"), width), *wrap(safe(facts, MUTED), width)]
        if article.why:
            why = Content.assemble(("Why it matters", HEADING), "\n", safe(article.why, "italic"))
            head += [Content(), *(safe("▎ ", ACCENT) + each for each in wrap(why, width - 2))]
        if article.feedback not in ("", MORE, LESS):
            head += [Content(), *wrap_hanging(safe("Feedback  ", MUTED), safe(article.feedback), width)]
        yield from map(PageLine, head)
        yield BLANK
        yield from (PageLine(content, at=at + 1) for content, at in markdown_lines(_strip_title(article), width))
        foot = [Content(), safe("─" * width, RULE), safe("Sources", HEADING)] if article.sources else []
        for source in article.sources:
            foot += wrap_hanging(safe("• ", ACCENT), add_link(safe(strip_password(source)), source), width)
        yield from (PageLine(content, at=len(article.content) + 1) for content in [*foot, Content()])


def _displayed_fields(article: Article) -> tuple[object, ...]:
    return article.title, article.content, article.why, article.sources, article.feedback


def _strip_title(article: Article) -> str:
    """The body, less an opening heading that only repeats the title."""
    first, _, rest = article.content.partition("\n")
    return rest if first.startswith("#") and first.lstrip("# ").strip() == article.title else article.content


def _format_reading_time(text: str) -> str:
    sample = text[:_SAMPLE_CHARS]
    minutes = len(sample.split()) / _WORDS_A_MINUTE + sum(map(is_han, sample)) / _HAN_A_MINUTE
    return f"{max(1, round(minutes * len(text) / max(1, len(sample)))):,} min"
