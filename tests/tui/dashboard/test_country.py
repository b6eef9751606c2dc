"""The welcome's offer to set the country, and the lunar day in the top line."""


async def test_the_welcome_sets_the_country_and_the_top_line_shows_the_lunar_day(muse, dashboard):
    async with dashboard(muse) as ui:
        assert "Set your country" in ui.text
        await ui.type("Ycn\n")
        await ui.until("Tue 10 Nov 十月初二")
        assert "Set your country" not in ui.text
    assert muse.settings.muse.country == "CN"
