import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from muse.core import Companion, limits
from muse.core.commands import run_line
from muse.core.errors import MuseError
from tests.core.subscriptions.site import dripping, endless, item, rss

DAY = timedelta(days=1)
PAGE = "<html><title>Longtails</title><nav>Menu</nav><article><p>A <b>cargo bike</b> for two.</p></article></html>"


def titles(muse):
    return sorted(article.title for article in muse.feed.list())


@pytest.fixture
def follow(muse, site):
    """Subscribe to an empty feed at a path; the result publishes items there."""

    def subscribe(path="/feed", **options):
        muse.subscriptions.add(site.put(path, rss()), **options)
        return lambda *items: site.put(path, rss(*items))

    return subscribe


def test_two_interests_and_three_feeds_give_a_handful_with_reasons(shell, site, clock):
    now = clock.utc()
    shell("interest", "cargo bikes")
    shell("interest", "手冲咖啡")
    atom = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>1</id><title>A cargo bike in winter</title>
    <updated>{now.isoformat()}</updated></entry><entry><id>2</id><title>Cargo ships queue</title></entry></feed>"""
    chinese = rss(item("手冲咖啡的水温", "<p>九十二度。</p>", at=now), item("今日股市", at=now), encoding="gbk")
    site.put("/moved", gzip.compress(chinese), Content_Encoding="gzip")
    json_feed = {"items": [{"id": "1", "title": "Cargo bikes, honestly"}, {"id": "2", "title": "Tax news"}]}
    site.put("/feed.json", json.dumps(json_feed))
    shell("subscribe", site.put("/atom", atom))
    shell("subscribe", site.put("/zh", status=301, Location="/moved"))
    shell("subscribe", site.put("/", '<html><link rel="alternate" type="application/feed+json" href="feed.json">'))
    feed = shell.json("feed")
    assert {each["title"]: each["topic_id"] for each in feed} == {
        "A cargo bike in winter": "topic-1",
        "手冲咖啡的水温": "topic-2",
        "Cargo bikes, honestly": "topic-1",
    }
    assert all("cargo bikes" in each["why"] or "手冲咖啡" in each["why"] for each in feed)
    assert shell.json("read", "水温")["content"] == "九十二度。"
    site.log.clear()
    assert shell.json("refresh")["added"] == []
    assert sorted(status for _, status in site.log) == [304, 304, 304]
    assert {each["title"] for each in shell.json("feed", "--skipped")} == {"Cargo ships queue", "今日股市", "Tax news"}


def test_a_piece_points_to_its_goal(muse, follow):
    muse.goals.add("Choose a bicycle")
    follow()(item("Bicycles for hills"))
    [article] = muse.subscriptions.refresh().added
    assert (article.goal_id, article.topic_id) == ("goal-1", None)
    assert "Choose a bicycle" in article.why


@pytest.mark.parametrize("everything", [False, True])
def test_five_hundred_old_items_bring_no_backlog(muse, site, clock, everything):
    muse.interests.add("cargo bikes")
    old = [item(f"Cargo bikes {n}", at=clock.utc() - (10 + n) * DAY) for n in range(500)]
    muse.subscriptions.add(site.put("/feed", rss(*old)), everything=everything)
    clock.advance(DAY)
    site.put("/feed", rss(item("Cargo bikes today", at=clock.utc()), *old))
    muse.subscriptions.refresh()
    assert titles(muse) == ["Cargo bikes today"]


@pytest.mark.parametrize(("others", "picked"), [(30, ["意式咖啡机选购"]), (300, [])])
def test_a_short_feed_without_dates_is_current_and_a_long_one_an_archive(muse, site, others, picked):
    muse.interests.add("咖啡")
    muse.subscriptions.add(site.put("/feed", rss(*(item(f"新闻{n}") for n in range(others)), item("意式咖啡机选购"))))
    assert titles(muse) == picked


def test_all_starts_with_the_same_week_as_picking_and_says_when_that_is_empty(muse, site, clock):
    week = site.put("/week", rss(item("Last Thursday", at=clock.utc() - 5 * DAY)))
    month = site.put("/month", rss(item("Last month", at=clock.utc() - 30 * DAY)))
    muse.subscriptions.add(week, everything=True)
    assert "older items stay out" in run_line(muse, f"/muse subscribe {month} --all").say
    assert titles(muse) == ["Last Thursday"]


def test_an_archive_published_anew_is_still_a_backlog(muse, follow, clock):
    follow(everything=True)(
        *(item(f"Old {n}", at=clock.utc() - 40 * DAY) for n in range(30)), item("New", at=clock.utc())
    )
    muse.subscriptions.refresh()
    assert titles(muse) == ["New"]


def test_a_day_has_five_picks_shared_among_interests_and_the_rest_wait(muse, follow, clock):
    muse.interests.add("cargo bikes")
    muse.interests.add("sourdough")
    follow()(*(item(f"Cargo bikes {n}") for n in range(7)), item("Weekend", "Sourdough needs time."))
    first = muse.subscriptions.refresh()
    assert (len(first.added), first.skipped) == (5, 3)
    assert "Weekend" in titles(muse)
    assert all("limit of 5" in each.why for each in muse.subscriptions.skipped())
    muse.feed.dismiss(first.added[0].id)
    assert not muse.subscriptions.refresh().added
    clock.advance(timedelta(hours=14, minutes=1))  # just past local midnight
    assert len(muse.subscriptions.refresh().added) == 3
    assert not muse.subscriptions.skipped()


def test_all_takes_everything_and_spends_none_of_the_days_picks(muse, follow):
    muse.interests.add("sourdough")
    follow("/all", everything=True)(*(item(f"Anything {n}") for n in range(8)))
    muse.subscriptions.refresh()
    follow("/picked")(item("Sourdough"))
    muse.subscriptions.refresh()
    assert len(titles(muse)) == 9


def test_with_nothing_to_match_it_says_so_and_a_later_interest_draws_what_was_passed_over(muse, site, clock):
    url = site.put("/feed", rss(item("Sourdough", at=clock.utc()), item("Tax", at=clock.utc())))
    assert "--all" in run_line(muse, f"/muse subscribe {url}").say
    assert titles(muse) == []
    muse.interests.add("sourdough")
    assert not muse.subscriptions.refresh().nothing_to_match
    assert (titles(muse), site.log[-1]) == (["Sourdough"], ("/feed", 304))
    muse.subscriptions.add(url, everything=True)
    assert (titles(muse), len(muse.subscriptions.list())) == (["Sourdough", "Tax"], 1)


def test_an_expired_interest_and_a_closed_goal_draw_nothing(muse, follow, clock):
    muse.interests.add("sourdough", days=1)
    muse.goals.done(muse.goals.add("Learn Japanese").id)
    publish = follow()
    publish(item("Sourdough starters"))
    muse.feed.update(muse.subscriptions.refresh().added[0].id, feedback="more")
    clock.advance(2 * DAY)
    publish(item("Sourdough starters again"), item("Japanese verbs"))
    assert not muse.subscriptions.refresh().added


def test_less_like_this_steers_even_after_the_piece_is_dismissed(muse, follow, line):
    muse.interests.add("cargo bikes")
    publish = follow()
    publish(item("Cargo bike discount coupons"))
    muse.subscriptions.refresh()
    line("/muse less feed-1")
    line("/muse dismiss feed-1")
    publish(item("New discount coupons for cargo bikes"), item("Cargo bikes on ice"))
    muse.subscriptions.refresh()
    assert titles(muse) == ["Cargo bikes on ice"]


def test_more_like_this_decides_a_close_choice(muse, follow, line, clock):
    muse.configure("feed_per_day", "1")
    muse.interests.add("cargo bikes")
    publish = follow()
    publish(item("Cargo bike brakes"))
    muse.subscriptions.refresh()
    line("/muse more feed-1")
    clock.advance(DAY)
    publish(item("Cargo bike baskets"), item("Bleeding the brakes of a cargo bike"), item("Cargo bike bells"))
    assert "brakes" in muse.subscriptions.refresh().added[0].title


@pytest.mark.parametrize("link", ["https://example.org/one", ""])
def test_an_item_without_a_guid_that_returns_with_a_later_date_is_one_article_still_read(muse, follow, clock, link):
    publish = follow(everything=True)
    for items in ([item("Same", at=clock.utc(), link=link)], [], [item("Same", at=clock.utc() + DAY, link=link)]):
        publish(*items)
        for article in muse.subscriptions.refresh().added:
            muse.feed.read(article.id)
    assert [(each.id, each.read) for each in muse.feed.list()] == [("feed-1", True)]


def test_one_guid_in_two_feeds_is_two_articles_and_one_link_is_one(muse, follow):
    for path in ("/a", "/b"):
        follow(path, everything=True)(
            item("Own", guid="1", link=""), item("Shared", link=f"https://x.org/s?utm_source={path}")
        )
    muse.subscriptions.refresh()
    assert titles(muse) == ["Own", "Own", "Shared"]


def test_items_that_all_link_to_one_page_are_told_apart(muse, follow):
    follow(everything=True)(*(item(title, link="https://example.org/news") for title in "ab"))
    assert len(muse.subscriptions.refresh().added) == 2


def test_nothing_dismissed_returns_after_subscribing_again(muse, site):
    url = site.put("/feed", rss(item("Linked"), item("Bare", link="")))
    for article in muse.subscriptions.add(url, everything=True).first.added:
        muse.feed.dismiss(article.id)
    muse.subscriptions.remove(f"{url}/")
    assert not muse.subscriptions.add(url, everything=True).first.added


def test_only_unread_fetched_pieces_age_out_and_stay_out(muse, follow, clock, line):
    muse.feed.add("By hand", "x")
    publish, items = follow(everything=True), [item(title) for title in ("Ignored", "Kept", "Read", "Edited")]
    publish(*items)
    muse.subscriptions.refresh()
    line("/muse keep Kept")
    line("/muse read Read")
    muse.feed.update("Edited", why="my own words")
    clock.advance(13 * DAY)
    assert muse.subscriptions.refresh().aged_out == 0
    clock.advance(DAY)
    assert muse.subscriptions.refresh().aged_out == 1
    publish(*reversed(items))
    muse.subscriptions.refresh()
    assert titles(muse) == ["By hand", "Edited", "Kept", "Read"]


def test_bad_feeds_show_their_errors_and_stop_no_other(muse, site, follow, monkeypatch, line):
    bad = {"/slow": dripping, "/huge": endless, "/torn": "<rss><chan", "/page": "<html>moved</html>", "/dead": ""}
    for path, body in bad.items():
        follow(path)
        site.put(path, body, status=200 if body else 500)
    follow("/good", everything=True)(item("Fine"))
    monkeypatch.setattr(limits, "FETCH_SECONDS", 1.5)
    assert (len(muse.subscriptions.refresh().failed), titles(muse)) == (5, ["Fine"])
    *errors, none = (each["error"] for each in line("/muse subscriptions"))
    assert none is None
    for error, words in zip(errors, ("timed out", "10 MB", "malformed", "not an RSS", "500"), strict=True):
        assert words in error
    for path in bad:
        site.put(path, rss())
    assert not muse.subscriptions.refresh().failed


@pytest.mark.parametrize(("body", "status", "words"), [("", 404, "404"), (PAGE, 200, "save URL")])
def test_an_address_that_is_no_feed_is_refused(muse, site, body, status, words):
    with pytest.raises(MuseError, match=words):
        muse.subscriptions.add(site.put("/x", body, status=status))
    assert not muse.subscriptions.list()


def test_subscribing_is_one_change_and_refreshing_is_none(muse, site):
    url = site.put("/feed", rss(item("One")))
    muse.subscriptions.add(url, everything=True)
    with pytest.raises(MuseError, match="already"):
        muse.subscriptions.add(url, everything=True)
    muse.subscriptions.refresh()
    assert len(muse.history()) == 1
    muse.undo()
    assert not muse.subscriptions.list() and not muse.feed.list()


def test_the_hourly_refresh_asks_only_when_an_hour_has_passed_and_works_apart(muse, site, follow, clock):
    follow(everything=True)(item("Fresh"))
    assert muse.subscriptions.refresh(only_stale=True, apart=True).checked == 0
    clock.advance(timedelta(hours=1))
    [article] = muse.subscriptions.refresh(only_stale=True, apart=True).added
    assert (article.created, titles(muse), len(site.log)) == (clock.utc(), ["Fresh"], 2)


def test_refreshes_at_once_add_each_piece_once_and_keep_the_limit(muse, home, clock, follow):
    muse.interests.add("sourdough")
    follow()(*(item(f"Sourdough {n}") for n in range(9)))
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: Companion.open(home, clock=clock).subscriptions.refresh(), range(4)))
    assert sum(len(run.added) for run in runs) == len(set(titles(muse))) == 5


def test_a_saved_page_is_markdown_and_never_ages(muse, site, line):
    muse.interests.add("cargo bikes")
    url = site.put("/page", PAGE, Content_Type="text/html")
    saved = line(f"/muse save {url}")
    assert (saved["title"], saved["content"], saved["sources"]) == ("Longtails", "A **cargo bike** for two.", [url])
    assert saved["topic_id"] == "topic-1" and not muse.feed.get("feed-1").ages_out
    with pytest.raises(MuseError, match="feed-1"):
        muse.subscriptions.save(url)


def test_saving_a_fetched_summary_gives_it_the_whole_text(muse, site, follow):
    url = site.put("/page", PAGE)
    follow(everything=True)(item("Longtails", "A summary", link=url))
    muse.subscriptions.refresh()
    saved = muse.subscriptions.save(url)
    assert (saved.id, saved.kept, saved.content) == ("feed-1", True, "A **cargo bike** for two.")


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [(b"%PDF", "application/pdf", "not a page"), (rss(), "text/xml", "subscribe"), ("<p></p>", "text/html", "no text")],
)
def test_what_is_no_page_is_not_saved(muse, site, body, kind, words):
    with pytest.raises(MuseError, match=words):
        muse.subscriptions.save(site.put("/x", body, Content_Type=kind))


def test_an_item_past_the_limit_for_an_article_is_cut(muse, follow):
    follow(everything=True)(item("Long", "字" * 400_000))
    content = muse.feed.get(muse.subscriptions.refresh().added[0].id).content
    assert len(content.encode()) <= limits.ARTICLE_BYTES and content.endswith("source.*")


def test_a_guid_that_is_used_again_hides_no_item_and_a_moved_item_is_not_new(muse, follow):
    publish = follow(everything=True)
    for title, link in [("One", "a"), ("Two", "b"), ("Two, corrected", "b"), ("One", "moved")]:
        publish(item(title, "text", guid="same", link=f"https://example.org/{link}"))
        muse.subscriptions.refresh()
    publish(item("Three", guid="other", link=""), item("Four", guid="other", link=""))
    muse.subscriptions.refresh()
    assert titles(muse) == ["Four", "One", "Three", "Two"]
