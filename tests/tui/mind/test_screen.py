"""The mind screen."""

import json
import sys

from muse.core import Companion
from muse.core.commands import run_line
from muse.core.demo import fill_demo
from muse.core.mind.work.records import Project
from muse.core.store import Record
from muse.tui.mind.tabs import TABS

from ..sample import ExternalRecorder, cursor_line, log_successful_wake, remember, top_screen_name


def contents(muse, mind=None):
    return [memory.content for memory in muse.mind(mind).memories.all()]


async def test_a_memory_shows_its_texture_and_its_links_lead_on(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("m")
        assert "●●··  Lin is afraid" in cursor_line(ui)
        assert "present grip · vivid" in ui.text
        await ui.press("enter", "enter")
        assert top_screen_name(ui) == "AnswerScreen"
        await ui.press("o")
        assert "●●●●  小时候" in cursor_line(ui)


async def test_correcting_keeps_the_earlier_words(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("me next year\n")
        assert "Before" in ui.text
    memory = full.mind().memories.get("memory-3")
    assert memory.content.endswith("Chengdu next year")
    assert (memory.tags, memory.entity) == (("move",), "person-1")


async def test_forgetting_one_or_several_is_undone_by_one_key(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("m", "x")
        assert len(contents(full)) == 2
        await ui.press("u", "g", "space", "space", "x")
        assert [text[:3] for text in contents(full)] == ["小时候"]
        await ui.press("u")
        assert len(contents(full)) == 3


async def test_a_purge_asks_first_and_leaves_nothing(dashboard, full, home):
    async with dashboard(full) as ui:
        await ui.press("m", "X", "enter")
        assert len(contents(full)) == 3
        await ui.press("X", "y")
        assert "afraid" not in ui.text
    assert not [path for path in home.rglob("*") if path.is_file() and b"afraid" in path.read_bytes()]


async def test_what_an_agent_writes_appears_and_the_cursor_stays(dashboard, full, home, clock):
    async with dashboard(full) as ui:
        await ui.press("m", "j")
        remember(Companion.open(home, clock=clock, actor="agent"), "Written from outside")
        await ui.until("Written from outside")
        assert "steel bicycle" in cursor_line(ui)


async def test_the_filter_takes_words_names_and_texture(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("m", "f", *"iron")
        assert "1 of 1" in ui.text
        await ui.press("ctrl+u", *"qux")
        assert "Nothing fits “qux”" in ui.text
        await ui.press("ctrl+u", *"STEEL quiet", "enter", "x")
        assert len(contents(full)) == 2
        await ui.press("escape")
        assert (top_screen_name(ui), len(ui.app.screen.rows.items)) == ("MindScreen", 2)


async def test_views_list_lasting_memories_and_links_that_can_be_forgotten(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("m", "]")
        assert [memory.id for memory in ui.app.screen.rows.items] == ["memory-1"]
        await ui.press("[", "[", "[")
        assert "↔" in cursor_line(ui)
        await ui.press("x")
    assert not full.mind().detail("memory-3").links


async def test_adding_revisiting_copying_and_dreaming(dashboard, full):
    seen = ExternalRecorder()
    async with dashboard(full, external=seen.external) as ui:
        await ui.type("maTea without sugar\ngpy")
        assert seen.copied == ["Tea without sugar"]
        assert full.mind().memories.get("memory-4").engagements == 1
        await ui.press("D")
        assert top_screen_name(ui) == "AnswerScreen"


async def test_loops_are_opened_resolved_and_let_go(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("m2aWho has the ladder?\n")
        assert "burning" in cursor_line(ui)
        await ui.press("d", "c")
        assert "Unfinished things" in ui.text
        await ui.press("]", "h", "l")
        assert "abandoned" in ui.text
    assert sorted(loop.status for loop in full.mind().loops.list(closed=True)) == ["abandoned", "resolved"]


async def test_the_user_can_correct_and_forget_identity(dashboard, muse):
    muse.mind().identity.seed("Candour", "I say what I think.")
    async with dashboard(muse) as ui:
        await ui.type("m3e, kindly\n")
        assert "Candour, kindly: I say what I think." in cursor_line(ui)
        await ui.press("x")
    assert not muse.mind().identity.cores()


async def test_another_mind_is_shown_and_changed_alone(dashboard, full):
    full.configure("mind.tenants", "scout")
    remember(full.for_mind("scout"), "Only the scout knows")
    async with dashboard(full) as ui:
        await ui.press("m", "M")
        assert "scout · Memories" in ui.text
        assert "afraid" not in ui.text
        await ui.type("xaA second thing\n")
        await ui.press("escape", *"/mind remember Back home", "enter")
    assert contents(full, "scout") == ["A second thing"]
    assert len(contents(full, "companion")) == 4


async def test_a_damaged_mind_says_so(dashboard, full, home):
    (home / "mind" / "companion.json").write_text('{"cut')
    async with dashboard(full) as ui:
        await ui.press("m")
        assert "restore" in ui.text
        await ui.press(*"2345678", "x", "e", "d", "1")
        assert top_screen_name(ui) == "MindScreen"


async def test_tasks_are_added_completed_and_cancelled(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("m", "4")
        assert "blocked      Write up" in ui.text
        await ui.press("d")
        assert "open         Write up" in cursor_line(ui)
        await ui.type("caOil the chain\n")
    statuses = {task.id: task.status for task in full.mind().tasks.list(closed=True)}
    assert statuses == {"task-1": "done", "task-2": "cancelled", "task-3": "open"}


async def test_a_delegated_task_is_corrected_where_it_lies(dashboard, muse):
    muse.configure("mind.tenants", "scout")
    run_line(muse, "/mind task Find a route --for companion --mind scout")
    async with dashboard(muse) as ui:
        await ui.press("m", "4")
        assert "from scout" in cursor_line(ui)
        await ui.type("e home\n")
        assert "scout · Tasks" in ui.text
    assert [task.title for task in muse.mind("scout").tasks.list()] == ["Find a route home"]


async def test_only_a_letter_to_the_user_is_marked_read(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("m", "5", "enter", "escape", "j", "enter")
    assert {letter.to: letter.read for letter in full.mind().letters.received()} == {"user": True, "companion": False}


async def test_a_skill_is_accepted_and_retired(dashboard, full):
    async with dashboard(log_successful_wake(full)) as ui:
        await ui.press("m", "6", "d")
        assert "accepted" in cursor_line(ui)
        await ui.press("c")
    assert [skill.status for skill in full.mind().skills.list()] == ["retired"]


async def test_empty_shelves_are_hidden_and_the_footer_offers_the_mind_once_it_holds_something(dashboard, muse):
    muse.goals.add("Move house")
    async with dashboard(muse, (200, 50)) as ui:
        assert "m mind" not in ui.lines[-1]
        await ui.type("/mind loop Ask about the lease\n")
        assert "m mind" in ui.lines[-1]
        await ui.press("m")
        assert ui.lines[0].split() == ["Mind", "1", "Memories", "2", "Loops", "(1)", "7", "Consent"]
        await ui.press("l", "l")
        assert "Record your feelings" in ui.text
        await ui.press("escape", "u")
        assert "m mind" not in ui.lines[-1]


async def test_consent_is_granted_raised_and_revoked(dashboard, muse):
    async with dashboard(muse) as ui:
        await ui.press("m", "7", "j", "j", "d")
        assert "not yet     Keep memories about you" in cursor_line(ui)
        await ui.type("gefamiliar\njj")
        assert "yes         Keep memories about you" in cursor_line(ui)
        assert muse.mind().consent.check("identity_observation").allowed
        await ui.press("x", "X", "y", "c", "]")
        assert "revoked" in cursor_line(ui)
    assert not muse.mind().consent.grants()


async def test_a_list_of_sentences_is_corrected_a_line_at_a_time(dashboard, muse):
    projects = muse.store.table(Project, "companion")
    with muse.store.unrecorded():
        projects.add(Project(name="Bike", goals=("Light, but strong", "Cheap")))
    async with dashboard(muse) as ui:
        await ui.press("m", "4", "]", "]", "e", "tab", "tab", "tab", "ctrl+j", *"Red", "enter")
    assert projects.get("project-1").goals == ("Light, but strong", "Cheap", "Red")


async def test_every_kind_in_the_demo_can_be_read_corrected_and_forgotten(dashboard, muse):
    fill_demo(muse)
    async with dashboard(muse) as ui:
        await ui.press("m")
        screen = ui.app.screen
        views = (load for shelf in TABS for load in shelf.views.values())
        for kind in {type(each): 0 for load in views for each in load(muse.mind()) if isinstance(each, Record)}:
            table = muse.store.table(kind, "companion")
            for record in list(table.all())[-1:]:
                screen.reveal(record)
                await ui.press("e")
                assert screen.rows.current.id == record.id
                assert "Cannot be shown" not in ui.text
                if top_screen_name(ui) == "Form":
                    await ui.press("escape")
                else:
                    assert "can be forgotten but not changed" in ui.toasts[-1]
                await ui.press("x")
                assert table.get(record.id) is None, ui.toasts


async def test_a_background_command_runs_in_the_mind_on_show(dashboard, muse):
    muse.configure("mind.tenants", "scout")
    muse.configure("mind.command", json.dumps([sys.executable, "-c", "print('looked around')"]))
    async with dashboard(muse) as ui:
        await ui.type("mM8aimpulse\n")
        await ui.until(lambda: "succeeded" in cursor_line(ui))
    assert not muse.mind("companion").run_log.table.all()
