"""Each update takes effect once, only the owner's, and failures are waited out."""

import itertools
import threading

import pytest

from muse.core.remote import conversation
from muse.core.store.lock import BusyError
from muse.server.telegram import bot
from tests.telegram import OWNER, Phone, buttons


def test_other_chats_get_no_answer_and_change_nothing(muse, phone, telegram, say, watch):
    mine = say("/goal Learn the cello")
    for other in (Phone(telegram, 666), Phone(telegram, -OWNER, "group"), Phone(telegram, OWNER, "channel")):
        other.send("/start")
        other.send("/done goal-1")
        other.press("Undo", mine)
    telegram.push(my_chat_member={"chat": phone.chat})
    telegram.push(message={"message_id": "of another shape"})
    telegram.calls.clear()
    watch()
    assert ({method for method, _ in telegram.calls}, telegram.updates) == ({"getUpdates"}, [])
    assert len(muse.history()) == 1


def test_an_update_that_was_answered_but_not_confirmed_is_passed_over(muse, phone, telegram, watch):
    phone.send("/todo oil the chain")
    telegram.before["sendMessage"] = lambda _: telegram.fail("getUpdates", 0)
    watch()
    assert len(telegram.updates) == 1
    watch()
    assert (len(muse.todos.list()), len(phone.messages), telegram.updates) == (1, 1, [])


@pytest.mark.parametrize("code", [0, 500, 502])
def test_an_answer_that_could_not_be_sent_comes_later_with_its_undo(muse, phone, telegram, watch, press, events, code):
    phone.send("/todo oil the chain")
    telegram.fail("sendMessage", code)
    watch()
    assert ([event.kind for event in events], phone.texts) == (["unsent"], [])
    watch()
    assert (len(muse.todos.list()), phone.texts) == (1, ["Kept todo-1 · oil the chain"])
    press("Undo")
    assert muse.todos.list() == []


def test_ids_that_start_afresh_lower_are_taken(muse, telegram, say):
    say("/todo one")
    for first in (5000, 3):
        telegram.update_ids = itertools.count(first)
        say("/todo another")
    assert len(muse.todos.list()) == 3


def test_a_fault_or_a_blocked_bot_does_not_stop_the_queue(muse, home, phone, telegram, watch, monkeypatch):
    monkeypatch.setattr(conversation, "offer_lines", lambda *_: 1 / 0)
    telegram.fail("sendMessage", 403)
    for text in ("/todo one", "some private words", "/todo two"):
        phone.send(text)
    watch()
    assert (len(muse.todos.list()), "fault of its own" in phone.texts[0]) == (2, True)
    assert "private" not in (home / "errors.log").read_text()


def test_a_busy_store_or_a_failed_download_leaves_the_update_waiting(muse, phone, telegram, watch, monkeypatch):
    def refuse(*_):
        raise BusyError("busy")

    phone.send("remind me to stretch tomorrow")
    phone.send(document=phone.attach(b"BEGIN:VCARD\nVERSION:3.0\nFN:Ana\nEND:VCARD\n", "ana.vcf"))
    telegram.fail("getFile", 500)
    with monkeypatch.context() as patch:
        patch.setattr(conversation, "keep_offers", refuse)
        watch()
    watch()
    assert (len(muse.reminders.list()), len(muse.people)) == (1, 0)
    watch()
    assert (len(muse.people), len(phone.messages)) == (1, 2)


def test_the_answer_to_a_press_under_a_deleted_message_comes_as_a_new_one(phone, telegram, say, press):
    reply = say("/todo one")
    telegram.messages.clear()
    telegram.fail("answerCallbackQuery", 400)
    press("Undo", reply)
    assert phone.texts[0].startswith("Undone")


def test_a_running_bot_waits_out_409_429_and_outages_and_reports_each_once(muse, phone, telegram, events, monkeypatch):
    monkeypatch.setattr(bot, "_IDLE_SECONDS", 0.005)
    monkeypatch.setattr(bot, "_POLL_SECONDS", 0)
    telegram.fail("getUpdates", 409, times=3)
    telegram.fail("getUpdates", 502, times=2)
    muse.notes.add("Lin", "😀" * 3000 + "END")
    calls = itertools.count()
    telegram.before["sendMessage"] = lambda _: (
        next(calls) == 1 and (telegram.fail("sendMessage", 429, retry_after=0.2), telegram.fail("sendMessage", 0))
    )
    phone.send("/show 1")
    stop = threading.Event()
    thread = threading.Thread(target=bot.TelegramBot(muse, events.append).run, args=(stop,))
    thread.start()
    try:
        phone.see("END")
    finally:
        stop.set()
        thread.join()
    assert ("".join(phone.texts).count("😀"), telegram.too_early) == (3000, 0)
    assert [event.text[:15] for event in events[:3]] == ["Another program", "Telegram cannot", "Telegram cannot"]


def test_a_press_that_comes_without_its_message_works_for_the_owner_alone(muse, phone, telegram, say, watch):
    data = buttons(say("/todo oil the chain"))["Undo"]
    for user, left in ((Phone(telegram, 666).user, 1), (phone.user, 0)):
        telegram.push(callback_query={"id": f"press-{left}", "from": user, "data": data})
        watch()
        assert len(muse.todos.list()) == left
    assert phone.texts[-1].startswith("Undone") and telegram.toasts == [""]


def test_where_the_server_cannot_edit_the_answer_is_a_new_message(phone, telegram, say, press):
    say("/todo oil the chain")
    telegram.fail("editMessageText", 404, "Not Found")
    press("Undo")
    assert phone.texts[-1].startswith("Undone") and telegram.updates == []


def test_a_file_that_is_gone_holds_back_no_later_message(muse, phone, telegram, watch, monkeypatch):
    monkeypatch.setattr(telegram, "api_getFile", lambda file_id: {"file_id": file_id, "file_path": "gone"})
    phone.send(document={"file_id": "any"})
    phone.send("/todo oil the chain")
    watch()
    assert "Send it again" in phone.texts[0] and len(muse.todos.list()) == 1
