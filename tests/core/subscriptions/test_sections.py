import sys

import pytest

from muse.core.errors import MuseError
from muse.core.subscriptions.web.page_parser import extract_article
from tests.core.subscriptions.site import item, rss

SENTENCE = "Bees need a dry hive and enough honey to last until the first willow flowers. "
LONG = f"<p>{SENTENCE * 4}</p>" * 8


@pytest.fixture(params=["with the extra", "without"])
def read(request, monkeypatch):
    if request.param == "without":
        monkeypatch.setitem(sys.modules, "trafilatura", None)
    return lambda body: extract_article(f"<title>Bees</title><body>{body}</body>", "https://example.org/").content


@pytest.mark.parametrize("holder", ["article", "main", "div"])
@pytest.mark.parametrize(
    "section",
    [
        '<section id="sharing-a-hive"><h2>Sharing a hive</h2>{}</section>',
        '<section id="social"><h2>Life together</h2>{}</section>',
        '<section id="comments"><h2>Comments</h2>{}</section>',
        '<div id="related-work"><h2>What others found</h2>{}</div>',
        '<div id="cookies"><h2>Cookies</h2>{}</div>',
        '<div class="text tag-social-insects">{}</div>',
        "<section><header><h2>KEPT</h2></header></section>",
        '<section hidden="until-found"><h2>More</h2>{}</section>',
        "<h2><button>KEPT</button></h2>",
    ],
)
def test_no_section_is_dropped(read, holder, section):
    first = f'<section id="winter"><h2>Winter</h2>{LONG}</section>'
    assert "KEPT" in read(f"<{holder}>{first}{section.format(f'<p>KEPT {SENTENCE}</p>')}</{holder}>")


def test_an_article_in_several_marked_parts_is_whole(read):
    assert "KEPT" in read(f'<div itemprop="articleBody">{LONG}</div><div itemprop="articleBody"><p>KEPT</p></div>')


def test_a_callout_and_the_footnotes_stay(read):
    content = read(f'<article>{LONG}<aside>TIP {SENTENCE}</aside><footer class="footnotes">NOTE</footer></article>')
    assert "TIP" in content and "NOTE" in content


@pytest.mark.parametrize(
    "clutter",
    [
        '<div class="social-share"><h3>Pass it on</h3><a href="/x">DROPPED</a></div>',
        '<div class="jp-related-things"><h3>More</h3><ul><li><a href="/x">DROPPED</a></li></ul></div>',
        f'<div id="comments" class="comments-area"><h2>Comments</h2><p>DROPPED {SENTENCE}</p></div>',
        f'<div class="weekly-newsletter"><h3>Join us</h3><p>DROPPED {SENTENCE}</p><input></div>',
        f'<div class="cookie-banner">DROPPED {SENTENCE}</div>',
    ],
)
def test_clutter_inside_the_article_still_goes(read, clutter):
    assert "DROPPED" not in read(f"<article>{LONG}{clutter}</article>")


def test_save_gives_a_summary_its_full_text_by_id_and_never_less(muse, shell, site):
    page = site.put("/post", "<article>Log in.</article>")
    muse.subscriptions.add(site.put("/feed", rss(item("Bees", "A short summary.", link=page))), everything=True)
    with pytest.raises(MuseError, match="no more text"):
        muse.subscriptions.fetch_full_text("feed-1")
    site.put("/post", f"<article>{LONG}</article>")
    saved = shell.json("save", "feed-1")
    assert (saved["title"], saved["kept"], saved["content"].count("willow")) == ("Bees", True, 32)
    shell("undo")
    assert muse.feed.get("feed-1").content == "A short summary."


def test_the_users_own_text_is_not_replaced(muse, site):
    muse.feed.add("Mine", "My words", sources=[site.put("/post", LONG)])
    with pytest.raises(MuseError, match="not replaced"):
        muse.subscriptions.fetch_full_text("feed-1")
