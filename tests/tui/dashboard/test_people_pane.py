"""People's keys and forms: shared notes, the selection, gifts, relations and yearly dates."""

import pytest


@pytest.fixture
def friends(muse):
    """Listed in this order, since nobody has been seen yet."""
    for name in ("Ana Souza", "Lin Wei", "张伟", "Bo"):
        muse.people.add(name)
    return muse


async def test_a_dinner_with_three_selected_friends_is_one_note(friends, dashboard):
    async with dashboard(friends) as ui:
        await ui.type("4   n")
        assert "Note about Ana Souza, Lin Wei, 张伟" in ui.text
        await ui.type("dinner at Luca\n")
        (note,) = friends.notes.list()
        assert (note.contact, note.others) == ("Ana Souza", ("Lin Wei", "张伟"))
        await ui.press("u")
    assert friends.notes.list() == []


async def test_the_others_can_be_typed_by_first_name_or_pinyin(friends, dashboard):
    async with dashboard(friends) as ui:
        await ui.type("4ndinner")
        await ui.press("tab")
        await ui.type("lin, zhangwei")
        await ui.until("Ana Souza, Lin Wei, 张伟 · said")
        await ui.press("enter")
    assert friends.notes.list()[0].others == ("Lin Wei", "张伟")
    assert len(friends.people) == 4


async def test_a_tag_a_rhythm_and_a_draft_reach_the_whole_selection(friends, dashboard):
    async with dashboard(friends) as ui:
        await ui.type("4  #climbing, old friends\n")
        await ui.type("g  wSee you on Friday?\n")
        await ui.type("4g  R2w\n")
    details = [(each.tags, each.every) for each in friends.people.list()]
    assert details == [(("climbing", "old friends"), 14)] * 2 + [((), None)] * 2
    assert {draft.contact for draft in friends.drafts.list()} == {"Ana Souza", "Lin Wei"}


async def test_a_gift_a_relation_and_a_date_are_kept_from_their_keys(friends, dashboard):
    async with dashboard(friends) as ui:
        await ui.press("4", "￥", *"tickets", "tab", "l", "tab", *"$40", "enter")
        await ui.press("L", *"daughter", "tab", *"Mia", "enter")
        await ui.press("y", *"wedding", "tab", *"2015-11-12", "enter")
        assert all(words in ui.text for words in ("owes you", "$40 · tickets", "daughter: Mia", "11 years"))


async def test_a_loan_is_settled_and_a_shared_note_edited_in_their_forms(friends, dashboard):
    friends.gifts.add("Bo", kind="lent", amount="HK$1,200.50")
    friends.notes.add("Bo", "dinner", others=["Ana Souza"])
    async with dashboard(friends) as ui:
        await ui.type("/show gift-1\ne")
        await ui.press("shift+tab", "y", "enter", "escape")
        await ui.type("/show #1\ne")
        await ui.press("tab", *", Lin Wei", "enter")
    gift = friends.gifts.get(1)
    assert (gift.open, gift.money) == (False, "HK$1,200.50")
    assert friends.notes.get(1).others == ("Ana Souza", "Lin Wei")


async def test_the_last_view_sorts_by_pinyin(friends, dashboard):
    friends.people.add("陈静")
    async with dashboard(friends) as ui:
        await ui.type("4[[")
        pane = ui.app.dashboard.query_one("#people")
        assert [each.name for each in pane.items] == ["Ana Souza", "Bo", "陈静", "Lin Wei", "张伟"]


async def test_a_reminder_shows_the_briefs_of_those_it_names(friends, dashboard):
    friends.notes.add("Ana Souza", "allergic to walnuts", kind="fact")
    friends.reminders.add("Book dinner with Ana", due="tomorrow")
    async with dashboard(friends) as ui:
        await ui.press("3")
        assert ui.text.count("allergic to walnuts") == 2, "in her row and in the reminder's detail"
