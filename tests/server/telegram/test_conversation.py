"""What the owner's words, commands, files and presses do."""

import json
from datetime import timedelta

import pytest

from muse.core.capture.offers import offer_readings
from muse.core.commands.registry import all_commands
from muse.core.remote.commands import parse_remote
from tests.telegram import DOWNLOAD_BYTES, TOKEN, buttons

CHAT = b"""[08/11/2026, 20:01:00] Lin: I am moving to Chengdu in March
[13/11/2025, 20:02:00] Mei: That is big news
"""


def test_plain_words_are_kept_at_once_and_undo_takes_them_back_once(muse, say, press, phone, telegram):
    reply = say("remind me to call the vet tomorrow at 3pm")
    assert "Wed 11 Nov 15:00" in reply["text"]
    assert [(change.actor, each.text) for change in muse.history() for each in muse.reminders.list()] == [
        ("telegram", "call the vet")
    ]
    press("Undo")
    muse.reminders.add("kept at the desk tomorrow")
    press("Undo", reply)
    assert [each.text for each in muse.reminders.list()] == ["kept at the desk"]
    assert (phone.texts[0][:6], buttons(phone.messages[0]), len(phone.messages)) == ("Undone", {}, 1)
    assert telegram.toasts == ["", "That is settled already."]


def test_another_reading_replaces_the_first(muse, say, press):
    reply = say("remind me to learn the cello tomorrow")
    press("Goal")
    press("Undo", reply)
    assert (muse.reminders.list(), len(muse.goals.list())) == ([], 1)
    press("Undo")
    assert muse.goals.list() == []


def test_undo_does_not_overwrite_a_later_change(muse, say, press, phone):
    say("/goal Learn the cello")
    muse.goals.update("goal-1", title="Learn the viola")
    press("Undo")
    assert "later change" in phone.texts[-1]
    assert muse.goals.get("goal-1").title == "Learn the viola"


def test_in_doubt_it_asks_and_keeps_nothing_until_answered(muse, say, press):
    question = say("remind me to pay the rent on 3/4")
    assert "Nothing is kept yet" in question["text"]
    assert muse.history() == []
    press("Reminder")
    press("Reminder", question)
    assert len(muse.reminders.list()) == 1


def test_words_that_waited_for_the_machine_are_read_as_of_when_they_were_sent(muse, clock, phone, watch):
    phone.send("remind me to call Ana tomorrow at 3pm")
    phone.send("/remind bins tomorrow at 4pm")
    clock.advance(timedelta(hours=20))
    watch()
    assert [f"{each.due.astimezone(clock.zone):%d %H}" for each in muse.reminders.list()] == ["11 15", "11 16"]


def test_several_lines_are_one_change(muse, say, press):
    say("remind me to water the ferns tomorrow\n\n提醒我后天交房租")
    assert len(muse.reminders.list()) == 2
    press("Undo")
    assert muse.reminders.list() == []


@pytest.mark.parametrize("words", ["/muse forget goal-1 —with Ana", "--purge “明天” \\ <b>x</b>\nremind me at 3"])
def test_a_forwarded_message_is_only_offered_as_a_note(muse, phone, watch, press, words):
    muse.goals.add("Learn the cello")
    phone.forward(words, "Lin Wei")
    watch()
    assert len(muse.history()) == 1
    press("Note about Lin Wei")
    assert [(note.contact, note.text) for note in muse.people.brief("Lin Wei").notes] == [("Lin Wei", words)]
    assert len(muse.goals.list()) == 1


def test_a_forwarded_sender_is_matched_to_someone_known(muse, phone, watch):
    muse.notes.add("Lin", "likes tea")
    phone.forward("see you soon", "Lin Wei")
    watch()
    assert list(buttons(phone.messages[-1]))[:2] == ["Note about Lin", "Note about Lin Wei (someone new)"]


def test_a_link_is_saved_and_one_that_fails_is_offered_as_something_else(muse, say, telegram, phone):
    page = f"<title>Longtails</title><article><p>{'A longtail bicycle carries two children. ' * 30}</p></article>"
    telegram.pages["/longtails"] = page.encode()
    assert "Undo" in buttons(say(f"{telegram.url}/longtails"))
    assert [each.title for each in muse.feed.list()] == ["Longtails"]
    assert "Keep it as something else?" in say(f"{telegram.url}/gone")["text"]


def test_a_chat_file_is_imported_after_its_question(muse, say, press, phone):
    assert {"Lin", "Mei"} < set(buttons(say(document=phone.attach(CHAT, "../../_chat.txt"))))
    press("Mei")
    assert muse.people.get("Lin").name == "Lin"
    press("Undo")
    assert len(muse.people) == 0


def test_a_caption_gives_flags_and_a_pasted_chat_is_imported_too(muse, say, press, phone):
    say(document=phone.attach(CHAT, "chat.txt"), caption="—me Mei")
    assert len(muse.people) == 1
    press("Undo")
    say(CHAT.decode())
    press("Mei")
    assert (len(muse.people), muse.reminders.list()) == (1, [])


def test_a_forwarded_file_waits_for_a_yes_and_its_caption_is_no_flag(muse, phone, watch, press):
    card = phone.attach(b"BEGIN:VCARD\nVERSION:3.0\nFN:Ana Lima\nEND:VCARD\n", "ana.vcf")
    phone.forward(None, document=card, caption="--dry-run")
    watch()
    assert len(muse.people) == 0
    press("Import")
    assert len(muse.people) == 1


def test_what_cannot_be_kept_is_refused_with_a_reason(muse, say, phone, telegram):
    assert "20 MB" in say(document={"file_id": "big", "file_size": DOWNLOAD_BYTES + 1})["text"]
    assert "Send it again" in say(document={"file_id": "unknown"})["text"]
    assert "only flags" in say(document=phone.attach(CHAT, "a.txt"), caption="--dry-run /etc/hostname")["text"]
    assert "nothing of this" in say(sticker={"file_id": "cat"})["text"]
    assert "An edit changes nothing" in say("remind me at 5", update="edited_message")["text"]
    assert "nothing was kept" in say(f"/todo {TOKEN}")["text"]
    assert muse.history() == []


def test_the_everyday_commands_answer(muse, say):
    muse.reminders.add("call the vet today at 3pm")
    muse.notes.add("Lin", "plays the cello", at="2026-01-05")
    expected = {
        "/today@my_muse_bot": "• 15:00 · call the vet",
        "agenda": "call the vet",
        "/quiet": "Lin",
        "/brief Lin": "plays the cello",
        "/search cello": "plays the cello",
        "/catch_up": "call the vet",
        "/todo tune it —priority high": "tune it",
        "/start": "/today",
        "/help todo": "--goal",
        "/done nothing-like-it": "/",
        "/tody": "Did you mean",
    }
    for line, words in expected.items():
        assert words in say(line)["text"], line
    assert muse.todos.list()[0].priority == "high"


def test_a_draft_comes_alone_and_its_button_marks_it_sent(muse, say, press):
    assert say("/draft Lin: 搬家顺利吗？ <3 *_*")["text"] == "搬家顺利吗？ <3 *_*"
    press("I sent it to Lin")
    assert muse.drafts.list() == []


@pytest.mark.parametrize(
    "line",
    [
        "/export {file}", "/import {file}", "/wechat keep {file}", "/config quiet_days 3", "/config", "/restore",
        "/mind run", "/sync leave", "/token", "/telegram unpair", "/status", "/capture --audio {file}",
        "/forget goal-1 --purge", "/forget goal-1 —purge", "/people forget goal-1 --PURGE", "／ｒｅｓｔｏｒｅ",
    ],
)  # fmt: skip
def test_what_belongs_at_the_computer_is_refused(muse, say, tmp_path, line):
    muse.goals.add("Learn the cello")
    before = muse.store.stamps(), muse.config_path.read_text()
    assert "only at the computer" in say(line.format(file=tmp_path / "out.json"))["text"]
    assert (muse.store.stamps(), muse.config_path.read_text()) == before
    assert not (tmp_path / "out.json").exists()


def test_no_remote_command_takes_a_path_or_purges():
    remote = [each for each in all_commands() if each.remote]
    open_arguments = [argument for each in remote for argument in each.arguments if not argument.local]
    assert all(each.handler and not {"stdin", "ask_secret"} & set(each.takes) for each in remote)
    assert [each for each in open_arguments if "path" in each.completes or each.name == "purge"] == []


def test_the_owner_has_the_users_rights(muse, say):
    say("/mind remember I sleep badly before trips --about me")
    assert "sleep badly" in say("/recall trips")["text"]


def test_a_purge_reaches_the_words_behind_buttons(muse, home, say, press, telegram):
    say("remind me to see Dr Quillfeather tomorrow")
    muse.forget("reminder-1", purge=True)
    assert [path for path in home.rglob("*") if path.is_file() and b"Quillfeather" in path.read_bytes()] == []
    press("Goal")
    assert "too old" in telegram.toasts[-1]


def test_every_reading_that_gets_a_button_may_run_from_afar(muse):
    muse.notes.add("Lin", "plays the cello")
    sentences = [
        "Lin's birthday is 3 May", "Lin's daughter is Ana", "Lin's wedding anniversary is 4 June", "lent Lin 200",
        "talked to Lin", "keep up with Lin every month", "draft a message to Lin", "Lin", "learn Dutch by June",
        "https://example.org/feed.xml", "subscribe to https://example.org/feed.xml",
    ]  # fmt: skip
    offers = [offer for words in sentences for offer in offer_readings(muse, words)]
    assert len({parse_remote(offer.line).command.name for offer in offers}) > 10


@pytest.mark.parametrize("words", ["The river was high. " * 150 + "End.", "\n".join(f"row {n}" for n in range(201))])
def test_what_is_too_long_to_capture_is_offered_whole_as_a_note(muse, say, press, shell, words):
    assert "keep it whole" in say(words)["text"]
    assert not muse.history()
    press("Note in the mind")
    assert json.dumps(words) in shell("export").stdout


def test_a_forwarded_link_is_fetched_only_once_its_button_is_pressed(muse, phone, telegram, watch, press):
    phone.forward(f"Worth a read {telegram.url}/longtails")
    watch()
    telegram.pages["/longtails"] = b"<title>Longtails</title><p>A longtail bicycle carries two children.</p>"
    assert not muse.history()
    press("Save the link")
    assert [each.title for each in muse.feed.list()] == ["Longtails"]


def test_small_talk_is_not_kept_and_unlikely_readings_have_no_button(muse, say):
    assert say("ok thanks!")["text"].startswith("Nothing was kept")
    assert muse.history() == []
    assert list(buttons(say("dentist thursday 2:30pm"))) == ["Undo", "To-do", "Goal"]
    assert buttons(say("what's on this week?")) == {}
    assert list(buttons(say("move the dentist to friday"))) == ["Undo", "Reminder"]
    assert buttons(say("scratch that")) == {}


def test_the_shell_keeps_a_link_that_cannot_be_fetched(muse, line, telegram):
    line(f"/capture {telegram.url}/gone")
    assert [each.title for each in muse.feed.list()] == [f"{telegram.url}/gone"]


@pytest.mark.parametrize("words", ["stamps done", "never mind the stamps", "delete that"])
def test_a_forwarded_message_offers_no_change_to_a_plan(muse, phone, watch, words):
    muse.todos.add("buy stamps")
    phone.forward(words, "Lin Wei")
    watch()
    assert len(muse.history()) == 1
    assert list(buttons(phone.messages[-1]))[1:] == ["Note in the mind", "To-do", "Keep nothing"]
