"""Every chat format is recognised by its content and read to the same messages."""

import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from muse.core.errors import MuseError, QuestionError
from muse.core.exchange.chats.chat import UNDATED, ChatFile
from muse.core.exchange.chats.participants import identify_participants, is_group
from muse.core.exchange.format import ImportOptions, ImportResult, load_formats
from muse.core.exchange.source import ImportSource

from .samples import SAID, SAMPLES, T1, T2, T3, TELEGRAM

NOW = datetime(2026, 11, 10, 10, tzinfo=ZoneInfo("Asia/Shanghai"))


def read(text, name="chat.txt", encoding="utf-8", **options):
    source = ImportSource.of_bytes(text.encode(encoding), name)
    best = max((each for each in load_formats() if each.recognise), key=lambda each: each.recognise(source))
    assert best.recognise(source)
    file = ChatFile(source, NOW, ImportOptions(**{"year": "2026"} | options), ImportResult(best.name))
    best.prepare.read(file)
    return file


def chat_in(text, name="chat.txt", **options):
    (chat,) = (chat for chat in read(text, name, **options).chats.values() if chat.times)
    return chat


@pytest.mark.parametrize("saved", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("gb18030", "\r")])
@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_the_same_three_messages_however_it_was_saved(name, saved):
    format_name, marks_me, text = SAMPLES[name]
    file = read(text.replace("\n", saved[1]), "export", saved[0])
    (chat,) = (chat for chat in file.chats.values() if chat.times)
    options = ImportOptions(me=() if marks_me else ("阿远",))
    participants = identify_participants(chat, options, [], name)
    senders = list(chat.senders)
    assert (file.result.format, file.result.skipped) == (format_name, [])
    assert not is_group(chat, options)
    assert (participants.other, list(chat.times)) == ("小满", [T1, T2, T3])
    assert [senders[writer] in participants.mine for writer in chat.sender_numbers] == [False, True, False]
    assert [line.text.split("\n")[0] for line in chat.recent] == [SAID, "好"]


@pytest.mark.parametrize("name", [name for name, (_, marks_me, _) in SAMPLES.items() if not marks_me])
def test_a_file_that_does_not_mark_the_user_asks(name):
    with pytest.raises(QuestionError) as asked:
        identify_participants(chat_in(SAMPLES[name][2]), ImportOptions(), [], name)
    assert (asked.value.flag, set(asked.value.choices)) == ("me", {"小满", "阿远"})


@pytest.mark.parametrize(
    "stamp",
    [
        "25/03/2026, 21:07 - ",
        "3/25/26, 9:07\u202fPM - ",
        "\u200e[25/03/2026, 21:07:15] ",
        "[2026/3/25 晚上9:07:15] ",
        "[2026. 3. 25. 오후 9:07:15] ",
        "25.03.26, 21:07 - ",
        "25/3/2026 9:07 p.\xa0m. - ",
        "2026-03-25, 9:07 p.m. - ",
        "25.3.2026 klo 21.07.15 - ",
        "25.03.26 21.07.15: ",
        "25. 3. 2026. 21:07:15 ",
        "26/3/25 21:07 - ",
        "25.03.26, 9:07 abends - ",
        "25.03.26, 9:07 nachm. - ",
        "25/3/26, 9:07 de la noche - ",
        "25/03/2026 9:07 da noite - ",
        "٢٥\u200f/٣\u200f/٢٠٢٦، ٩:٠٧ م - ",
        "\u200f[٢٥\u200f/٣\u200f/٢٠٢٦، ٩:٠٧:١٥ م] ",
        "۲۰۲۶/۳/۲۵،\u200f ۲۱:۰۷ - ",
    ],
)
def test_whatsapp_is_read_in_each_locale(stamp):
    chat = chat_in(f"{stamp}Mia: I added salt: too much\n", date_order="ymd" if stamp.startswith("26/") else None)
    assert datetime.fromtimestamp(chat.times[0], NOW.tzinfo).strftime("%F %R") == "2026-03-25 21:07"
    assert (list(chat.senders), chat.recent[0].text, chat.group) == (["Mia"], "I added salt: too much", None)


def test_an_ambiguous_date_order_is_asked_for_unless_the_file_settles_it():
    text = "05/03/2026, 21:07 - Mia: hi\n"
    with pytest.raises(QuestionError, match=r"05/03/2026.*--date-order"):
        read(text)
    assert chat_in(text, date_order="dmy").times[0] == T3 - 180
    assert chat_in(text, date_order="mdy").times[0] > T3 + 50 * 86_400
    assert chat_in(text + "01/04/2026, 08:00 - Mia: read the other way, time runs backwards\n").times[0] == T3 - 180


def test_whatsapp_notices_are_nobodys_messages():
    chat = chat_in(
        "25/03/2026, 21:00 - Messages and calls are end-to-end encrypted. Learn more: tap\n"
        "25/03/2026, 21:01 - Your security code with Mia changed: tap\n"
        "25/03/2026, 21:01 - Mia changed their phone number. New number: +44 7700 900123\n"
        "25/03/2026, 21:02 - Mia: This message was deleted\n"
        "25/03/2026, 21:03 - Mia: <Media omitted>\n"
        "25/03/2026, 21:04 - Mia: IMG-1.jpg (Datei angehängt)\n"
        "25/03/2026, 21:05 - Mia: hello <This message was edited>\n"
    )
    assert (list(chat.senders), len(chat.times), [line.text for line in chat.recent]) == (["Mia"], 3, ["hello"])


TWO = "25/03/2026, 21:07 - Mia: hi\n25/03/2026, 21:08 - Sam: hi\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("chat.txt", TWO + "25/03/2026, 21:09 - Kai: hi\n"),
        ("chat.txt", '25/03/2026, 21:00 - Mia created group "Plans: 2026"\n' + TWO),
        ("WhatsApp Chat with Book club.txt", TWO),
        ("mail.txt", "读书会 微信群上的聊天记录如下，请查收。\n\n——— 2026-03-05 ———\n\n小满 09:07\n好\n"),
        ("家庭群_utf8.csv", SAMPLES["msg2024.csv"][2]),
        ("result.json", json.dumps({**TELEGRAM, "type": "private_supergroup"})),
        ("weflow.json", SAMPLES["weflow.json"][2].replace("私聊", "群聊")),
        ("chatlog.txt", "小满(wxid_demo) [读书会(1@chatroom)] 2026-03-05 09:07:00\n好\n"),
    ],
)
def test_groups_are_known_even_when_few_people_write(name, text):
    assert is_group(chat_in(text, name), ImportOptions(me=("Sam",)))


def test_the_order_of_json_keys_does_not_matter():
    account = {"personal_information": {"user_id": 7}, "chats": {"list": [TELEGRAM]}}
    assert identify_participants(chat_in(json.dumps(account, sort_keys=True)), ImportOptions(), [], "").mine == {
        "user7"
    }


def test_the_old_windows_copy_has_no_dates_and_flags_settle_a_false_sender():
    text = "小满: \n清单\n\n要带的:\n病历\n\n阿远:\n好\n\n小满:\n嗯\n"
    chat = chat_in(text, me=("阿远",), with_="小满")
    assert (list(chat.senders), list(chat.times)) == (["小满", "阿远"], [UNDATED] * 3)


def test_a_dropped_year_is_asked_for():
    text = SAMPLES["chatlog.txt"][2]
    with pytest.raises(QuestionError, match=r"--year \(2026, 2025"):
        read(text, year=None)
    assert chat_in(text, year="2025").times[0] == T1 - 365 * 86_400


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-05 09:07:00 '小满'\n好\n\n2026-03-05 09:08:00 '阿远'\n好\n",
        "小满(wxid_a) 03-05 09:07:00\n好\n\n老周(wxid_b) 03-05 09:08:00\n好\n",
    ],
)
def test_two_names_and_no_mark_of_the_user_is_a_group_where_private_chats_have_the_mark(text):
    assert is_group(chat_in(text), ImportOptions(me=("阿远",)))


def test_one_telling_date_settles_a_rewritten_column_and_none_asks():
    sheet = "类型,发送人,时间,内容\n文本,小满,3/5/2026 9:07,好\n"
    assert chat_in(sheet + "文本,小满,3/25/2026 9:07,好\n").times[0] == T1
    with pytest.raises(QuestionError, match="3/5/2026"):
        read(sheet)


def test_a_saved_mail_is_unwrapped():
    from email.message import EmailMessage

    mail = EmailMessage()
    mail["Subject"] = "聊天记录"
    mail.set_content(SAMPLES["mail.txt"][2], cte="base64")
    assert list(chat_in(mail.as_string()).times) == [T1, T2, T3]


def test_a_sheet_resaved_with_local_dates_asks_for_their_order():
    text = SAMPLES["chatlog.csv"][2].replace("2026-03-05", "5/3/2026").replace(",", ";")
    with pytest.raises(QuestionError):
        read(text)
    assert list(chat_in(text, date_order="dmy").times) == [T1, T2, T3]


def test_numbers_that_a_spreadsheet_reformatted_still_mark_notices_and_the_user():
    text = SAMPLES["msg2024.csv"][2].replace(",10000,", ',"10,000",').replace(",1,0,1,", ",1.0,0,1.00E+00,")
    chat = chat_in(re.sub(r"17727?\d{5,6}", "1.77E+09", text))
    assert (list(chat.times), len(chat.senders), len(chat.recent)) == ([T1, T2, T3], 2, 2)


def test_a_deleted_telegram_account_has_no_name():
    chat = chat_in(SAMPLES["result.json"][2].replace('"小满"', "null"))
    assert identify_participants(chat, ImportOptions(), [], "").other == ""


@pytest.mark.parametrize(
    ("time", "hour"),
    [("1:07 nachts", 1), ("11:07 nachts", 23), ("12:07 mittags", 12), ("9:07 morgens", 9), ("12:07 ص", 0)],
)
def test_a_word_for_the_part_of_the_day_sets_the_hour(time, hour):
    assert datetime.fromtimestamp(chat_in(f"25.03.26, {time} - Mia: hi\n").times[0], NOW.tzinfo).hour == hour


def test_an_unknown_word_after_the_time_is_named_and_never_joins_the_sender():
    with pytest.raises(MuseError, match=r"“illalla”.*24-hour"):
        read("25.03.26, 9:07 illalla - Mia: hi\n")


def test_a_name_is_one_sender_whatever_spaces_and_marks_it_has():
    names = ("Mia\xa0Berg", "Mia Berg", "\u200eMia\u202fBerg", "Sam")
    chat = chat_in("".join(f"25/03/2026, 21:07 - {name}: hi\n" for name in names))
    assert list(map(chat.name_of, chat.senders)) == ["Mia Berg", "Sam"]


@pytest.mark.parametrize(
    "name",
    [
        "私聊_阿青_20260301-20260331",
        "阿青_全部时间",
        "曾经的好友_阿青",
        "阿青_20260301-至今 (2)",
        "私聊_阿青_截至-20260331",
    ],
)
def test_a_weflow_file_name_gives_the_person_without_its_kind_or_days(name):
    chat = chat_in("2026-03-05 09:07:00 '我'\n在吗\n", f"{name}.txt")
    assert identify_participants(chat, ImportOptions(), [], name).other == "阿青"


def test_a_weflow_file_of_an_official_account_is_no_private_chat():
    assert is_group(chat_in("2026-03-05 09:07:00 '水务'\n账单已出\n", "公众号_水务_全部时间.txt"), ImportOptions())


@pytest.mark.parametrize(
    "text",
    [
        "小满(wxid_a) 03-05 09:07:00\n> 阿远(wxid_me) 03-05 09:00:00\n> 哪天去\n周五\n",
        "Time,SenderName,Sender,TalkerName,Talker,Content\n"
        '2026-03-05 09:07:00,小满,wxid_a,小满,wxid_a,"> 阿远(wxid_me) 03-05 09:00:00\n> 哪天去\n周五"\n',
    ],
)
def test_a_reply_under_a_quotation_gives_only_its_own_words(text):
    chat = chat_in(text)
    assert (len(chat.times), [line.text for line in chat.recent]) == (1, ["周五"])


def test_a_telegram_call_counts_only_if_it_was_answered():
    call = {"type": "service", "action": "phone_call", "actor": "小满", "actor_id": "user42"}
    calls = [call | {"date_unixtime": str(T1), "duration_seconds": 95}, call | {"date_unixtime": str(T2)}]
    chat = chat_in(json.dumps(TELEGRAM | {"messages": calls}))
    assert (list(chat.times), chat.recent, chat.gestures) == ([T1], [], {0})
