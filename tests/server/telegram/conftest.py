"""A home whose bot is paired with a phone on the stand-in."""

import pytest

from muse.core.background.jobs import JobRunner
from muse.core.background.watcher import Watcher
from muse.server.telegram.bot import TelegramBot
from tests.speech import speech  # noqa: F401
from tests.telegram import OWNER, TOKEN, Phone, serve_telegram


@pytest.fixture
def telegram(muse):
    with serve_telegram() as server:
        muse.configure("telegram.api_url", server.url)
        yield server


@pytest.fixture
def phone(muse, telegram):
    muse.configure("telegram.token", TOKEN)
    muse.configure("telegram.chat", str(OWNER))
    return Phone(telegram)


@pytest.fixture
def events():
    return []


@pytest.fixture
def watch(muse, events):
    """One round of a new watcher, as `muse watch --once` runs it, without the background jobs."""
    return lambda: Watcher(muse, events.append, JobRunner(muse, ()), TelegramBot(muse, events.append)).once()


@pytest.fixture
def say(phone, watch):
    """Send a message, and give the last thing that the bot says."""

    def say(text=None, **content):
        phone.send(text, **content)
        watch()
        return phone.messages[-1]

    return say


@pytest.fixture
def press(phone, watch):
    def press(label, message=None):
        phone.press(label, message)
        watch()

    return press
