"""`note` and `draft`: whom a line is for."""

import pytest

from muse.core.commands import parse_line, preview, run_line
from muse.core.errors import AmbiguousError, UsageError


def who_and_what(record):
    return record["contact"], record["text"]


def test_a_note_has_the_public_fields(line):
    note = line("/wechat note Lin it's #1 [OK] --really --kind met --at -3d --source seen")
    assert {key: note[key] for key in ("id", "contact", "text", "kind", "at", "source")} == {
        "id": 1,
        "contact": "Lin",
        "text": "it's #1 [OK] --really",
        "kind": "met",
        "at": "2026-11-07T10:00:00+08:00",
        "source": "seen",
    }


def test_the_answer_says_when_a_person_is_new(muse):
    assert "a new person" in run_line(muse, "/wechat note Lin Wei: moving in March").say
    assert "new" not in run_line(muse, "/wechat note lin wei sold the flat").say


def test_the_longest_name_wins_with_or_without_spaces(line):
    line("/wechat note 小林 你好")
    line("/wechat note 小林妈妈 你好 --new")
    assert who_and_what(line("/wechat note 小林妈妈下周手术")) == ("小林妈妈", "下周手术")
    assert who_and_what(line("／wechat　note　小林：到家了")) == ("小林", "到家了")


def test_a_longer_name_that_lost_to_an_existing_one_is_pointed_out(muse):
    run_line(muse, "/wechat note Lin hello")
    answer = run_line(muse, "/wechat note Lin Wei: moving")
    assert (answer.value.contact, "“Lin Wei”, undo and add --new" in answer.say) == ("Lin", True)
    assert run_line(muse, "/wechat note Lin Wei: moving --new").value.contact == "Lin Wei"


@pytest.mark.parametrize(("existing", "typed"), [("Ana Souza", "Ana"), ("林小满", "小满")])
@pytest.mark.parametrize("verb", ["note", "draft"])
def test_a_near_name_is_refused_until_new_is_given(muse, line, existing, typed, verb):
    muse.people.add(existing)
    with pytest.raises(AmbiguousError, match=f"(?s)--new.*{existing}"):
        line(f"/wechat {verb} {typed} hello")
    assert len(muse.people) == 1
    assert who_and_what(line(f"/wechat {verb} {typed} hello --new")) == (typed, "hello")


def test_an_alias_opens_a_line(muse, line):
    muse.people.add("林小满", aliases=["Little Mango"])
    assert who_and_what(line("/wechat note little mango got a cat")) == ("林小满", "got a cat")


@pytest.mark.parametrize("typed", ["/wechat note", "/wechat note Lin", "/wechat draft", "/wechat note Lin:"])
def test_a_line_with_too_little_is_wrong_usage(muse, line, typed):
    with pytest.raises(UsageError, match="Usage"):
        line(typed)
    assert len(muse.people) == 0


def test_a_preview_names_the_person_and_the_day_and_keeps_nothing(muse):
    assert preview(muse, parse_line("/wechat note Kai interview on Friday")).startswith("Note · Kai · plan for Fri 13")
    assert "plan for March 2027 ·" in preview(muse, parse_line("/wechat note Kai moving in March"))
    assert len(muse.people) == 0


def test_a_draft_without_text_is_an_opener_in_their_language(line):
    line("/wechat note Mango 周五去复查 [Smile] --at 2026-10-18")
    assert line("/wechat draft Mango")["text"] == "Mango，检查还顺利吧？希望一切都好。"
    assert line('/wechat draft "Mei Chen"')["text"].startswith("Hi Mei, ")


def test_an_opener_never_quotes_a_fact(line):
    line("/wechat note Ana owes me money --kind fact")
    assert "money" not in line("/wechat draft Ana")["text"]


def test_drafts_are_marked_and_listed(line):
    for words in ("one", "two", "three"):
        line(f"/wechat draft Lin {words}")
    assert [line(f"/wechat {mark}")["status"] for mark in ("sent #1", "dismissed two")] == ["sent", "dismissed"]
    assert [draft["id"] for draft in line("/wechat drafts")] == [3]
    assert [draft["id"] for draft in line("/wechat drafts all")] == [3, 2, 1]
    assert [line(f"/wechat {mark}")["status"] for mark in ("reopen 2", "mark 3 SENT")] == ["open", "sent"]


def test_the_shell_takes_quoted_arguments_as_they_are(shell):
    assert who_and_what(shell.json("wechat", "note", "Kai", "update: got the job")) == ("Kai", "update: got the job")
    assert who_and_what(shell.json("wechat", "note", "Kai Berg", "hello")) == ("Kai Berg", "hello")
    assert who_and_what(shell.json("wechat", "note", "Kai", "Berg", "is", "here")) == ("Kai Berg", "is here")
    assert who_and_what(shell.json("wechat", "draft", "Kai how are you")) == ("Kai", "how are you")


def test_the_shell_shows_notes_as_typed_and_obeys_no_control_codes(muse, shell):
    texts = ["a [/", "看 [/tmp] 目录", "[Smile] ok", "10:100:", "[@click=app.quit]x[/]"]
    for text in [*texts, "\x1b[2Jwiped"]:
        muse.notes.add("小林🌙", text)
    shown = shell("wechat", "brief", "小林", "--notes", "9").stdout
    assert [text for text in texts if text not in shown] == []
    assert "\x1b" not in shown


def test_text_saved_under_the_c_locale_reads_back_the_same(shell):
    shell("wechat", "note", "小林🌙", "你好", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert shell.json("wechat", "contacts")[0]["name"] == "小林🌙"


def test_a_long_name_before_a_colon_is_told_from_a_sentence_by_its_capitals(line):
    assert who_and_what(line("/wechat note Dr Maria de la Cruz: hello")) == ("Dr Maria de la Cruz", "hello")
    assert who_and_what(line("/wechat note Bo is off to Rome: lucky")) == ("Bo", "is off to Rome: lucky")
