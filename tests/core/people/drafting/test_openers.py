"""Openers ask after a note's subject in their own words, or only say hello."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core.exchange.format import ImportOptions
from tests.core.exchange.pasting import import_text


def openers_after(muse, *notes, name=None, **details):
    name = name or ("Kai" if notes[0].isascii() else "小刘")
    for note in notes:
        muse.notes.add(name, note, **details)
    return muse.drafts.openers(name)


@pytest.mark.parametrize(
    "note",
    [
        *("这人不靠谱，借钱不还", "听说他离婚了", "怀孕了，先别告诉别人", "同事下周结婚", "我下周面试", "老王住院了"),
        *("老王的妈妈住院了", "考研没考上", "是做装修的", "儿子吸毒", "去年做过手术", "面试了三个候选人", "笑死我了"),
        *("I think she's pregnant", "Tom is having surgery", "wedding called off", "his phone died", "sick of his job"),
        *("has an interview, boss doesn't know", "Mia told me he has cancer", "my surgery is next week", "{name} [x]"),
        *("her husband is a drunk", "works as a surgery nurse", "exam results were terrible", "might move to Oslo"),
    ],
)
def test_a_remark_a_secret_or_somebody_elses_news_gives_a_plain_hello(muse, note):
    with muse.store.rehearsal():
        plain = openers_after(muse, "x" if note.isascii() else "嗯")
    assert openers_after(muse, note) == plain


@pytest.mark.parametrize(
    ("note", "at", "asked"),
    [
        ("interview next Tuesday", None, "good luck with the interview"),
        ("interview next Tuesday", "-20d", "how did the interview go?"),
        ("interview next Tuesday", "-200d", "it's been a while"),
        ("just moved to Leeds", None, "settling in"),
        ("her mum has cancer", None, "how is your mum doing?"),
        ("kids have exams next week", None, "how are your kids getting on?"),
        ("上周做了阑尾手术", None, "恢复得怎么样"),
        ("下周三做手术", None, "一切顺利"),
        ("陪妈妈去复查", None, "你妈妈最近身体"),
        ("下周带女儿去日本旅游", None, "玩得开心"),
    ],
)
def test_the_question_fits_the_subject_whose_it_is_and_when(muse, note, at, asked):
    openers = openers_after(muse, note, at=at)
    assert asked in openers[0]
    assert len(set(openers)) == 3


@pytest.mark.parametrize(
    "note",
    ["her dad died last week", "grandma is gone", "lost his job", "爸爸上周去世了", "老爷子没了", "父亲病故", "刚离婚"],
)
def test_after_a_death_or_a_blow_no_opener_is_cheerful_or_names_it(muse, note):
    name = "Kai" if note.isascii() else "小刘"
    muse.people.add(name, birthday="--11-10")
    muse.notes.add(name, note, at="-9d")
    text = " ".join(openers_after(muse, "trip to Peru next week" if note.isascii() else "下周去旅游"))
    assert not any(word in text for word in ("!", "！", "Happy", "快乐", "trip", "玩", "died", "job", "去世", "离婚"))


def test_a_later_setback_or_a_sent_draft_ends_the_asking(muse):
    muse.notes.add("Kai", "interview next week", at="-20d")
    with muse.store.rehearsal():
        assert "interview" not in " ".join(openers_after(muse, "didn't get it"))
    muse.drafts.mark(muse.drafts.add("Kai").id, "sent")
    assert "interview" not in " ".join(muse.drafts.openers("Kai"))


def test_a_shared_note_does_not_say_whose_news_it_is(muse):
    assert "wedding" not in " ".join(openers_after(muse, "getting married in June", others=["Mei"]))


def test_in_their_own_words_i_is_them_and_your_uncle_is_the_users(muse):
    assert "你爸爸" in openers_after(muse, "对了我爸下周二做心脏支架", source="seen")[0]
    assert openers_after(muse, "你姨爹昨天骨折了", name="二姨", source="seen")[0].startswith("二姨，姨爹最近身体")


def test_the_form_of_address_and_the_polite_you_are_used_in_their_script(muse):
    muse.people.add("陳淑芬", call="陳老師", polite=True)
    for opener in openers_after(muse, "下周做手术", name="陳淑芬"):
        assert opener.startswith("陳老師，") and "您" in opener
        assert not set(opener) & set("你顺这时还")


def test_their_own_messages_choose_the_language_over_the_users_notes(muse):
    lines = ("最近好嗎", "台北這幾天好冷", "記得帶傘")
    import_text(muse, "".join(f"2026-11-01, 09:00 - Mei: {line}\n" for line in lines), ImportOptions(me=("Sam",)))
    assert "麼" in openers_after(muse, "likes tea", name="Mei")[0]


@settings(max_examples=40)
@given(st.sampled_from(["", "surgery ", "her mum is ill ", "下周搬家", "你妈住院了"]), st.text(max_size=30))
def test_no_word_of_a_note_reaches_an_opener(muse, cue, rest):
    with muse.store.rehearsal():
        assert "zq" not in " ".join(openers_after(muse, f"zq {cue}zq{rest}", name="Kai", source="seen"))


def test_a_loan_in_their_own_words_does_not_silence_their_other_news(muse):
    muse.notes.add("Kai", "they found something on my moms scan. biopsy is dec 3", source="seen", at="-2d")
    assert "how is your mom doing?" in openers_after(muse, "could I borrow the crib?", source="seen")[0]


@pytest.mark.parametrize(
    ("name", "alias", "start"),
    [
        ("Daniel Reyes", "Danny", "Hi Danny,"),
        ("Elizabeth Cole", "Beth", "Hi Beth,"),
        ("Barbara Nowak", "Aunt Basia", "Hi Aunt Basia,"),
        ("Lin Wei", "Mango", "Hi Lin,"),
        ("林悦", "悦悦", "悦悦，"),
        ("林悦", "芒果", "林悦，"),
    ],
)
def test_an_alias_is_used_only_if_it_is_a_form_of_the_name(muse, name, alias, start):
    muse.people.add(name, aliases=[alias])
    assert muse.drafts.openers(name)[0].startswith(start)


def test_a_birthday_that_was_missed_comes_first_until_you_have_talked(muse):
    muse.people.add("Ana", birthday="--11-04")
    assert "missed your birthday" in muse.drafts.openers("Ana")[0]
    muse.people.touch("Ana", "2026-11-04")
    assert "birthday" not in muse.drafts.openers("Ana")[0]


def test_someone_with_a_title_is_not_called_by_the_familiar_you(muse):
    muse.people.add("王总")
    assert "你" not in "".join(muse.drafts.openers("王总"))


def test_a_draft_takes_a_first_name_that_only_one_person_has(muse, line):
    muse.people.add("Priya Nair")
    assert line("/wechat draft Priya")["contact"] == "Priya Nair"
