"""The review screen."""

from muse.core.commands import run_line

from ..sample import cursor_line, propose_note, top_screen_name


def statuses(muse):
    return [proposal.status for proposal in muse.review.list(decided=True)]


async def test_one_key_accepts_or_rejects_and_moves_on(dashboard, full, line):
    async with dashboard(full) as ui:
        await ui.press("r", "a", "x")
        assert statuses(full) == ["accepted", "rejected", "pending"]
        assert line("/wechat brief Ana")["notes"][0]["text"] == "running the Lisbon half in spring"
        assert "Keep up with Lin" in cursor_line(ui)
        await ui.press("u")
        assert statuses(full) == ["accepted", "pending", "pending"]
        assert "下个月搬家" in ui.text


async def test_enter_only_opens_the_detail(dashboard, full):
    async with dashboard(full, (80, 24)) as ui:
        await ui.type("/muse review\n\n")
        assert (top_screen_name(ui), statuses(full)) == ("ReviewScreen", ["pending"] * 3)
        assert "Said in a chat." in ui.text
        assert "Keep up with Lin" not in ui.text


async def test_editing_accepts_the_users_own_words(dashboard, full, line):
    async with dashboard(full) as ui:
        await ui.type("re, with Rui\n")
        assert line("/wechat brief Ana")["notes"][0]["text"] == "running the Lisbon half in spring, with Rui"
        await ui.press("G", "e")
        assert "no text to change" in ui.toasts[-1]


async def test_a_selection_is_one_change(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("r", "space", "j", "space")
        assert "2 selected" in ui.text
        await ui.press("a")
        assert statuses(full) == ["accepted", "pending", "accepted"]
        await ui.press("u", "space", "escape")
        assert (statuses(full), top_screen_name(ui)) == (["pending"] * 3, "ReviewScreen")
        assert "selected" not in ui.text


async def test_all_means_those_that_were_listed_when_asked(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("r", "]", "A", "n")
        assert statuses(full) == ["pending"] * 3
        await ui.press("A")
        propose_note(full, "Ana", "arrived during the question")
        await ui.press("y")
        assert statuses(full) == ["accepted", "accepted", "pending", "pending"]
        await ui.press("[", "X", "y")
        assert statuses(full)[2:] == ["rejected", "rejected"]
        assert "Nothing waits for review" in ui.text
        await ui.press("a", "e", "x", "A", "space", "enter", "tab")
        assert top_screen_name(ui) == "ReviewScreen"


async def test_a_key_lands_on_the_same_proposal_after_an_outside_change(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("r", "j")
        run_line(full, "/muse reject proposal-1")
        await ui.until("1 of 2")
        await ui.press("a")
    assert statuses(full) == ["rejected", "accepted", "pending"]


async def test_a_proposal_that_cannot_be_carried_out_stays_and_says_why(dashboard, muse):
    muse.review.propose("rhythm", "Keep up with Zed", "update_person", {"name": "person-7", "every": "30"}, key="7")
    async with dashboard(muse) as ui:
        await ui.press("r", "a")
        assert "person-7" in ui.toasts[-1]
    assert statuses(muse) == ["pending"]
