"""`help` is short, and leads to every command."""

import io
from contextlib import redirect_stdout

import pytest

from muse.cli import rich_output
from muse.core.commands import run_line
from muse.core.commands.manual import commands_by_heading
from muse.core.commands.registry import all_commands
from muse.core.views import text_output


def draw(muse, topic="", output=text_output):
    with redirect_stdout(io.StringIO()) as printed:
        output.draw(run_line(muse, f"/help {topic}").page())
    return printed.getvalue()


@pytest.mark.parametrize("output", [text_output, rich_output])
def test_it_fits_two_screens_at_its_longest(muse, monkeypatch, output):
    monkeypatch.setenv("COLUMNS", "80")
    muse.configure("model.url", "http://localhost:1/v1")
    lines = draw(muse, output=output).expandtabs().splitlines()
    assert len(lines) <= 48 and max(map(len, lines)) <= 80


def test_what_needs_setting_up_has_one_line(muse):
    words = ("sync", "phone", "telegram", "voice", "model", "agent", "mcp")
    (line,) = [line for line in draw(muse).lower().splitlines() if any(word in line for word in words)]
    assert "help connect" in line
    assert all(word in draw(muse, "connect").lower() for word in words)


def test_all_and_the_json_hold_every_command(muse):
    muse.configure("model.url", "http://localhost:1/v1")
    names, listing = {each.name for each in all_commands()}, draw(muse, "all")
    assert [name for name in names if f"\n{name}" not in listing] == []
    for topic in ("", "all"):
        assert {each["name"] for each in run_line(muse, f"/help {topic}").value} == names


@pytest.mark.parametrize(
    ("topic", "command"),
    [
        ("goals", "muse steps"), ("reminders", "muse snooze"), ("feed", "muse subscribe"), ("agenda", "muse weekly"),
        ("people", "people gift"), ("mind", "mind grant"), ("data", "muse restore"), ("connect", "muse sync"),
    ],
)  # fmt: skip
def test_a_topic_lists_its_commands(muse, topic, command):
    assert f"\n{command}" in draw(muse, topic) and "\nmuse demo" not in draw(muse, topic)


def test_a_topic_that_is_a_command_keeps_its_flags_and_its_json(muse):
    assert "--unread" in draw(muse, "feed")
    assert run_line(muse, "/help feed").value["name"] == "muse feed"


def test_no_command_falls_into_the_last_section_of_its_group():
    sizes = {heading: len(commands) for heading, commands in commands_by_heading().items()}
    last = ("Muse itself", "Details, families and gifts", "A mind's tasks and consent")
    assert [sizes[heading] for heading in last] == [4, 10, 17], "Name the new command in _SECTIONS."


def test_the_shell_names_a_model_once_it_is_set_up_and_helps_in_spite_of_bad_settings(shell, home):
    assert "muse ask" not in shell("--help").stdout
    shell("config", "model.url", "http://localhost:1/v1")
    assert "muse ask" in shell("--help").stdout
    (home / "config.toml").write_text("[keys")
    assert "muse today" in shell("--help").stdout
