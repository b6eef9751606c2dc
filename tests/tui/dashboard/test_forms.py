"""Adding and editing. Whatever happens, typed text is not lost."""

import errno
import os
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from textual.events import Paste

from muse.core.errors import MuseError
from muse.tui.external import ExternalPrograms, edit_text

CHAT = "Ana\n2026-11-01 09:00\nhello\n\nBo\n2026-11-01 09:05\nhi there\n\nAna\n2026-11-02 10:00\nlunch?\n"


async def fill(ui, *values):
    """Type into each field in turn, then save."""
    keys = [key for value in values for key in (*value, "tab")]
    await ui.press(*keys[:-1], "enter")


async def test_a_goal_with_every_field(muse, dashboard):
    async with dashboard(muse) as ui:
        await ui.type("aPick a bicycle by friday")
        await ui.until("Goal · by Fri 13 Nov · Pick a bicycle")
        assert muse.goals.list() == [], "the preview changes nothing"
        await fill(ui, "", "", "paid", ["a", "ctrl+j", "b"], "home，车", "h")
        assert "Welcome" not in ui.text
    (goal,) = muse.goals.list()
    assert (goal.title, goal.deadline, goal.criteria) == ("Pick a bicycle", date(2026, 11, 13), "paid")
    assert (goal.description, goal.tags, goal.priority) == ("a\nb", ("home", "车"), "high")


async def test_interests_ideas_reminders_articles_and_the_brief(muse, dashboard):
    async with dashboard(muse) as ui:
        await ui.type("~sourdough\n*a bakery\n3a明天下午三点交房租\n2bbicycles\na")
        await fill(ui, "Notes", "", "# Mine")
    assert [each.title for each in (*muse.interests.list(), *muse.ideas.list())] == ["sourdough", "a bakery"]
    assert [(each.text, each.due.isoformat()) for each in muse.reminders.list()] == [
        ("交房租", "2026-11-11T07:00:00+00:00")
    ]
    assert (muse.feed.brief(), muse.feed.get("Notes").content) == ("bicycles", "# Mine")


async def test_people_notes_and_drafts(full, dashboard):
    opener = full.drafts.opener("Lin")
    async with dashboard(full) as ui:
        await ui.type("4ngot the job\n")
        assert ui.app.dashboard.active.current.name == "Lin", "the quiet list moves on to the next"
        await ui.type("w\n")
        assert ui.app.dashboard.active.current.text == opener
        await ui.press("4", "w", "right", "!", "enter", *"4aAna Souza", "enter")
        assert ui.app.dashboard.active.current.name == "Ana Souza"
        await ui.press("a")
        await fill(ui, "Ana", "likes figs", "f", "yesterday")
        await ui.press("5", "a")
        await fill(ui, "Mei", "Happy birthday")
    assert full.notes.list("Kai")[0].text == "got the job"
    assert [(note.kind, full.clock.days_since(note.at)) for note in full.notes.list("Ana")] == [("fact", 1)]
    assert {opener + "!", "Happy birthday"} < {draft.text for draft in full.drafts.list()}


@pytest.mark.parametrize(
    ("keys", "reference", "label"),
    [
        ("1", "goal-1", "Hand in the thesis"),
        ("1Gk", "topic-1", "cargo bikes"),
        ("1G", "idea-1", "Rent a longtail"),
        ("2", "feed-2", "Longtail or box?"),
        ("3j", "reminder-2", "交房租"),
        ("4", "person-1", "Kai"),
        ("5", "#5", "How is the move going?"),
    ],
)
async def test_editing_each_kind(full, dashboard, keys, reference, label):
    async with dashboard(full) as ui:
        await ui.type(f"{keys}e\n")
        assert full.history() == [], "an untouched form saves nothing"
        await ui.type("e 2\n")
    assert full.get(reference).label == f"{label} 2"


async def test_a_persons_details(full, dashboard):
    full.people.update("Kai", tags=["climbing", "work"])
    async with dashboard(full, (60, 20)) as ui:
        await ui.press("4", "e")
        await fill(ui, "", "90", "1990-08-15", "l", "凯", ["backspace"] * 4 + list("school"), "", "", "tall")
    kai = full.people.get("Kai")
    assert (kai.every, kai.birthday, kai.lunar, kai.aliases) == (90, "1990-08-15", True, ("凯",))
    assert (kai.tags, kai.about) == (("climbing", "school"), "tall")


async def test_an_edit_keeps_what_an_agent_changed_meanwhile(full, other, dashboard):
    async with dashboard(full) as ui:
        await ui.type("e!")
        other.goals.update("goal-1", criteria="signed")
        await ui.press("enter")
    assert (full.goals.get("goal-1").title, full.goals.get("goal-1").criteria) == ("Hand in the thesis!", "signed")


async def test_a_refusal_shows_in_place_and_the_text_stays(muse, dashboard):
    async with dashboard(muse) as ui:
        await ui.press("a")
        await fill(ui, "Learn to swim", "blorp")
        assert "“blorp”" in ui.text and "Learn to swim" in ui.text
        await ui.press(*["backspace"] * 5, "enter")
    assert muse.goals.get("swim").deadline is None


async def test_a_full_disk_keeps_the_text_in_its_form(full, dashboard, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with dashboard(full) as ui:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", no_room)
            await ui.type("4nprecious\n")
        assert "precious" in ui.text and "space" in ui.text and len(full.notes) == 4
        await ui.press("enter")
    assert full.notes.list("Kai")[0].text == "precious"


async def test_escape_and_quitting_ask_before_dropping_text(muse, dashboard):
    async with dashboard(muse) as ui:
        await ui.press("a", "escape")
        assert ui.app.screen is ui.app.dashboard
        await ui.press(*"ahalf", "escape")
        assert "Discard what you typed?" in ui.text
        await ui.press("escape", "ctrl+q")
        assert "lose what you typed?" in ui.text
        await ui.press("n", *" done")
        assert "half done" in ui.text
        await ui.press("escape", "y")
        assert ui.app.screen is ui.app.dashboard
        await ui.press(*"/muse goal half", "ctrl+q", "y")
        assert ui.app.return_code == 0
    assert muse.goals.list() == []


async def test_a_paste_keeps_all_its_lines(full, dashboard):
    async with dashboard(full) as ui:
        await ui.press("a")
        await ui.paste("one\rtwo\x1b")
        await ui.press("enter", "4", "n")
        await ui.paste("one\r\n\r\nthree\rfour")
        await ui.press("enter")
    assert full.goals.get("goal-5").title == "one two"
    assert full.notes.list("Kai")[0].text == "one\n\nthree\nfour"


async def test_long_text_goes_to_the_editor_and_back(full, dashboard, external):
    async with dashboard(full, external=external) as ui:
        await ui.press("5", "e", "ctrl+o", "!", "enter")
    assert full.drafts.get(5).text == "How is the move going?\nfrom the editor!"


async def test_with_no_editor_named_the_form_says_so(full, dashboard):
    async with dashboard(full, external=ExternalPrograms()) as ui:
        await ui.press(*"4nkept", "ctrl+o")
        assert "Set VISUAL or EDITOR" in ui.toasts[-1] and "kept" in ui.text


@pytest.mark.parametrize(("editor", "said"), [("false", "status 1"), ("no-such-editor", "Cannot run"), ("'", "Cannot")])
def test_an_editor_that_fails_is_a_refusal(monkeypatch, editor, said):
    monkeypatch.setenv("EDITOR", editor)
    with pytest.raises(MuseError, match=said):
        edit_text("words")


async def test_a_pasted_chat_is_imported_after_asking_who_the_user_is(muse, dashboard):
    async with dashboard(muse) as ui:
        await ui.paste(CHAT.replace("\n", "\r"))
        assert "Import a chat" in ui.text and muse.history() == []
        await ui.press("enter")
        await ui.until("or type another")
        await ui.press("escape")
        assert "hello" in ui.text
        await ui.press("enter")
        await ui.until("or type another")
        await ui.type("Bo\n")
        await ui.until("Tick what is worth keeping")
        await ui.press("escape")
        await ui.until("awaits reply")
    assert [(person.name, person.messages) for person in muse.people.list()] == [("Ana", 3)]


async def test_a_pasted_line_runs_and_a_dropped_file_is_offered(full, dashboard, tmp_path):
    (card := tmp_path / "my cards.vcf").write_text("BEGIN:VCARD\nVERSION:3.0\nFN:Noor\nEND:VCARD\n")
    async with dashboard(full) as ui:
        await ui.paste("/muse done goal-1\r")
        assert full.goals.get("goal-1").status == "done"
        ui.app.post_message(Paste("/muse done goal-2"))
        await ui.press("enter")
        assert full.goals.get("goal-2").status == "done"
        await ui.paste(f"'{card}' ")
        await ui.press("enter")
        await ui.until(lambda: full.people.find("Noor"))


async def test_a_long_import_shows_its_progress_and_keys_still_work(full, other, dashboard, tmp_path):
    (cards := tmp_path / "cards.vcf").write_text("BEGIN:VCARD\nVERSION:3.0\nFN:Noor\nEND:VCARD\n")
    async with dashboard(full) as ui:
        with other.store.session.lock():  # holds the import up, as a large file would
            await ui.type(f"/muse import {cards}\n")
            await ui.until(lambda: "Importing ▰" in ui.lines[0])
            await ui.press("j", "q")
            assert "stop the work in hand?" in ui.text
            await ui.press("n")
            assert ui.app.dashboard.active.current.id == "goal-2"
        await ui.until(lambda: ui.toasts == ["Added 1 person."] and "Importing" not in ui.text)
        await ui.type("/muse import nowhere.vcf\n")
        await ui.until(lambda: getattr(ui.app.screen, "typed", "") == "/muse import nowhere.vcf")


async def test_subscribing_from_the_feed_pane(muse, dashboard):
    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/feed" else 404)
            self.end_headers()
            self.wfile.write(b"<rss version='2.0'><channel><title>Spokes</title></channel></rss>")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        async with dashboard(muse) as ui:
            await ui.press("2", "a")
            await ui.paste(f"http://127.0.0.1:{server.server_port}/fee")
            await ui.press("enter")
            await ui.until("answered 404")  # the port can hold a 404 too
            await ui.type("d\n")
            await ui.until(lambda: ui.app.screen is ui.app.dashboard)
        server.shutdown()
    assert [each.title for each in muse.subscriptions.list()] == ["Spokes"]


@pytest.mark.parametrize("chosen", [0, 1])
async def test_the_merge_form_keeps_the_chosen_name(muse, dashboard, chosen):
    muse.people.add("Ana Souza")
    muse.people.add("Kai")
    async with dashboard(muse) as ui:
        await ui.press("4")
        names = [person.name for person in ui.app.dashboard.active.items]
        await ui.press("space", "space", "M", *["right"] * chosen, "enter")
    assert [person.name for person in muse.people.list()] == [names[chosen]]


async def test_a_scrollbar_does_not_rewrap_the_text_of_a_form(dashboard, muse):
    muse.goals.add("Pick a bicycle")
    async with dashboard(muse, size=(34, 8)) as ui:
        await ui.press("4", "a", "tab")
        await ui.paste("red給媽媽訂體檢ab👨👩people.vcfKai")
        entry = ui.app.focused
        width = entry.size.width
        await ui.resize(34, 30)
        assert entry.size.width == width and entry.text.endswith("Kai")


async def test_undoing_a_long_paste_in_a_form_leaves_what_was_typed(dashboard, muse):
    async with dashboard(muse) as ui:
        await ui.press("a", *"Bike", "tab", "tab", "tab", *"Light")
        await ui.paste("one more line\n" * 60)
        await ui.press("ctrl+z", "enter")
    assert muse.goals.get(1).description == "Light"
