"""Every format, fed cut and shuffled files, answers or refuses. It never crashes, and a refusal changes nothing."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core.errors import MuseError
from muse.core.exchange.exporting import export_text
from muse.core.exchange.format import ImportOptions, load_formats
from muse.core.exchange.importing import import_all
from muse.core.exchange.source import ImportSource
from tests.core.exchange.pasting import import_text

from .chats.samples import SAMPLES
from .contacts.monica_sample import build_export
from .memories.samples import GRAPH
from .stores.samples import MEMORY, STATE
from .test_source import zipped

TASK = {"uuid": "a1", "status": "pending", "entry": "20260301T000000Z", "description": "Mow", "recur": "weekly"}
FILES = {name: text for name, (_, _, text) in SAMPLES.items()} | {
    "windows.txt": "小满:\n我要搬家了\n\n阿远:\n好\n",
    "android.txt": "3/25/26, 9:07 PM - 小满: my birthday is tomorrow\n3/26/26, 9:08 AM - 阿远: Happy birthday\n",
    "state.json": json.dumps(STATE, indent=1),
    "memory.json": json.dumps(MEMORY, indent=1),
    "book.vcf": "BEGIN:VCARD\nVERSION:2.1\nN;ENCODING=QUOTED-PRINTABLE:=E6=9E=97;=\n=E5=B0=8F\nTEL;CELL:13800000000\n"
    "BDAY:--0229\nEND:VCARD\nBEGIN:VCARD\nVERSION:3.0\nFN:Mia\nX-ALTBDAY;CALSCALE=chinese:007800070815\nEND:VCARD\n",
    "typed.csv": "Name,Phone,Birthday,Tags\nMia,+44 7700 900123,25/4/1990,school\n王伟,13800000000,1990-04-12,同学\n",
    "google.csv": "First Name,Last Name,Birthday,Labels,Phone 1 - Label,Phone 1 - Value\n"
    "Mia,Ek,--04-12,a ::: b,Cell,1\n",
    "outlook.csv": "First Name,Last Name,Job Title,Mobile Phone,Birthday,E-mail Address\n"
    "Mia,Ek,Cook,1,4/25/1990,m@e.org\n",
    "linkedin.csv": "First Name,Last Name,URL,Email Address,Company,Position,Connected On\n"
    "Mia,Ek,,,Co,Cook,05 Mar 2026\n",
    "outlook-zh.csv": "名,中间名,姓,单位,部门,职务,移动电话,电子邮件地址,生日\n伟,,王,,,,13800000000,,1990/4/12\n",
    "contacts.csv": "用户名,显示名称,备注,昵称,微信号,标签,描述,个性签名,地区,类型\n"
    "wxid_1,小满,小满,Mango,m1,同学,,,,好友\n",
    "monica.json": build_export(),
    "ledger.csv": "姓名,收/送,金额,事由,日期,纪念日\n王伟,收,800,结婚,2024/5/1,2015-06-20\n王伟,送,六百,满月,,\n",
    "tasks.json": json.dumps([TASK | {"due": "20261204T160000Z", "tags": ["home"]}], indent=1),
    "todo.txt": "(A) 2026-03-01 Mow +garden @home due:2026-12-05 rec:1w\nx 2026-03-02 2026-03-01 Rake\n",
    "todos.ics": "BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:1\nSUMMARY:Mow\nDUE;VALUE=DATE:20261205\n"
    "RRULE:FREQ=WEEKLY;UNTIL=20270430;BYDAY=SA\nEND:VTODO\nEND:VCALENDAR\n",
    "ticktick.csv": '"Version: 7.1"\nList Name,Title,Content,Kind,Due Date,Reminder,Repeat,Status,Timezone,Is All Day,'
    "Order,taskId,parentId\nHome,Move,▫Boxes,CHECKLIST,2026-12-04T16:00:00+0000,-PT30M,,0,Asia/Shanghai,true,1,1,\n"
    "Home,Mow,,TEXT,2026-12-05 08:00:00,,FREQ=WEEKLY;INTERVAL=2,0,,false,2,2,1\n",
    "Home [22].csv": "TYPE,CONTENT,PRIORITY,INDENT,DATE,TIMEZONE,DEADLINE\nsection,Garden,,,,,\n"
    "task,Mow @out,1,1,24 Dec 10:00,Europe/Oslo,2026-12-30\nnote,Oil it,,,,,\ntask,Rake,4,2,every 2 weeks,,\n",
    "memory.jsonl": GRAPH,
    "feeds.opml": '<opml version="2.0">\n<body>\n<outline text="A" xmlUrl="http://127.0.0.1/a"/>\n</body>\n</opml>\n',
}
ODD = ["", "0", "-1", "99", "9" * 30, "1e999", "null", "[]", "{}", '"', '"x"', "true", "\0", "²", "\n", "9999", "0001"]


@st.composite
def damaged(draw, data):
    how, place = draw(st.integers(0, 4)), st.integers(0, len(data))
    if how == 0:
        start, end = sorted((draw(place), draw(place)))
        return data[:start] + data[end:] * draw(st.booleans())
    if how == 1:
        first, *rest = data.splitlines(keepends=True)
        return first + b"".join(draw(st.permutations(rest)))
    # Swapping one value keeps the file well formed, which reaches the code behind the parser.
    values = list(re.finditer(rb"\d+" if how == 2 else rb'(?<=: )(?:"[^"]*"|\w+)|(?<=,)[^,\n]+', data))
    for value in sorted(
        draw(st.lists(st.sampled_from(values), max_size=2)) if values else [], key=lambda m: -m.start()
    ):
        data = data[: value.start()] + draw(st.sampled_from(ODD)).encode() + data[value.end() :]
    return data


def answers_or_refuses(muse, data):
    with muse.store.rehearsal():
        try:
            (result,) = import_all(
                muse, [ImportSource.of_bytes(data, "file")], ImportOptions(year="2026", me=("阿远",))
            )
        except MuseError as refusal:
            assert str(refusal)
            assert not muse.store.session.require_transaction().writes
        else:
            assert result.format
            assert muse.to_json(muse.people.list()) is not None


def test_every_readable_format_has_a_file_here(muse):
    options = ImportOptions(year="2026", me=("阿远",), dry_run=True)
    covered = {import_text(muse, text, options).format for text in [*FILES.values(), export_text(muse)]}
    assert covered == {each.name for each in load_formats() if each.recognise and not each.is_binary}


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=20)
@given(data=st.data())
def test_a_damaged_file(muse, name, data):
    answers_or_refuses(muse, data.draw(damaged(FILES[name].encode())))


@settings(max_examples=40)
@given(data=st.data())
def test_a_damaged_zip(muse, data):
    archive = bytearray(zipped({"_chat.txt": FILES["_chat.txt"]}))
    archive[data.draw(st.integers(0, len(archive) - 1))] = data.draw(st.integers(0, 255))
    answers_or_refuses(muse, bytes(archive))


@settings(max_examples=40)
@given(data=st.data())
def test_a_damaged_export_of_muse(muse, data):
    with muse.store.rehearsal():
        for name in ("state.json", "memory.json", "android.txt", "book.vcf"):
            import_text(muse, FILES[name], ImportOptions(year="2026", me=("阿远",)))
        exported = export_text(muse)
    answers_or_refuses(muse, data.draw(damaged(exported.encode())))
