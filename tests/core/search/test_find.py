"""What a search finds, in what order, and how hits are shown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core.errors import MuseError


def ids(muse, words, **options):
    return [hit.id for hit in muse.search.find(words, **options)]


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.snippet_matches]


def test_every_kind_is_found(muse):
    muse.goals.add("Pick a bicycle")
    muse.interests.add("Bicycle touring")
    muse.ideas.add("Ask at the shop", why="they rent bicycles")
    muse.reminders.add("Oil the bicycle")
    muse.feed.add("Getting around", "Deep in the body, a bicycle.")
    muse.notes.add("Lin", "sold her bicycle")
    muse.drafts.add("Lin", "How is the bicycle?")
    muse.people.update("Lin", tags=["bicycle"])
    muse.mind().observe("The bicycle was green")
    kinds = {hit.kind for hit in muse.search.find("bicycle")}
    assert kinds == {"goal", "topic", "idea", "reminder", "article", "note", "draft", "person", "memory"}
    assert [hit.kind for hit in muse.search.find("bicycle", kinds=["draft"])] == ["draft"]


@pytest.mark.parametrize(
    ("text", "words", "match"),
    [
        ("She is running daily", "runs", "running"),
        ("We bought a kettle", "buy ", "bought"),
        ("The meeting moved", "meetin", "meeting"),
        ("Happiness, mostly", "HAPPIN", "Happiness"),
        ("At the Café Über", "cafe", "Café"),
        ("At the cafe\u0301", "café", "cafe\u0301"),
        ("ＬＩＳＰ course", "lisp", "ＬＩＳＰ"),
        ("Переезд в Москву", "москв", "Москву"),
        ("下个月搬家去上海", "搬家", "搬家"),
        ("下个月搬家去上海", "海", "海"),
        ("下个月搬家去上海", "月搬家去", "月搬家去"),
        ("换了iPhone15手机", "iphone", "iPhone15"),
        ("换了iPhone15手机", "iphone15手机", "iPhone15手机"),
        ("ラーメンが好き", "ラーメン", "ラーメン"),
        ("Søren flew to Łódź", "lodz", "Łódź"),
        ("早点⏰起床", "⏰", "⏰"),
        ("回国🇨🇳过年🇯🇵", "🇨🇳", "🇨🇳"),
        ("good night 🌙", "🌙", "🌙"),
        ("看 [/tmp] 目录", "[/tmp]", "tmp"),
    ],
)
def test_words_match_and_are_marked(muse, text, words, match):
    muse.notes.add("Zoe", text)
    muse.notes.add("Zoe", "unrelated")
    (hit,) = muse.search.find(words)
    assert (hit.title, hit.snippet, marked(hit)) == ("Zoe", text, [match])


@pytest.mark.parametrize("words", ["家搬", "搬上", "海明", "bicy ", "bicy red", "bicycle blue", "", "  ", "*", '"'])
def test_what_is_not_there_is_not_found(muse, words):
    muse.goals.add("搬家去上海，明年 red bicycle")
    assert ids(muse, words) == []


def test_small_words_are_dropped_only_when_nothing_has_them(muse):
    plain, full = muse.goals.add("Fix roof"), muse.goals.add("Fix the gate")
    assert ids(muse, "fix the ") == [full.id]
    assert ids(muse, "the roof") == [plain.id]


def test_notes_and_memories_are_found_by_whom_they_are_about(muse):
    note = muse.notes.add("林小满", "moving to Berlin")
    memory = muse.mind().observe("Dreads the Berlin winter", about="林小满")
    muse.notes.add("Bob", "visited Berlin")
    assert set(ids(muse, "小满 berlin")) == {note.id, memory.id}
    assert muse.search.find("林小满")[0].kind == "person"
    muse.people.update("林小满", name="Mina")
    assert set(ids(muse, "mina berlin")) == {note.id, memory.id}
    assert {hit.title for hit in muse.search.find("berlin", kinds=["note"])} == {"Mina", "Bob"}


def test_titles_beat_bodies_whole_words_beat_beginnings_and_phrases_beat_scatter(muse):
    title, body = muse.goals.add("Art class"), muse.goals.add("Evenings", description="art")
    begun = muse.goals.add("Mornings", description="articles")
    assert ids(muse, "art") == [title.id, body.id, begun.id]
    phrase, scatter = muse.notes.add("Zoe", "her red bicycle broke"), muse.notes.add("Zoe", "bicycle has red bell")
    assert ids(muse, "red bicycle") == [phrase.id, scatter.id]


def test_an_old_best_match_is_not_crowded_out_by_a_common_query(muse):
    with muse.store.change("fill"):
        title, whole = muse.goals.add("Plan"), muse.goals.add("Old", description="plan")
        for number in range(450):
            muse.goals.add(f"Goal {number}", description="planets")
    assert ids(muse, "plan", limit=2) == [title.id, whole.id]
    assert len(ids(muse, "plan", limit=None)) == 452


@pytest.mark.parametrize(
    ("oldest", "newer", "words"),
    [
        ("Plan", "Plan number {}, which goes on at some length", "plan"),
        ("搬家", "搬家第{}天，箱子还是没有拆完", "搬家"),
        ("Sell the red bicycle", "A bicycle with {} red bells", "red bicycle"),
    ],
)
def test_a_limit_does_not_change_the_best_hit(muse, oldest, newer, words):
    with muse.store.change("fill"):
        goal, note = muse.goals.add(oldest), muse.notes.add("Zoe", oldest)
        for number in range(250):
            muse.goals.add(newer.format(number))
            muse.notes.add("Zoe", newer.format(number))
    for record in (goal, note):
        kinds = [record.stored_as.noun]
        assert ids(muse, words, limit=1, kinds=kinds) == ids(muse, words, limit=None, kinds=kinds)[:1] == [record.id]


def test_a_chinese_name_needs_no_space_after_it(muse):
    note = muse.notes.add("林小满", "下个月搬家去上海")
    muse.notes.add("周远", "也要搬家")
    assert ids(muse, "林小满搬家") == ids(muse, "小满上海") == [note.id]
    assert ids(muse, "搬家上海") == []
    written = muse.notes.add("周远", "帮林小满搬家")
    assert ids(muse, "林小满搬家") == [written.id]


def test_a_kind_may_be_given_in_the_plural(muse):
    note = muse.notes.add("Lin", "Lin rang")
    assert ids(muse, "lin", kinds=["notes"]) == [note.id]
    assert ids(muse, "lin", kinds=["people"]) == [note.person_id]


def test_a_snippet_is_one_short_printable_line_around_the_words(muse):
    filler = "Nothing to see here.\n" * 40
    muse.feed.add("Long", f"A cargo ship. {filler} the \x1b[31m cargo\nbicycle is here {filler}")
    (hit,) = muse.search.find("cargo bicycle")
    assert marked(hit) == ["cargo", "bicycle"]
    assert hit.snippet[0] == hit.snippet[-1] == "…"
    assert len(hit.snippet) <= 162
    assert hit.snippet.isprintable()


def test_a_long_chinese_text_is_cut_around_the_run(muse):
    muse.notes.add("小林", "今天天气不错" * 200 + "她说要搬家" + "我们聊了很久" * 200)
    (hit,) = muse.search.find("搬家")
    assert marked(hit) == ["搬家"]
    assert hit.snippet_matches[0][0] < 30


def test_dismissed_articles_are_not_found(muse):
    muse.feed.dismiss(muse.feed.add("Cargo bikes", "text").id)
    assert ids(muse, "cargo") == []


def test_any_query_is_safe(muse):
    muse.goals.add('AND OR NOT NEAR("a" b) title: ^x* 搬家 🌙')
    muse.mind().observe('AND OR NOT NEAR("a" b) title: ^x* 搬家 🌙', context="c")
    assert len(ids(muse, 'NEAR("a" b) title: ^x*')) == 2
    pieces = [
        *"\"'*():^-+{}\0\ud800¦½ﷺ́ั",
        "AND ",
        "NEAR",
        "title",
        "搬",
        "a",
        " ",
        "in may ",
        "13月",
        "0000-1-1",
        "9999年",
    ]

    @settings(max_examples=150)
    @given(st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=8).map("".join))
    def check(words):
        for hit in muse.search.find(words):
            assert all(0 <= start < end <= len(hit.snippet) for start, end in hit.snippet_matches)
        assert len(muse.memory_search.recall(words).results) <= 1

    file = muse.store.cache / "search.sqlite"
    with file.open("rb"):  # held open, so that a rebuilt file cannot get the same inode
        inode = file.stat().st_ino
        check()
        assert ids(muse, "word " * 50_000) == ids(muse, "字" * 50_000) == []
        assert file.stat().st_ino == inode


def test_an_unknown_kind_is_refused_with_the_known_ones(muse):
    with pytest.raises(MuseError, match=r"not a kind of record.*goal"):
        muse.search.find("x", kinds=["gaol"])


def test_the_command_lists_hits_in_the_shell(muse, shell):
    with muse.store.change("fill"):
        for number in range(40):
            muse.notes.add("小林", f"[b]搬家[/b] {number}")
    hits = shell.json("search", "搬家")
    assert len(hits) == 40
    assert hits[0].items() >= {"id": 40, "kind": "note", "title": "小林", "snippet": "[b]搬家[/b] 39"}.items()
    assert hits[0]["score"] > 0
    assert len(shell.json("search", "搬家", "--limit", 3, "--kind", "note")) == 3
    shown = shell("search", "搬家").stdout
    assert "小林: [b]搬家[/b] 39" in shown
    assert "--limit" in shown
    assert shell.json("search", "nothing") == []
