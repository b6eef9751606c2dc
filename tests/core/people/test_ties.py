"""Relations, yearly dates, gifts and loans, and tags' rhythms."""

from datetime import date, timedelta

import pytest

from muse.core.commands import run_line
from muse.core.errors import MuseError
from muse.core.people.mentions import find_mentioned
from muse.core.people.money import parse_money
from muse.core.views.text_output import draw


@pytest.fixture
def brief(muse, capsys):
    def show(name):
        draw(run_line(muse, f"people brief {name}").page())
        return capsys.readouterr().out

    return show


@pytest.fixture
def ana(muse, line):
    line("people note Ana Souza: moved to Lisbon --at -3d")
    line("people relate Mia --is daughter --of Ana")
    line("people date Ana --what wedding anniversary --on 2015-11-12")
    line("people gift Ana a teapot --kind given --amount $40 --at 2025-11-12")
    line("people gift Ana for the flight --kind lent --amount 300")
    return muse.people.get("Ana")


def test_a_relation_is_stored_once_and_shows_from_both_sides(muse, ana, line, brief):
    line("people relate Mia --is the daughter of --of Ana Souza")
    assert len(muse.relations.list()) == 1
    assert "daughter: Mia" in brief("Ana") and "daughter of Ana Souza" in brief("Mia")
    assert line("people brief Mia")["relations"] == line("people brief Ana")["relations"]


def test_someone_who_is_only_a_relation_does_not_go_quiet(muse, ana, clock):
    clock.advance(timedelta(100))
    assert [each.name for each in muse.people.quiet()] == ["Ana Souza"]


def test_its_id_is_not_that_of_a_relation_in_a_mind(muse, ana):
    prefixes = [kind.stored_as.prefix for kind in muse.store.kinds() if kind.stored_as.prefix]
    assert len(prefixes) == len(set(prefixes)) and muse.get("tie-1").contact == "Mia"


def test_nobody_is_their_own_relation(ana, line):
    with pytest.raises(MuseError, match="two different people"):
        line("people relate Ana Souza --is sister --of person-1")


def test_a_date_comes_round_each_year(muse, ana, clock):
    assert [(each.day, each.text) for each in muse.today().dates] == [
        (date(2026, 11, 12), "wedding anniversary, 11 years")
    ]
    clock.advance(timedelta(3))
    assert [(each.kind, each.day) for each in muse.people.upcoming(365)] == [("date", date(2027, 11, 12))]


def test_a_lunar_date_moves_with_the_moon_and_a_second_day_replaces_the_first(muse, line):
    line("people date 奶奶 --what 忌日 --on 2020-03-01")
    assert line("people date 奶奶 --what 忌日 --on 2020-08-15 --lunar")["next"] == "2027-09-15"
    assert len(muse.dates.list("奶奶")) == 1


@pytest.mark.parametrize("day", ["30 February", "soon", "3/4"])
def test_a_date_that_is_none_is_refused_and_starts_nobody(muse, line, day):
    with pytest.raises(MuseError):
        line(f"people date Bo --what wedding --on {day}")
    assert len(muse.people) == 0


@pytest.mark.parametrize(
    ("typed", "amount", "currency"),
    [
        ("800", 800, ""),
        ("１，２００元", 1200, "¥"),
        ("$19.50", 19.5, "$"),
        ("1.200,50 €", 1200.5, "€"),
        ("50 usd", 50, "USD"),
        ("1.5万", 15000, ""),
        ("2k", 2000, ""),
        ("六百六十六", 666, ""),
        ("一千二", 1200, ""),
        ("一千零二块", 1002, "¥"),
        ("两万五", 25000, ""),
    ],
)
def test_an_amount_is_read_as_people_type_it(typed, amount, currency):
    assert parse_money(typed) == (amount, currency)


@pytest.mark.parametrize("typed", ["-5", "0", "nan", "inf", "1e9", "9" * 20, "a lot", "一箱酒", "1,2,3", "万", "1.200"])
def test_what_is_no_amount_or_an_ambiguous_one_is_refused(typed):
    with pytest.raises(MuseError, match="is not an amount"):
        parse_money(typed)


def test_a_loan_shows_in_the_brief_until_it_is_settled(muse, ana, line, brief):
    assert "owes you" in brief("Ana")
    assert run_line(muse, "people gifts").page().subtitle == "owed to you 300 · given $40"
    assert line("people settle gift-2")["open"] is False
    assert "owes you" not in brief("Ana")
    assert line("edit gift-2 --settled no")["open"] is True


def test_settling_an_idea_makes_it_a_gift_given(line):
    line("people gift Bo a kite")
    assert line("people settle kite")["kind"] == "given"


@pytest.mark.parametrize("typed", ["people gift Bo --kind given", "people gift Bo --amount 5"])
def test_a_gift_that_says_too_little_is_refused(muse, line, typed):
    with pytest.raises(MuseError):
        line(typed)
    assert len(muse.people) == 0


def test_before_an_occasion_the_brief_shows_what_passed_a_year_ago_and_the_ideas(ana, line, brief):
    line("people gift Ana old socks --kind given --at 2024-03-01")
    line("people gift Ana flowers --kind given --at -20d")
    line("people gift Ana a climbing guide")
    text = brief("Ana")
    gifts = text[text.index("Gifts · wedding anniversary") : text.index("Notes")]
    assert all(words in gifts for words in ("teapot", "flowers", "climbing guide", "1 more")) and "socks" not in gifts


def test_a_brief_leads_with_the_facts_however_old(muse, line, brief):
    line("people note Bo allergic to walnuts --kind fact --at 2020-01-01")
    for number in range(30):
        muse.notes.add("Bo", f"chat {number}")
    assert [fact["text"] for fact in line("people brief Bo")["facts"]] == ["allergic to walnuts"]
    assert brief("Bo").index("walnuts") < brief("Bo").index("chat 29")


def test_a_merge_moves_everything_and_drops_repeats(muse, ana, line):
    line("people person Annie --new")
    line("people relate Mia --is daughter --of Annie")
    line("people relate Annie --is twin --of Ana Souza")
    line("people date Annie --what Wedding Anniversary --on 2015-11-12")
    line("people merge Ana Souza into Annie")
    merged = muse.people.brief("Annie")
    assert (len(merged.relations), len(merged.dates), len(merged.gifts)) == (1, 1, 2)


def test_forgetting_takes_everything_and_undo_returns_it(muse, ana):
    muse.forget(ana)
    assert (muse.relations.list(), muse.dates.list(), muse.gifts.list()) == ([], [], [])
    muse.undo()
    back = muse.people.brief("Ana")
    assert [each.label for each in (*back.relations, *back.dates, *back.gifts)] == [
        *("daughter", "wedding anniversary", "for the flight", "a teapot")
    ]


def test_a_purge_leaves_none_of_their_words(muse, ana):
    muse.search.find("teapot")
    muse.forget(ana, purge=True)
    stored = b"".join(path.read_bytes() for path in muse.home.rglob("*") if path.is_file())
    assert [word for word in (b"teapot", b"daughter", b"wedding", b"flight") if word in stored] == []


def test_search_finds_each_under_its_people(muse, ana):
    found = [
        (hit.kind, hit.title) for words in ("Ana teapot", "daughter", "wedding") for hit in muse.search.find(words)
    ]
    assert found == [("gift", "Ana Souza"), ("tie", "Mia, Ana Souza"), ("date", "Ana Souza")]


def test_a_tag_carries_a_rhythm_for_those_without_their_own(muse, line):
    for name in ("Ana", "Bo", "Cy"):
        line(f"people note {name} hello --at -10d")
    line("people person Bo --every 30")
    assert line("people tag family Ana Bo --every 1w") == {"tag": "family", "people": 2, "every": 7}
    line("people tag Work Ana --every never")
    assert [(each.name, each.rhythm_tag) for each in muse.people.quiet()] == [("Ana", "family")]
    line("people tag FAMILY --every default")
    assert muse.people.quiet() == []
    assert line("people tag family Ana Cy --remove")["people"] == 1


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("call ana and Bill about Lin's flat", ["Ana Souza", "Bill"]),
        ("pay the bill; buy bananas in May", []),
        ("ask Lin Wei", ["Lin Wei"]),
        ("給林小滿媽媽打電話", ["林小满妈妈"]),
        ("周五和小满、May吃饭", ["林小满", "May"]),
    ],
)
def test_a_sentence_names_people_only_where_it_surely_does(muse, text, names):
    for name in ("Ana Souza", "Bill", "May", "Lin Wei", "Lin Yu", "林小满", "林小满妈妈"):
        muse.people.add(name)
    assert [each.name for each in find_mentioned(muse.people.roster, text)] == names


def test_people_is_another_name_for_wechat(muse, ana, line, shell):
    assert line("/people") == line("/wechat") and line("/people quiet --days 1") == line("/wechat quiet --days 1")
    assert [each["name"] for each in line("/people Lisbon")] == ["Ana Souza"], "as `/wechat people WORD` does"
    assert "muse people gift Ana" in shell("people", "gift", "--help").stdout


@pytest.mark.parametrize(("relation", "of", "asked"), [("sister", "me", "My sister"), ("表妹", "我", "我的表妹")])
def test_a_relation_of_the_users_own_starts_nobody_called_me_and_names_the_person(muse, relation, of, asked):
    kept = muse.relations.add("Ana", relation, of)
    assert (kept.contact, kept.of, muse.relations.add("Ana", relation, of).id) == ("Ana", "me", kept.id)
    assert muse.notes.add(asked, "likes tea").contact == muse.people.get(asked).name == "Ana"
    assert len(muse.people) == 1
    with pytest.raises(MuseError, match="from their side"):
        muse.relations.add(of, "brother", "Ana")


def test_a_note_that_opens_with_my_starts_nobody_called_my(muse):
    with pytest.raises(MuseError, match="Start with their name"):
        run_line(muse, "people note my sister likes tea")
    muse.relations.add("Ana", "sister", "me")
    muse.relations.add("王芳", "妈", "我")
    notes = [run_line(muse, f"people note {line}").value for line in ("my sister likes tea", "我妈 爱喝茶")]
    assert [(each.contact, each.text) for each in notes] == [("Ana", "likes tea"), ("王芳", "爱喝茶")]
    assert run_line(muse, "people gift my sister a scarf").value.contact == "Ana"


def test_someone_can_be_called_my(muse):
    notes = [run_line(muse, f"people note {line}").value for line in ("My: likes tea", "My has a cat")]
    assert [(each.contact, each.text) for each in notes] == [("My", "likes tea"), ("My", "has a cat")]


@pytest.mark.parametrize("line", ["李强的儿子会走路了", "李强的儿子 会走路了", "李强嘅仔识行路喇"])
def test_a_note_about_what_is_someones_keeps_its_subject(muse, line):
    muse.people.add("李强")
    note = run_line(muse, f"people note {line}").value
    assert (note.contact, note.text) == ("李强", line)
