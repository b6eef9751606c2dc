"""Pairing, crashes and the whole round trip, with real `muse` processes."""

import re
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from muse.core.remote.pairing import PairingCode
from tests.conftest import MUSE
from tests.telegram import OWNER, TOKEN, Phone
from tests.tui.terminal import Terminal

SECRET = TOKEN.partition(":")[2]


@contextmanager
def watching():
    with subprocess.Popen([MUSE, "watch"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watcher:
        try:
            yield watcher
        finally:
            watcher.kill()


def test_the_private_chat_that_sends_the_code_becomes_the_owner(muse, home, telegram, shell, watch):
    assert shell.json("telegram")["configured"] is False
    assert "does not know this token" in shell("telegram", "pair", "1:wrong", status=1).stderr
    shown = shell("telegram", "pair", stdin=f"{TOKEN}\r\n").stdout
    code = re.search(r"hour: (\w+)", shown)[1]
    phone, stranger, group = Phone(telegram), Phone(telegram, 666), Phone(telegram, -5, "group")
    group.send(code)
    stranger.send("/start WRONGCODE2")
    stranger.forward(code)
    phone.send(f"/start {code.lower()}")
    stranger.send(code)
    phone.send("/todo oil the chain")
    log = shell("watch", "--once")
    assert [text[:4] for text in phone.texts] == ["Pair", "Kept"]
    assert (stranger.texts, group.texts, "today" in telegram.menu) == ([], [], True)
    status = shell.json("telegram")
    assert (status["paired"], status["chat"], status["bot"], status["watching"]) == (True, OWNER, "my_muse_bot", False)
    outputs = [shown, log.stdout, log.stderr, str(status), shell("export").stdout, shell("config", "--json").stdout]
    assert SECRET not in "".join(outputs)
    assert [path.name for path in home.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()] == [
        "config.toml"
    ]
    shell("telegram", "unpair")
    assert SECRET not in muse.config_path.read_text()


def test_a_code_runs_out(muse, clock):
    pairing = PairingCode(muse, "telegram")
    code = pairing.start()
    assert pairing.matches(code)
    clock.advance(timedelta(hours=1))
    assert not pairing.matches(code)


def test_killed_between_the_change_and_its_answer_it_keeps_the_words_once(muse, phone, telegram, watch):
    phone.send("remind me to call the vet tomorrow")
    telegram.fail("sendMessage", 0)
    with watching() as watcher:
        telegram.before["sendMessage"] = lambda _: watcher.kill()
        watcher.wait(60)
    del telegram.before["sendMessage"]
    telegram.wait_for(lambda: telegram.calls[-1][0] == "sendMessage")
    assert len(telegram.updates) == len(muse.reminders.list()) == 1
    watch()
    assert (len(muse.reminders.list()), len(phone.messages), telegram.updates) == (1, 1, [])


def test_a_reminder_made_on_the_phone_shows_in_the_dashboard_comes_back_and_is_closed_by_its_button(
    muse, phone, telegram, monkeypatch
):
    monkeypatch.delenv("MUSE_NOW")
    with Terminal([MUSE]) as dashboard, watching() as watcher:
        dashboard.see("Reminders")
        telegram.wait_for(lambda: telegram.calls)
        telegram.date = int(datetime.now(UTC).timestamp())
        phone.send("remind me to feed the heron in 3 seconds")
        phone.see("Kept reminder-1")
        dashboard.see("feed the heron")
        telegram.wait_for(lambda: phone.texts[1:] == ["feed the heron"])
        assert muse.reminders.get("reminder-1").due <= datetime.now(UTC)
        phone.press("Done")
        phone.see("Done · feed the heron")
        assert muse.reminders.get("reminder-1").resolution == "done"
        dashboard.see("Nothing needs you today")
        watcher.terminate()
        assert (watcher.wait(30), "heron" in watcher.stdout.read()) == (0, False)
