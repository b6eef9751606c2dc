from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.core.subscriptions.site import item, rss

HOUR = timedelta(hours=1)


def is_asked(muse, site, only_stale=True):
    site.log.clear()
    muse.subscriptions.refresh(only_stale)
    return bool(site.log)


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (503, False), (429, True)])
def test_retry_after_holds_even_against_a_refresh_by_hand(muse, shell, site, clock, status, as_date):
    muse.subscriptions.add(site.put("/feed", rss()))
    wait = format_datetime(datetime.now(UTC) + 5 * HOUR, usegmt=True) if as_date else 5 * 3600
    site.put("/feed", status=status, Retry_After=wait)
    assert muse.subscriptions.refresh().failed
    site.put("/feed", rss())
    clock.advance(4 * HOUR)
    assert not is_asked(muse, site, only_stale=False)
    assert "Muse waits until" in " ".join(shell("refresh").stdout.split())
    clock.advance(2 * HOUR)
    assert is_asked(muse, site)
    assert muse.subscriptions.list()[0].error is None


@pytest.mark.parametrize(
    ("headers", "hours"),
    [
        ({"Cache_Control": "public, max-age=21600"}, 6),
        ({"Cache_Control": "max-age=21600", "Age": 7200}, 4),
        ({"Cache_Control": "max-age=" + "9" * 40}, 24),
        ({"Expires": "Fri, 31 Dec 2100 23:59:59 GMT"}, 24),
        ({"Cache_Control": "no-cache, max-age=21600"}, 1),
        ({"Cache_Control": "s-maxage=21600, max-age=soon", "Expires": "-1"}, 1),
    ],
)
def test_the_hourly_check_waits_while_a_feed_is_current(muse, site, clock, headers, hours):
    muse.subscriptions.add(site.put("/feed", rss(), **headers))
    for _ in ("after a 200", "after a 304"):
        clock.advance((hours - 0.5) * HOUR)
        assert not is_asked(muse, site)
        clock.advance(0.5 * HOUR)
        assert is_asked(muse, site)
    assert is_asked(muse, site, only_stale=False)


def test_a_feed_that_is_gone_is_left_until_it_is_subscribed_again(muse, shell, site):
    url = muse.subscriptions.add(site.put("/feed", rss())).subscription.url
    site.put("/feed", status=410)
    assert "no longer checks" in muse.subscriptions.refresh().failed[0].error
    assert not is_asked(muse, site, only_stale=False)
    assert "410 Gone" in " ".join(shell("refresh").stdout.split())
    site.put("/feed", rss())
    assert muse.subscriptions.add(url).subscription.id == "sub-1"
    assert is_asked(muse, site, only_stale=False)


@pytest.mark.parametrize(
    ("statuses", "stored"), [((301, 308), "/2"), ((301, 302), "/1"), ((307, 301), "/0"), ((302, 303), "/0")]
)
def test_only_a_permanent_move_is_stored(muse, site, statuses, stored):
    first = site.put("/0", rss(item("Bare", link="")))
    muse.subscriptions.add(first, everything=True)
    for step, status in enumerate(statuses):
        site.put(f"/{step}", status=status, Location=f"/{step + 1}")
    site.put("/2", rss(item("Bare", link=""), item("New")))
    assert [each.title for each in muse.subscriptions.refresh().added] == ["New"]
    assert not muse.subscriptions.add_unfetched(first)
    assert [each.url for each in muse.subscriptions.list()] == [site.url(stored)]


def test_a_move_to_what_is_no_feed_is_not_stored(muse, site):
    url = muse.subscriptions.add(site.put("/feed", rss())).subscription.url
    site.put("/feed", status=301, Location=site.put("/parked", "<html>For sale</html>"))
    assert muse.subscriptions.refresh().failed[0].url == url


def test_two_feeds_that_move_to_one_address_do_not_both_take_it(muse, site):
    for path in ("/a", "/b"):
        muse.subscriptions.add(site.put(path, rss()))
        site.put(path, status=301, Location=site.put("/both", rss()))
    assert not muse.subscriptions.refresh().failed
    assert len({each.url for each in muse.subscriptions.list()}) == 2


def test_a_private_feed_keeps_its_password_when_it_moves_within_its_site(muse, site):
    old = site.put("/old", status=301, Location=site.put("/new", rss())).replace("//", "//me:hush@")
    assert muse.subscriptions.add(old).subscription.url == old.replace("/old", "/new")
