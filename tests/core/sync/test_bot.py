"""With a shared store one machine polls the bot, and a change of machine repeats and loses nothing."""

import pytest

from muse.core.background.notifier import Notifier
from muse.core.remote import conversation
from muse.server.telegram.bot import TelegramBot
from tests.telegram import OWNER, TOKEN, Phone, serve_telegram

from .machines import settle


@pytest.fixture
def phone(a, b):
    with serve_telegram() as server:
        for home in (a, b):
            for key, value in {"api_url": server.url, "token": TOKEN, "chat": str(OWNER)}.items():
                home.muse.configure(f"telegram.{key}", value)
        yield Phone(server)


def poll(home):
    TelegramBot(home.muse, lambda _: None).once()


def test_one_machine_polls_and_the_next_repeats_and_loses_nothing(a, b, phone, sql, monkeypatch):
    def crash(*_):
        raise KeyboardInterrupt

    phone.send("/todo one")
    phone.send("remind me to call the vet tomorrow")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(conversation, "keep_offers", crash)
        poll(a)
    phone.server.calls.clear()
    poll(b)
    assert phone.server.calls == []

    sql("UPDATE muse_leases SET until = now() WHERE until < now() + interval '1 hour'")
    b.muse.configure("quiet_days", "30")  # as a new process would, it forgets who held the lease
    phone.send("/todo two")
    poll(b)
    assert phone.server.updates == []
    poll(a)
    settle(a, b)
    assert (sorted(each.text for each in b.muse.todos.list()), len(b.muse.reminders.list())) == (["one", "two"], 1)
    assert len(phone.messages) == 3


def test_a_reminder_reaches_the_phone_once_even_if_a_machine_without_the_bot_saw_it_first(a, b, phone):
    a("remind Call")
    settle(a, b)
    a("config notify.targets nosuchservice://x")
    Notifier(a.muse).send_due()
    for home in (b, a):
        Notifier(home.muse, TelegramBot(home.muse, print).list_channels).send_due()
    assert phone.texts == ["Call"]
