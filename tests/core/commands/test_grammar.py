"""One grammar for the palette and the shell."""

import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from muse.core import AmbiguousError, MuseError
from muse.core.commands import parse_argv, parse_line, preview, quote, run_line
from muse.core.commands.completion import complete
from muse.core.commands.registry import all_commands
from muse.core.errors import UsageError


@pytest.mark.parametrize(
    ("typed", "name", "arguments"),
    [
        ("/muse goal Mum's #1 [WIP] --force it", "muse goal", {"title": "Mum's #1 [WIP] --force it"}),
        ('/muse goal read "Dune"  twice', "muse goal", {"title": 'read "Dune"  twice'}),
        ('/muse goal "use --tag here" --tag a --tag b', "muse goal", {"title": "use --tag here", "tags": ["a", "b"]}),
        (
            "/muse goal Bike --criteria one is paid for --deadline next friday",
            "muse goal",
            {"title": "Bike", "criteria": "one is paid for", "deadline": "next friday"},
        ),
        ("/muse goal --deadline fri Pick a bike", "muse goal", {"title": "Pick a bike", "deadline": "fri"}),
        ("/muse goal Bike --priority=HIGH", "muse goal", {"title": "Bike", "priority": "high"}),
        ("／ＭＵＳＥ　Done　GOAL-1", "muse done", {"id": "GOAL-1"}),
        ("done 1 went well", "muse done", {"id": "1", "note": "went well"}),
        ("/muse progress a bicycle 60%", "muse progress", {"id": "a bicycle", "percent": 60}),
        (
            "/muse edit 1 --title New words --tag x",
            "muse edit",
            {"id": "1", "changes": {"title": ["New words"], "tag": ["x"]}},
        ),
        ("/muse", "muse panel", {}),
        ("/wechat", "wechat", {}),
        ("/quiet", "wechat followups", {}),
    ],
)
def test_palette_lines(typed, name, arguments):
    request = parse_line(typed)
    assert (request.command.name, request.arguments) == (name, arguments)


@pytest.mark.parametrize(
    ("argv", "arguments"),
    [
        (["goal", "--criteria", "paid", "Pick", "one"], {"title": "Pick one", "criteria": "paid"}),
        (["goal", "Bike", "--deadline", "next", "friday"], {"title": "Bike", "deadline": "next friday"}),
        (["goal", "try --force first"], {"title": "try --force first"}),
        (["goal", "--", "try", "--json"], {"title": "try --json"}),
        (["goal", '"Dune"'], {"title": '"Dune"'}),
        (["edit", "goal-1", "--deadline", ""], {"id": "goal-1", "changes": {"deadline": [""]}}),
    ],
)
def test_shell_arguments(argv, arguments):
    assert parse_argv(argv).arguments == arguments


def test_common_flags_go_before_or_after_the_command():
    for argv in (["--home", "h", "--json", "goals"], ["goals", "--home=h", "--json"]):
        request = parse_argv(argv)
        assert (request.command.name, request.home, request.json, request.arguments) == ("muse goals", "h", True, {})


@pytest.mark.parametrize(
    ("argv", "says"),
    [
        (["gaol", "x"], "Did you mean `muse goal`"),
        (["note", "Lin", "hi"], "wechat note"),
        (["goal"], "TITLE is missing"),
        (["goal", "x", "--deadlin", "fri"], "has no --deadlin"),
        (["goal", "x", "--deadline"], "needs a value"),
        (["goal", "x", "--priority", "urgent"], "high, normal, low"),
        (["progress", "1", "half"], "whole number"),
        (["goals", "extra"], "does not take"),
    ],
)
def test_wrong_usage_says_what_to_type(argv, says):
    with pytest.raises(UsageError, match=says):
        parse_argv(argv)


@given(st.text(min_size=1))
def test_any_quoted_text_arrives_exactly(text):
    assert parse_line(f"/muse goal {quote(text)} --tag t").arguments["title"] == text


@pytest.mark.parametrize("command", [each for each in all_commands() if each.handler], ids=lambda each: each.name)
def test_a_declaration_fits_its_handler(command):
    given_ = {each.name: "" for each in command.arguments} | dict.fromkeys(command.takes)
    inspect.signature(command.handler).bind(None, **given_)
    inspect.signature(command.handler).bind(None, **{each.name: "" for each in command.arguments if each.required})
    assert command.summary


@pytest.mark.parametrize(
    "command", [each for each in all_commands() if each.handler and not each.slow], ids=lambda c: c.name
)
def test_odd_arguments_get_an_answer_or_a_refusal(command, muse, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for typed in ("goal bike", "remind rent", "wechat note Lin hello", "article piece --content words"):
        line(typed)
    odd = ["", "1", "0", "-1", "9" * 30, "²", "Lin", '""', "[/", "x" * 2001, "\x1b[2J", "\udcff"]
    flags = [f"--{each.flag}" for each in command.arguments if each.kind == "option"]
    lines = [*odd, *(f"{first} {each}" for first in ("1", "Lin") for each in odd)]
    lines += [f"{first} {flag} {each}" for first in ("", "Lin a") for flag in flags for each in odd]
    refusals = []
    for rest in lines:
        try:
            with muse.store.rehearsal() if command.preview else muse.store.reading():
                line(f"/{command.name} {rest}")
        except MuseError as error:
            refusals.append(str(error))
    assert all(refusals)
    assert line("doctor")["ok"]


def test_several_matches_are_listed_and_never_guessed_between(line):
    line("goal Pick a bicycle")
    line("goal Sell the bicycle")
    with pytest.raises(AmbiguousError, match=r"goal-1.*\n.*goal-2"):
        line("done bicycle")
    assert line("done sell")["id"] == "goal-2"
    assert line("done bicycle")["id"] == "goal-1"


def test_a_preview_says_the_effect_and_changes_nothing(muse, line, home):
    assert preview(muse, parse_line("/muse remind renew the passport on friday")) == (
        "Reminder · Fri 13 Nov 09:00 · renew the passport"
    )
    assert not home.exists()
    line("goal bike")
    assert "cannot be undone" in preview(muse, parse_line("/muse forget goal-1 --purge"))
    assert "bike" in preview(muse, parse_line("/muse undo"))
    assert len(line("goals")) == len(muse.history()) == 1


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("/mu", ["/muse "]),
        ("/prom", ["/muse promote "]),
        ("/muse prog", ["/muse progress "]),
        ("/muse done ", ["/muse done goal-1 "]),
        ("/muse done bicy", ["/muse done goal-1 "]),
        ("/muse reopen ", ["/muse reopen goal-2 "]),
        ("/muse goal x --pri", ["/muse goal x --priority "]),
        ("/muse goal x --priority h", ["/muse goal x --priority high "]),
        ("/muse edit goal-1 --dead", ["/muse edit goal-1 --deadline "]),
        ("/wechat brief an", ['/wechat brief "Ana Souza" ']),
        ("/wechat brief lxm", ["/wechat brief 林小满 "]),
        ("/muse config quiet", ["/muse config wechat.quiet_days ", "/muse config notify.quiet_hours "]),
        ("/nonsense ", []),
    ],
)
def test_completion(muse, typed, lines):
    muse.goals.add("Pick a bicycle")
    muse.goals.done(muse.goals.add("Run").id)
    muse.people.add("Ana Souza")
    muse.people.add("林小满")
    assert [each.line for each in complete(muse, typed)] == lines


def test_a_bare_number_that_is_also_a_notes_id_is_never_guessed_at(line):
    for typed in ("goal bike", "wechat note Lin one", "wechat note Lin two"):
        line(typed)
    with pytest.raises(MuseError, match=r"goal-1.*\n.*#1"):
        line("forget 1")
    with pytest.raises(MuseError, match="exact id"):
        line("forget 1 --purge")
    assert line("forget 2 --purge")["text"] == "two"


def test_a_year_is_a_piece_of_a_title_but_a_small_number_is_not(line):
    line("goal Run 5 races in 2027")
    assert line("show 2027")["id"] == line("progress ２０２７ 10")["id"] == "goal-1"
    with pytest.raises(MuseError):
        line("forget 5")


@pytest.mark.parametrize("flag", ["by", "deadline", "due"])
@pytest.mark.parametrize(("command", "field"), [("goal", "deadline"), ("todo", "deadline"), ("remind", "due")])
def test_the_three_words_for_when_are_one_flag(line, command, field, flag):
    kept = line(f"/muse {command} Pay the rent --{flag} 2026-12-01")
    assert kept[field].startswith("2026-12-01") and "--" not in kept.get("title", kept.get("text"))


def test_an_edit_says_how_its_date_was_read(muse):
    muse.todos.add("Pay"), muse.reminders.add("Ring", due="friday")
    assert run_line(muse, "/muse edit todo-1 --by dec 1").say.endswith("Pay · by Tue 1 Dec")
    assert run_line(muse, "/muse edit reminder-1 --due dec 1 3pm").say.endswith("Ring · Tue 1 Dec 15:00")
