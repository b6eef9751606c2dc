import json
import sys
from datetime import UTC, datetime

import pytest

from muse.core.errors import MuseError
from muse.core.subscriptions.web.feed_parser import parse_feed
from muse.core.subscriptions.web.markup import html_to_markdown
from muse.core.subscriptions.web.page_parser import extract_article, find_feed_links
from tests.core.subscriptions.site import item, rss

URL = "https://example.org/blog/feed"
NOON = datetime(2026, 11, 9, 12, tzinfo=UTC)
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Wheels</title>
<entry><id>a</id><title type="html">Bikes &amp;amp; &lt;i&gt;boxes&lt;/i&gt;</title><link href="one"/>
<updated>2026-11-09T20:00:00+08:00</updated><summary>Short</summary>
<content type="html">&lt;p&gt;The whole text&lt;/p&gt;</content></entry></feed>"""
JSON_FEED = {
    "version": "https://jsonfeed.org/version/1.1",
    "title": "Wheels",
    "items": [
        {"id": 1, "title": "Bikes & boxes", "url": "one", "content_text": "The whole text"}
        | {"date_published": "2026-11-09T12:00:00Z"},
        "not an item",
    ],
}
RSS = rss(item("Bikes & boxes", "<p>The whole text</p>", at=NOON, link="one"), title="Wheels").decode()
PROSE = "".join(f"<p>Paragraph {n} says that a longtail carries two children and the shopping.</p>" for n in range(12))


@pytest.mark.parametrize("text", [RSS, ATOM, json.dumps(JSON_FEED)])
def test_each_kind_of_feed_gives_the_same_item(text):
    channel = parse_feed(text, URL)
    [only] = channel.items
    assert (channel.title, only.title, only.published) == ("Wheels", "Bikes & boxes", NOON)
    assert (only.link, html_to_markdown(only.body, URL)) == ("https://example.org/blog/one", "The whole text")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2026/03/05 18:00:00 +0800", "2026-03-05T10:00"),
        ("2026年3月5日 10:00", "2026-03-05T10:00"),
        ("2026年3月5日 星期四", "2026-03-05T00:00"),
        ("2026-3-5 10:00", "2026-03-05T10:00"),
        ("2026-03-05  18:00:00  +0800", "2026-03-05T10:00"),
        ("Thu, 05 Mar 2026 05:00:00 EST", "2026-03-05T10:00"),
        ("March 5, 2026", "2026-03-05T00:00"),
        ("gio, 05 mar 2026 11:00:00 +0100", "2026-03-05T10:00"),
        ("mar, 13 gen 2026 08:00:00 +0100", "2026-01-13T07:00"),
        ("mar., 14 juil. 2026 08:00:00 GMT", "2026-07-14T08:00"),
        ("1er février 2026 à 08:30", "2026-02-01T08:30"),
        ("Do, 05 Mär 2026 11:00:00 +0100", "2026-03-05T10:00"),
        ("5 de diciembre de 2026", "2026-12-05T00:00"),
        ("Чт, 05 мая 2026 13:00:00 +0300", "2026-05-05T10:00"),
        ("周四, 05 十一月 2026 18:00:00 +0800", "2026-11-05T10:00"),
        ("周四, 05 3月 2026 18:00:00 +0800", "2026-03-05T10:00"),
        ("05.03.2026 10:00", "2026-03-05T10:00"),
        ("1772704800", "2026-03-05T10:00"),
        ("2026/13/45", None),
        ("0001-01-01T00:00:00+08:00", None),
        ("lately", None),
    ],
)
def test_a_date_is_read_as_sites_write_it(written, meant):
    [only] = parse_feed(
        f"<rss><channel><item><title>x</title><pubDate>{written}</pubDate></item></channel></rss>", URL
    ).items
    assert only.published == (meant and datetime.fromisoformat(f"{meant}Z"))


def test_bare_ampersands_and_a_comment_before_the_root_change_no_words():
    entry = "<title>Q&A at AT&T</title><link>https://x.org/?a=1&b=2</link><description><![CDATA[R&D]]></description>"
    [only] = parse_feed(f"<!-- not <html> --><rss><channel><item>{entry}</item></channel></rss>", URL).items
    assert (only.title, only.link, only.body) == ("Q&A at AT&T", "https://x.org/?a=1&b=2", "R&D")


def test_no_entity_is_expanded(tmp_path):
    (tmp_path / "own.txt").write_text("from a file")
    declared = f'<!DOCTYPE rss [\n<!ENTITY a "expanded">\n<!ENTITY b SYSTEM "{(tmp_path / "own.txt").as_uri()}">\n]>'
    [only] = parse_feed(f"{declared}<rss><channel><item><title>x &a; &b;</title></item></channel></rss>", URL).items
    assert only.title.startswith("x")
    assert "expanded" not in only.title and "from a file" not in only.title


def test_a_sloppy_feed_is_read_and_a_hopeless_one_is_named():
    [only] = parse_feed("<rss><channel><item><title>Q & A&nbsp;time</title></item><item><tit", URL).items[:1]
    assert only.title == "Q & A time"
    with pytest.raises(MuseError, match="malformed"):
        parse_feed("<rss><channel><tit", URL)


@pytest.mark.parametrize("text", ["<rss>" + "<a>" * 200, '{"items": [' + "[" * 150 + "]" * 150 + "]}"])
def test_nesting_past_the_limit_is_refused(text):
    with pytest.raises(MuseError, match="limit of 100"):
        parse_feed(text, URL)


def test_a_page_is_no_feed_even_if_it_speaks_of_one():
    assert parse_feed("<!doctype html><html><body><feed>x</feed></body></html>", URL) is None


def test_an_item_keeps_only_a_link_to_the_web():
    first, second = parse_feed(rss(item("A", link="javascript:x()"), item("B", link="", guid="1")).decode(), URL).items
    assert (first.link, second.link) == ("", "")


def test_markdown_keeps_the_structure_and_drops_what_runs():
    markup = """<h2>Two shapes</h2><script>x()</script><ul><li><a href="/a b">here</a></li>
    <li><a href="javascript:x()">not a link</a></li></ul><img src="/p.gif" width="1"><p>\x1b[31m&lt;b&gt; [a](b)</p>"""
    assert html_to_markdown(markup, URL) == (
        "## Two shapes\n\n- [here](https://example.org/a%20b)\n- not a link\n\n\\<b> [a\\](b)"
    )


def test_markup_too_deep_to_convert_keeps_its_words():
    assert html_to_markdown("<div>" * 3000 + "still here", URL) == "still here"


def test_a_page_names_its_feeds_with_comments_last():
    page = """<link rel="alternate" type="application/rss+xml" title="Comments" href="/c">
    <link rel="alternate" type="application/atom+xml" href="/atom"><link rel="stylesheet" href="/s.css">
    <link rel="alternate" type="application/rss+xml" href="file:///x"><a href="/index.xml">RSS</a>"""
    assert find_feed_links(page, URL) == [f"https://example.org/{path}" for path in ("atom", "c", "index.xml")]


@pytest.mark.parametrize("with_extra", [True, False])
@pytest.mark.parametrize("holder", ["article", "div"])
def test_a_page_is_read_without_its_boilerplate(monkeypatch, with_extra, holder):
    if not with_extra:
        monkeypatch.setitem(sys.modules, "trafilatura", None)
    page = extract_article(
        f"""<html><head><title>Longtails | Wheels</title></head><body><nav><a href="/">Home</a></nav>
        <div class="has-sidebar"><{holder}><h1>Longtails</h1>{PROSE}<p>See the <a href="/t">test</a> too.</p></{holder}>
        <div class="sidebar"><p>Buy our hats</p></div></div><footer>All rights reserved</footer></body></html>""",
        URL,
    )
    assert page.title == "Longtails"
    assert page.content.startswith("Paragraph 0")
    assert "[test](https://example.org/t)" in page.content
    assert not any(words in page.content for words in ("Home", "hats", "rights"))


def test_of_a_very_long_feed_both_ends_are_read():
    items = parse_feed(rss(*(item(f"No. {n}") for n in range(5000))).decode(), URL).items
    assert (len(items), items[0].title, items[-1].title) == (1000, "No. 0", "No. 4999")


def test_an_absurd_date_is_no_date():
    text = json.dumps({"items": [{"title": "x", "date_published": "9999-12-31T23:59:59Z"}]})
    assert parse_feed(text, URL).items[0].published is None
