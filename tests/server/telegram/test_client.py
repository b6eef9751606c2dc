"""The client waits out a 429, moves files, and never lets the token show."""

import logging
from contextlib import closing

import pytest

from muse.server.telegram.client import TelegramClient
from muse.server.telegram.errors import TelegramError
from tests.telegram import OWNER, TOKEN


@pytest.fixture
def client(muse, phone):
    with closing(TelegramClient(muse.settings.telegram)) as client:
        yield client


def test_a_short_pause_is_waited_out_and_a_long_one_is_kept_without_calling(client, telegram, phone):
    telegram.fail("sendMessage", 429, retry_after=0.2)
    client.call("sendMessage", chat_id=OWNER, text="one")
    telegram.fail("sendMessage", 429, retry_after=600)
    for _ in range(2):
        with pytest.raises(TelegramError) as refused:
            client.call("sendMessage", chat_id=OWNER, text="two")
        assert refused.value.retry_after > 590
    assert (phone.texts, telegram.too_early, len(telegram.calls)) == (["one"], 0, 3)


def test_files_come_and_go(client, phone):
    opus = b"OggS" + bytes(24) + b"OpusHead\r\n\xff"
    assert client.download(phone.attach(opus)["file_id"]) == opus
    client.call("sendVoice", {"voice": ("note.ogg", opus, "audio/ogg")}, chat_id=OWNER)
    assert phone.messages[0]["voice"] == opus


@pytest.mark.parametrize("code", [0, 400, 401, 409, 500, 502])
def test_no_error_and_no_log_line_holds_the_token(client, telegram, caplog, code):
    caplog.set_level(logging.DEBUG)
    telegram.fail("getMe", code, f"no route for /bot{TOKEN}/getMe")
    with pytest.raises(TelegramError) as refused:
        client.call("getMe")
    assert TOKEN.partition(":")[2] not in str(refused.value) + caplog.text
    assert refused.value.is_final == (code == 400)
