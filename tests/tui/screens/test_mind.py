"""The mind screen."""

from muse.core import Companion

from .sample import Recorded, lit, on_top, remember


def contents(muse, mind=None):
    return [memory.content for memory in muse.mind(mind).memories.all()]


async def test_a_memory_shows_its_texture_and_its_links_lead_on(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("m")
        assert "●●··  Lin is afraid" in lit(ui)
        assert "present grip · vivid" in ui.text
        await ui.press("enter", "enter")
        assert on_top(ui) == "AnswerScreen"
        await ui.press("o")
        assert "●●●●  小时候" in lit(ui)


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
        assert "steel bicycle" in lit(ui)


async def test_the_filter_takes_words_names_and_texture(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("m", "f", *"iron")
        assert "1 of 1" in ui.text
        await ui.press("ctrl+u", *"qux")
        assert "Nothing fits “qux”" in ui.text
        await ui.press("ctrl+u", *"STEEL quiet", "enter", "x")
        assert len(contents(full)) == 2
        await ui.press("escape")
        assert (on_top(ui), len(ui.app.screen.rows.items)) == ("MindScreen", 2)


async def test_views_list_lasting_memories_and_links_that_can_be_forgotten(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("m", "]")
        assert [memory.id for memory in ui.app.screen.rows.items] == ["memory-1"]
        await ui.press("[", "[", "[")
        assert "↔" in lit(ui)
        await ui.press("x")
    assert not full.mind().detail("memory-3").links


async def test_adding_revisiting_copying_and_dreaming(dashboard, full):
    seen = Recorded()
    async with dashboard(full, outside=seen.outside) as ui:
        await ui.type("maTea without sugar\ngpy")
        assert seen.copied == ["Tea without sugar"]
        assert full.mind().memories.get("memory-4").engagements == 1
        await ui.press("D")
        assert on_top(ui) == "AnswerScreen"


async def test_loops_are_opened_resolved_and_let_go(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("m2aWho has the ladder?\n")
        assert "burning" in lit(ui)
        await ui.press("d", "c")
        assert "Unfinished things" in ui.text
        await ui.press("]", "h", "l")
        assert "abandoned" in ui.text
    assert sorted(loop.status for loop in full.mind().loops.list(closed=True)) == ["abandoned", "resolved"]


async def test_the_user_can_correct_and_forget_identity(dashboard, muse):
    muse.mind().identity.seed("Candour", "I say what I think.")
    async with dashboard(muse) as ui:
        await ui.type("m3e, kindly\n")
        assert "Candour, kindly: I say what I think." in lit(ui)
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
        assert on_top(ui) == "MindScreen"
