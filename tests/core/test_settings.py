"""config.toml."""

import pytest

from muse.core import Companion, MuseError


def test_the_defaults(line):
    values = {each["key"]: each["value"] for each in line("config")}
    assert values.items() >= {
        "muse.topic_days": 14, "muse.feed_chars": 4000, "muse.remind_chars": 240, "wechat.quiet_days": 21,
        "wechat.brief_notes": 5, "wechat.keep_notes": None, "wechat.report_days": 30,
    }.items()  # fmt: skip


@pytest.mark.parametrize(
    ("key", "least"),
    {
        "topic_days": 1,
        "feed_chars": 200,
        "remind_chars": 40,
        "quiet_days": 1,
        "brief_notes": 1,
        "keep_notes": 10,
        "report_days": 1,
    }.items(),
)
def test_each_setting_has_its_least_value(line, key, least):
    assert line(f"config {key} {least}")["value"] == least
    with pytest.raises(MuseError, match=f"at least {least}.*{key}"):
        line(f"config {key} {least - 1}")
    assert line(f"config {key}")["value"] == least


def test_a_change_keeps_comments_and_takes_effect_at_once(line, home):
    home.mkdir()
    (home / "config.toml").write_text("# mine\n[muse]\ntopic_days = 3  # short\n")
    line("config topic_days 1")
    assert (home / "config.toml").read_text() == "# mine\n[muse]\ntopic_days = 1  # short\n"
    assert line("interest ferns")["expires"] == "2026-11-11T10:00:00+08:00"
    assert line("config topic_days default")["value"] == 14


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("[wechat]\nquiet_dys = 3", "quiet_dys"),
        ("[wechat]\nquiet_days = 'soon'", "quiet_days"),
        ("[wechat]\nquiet_days = true", "quiet_days"),
        ("[nope]", "nope"),
        ("[muse", "TOML"),
        ("[server]\nareas = ['peple']", "peple"),
    ],
)
def test_a_wrong_file_is_named_with_what_is_wrong(home, text, names):
    home.mkdir()
    (home / "config.toml").write_text(text)
    with pytest.raises(MuseError, match=rf"config\.toml.*{names}"):
        Companion.open(home)


def test_notification_secrets_are_never_shown(muse, line):
    assert line("config targets ntfy://user:hunter2@localhost/topic")["value"] == ["ntfy://…"]
    assert muse.settings.notify.targets == ("ntfy://user:hunter2@localhost/topic",)


@pytest.mark.parametrize("written", ['[keys]\ngoals.done = "x"\n', '[keys.goals]\ndone = "x"\n'])
def test_a_key_binding_needs_no_quotes(muse, home, written):
    home.mkdir()
    (home / "config.toml").write_text(written)
    muse.reload_settings()
    assert muse.settings.keys == {"goals.done": "x"}
    muse.configure("keys.goals.done", "y")
    muse.reload_settings()
    assert muse.settings.keys == {"goals.done": "y"}
    muse.configure("keys.goals.done", "default")
    assert muse.settings.keys == {}


def test_a_setting_may_be_typed_in_full_width(line):
    assert line("config ｑｕｉｅｔ＿ｄａｙｓ ３０")["value"] == 30
