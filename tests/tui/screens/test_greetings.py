"""Stepping through greetings, and choosing an opener."""


async def test_greetings_are_edited_copied_and_marked_sent_in_turn(muse, dashboard):
    muse.people.add("Ana")
    muse.notes.add("Kai", "cannot stand coriander", kind="fact")
    async with dashboard(muse) as ui:
        await ui.type("/wechat greet christmas\n")
        assert "0 of 2 sent" in ui.text and "cannot stand coriander" in ui.text
        await ui.press("e", *" x", "enter", "y")
        assert ", Kai!" in ui.app.clipboard and ui.app.clipboard.endswith(" x")
        await ui.press("d", "y")
        assert "1 of 2 sent" in ui.text and ", Ana!" in ui.app.clipboard
    assert [draft.contact for draft in muse.drafts.list()] == ["Ana"]


async def test_the_draft_form_shows_the_brief_and_keeps_the_chosen_opener(muse, dashboard):
    muse.notes.add("Kai", "cannot stand coriander", kind="fact")
    openers = muse.drafts.openers("Kai")
    async with dashboard(muse, (80, 24)) as ui:
        await ui.press("4", "w")
        assert all(words in ui.text for words in (*openers, "Worth knowing"))
        await ui.press("down", "enter", "4", "w", "right", "up", "!", "down", "enter")
    assert [draft.text for draft in muse.drafts.list()] == [openers[2] + "!", openers[1]]
