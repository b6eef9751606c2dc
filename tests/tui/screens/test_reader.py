"""The article reader."""

from tests.core.subscriptions.site import Site, item, rss

from ..sample import ExternalRecorder, top_screen_name

LONG = "\n\n".join(f"Paragraph {number} " + "of some words " * 12 for number in range(200))


async def test_it_shows_the_body_why_it_matters_and_the_sources(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse read feed-2\n")
        for words in ("Why it matters", "You are choosing one.", "best day you", "• Measure", "bikes.example/honestly"):
            assert words in ui.text
    assert full.feed.get("feed-2").read


async def test_the_position_outlasts_quitting_and_another_width(dashboard, muse):
    muse.feed.add("Long", LONG)
    async with dashboard(muse, (120, 40)) as ui:
        await ui.type("/muse read feed-1\n")
        await ui.press("space", "pagedown", "pagedown")
        while "Paragraph" not in ui.lines[1]:
            await ui.press("j")
        top = ui.lines[1].split()[1:3]
    assert int(top[1]) > 20
    assert len(muse.history()) == 1
    async with dashboard(muse, (60, 20)) as ui:
        await ui.type("/muse read feed-1\n")
        assert ui.lines[1].split()[1:3] == top
        await ui.pilot.resize_terminal(100, 30)
        await ui.settle()
        assert ui.lines[1].split()[1:3] == top
        await ui.press("G")
        assert "100%" in ui.text


async def test_links_open_by_key_list_and_click(dashboard, full):
    seen = ExternalRecorder()
    async with dashboard(full, external=seen.external) as ui:
        await ui.type("/muse read feed-2\nolj\n")
        y, line = next((y, line) for y, line in enumerate(ui.lines) if "this shop" in line)
        await ui.pilot.click(offset=(line.index("this shop") + 1, y))
        await ui.settle()
    assert seen.opened == ["https://bikes.example/honestly", "https://shop.example/test", "https://shop.example/test"]


async def test_no_other_kind_of_address_opens(dashboard, muse):
    muse.feed.add("Odd", "[run](file:///tmp/x) [mail](mailto:a@x.example)", sources=["file:///tmp/y"])
    seen = ExternalRecorder()
    async with dashboard(muse, external=seen.external) as ui:
        await ui.type("/muse read feed-1\nol")
        assert "no web address" in ui.toasts[-1]
        for y, line in enumerate(ui.lines):
            for word in ("mail", "file:"):
                if word in line:
                    await ui.pilot.click(offset=(line.index(word) + 1, y))
    assert seen.opened == []


async def test_the_feeds_keys_work_while_reading(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse read feed-2\ns+")
        assert "kept · more like this" in ui.lines[0]
        await ui.press("s", "-")
        assert (full.feed.get("feed-2").kept, full.feed.get("feed-2").feedback) == (False, "less")
        await ui.press("e", "!", "enter")
        assert "Cargo bikes, honestly!" in ui.text
        await ui.press("n")
        assert "先把盆换大一点" in ui.text
        assert full.feed.get("feed-1").read
        await ui.press("n")
        assert ui.toasts[-1] == "Nothing else is unread."
        await ui.press("d")
        assert top_screen_name(ui) == "Dashboard"
    assert [article.id for article in full.feed.list()] == ["feed-2"]


async def test_it_closes_after_a_screen_above_it_if_the_article_went_meanwhile(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse read feed-2\n?")
        full.feed.dismiss("feed-2")
        ui.app.poll_changes()
        assert top_screen_name(ui) == "HelpScreen"
        await ui.press("escape")
        assert top_screen_name(ui) == "Dashboard"


async def test_a_far_jump_is_made_in_turns_and_still_arrives(dashboard, muse, monkeypatch):
    monkeypatch.setattr("muse.tui.widgets.page_view._TURN_SECONDS", 0.001)
    muse.feed.remember_position(muse.feed.add("Long", LONG).id, LONG.index("Paragraph 90 ") + 1)
    async with dashboard(muse) as ui:
        await ui.type("/muse read feed-1\n")
        await ui.until(lambda: "Paragraph 90 " in ui.lines[1])
        await ui.press("G")
        await ui.until("Paragraph 199")


async def test_a_feed_is_added_with_every_item_and_one_key_fetches_the_full_text(dashboard, muse):
    with Site() as site:
        page = site.put("/post", "<article><p>The swarm settled in the plum tree at noon.</p></article>")
        async with dashboard(muse) as ui:
            await ui.type(f"2a{site.put('/feed', rss(item('Bees', 'A summary.', link=page)))}")
            await ui.press("tab", "right")
            assert "every item" in ui.text
            await ui.press("ctrl+s")
            await ui.finish()
            assert muse.subscriptions.list()[0].all
            await ui.type("/muse read feed-1\n")
            assert "full text" in ui.text
            await ui.press("f")
            await ui.finish()
            assert "plum tree" in ui.text
            assert top_screen_name(ui) == "Reader"
