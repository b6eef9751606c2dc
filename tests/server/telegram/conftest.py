"""A home whose bot is paired with a phone on the stand-in."""

import pytest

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
