from datetime import timedelta

import pytest

from muse.core.commands import run_line
from muse.core.errors import MuseError, UsageError
from muse.core.views.page import Markdown


def test_a_listing_is_newest_first_and_leaves_the_bodies_out(line, clock):
    line("/muse article First --content one")
    clock.advance(timedelta(minutes=1))
    line("/muse article Second --content two")
    line("/muse article Third --content three")
    assert [each["title"] for each in line("/muse feed")] == ["Third", "Second", "First"]
    assert [each["title"] for each in line("/muse feed --limit 1")] == ["Third"]
    assert line("/muse feed --limit 0") == []
    assert not {"content", "body"} & line("/muse feed")[0].keys()


def test_an_article_keeps_its_sources_reason_and_goal(line):
    line("/muse goal Choose a bicycle")
    added = line("/muse article Longtails --content Try one --source http://a --source http://b --why soon --goal bicy")
    assert (added["key"], added["sources"], added["why"]) == ("Longtails", ["http://a", "http://b"], "soon")
    assert (added["goal_id"], added["content"], added["read"]) == ("goal-1", "Try one", False)


def test_reading_marks_an_article_but_showing_does_not(muse, line):
    muse.feed.add("长文", "字" * 20_000)
    assert not line("/muse show feed-1")["read"]
    read = line("/muse read 长文")
    assert (read["read"], len(read["content"])) == (True, 20_000)
    assert line("/muse feed --unread") == []
    assert len(muse.history()) == 1


def test_read_takes_any_record_and_a_bare_number_means_the_article(muse, line):
    muse.goals.add("A goal")
    muse.feed.add("An article", "Body")
    assert (line("/muse read 1")["id"], line("/muse read goal-1")["id"]) == ("feed-1", "goal-1")
    assert Markdown("Body") in muse.describe(muse.feed.list()[0]).blocks


def test_a_query_looks_in_titles_and_bodies(muse):
    muse.feed.add("Longtails", "They fit in a LIFT. 适合电梯")
    muse.feed.add("Box bikes", "They keep the rain off.")
    for query in ("longtails lift", "电梯"):
        assert [each.title for each in muse.feed.list(query)] == ["Longtails"]
    assert not muse.feed.list("longtails rain")


@pytest.mark.parametrize("query", ["先写，再改", "abc", "ＡＢＣ 再改", "ongtail"])
def test_a_query_ignores_width_and_finds_a_piece_of_a_word(muse, query):
    muse.feed.add("Piece", "先写，再改。 ＡＢＣ longtails")
    assert len(muse.feed.list(query)) == 1
    muse.feed.update("feed-1", content="other words")
    assert not muse.feed.list(query)


@pytest.mark.parametrize("verb", ["keep", "more", "dismiss"])
def test_a_change_to_an_article_answers_with_the_whole_record(muse, line, verb):
    muse.feed.add("Piece", "Its words")
    assert line(f"/muse {verb} feed-1")["content"] == "Its words"


def test_a_key_comes_in_once_and_never_after_its_dismissal(muse):
    muse.feed.add("Old news", "x")
    with pytest.raises(MuseError, match="feed-1"):
        muse.feed.add("old  NEWS", "y")
    muse.feed.dismiss("feed-1")
    with pytest.raises(MuseError, match="dismissed"):
        muse.feed.add("Another title", "y", key="Old news")
    assert muse.feed.add("Old news", "y", key="other").id == "feed-2"


def test_undo_brings_back_a_dismissed_article_and_an_edited_body(muse, line):
    muse.feed.add("Piece", "first")
    assert line("/muse edit feed-1 --content second --source http://a")["content"] == "second"
    line("/muse dismiss feed-1")
    muse.undo()
    muse.undo()
    assert (muse.feed.get("feed-1").content, muse.feed.find_by_key("Piece").id) == ("first", "feed-1")


def test_a_purge_reaches_the_body_and_what_a_dismissal_kept(muse, home, line):
    muse.feed.add("Zyzzyva title", "zyzzyva body")
    muse.feed.dismiss("feed-1")
    line("/muse forget feed-1 --purge")
    assert not [path for path in home.rglob("*") if path.is_file() and b"yzzyva" in path.read_bytes()]


@pytest.mark.parametrize(
    ("title", "content"), [("", "x"), ("x", " "), ("x" * 2001, "x"), ("x", "字" * 340_000)], ids=range(4)
)
def test_an_empty_or_oversized_article_changes_nothing(muse, title, content):
    with pytest.raises(MuseError):
        muse.feed.add(title, content)
    assert not muse.feed.list()


def test_an_article_whose_body_is_lost_can_be_given_a_new_one(muse, home):
    muse.feed.add("Piece", "first")
    next((home / "articles").iterdir()).unlink()
    with pytest.raises(MuseError, match="Cannot read"):
        muse.feed.get("feed-1")
    assert muse.feed.update("feed-1", content="again").content == "again"


def test_marking_all_read_is_one_change_and_a_position_is_none(muse):
    for title in "abc":
        muse.feed.add(title, "x")
    assert len(muse.feed.mark_read()) == 3
    muse.feed.remember_position("feed-1", 12)
    assert "3 articles" in muse.undo().summary
    assert (len(muse.feed.list(unread=True)), muse.feed.get("feed-1").position) == (3, 12)


def test_only_a_web_source_is_offered_for_opening(muse):
    assert muse.feed.add("a", "x", sources=["file:///tmp/none", "https://example.org"]).link == "https://example.org"
    assert muse.feed.add("b", "x", sources=["a book"]).link is None


def test_the_brief_is_set_shown_and_told_from_a_persons(muse, line):
    line("/muse brief --set Bicycles, and writing")
    assert line("/muse brief") == {"feed_brief": "Bicycles, and writing"}
    assert line('/muse brief --set ""') == {"feed_brief": ""}
    with pytest.raises(UsageError, match="wechat brief Lin"):
        run_line(muse, "/muse brief Lin")


def test_the_shell_reads_a_body_from_standard_input(shell):
    shell("article", "Piped", "--content", "-", stdin="    code\n\n正文\n")
    assert shell.json("read", "feed-1")["content"] == "    code\n\n正文\n"
