"""The `muse` command as a real process."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from tests.conftest import MUSE

HOSTILE = ["a [/", "看 [/tmp] 目录", "[Smile] ok", "10:100:", "[@click=app.quit]x[/]", ":smile: [bold]b"]


def in_terminal(*argv, **env):
    output, status = pexpect.run(
        subprocess.list2cmdline([MUSE, *argv]),
        env=os.environ | {"TERM": "xterm"} | env,
        withexitstatus=True,
        encoding="utf-8",
    )
    assert status == 0, output
    return output


def test_exit_statuses_and_where_errors_go(shell):
    assert shell("goal", "bike").stderr == ""
    for argv, status in ((["done", "goal-9"], 1), (["progress", "1", "101"], 1), (["frobnicate"], 2), (["goal"], 2)):
        done = shell(*argv, "--json", status=status)
        assert (done.stdout, bool(done.stderr)) == ("", True)


def test_json_is_the_whole_record_with_local_offsets(shell):
    assert shell.json("goal", "Pick", "a", "bicycle", "by", "month-end") == {
        "doubt": None,
        "id": "goal-1", "created": "2026-11-10T10:00:00+08:00", "updated": "2026-11-10T10:00:00+08:00", "revision": 1,
        "title": "Pick a bicycle", "status": "active", "criteria": "", "description": "", "deadline": "2026-11-30",
        "deadline_text": "", "progress": 0, "note": "", "closed": None, "tags": [], "priority": "normal",
        "steps_done": 0, "steps_total": 0, "next_step": None, "log": [],
    }  # fmt: skip
    assert shell.json("show", "goal-1", TZ="America/New_York")["created"] == "2026-11-09T21:00:00-05:00"


def test_bare_muse_prints_the_panel_to_a_pipe(muse, shell):
    for n in range(7):
        muse.goals.add(f"aim {n}")
    rows = shell().stdout.splitlines()
    assert rows[1] == "0 reminders due · 7 goals active"
    assert rows[3:] == [f"Done: aim {n}" for n in (6, 5, 4, 3, 2)] + ["Keep a goal", "Remind me"]


def test_home_can_be_moved_and_defaults_to_the_users_folders(shell, tmp_path):
    shell("--home", tmp_path / "elsewhere", "goal", "bike")
    assert (tmp_path / "elsewhere" / "plans.json").exists()
    assert Path(shell.json("status", MUSE_HOME="")["home"]).is_relative_to(tmp_path / "user")


@pytest.mark.parametrize(
    "locale", [{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "gbk"}]
)
def test_text_saved_under_another_locale_reads_the_same(shell, locale):
    assert shell.json("goal", "小林🌙", **locale)["title"] == "小林🌙"
    subprocess.run([MUSE, "goals"], env=os.environ | locale, check=True, capture_output=True)
    assert "小林🌙" in shell("goals").stdout


def test_users_text_is_shown_as_typed_without_control_sequences(muse, shell):
    for text in [*HOSTILE, "red \x1b[31m\x9b2J\x07"]:
        muse.goals.add(text)
    for output in (shell("goals").stdout, in_terminal("goals", NO_COLOR="1")):
        assert all(text in output for text in HOSTILE)
        assert "red 2J" in output
    assert "\x9b" not in shell("goals", "--json").stdout


def test_a_long_listing_has_one_line_a_record_in_a_terminal(muse):
    with muse.store.change("many"):
        for n in range(150):
            muse.goals.add(f"王小明 {n} " + "long " * 40)
    assert in_terminal("goals").count("王小明") == 150


def test_only_a_terminal_is_told_of_a_due_reminder_and_only_once(shell):
    assert "Reminder:" not in in_terminal("remind", "pay", "the", "rent")
    assert shell("goals").stderr == ""
    assert "Reminder:" not in in_terminal("goals", "--json") + in_terminal("today", "--short")
    assert "Reminder: pay the rent" in in_terminal("goals")
    assert "Reminder:" not in in_terminal("goals")
    assert shell.json("due") == []


def test_wrong_settings_stop_commands_but_not_the_ones_that_mend_them(shell, home):
    home.mkdir()
    (home / "config.toml").write_text("[wechat]\nquiet_days = 0\n")
    assert "config.toml" in shell("goals", status=1).stderr
    assert "quiet_days" in shell("doctor", status=1).stdout
    shell("config", "quiet_days", "5")
    shell("goals")


def test_a_wrong_clock_is_a_clear_error(shell):
    assert "MUSE_NOW" in shell("goals", status=1, MUSE_NOW="soon").stderr


def test_a_reader_that_leaves_early_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([MUSE, "help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_demo_leaves_the_users_home_alone(shell, home):
    assert "quiet" in shell("demo").stdout
    assert not home.exists()


@pytest.mark.parametrize(
    "argv", [["goal", "bike"], ["wechat", "note", "Lin", "hello"], ["wechat", "quiet"], ["agenda"]]
)
def test_everyday_commands_import_nothing_heavy(argv):
    done = subprocess.run([sys.executable, "-X", "importtime", MUSE, *argv], capture_output=True, text=True, check=True)
    imported = {row.rpartition("|")[2].strip().partition(".")[0] for row in done.stderr.splitlines()}
    assert "tinydb" in imported
    assert not imported & {"rich", "textual", "pypinyin", "httpx", "mcp", "sqlite3", "asyncio", "tomlkit"}


@pytest.mark.parametrize("name", ["bash", "zsh", "fish"])
def test_tab_completes_commands_and_names_in_a_real_shell(name, muse, tmp_path):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    muse.notes.add("Ana $(touch oops) Souza", "likes walnuts")
    command, setup = {
        "bash": ("bash --norc", 'eval "$(muse completions bash)"'),
        "zsh": ("zsh -f", 'autoload -U compinit; compinit -u -D; eval "$(muse completions zsh)"'),
        "fish": ("fish --no-config", "muse completions fish | source"),
    }[name]
    env = os.environ | {"PATH": f"{Path(MUSE).parent}{os.pathsep}{os.environ['PATH']}", "TERM": "xterm"}
    with pexpect.spawn(command, env=env, cwd=tmp_path, encoding="utf-8", timeout=30, dimensions=(40, 200)) as terminal:
        terminal.sendline(f"{setup}; echo ready-(echo 1)" if name == "fish" else f"{setup}; echo ready-$(echo 1)")
        terminal.expect_exact("ready-1")
        terminal.send("muse wec\tbri\tAn\t\r")
        terminal.expect_exact("likes walnuts")
    assert not (tmp_path / "oops").exists()


def test_tab_offers_what_needs_setting_up_only_when_asked_for(shell):
    def complete(typed):
        return {row.partition("\t")[0] for row in shell("__complete", typed).stdout.splitlines()}

    assert "todo" in complete("")
    assert complete("").isdisjoint({"sync", "telegram", "mcp", "serve"})
    assert complete("syn") == {"sync"}


def test_closed_output_and_a_home_of_nobody_give_no_traceback(shell):
    done = subprocess.run([MUSE, "goal", "bike"], preexec_fn=lambda: os.close(1), stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "--home" in shell("--home", "~no-such-user/muse", "goals", status=1).stderr


@pytest.mark.parametrize("argv", [["--version"], ["completions", "bash"], ["goal", "--help"]])
def test_the_lines_about_muse_itself_answer_in_json_too(shell, argv):
    assert isinstance(shell.json(*argv), dict)


def test_after_two_dashes_even_help_is_text(shell):
    assert "goal-1" in shell("goal", "--", "--help").stdout


def test_a_narrow_terminal_still_shows_titles(muse):
    muse.goals.add("给妈妈约好体检 and the dentist", deadline="tomorrow", tags=["housekeeping"])
    assert "妈" in in_terminal("goals", COLUMNS="36")
