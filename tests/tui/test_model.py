"""The four jobs of the user's model from the dashboard, and stopping them."""

import pytest

from tests.core.assistant.test_capture import PARTS, RAMBLE
from tests.core.assistant.test_jobs import CHAT, NO_PLAN, pick
from tests.model_server import HANG, failure, serve_model


@pytest.fixture
def server(muse):
    muse.notes.add("Lin", "is moving to Leeds")
    with serve_model(muse) as running:
        yield running


@pytest.fixture
def chat(tmp_path):
    path = tmp_path / "chat.txt"
    path.write_text("".join(f"{who}\n2026年11月09日 16:52\n{text}\n\n" for who, text in CHAT), "utf-8")
    return path


async def test_its_keys_do_nothing_and_are_not_named_until_a_model_is_set_up(muse, dashboard, chat):
    muse.people.add("Lin")
    async with dashboard(muse, (200, 150)) as ui:
        await ui.press("!", "4", "ctrl+g")
        assert ui.app.screen is ui.app.dashboard and "model" not in ui.text
        await ui.press("?")
        assert "model" not in ui.text
        await ui.press("escape", "ctrl+p")
        await ui.type("ask Lin")
        await ui.press("ctrl+g")
        assert "model" not in ui.text and "Plain words" in ui.text


async def test_a_draft_and_a_question_and_no_request_before_enter(muse, dashboard, server):
    server.will_say({"message": "How is Leeds?"}, NO_PLAN, {"records": ["#1"], "answer": "To Leeds."})
    async with dashboard(muse) as ui:
        await ui.press("4", "ctrl+g")
        await ui.type("the move")
        await ui.finish()
        assert not server.headers
        await ui.press("enter")
        await ui.until("Draft #2")
        assert '"about":"the move"' in server.sent and muse.drafts.get(2).model == "tiny"
        await ui.type("!where is Lin moving?\n")
        await ui.until("Written by the model tiny")
        await ui.press("enter")
        await ui.until("note #1")


async def test_plain_words_are_ticked_and_kept_as_one_change(muse, dashboard, server):
    server.will_say({"records": PARTS})
    async with dashboard(muse) as ui:
        await ui.press("ctrl+p")
        await ui.paste(RAMBLE)
        await ui.press("ctrl+g")
        await ui.until("keep 3")
        assert "rules" in ui.text and len(muse.history()) == 1
        await ui.press("space", "a")
        assert ui.app.screen is ui.app.dashboard
    assert (len(muse.reminders.list()), len(muse.notes.list()), len(muse.todos.list())) == (0, 2, 1)
    assert len(muse.history()) == 2


async def test_highlights_stop_on_escape_survive_a_failure_and_keep_the_users_ticks(muse, dashboard, server, chat):
    server.will_say(HANG, failure(500, "down"), {"picks": [pick(4, "btw shellfish", "Allergic to shellfish")]})
    async with dashboard(muse) as ui:
        await ui.press("ctrl+p")
        await ui.paste(f"/wechat highlights {chat} --me Sam")
        await ui.press("enter")
        await ui.until("ask the model")
        await ui.press("ctrl+g", "g", "space")
        await ui.until(lambda: server.requests)
        assert "Asking the model" in ui.text
        await ui.press("escape")
        await ui.until("Tick what is worth keeping")
        await ui.press("ctrl+g")
        await ui.until(lambda: any("answered 500" in toast for toast in ui.toasts))
        await ui.press("ctrl+g")
        await ui.until("ticked 2")
        await ui.finish()
        await ui.press("a")
    assert {(each.text, each.model) for each in muse.notes.list("Lin Wei")} == {
        ("morning!", ""), ("Allergic to shellfish", "tiny"),
    }  # fmt: skip


async def test_the_dashboard_works_on_while_it_waits_and_escape_stops_it(muse, dashboard, server):
    server.will_say(HANG)
    async with dashboard(muse) as ui:
        await ui.type("/wechat draft Lin --model\n")
        await ui.until(lambda: server.requests)
        await ui.type("/goal Run\n")
        await ui.press("?", "escape")
        assert muse.goals.list() and "Asking the model" in ui.lines[0] and not server.hung_up.is_set()
        await ui.press("escape")
        await ui.until(lambda: "Stopped. Nothing was changed." in ui.toasts and server.hung_up.is_set())
        assert "Asking" not in ui.lines[0] and not muse.drafts.list()


async def test_consent_is_asked_in_a_dialog_whose_first_answer_is_no(muse, dashboard, server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    muse.configure("model.url", "http://models.test/v1")
    async with dashboard(muse, (80, 24)) as ui:
        await ui.type("/ask --check\n")
        await ui.until("Yes, whenever")
        assert "The model is at models.test" in ui.text
        await ui.press("enter")
        await ui.until("Nothing was sent")
        assert not server.headers
        await ui.press("enter")
        await ui.until("Yes, whenever")
        await ui.press("down", "enter")
        await ui.until("answers as asked")
