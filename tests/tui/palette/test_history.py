"""What the palette's history keeps, and what it never writes down."""

import pytest

from muse.core.store.files import remove
from muse.tui.palette.history import PaletteHistory


@pytest.mark.parametrize(
    "line",
    [
        "/muse subscribe https://ana:hunter2@feeds.example/rss",
        "/muse subscribe feeds.example/rss?key=abc",
        "/muse save https://feeds.example/private/9f8e7d6c5b4a39281706f5e4/rss",
        "/muse config notify.urls ntfy://mine",
        "/config urls tgram://123/456",
        "/muse config mind.command agent --api-key abc",
        "/wechat forget Lin --PURGE",
        "／wechat forget Lin －－purge",
    ],
)
def test_secrets_and_purged_names_are_not_written(tmp_path, line):
    PaletteHistory(tmp_path / "cache").add(line)
    assert not (tmp_path / "cache").exists()


def test_it_is_private_newest_first_and_without_repeats(tmp_path):
    lines = ["/muse config quiet_days 30", "/muse subscribe https://feeds.example/rss", "/wechat note Lin 你好?"]
    for line in [*lines, lines[0], "/"]:
        PaletteHistory(tmp_path).add(line)
    assert PaletteHistory(tmp_path).lines == [lines[0], lines[2], lines[1]]
    assert (tmp_path / "palette.json").stat().st_mode & 0o777 == 0o600


def test_lines_read_before_a_purge_are_not_written_back(tmp_path):
    PaletteHistory(tmp_path / "cache").add("/wechat note Lin a secret")
    open_palette = PaletteHistory(tmp_path / "cache")
    remove(tmp_path / "cache")
    open_palette.add("/muse goals")
    assert PaletteHistory(tmp_path / "cache").lines == ["/muse goals"]


def test_a_damaged_file_is_an_empty_history(tmp_path):
    (tmp_path / "palette.json").write_bytes(b'["\xff')
    assert PaletteHistory(tmp_path).lines == []


def test_it_is_bounded(tmp_path):
    history = PaletteHistory(tmp_path)
    for number in range(8):
        history.add(f"/muse goal {number} " + "x" * 90_000)
    assert [line[11] for line in history.lines] == ["7", "6", "5", "4"]
