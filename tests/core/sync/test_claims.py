"""What only one machine may do: say a reminder, notify of it, refresh the Feed, run upkeep."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from muse.core.background import notifier
from muse.core.background.jobs import REFRESH, UPKEEP, JobRunner
from muse.core.feed.records import Subscription
from muse.core.mind.upkeep import last_round
from muse.core.notifications.channels import SendResult
from muse.core.subscriptions.service import Subscriptions
from muse.core.sync import service
from tests.postgres import Relay

from .machines import settle


def test_each_occurrence_is_said_on_exactly_one_machine_though_no_round_runs(a, b):
    for number in range(5):
        a(f"remind Errand {number} --every 'day at 11:00'")
    settle(a, b)
    for _ in range(3):
        for home in (a, b):
            home.clock.advance(timedelta(days=1))
        with ThreadPoolExecutor(2) as threads:
            said = [each["id"] for due in threads.map(lambda home: home("due"), (a, b)) for each in due]
        assert len(said) == len(set(said)) == 5
    settle(a, b)
    assert a("due") == b("due") == a.list_conflicts() == []


def test_offline_each_machine_says_it_once_and_tells_the_database_afterwards(a, b, machine):
    (c := machine("c")).join()
    a("remind Call")
    settle(a, b, c)
    for home in (a, b):
        home.go_offline()
        assert (len(home("due")), home("due")) == (1, [])
    a.go_online()
    a.sync()
    assert c("due") == []


def test_due_first_hears_what_other_machines_did(a, machine):
    (b := machine("b", auto=True)).join()
    a("remind Resolved elsewhere")
    settle(a, b)
    a("done reminder-1")
    a.sync()
    assert b("due") == []
    a("remind Made elsewhere")
    a.sync()
    assert [each["text"] for each in b("due")] == ["Made elsewhere"]


def test_a_database_that_never_answers_holds_due_up_only_briefly(a, monkeypatch):
    monkeypatch.setattr(service, "SHORT_WAIT", 0.1)
    a("remind Call")
    with Relay(a.url) as relay:
        relay.silent = True
        a.use(relay.url)
        assert len(a("due")) == 1


def test_one_machine_notifies_whether_or_not_another_said_it(a, b, monkeypatch):
    sent = []
    monkeypatch.setattr(
        notifier, "try_send", lambda channel, notice: sent.append(notice.body) or SendResult(notice.about, "desktop")
    )
    a("remind Call")
    settle(a, b)
    assert a("due")
    for home in (b, a, b):
        home("config notify.desktop on")
        notifier.Notifier(home.muse).send_due()
    assert sent == ["Call"]


def test_one_machine_refreshes_the_feed_and_runs_upkeep_until_its_lease_runs_out(a, b, sql, monkeypatch):
    refreshed = []
    monkeypatch.setattr(Subscriptions, "refresh", lambda *_, **__: refreshed.append(True))
    with a.muse.store.change("subscribe"):
        a.muse.store.table(Subscription).add(Subscription(url="http://127.0.0.1/feed"))
    a("mind remember Something")
    settle(a, b)

    def run_jobs(home):
        refreshed.clear()
        assert JobRunner(home.muse, (REFRESH, UPKEEP)).tick() == []
        return bool(refreshed), bool(last_round(home.muse.store))

    assert (run_jobs(a), run_jobs(b)) == ((True, True), (False, False))
    b.go_offline()
    assert run_jobs(b) == (True, False)
    b.go_online()
    sql("UPDATE muse_leases SET until = now() - interval '1 second'")
    assert run_jobs(b) == (True, True)
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert not a.muse.store.peers.holds_lease("jobs", 3600)


def test_a_lease_is_not_asked_for_again_while_it_runs(a, b):
    with Relay(a.url) as relay:
        for home in (a, b):
            home.use(relay.url)
        for _ in range(3):
            relay.round_trips = 0
            assert [home.muse.store.peers.holds_lease("poll", 600) for home in (a, b)] == [True, False]
        assert relay.round_trips == 0
