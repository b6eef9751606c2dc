"""An import as a whole: files, zips and folders, dry runs, undo, and refusals."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from muse.core.errors import MuseError
from muse.core.exchange.format import ImportOptions
from muse.core.exchange.importing import import_all
from muse.core.exchange.source import ImportSource

from .chats.samples import SAMPLES
from .test_source import zipped

ME = ImportOptions(me=("阿远",))
CHAT = SAMPLES["_chat.txt"][2]
CARD = "BEGIN:VCARD\nVERSION:3.0\nFN:A plumber\nEND:VCARD\n"


def names(muse):
    return sorted(person.name for person in muse.people.list())


def test_a_dry_run_tells_what_the_real_one_does_and_writes_nothing(muse, home):
    (dry,) = import_all(muse, [ImportSource.of_text(CHAT)], ImportOptions(me=("阿远",), dry_run=True))
    assert (names(muse), list(home.glob("*.json"))) == ([], [])
    assert dry.added == import_all(muse, [ImportSource.of_text(CHAT)], ME)[0].added != {}


def test_several_files_are_one_change_after_a_backup(muse, line):
    line("goal Before")
    import_all(muse, [ImportSource.of_text(CHAT), ImportSource.of_text(CARD)], ME)
    assert (names(muse), muse.store.backups.all()[0].reason) == (["A plumber", "小满"], "import")
    muse.undo()
    assert (names(muse), muse.review.list(), len(line("goals"))) == ([], [], 1)


def test_one_refused_file_keeps_the_others_out(muse):
    with pytest.raises(MuseError, match="--me"):
        import_all(muse, [ImportSource.of_text(CARD), ImportSource.of_text(CHAT)])
    assert muse.store.stamps() == {}


@pytest.mark.parametrize("chat_name", ["_chat.txt", "与小满的 WhatsApp 聊天.txt"])
def test_a_card_sent_in_a_zipped_chat_is_an_attachment(muse, chat_name):
    archive = zipped({chat_name: CHAT, "plumber.vcf": CARD, "1.jpg": b"\xff\xd8"})
    (result,) = import_all(muse, [ImportSource.of_bytes(archive, "export.bin")], ME)
    assert (result.format, result.skipped, names(muse)) == ("whatsapp", [], ["小满"])


def test_a_folder_gives_one_result_and_reports_what_it_passed_over(muse, tmp_path):
    folder = tmp_path / "exports"
    folder.mkdir()
    (folder / "chat.zip").write_bytes(zipped({"_chat.txt": CHAT}))
    (folder / "book.vcf").write_text(CARD)
    (folder / "letter.txt").write_text("Dear all,\nthank you for the flowers.")
    (result,) = import_all(muse, [folder], ME)
    assert (names(muse), [each.where for each in result.skipped]) == (["A plumber", "小满"], ["letter.txt"])


def test_pywxdump_takes_names_from_the_file_beside_it(muse, tmp_path):
    (tmp_path / "chat.csv").write_text(SAMPLES["pywxdump.csv"][2].replace("小满", "wxid_demo"), "utf-8")
    (tmp_path / "users.json").write_text('{"wxid_demo": {"nickname": "Mango", "remark": "林小满"}}', "utf-8")
    import_all(muse, [tmp_path / "chat.csv"])
    assert names(muse) == ["林小满"]


def test_a_workbook_is_read_like_its_csv(muse, tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    book.active.append(["会话信息"])
    book.active.append(["序号", "时间", "发送者身份", "消息类型", "内容"])
    book.active.append([1, datetime(2026, 3, 5, 9, 7), "小满", "文本消息", "早"])
    book.active.append([2, datetime(2026, 3, 5, 9, 8), "我", "文本消息", "早"])
    book.save(tmp_path / "chat.xlsx")
    (result,) = import_all(muse, [tmp_path / "chat.xlsx"])
    assert (result.format, result.added) == ("weflow", {"messages": 2, "people": 1})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "no format"),
        (b'{"hello": "world"}', "no format"),
        (b"PK\x03\x04cut", "damaged zip"),
        (zipped({"inner.zip": zipped({"_chat.txt": CHAT})}), "no format"),
        (b'{"chatlab": ' + b"[" * 200, "100 deep"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_refused_with_its_cause(muse, content, cause):
    with pytest.raises(MuseError, match=cause):
        import_all(muse, [ImportSource.of_bytes(content, "file")], ME)


def test_a_file_past_the_limit_is_refused_unread(muse, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(500_000_001)
    with pytest.raises(MuseError, match="500 MB"):
        import_all(muse, [tmp_path / "huge.txt"])


def test_progress_only_rises_and_ends_complete(muse):
    told = []
    import_all(muse, [ImportSource.of_text(CHAT * 4_000)], ME, lambda done, total: told.append(done / total))
    assert len(told) > 2
    assert (told, told[-1]) == (sorted(told), 1)


def test_the_shell_reads_standard_input_and_names_the_flag_it_needs(shell):
    assert "--me" in shell("import", "-", stdin=CHAT, status=1).stderr
    result = shell.json("import", "-", "--me", "阿远", stdin=CHAT)
    assert (result["format"], result["added"]["messages"], result["updated"], result["skipped"]) == (
        "whatsapp",
        3,
        {},
        [],
    )


def test_a_chinese_file_name_is_found_under_the_c_locale(shell, tmp_path):
    (tmp_path / "聊天.txt").write_text(CHAT, "utf-8")
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert shell.json("import", tmp_path / "聊天.txt", "--me", "阿远", **plain)["source"] == "聊天.txt"
    assert shell.json("export", tmp_path / "备份.json", **plain)["paths"] == [str(tmp_path / "备份.json")]


def test_a_database_is_refused_as_not_text(muse):
    with pytest.raises(MuseError, match="is not text"):
        import_all(muse, [ImportSource.of_bytes(b"SQLite format 3\0\x10\0\x01\x01\0@  \0\0\0\x02\0\0\0\x02", "a")])


def test_a_workbook_is_read_whole_whatever_size_it_states_and_whatever_encoding_is_named(muse):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["姓名", "手机"], ["小满", 13800000000], ["老周", 13900000000]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        files = {name: archive.read(name).replace(b'ref="A1:B3"', b'ref="A1:B2"') for name in archive.namelist()}
    import_all(muse, [ImportSource.of_bytes(zipped(files), "people.xlsx")], ImportOptions(encoding="big5"))
    assert names(muse) == ["小满", "老周"]
