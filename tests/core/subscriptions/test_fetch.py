import gzip
import zlib

import pytest

from muse.core import limits
from muse.core.errors import MuseError
from muse.core.feed.urls import canonical_url, parse_web_url
from muse.core.subscriptions.web.fetch import FetchError, FetchRequest, FetchResponse, fetch, fetch_all
from tests.core.subscriptions.site import Site, dripping, endless

CHINESE = "周五去复查，顺便把自行车送去修理。朱镕基也骑车。"


def test_five_redirects_are_followed_and_a_sixth_is_not(site):
    site.put("/0", "arrived")
    for step in range(1, 7):
        site.put(f"/{step}", status=302, Location=f"/{step - 1}")
    page = fetch(site.url("/5"))
    assert (page.body, page.url) == (b"arrived", site.url("/0"))
    with pytest.raises(FetchError, match="limit of 5"):
        fetch(site.url("/6"))


def test_a_redirect_to_a_file_is_not_followed(site, tmp_path):
    (tmp_path / "own.xml").write_text("<rss/>")
    with pytest.raises(FetchError, match=r"not http or https|broken answer"):
        fetch(site.put("/away", status=302, Location=(tmp_path / "own.xml").as_uri()))


@pytest.mark.parametrize("typed", ["file:///tmp/none.xml", "javascript:x()", "exec:feed.sh", "http://", "two words"])
def test_only_web_addresses_are_accepted(typed):
    with pytest.raises(MuseError, match="only http and https"):
        parse_web_url(typed)


def test_a_bare_host_means_https():
    assert parse_web_url(" example.org/feed ") == "https://example.org/feed"


def test_tracking_and_scheme_do_not_make_another_page():
    assert canonical_url("http://www.example.org/a/?utm_source=x&p=2") == canonical_url("https://example.org/a?p=2")
    assert canonical_url("https://example.org/log#v1") != canonical_url("https://example.org/log#v2")


@pytest.mark.parametrize(
    ("name", "pack"),
    [("gzip", gzip.compress), ("deflate", zlib.compress), ("deflate", lambda body: zlib.compress(body, wbits=-15))],
)
def test_compressed_bodies_are_unpacked(site, name, pack):
    assert fetch(site.put("/packed", pack(b"plain words"), Content_Encoding=name)).body == b"plain words"


def test_the_size_limit_holds_after_unpacking(site):
    with pytest.raises(FetchError, match="10 MB"):
        fetch(site.put("/big", gzip.compress(b" " * (limits.FETCH_BYTES + 1)), Content_Encoding="gzip"))


def test_a_packed_body_that_is_cut_short_is_an_error(site):
    with pytest.raises(FetchError, match="damaged"):
        fetch(site.put("/cut", gzip.compress(b"plain words" * 50)[:-12], Content_Encoding="gzip"))


def test_an_endless_body_ends_at_the_size_limit(site):
    with pytest.raises(FetchError, match="10 MB"):
        fetch(site.put("/endless", endless))


def test_a_dripping_server_meets_the_deadline_and_holds_up_no_other(site, monkeypatch):
    monkeypatch.setattr(limits, "FETCH_SECONDS", 1)
    requests = [FetchRequest(site.put("/slow", dripping)), FetchRequest(site.put("/quick", "here"))]
    [(quick, page)], [(slow, error)] = fetch_all(requests, batch_seconds=0)
    assert (quick, page.body, slow) == (1, b"here", 0)
    assert "timed out" in str(error)


def test_a_known_version_is_not_sent_again(site):
    url = site.put("/feed", "same")
    [[(_, page)]] = fetch_all([FetchRequest(url, etag=fetch(url).etag)])
    assert page.unchanged
    assert site.log == [("/feed", 200), ("/feed", 304)]


def test_a_server_that_has_gone_is_named_without_the_password():
    with Site() as gone:
        url = gone.url("/feed").replace("//", "//me:hush@")
    with pytest.raises(FetchError, match="could not be reached") as caught:
        fetch(url)
    assert "hush" not in str(caught.value)


def decode(body, charset):
    return FetchResponse("", body, charset=charset).decode()


@pytest.mark.parametrize(
    ("opening", "encoding", "header"),
    [
        ('<?xml version="1.0" encoding="GB2312"?>', "gbk", ""),
        ('<?xml version="1.0" encoding="GBK"?>', "gbk", "iso-8859-1"),
        ('<?xml version="1.0" encoding="GBK"?>', "utf-8", "gbk"),
        ('<meta charset="gbk">', "gbk", "utf-8"),
        ("", "gbk", "gbk"),
        ("", "gbk", ""),
        ("", "gbk", "utf-8"),
        ("", "utf-16", "nonsense"),
        ("", "utf-8", "rot13"),
    ],
)
def test_chinese_is_read_whatever_is_claimed(opening, encoding, header):
    assert decode((opening + CHINESE).encode(encoding), header) == opening + CHINESE


def test_western_text_is_not_taken_for_chinese():
    assert decode("Un café très “crème”".encode("cp1252"), "iso-8859-1") == "Un café très “crème”"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Où est passée la crème brûlée ? Voilà une idée.", "cp1252"), ("週五去複查，順便把腳踏車送去修理。", "big5")],
)
def test_a_feed_that_names_no_encoding_is_read(site, text, encoding):
    body = f"<rss><channel><item><title>{text}</title></item></channel></rss>".encode(encoding)
    assert text in fetch(site.put("/feed", body)).decode()


@pytest.mark.parametrize("header", ["", "utf-8", "iso-8859-1"])
@pytest.mark.parametrize("opening", ["", '<?xml version="1.0"?>', '<?xml version="1.0" encoding="UTF-8"?>'])
class TestDamage:
    @pytest.mark.parametrize("text", [CHINESE, "手冲咖啡", "Où est passée la crème brûlée", "Café", "Привет"])
    @pytest.mark.parametrize("damage", [b"\xe4\xb8", b"\xe4...", b"\xc3", b"\xff", b"it\x92s", b"\xe4\xb8\xe2\x80\xa6"])
    def test_one_invalid_byte_in_utf8_costs_only_itself(self, opening, header, text, damage):
        body = f"{opening}<rss><summary>{text}".encode() + damage + f"</summary><title>{text}</title></rss>".encode()
        assert decode(body, header).count(text) == 2

    @pytest.mark.parametrize("text", ["Où est passée la crème brûlée ?", "Crème", "Größe, Übung", "«été» à 5 €"])
    def test_western_text_is_read_whatever_is_claimed(self, opening, header, text):
        assert text in decode(f"{opening}<rss><title>{text}</title></rss>".encode("cp1252"), header)


def test_a_cut_chinese_character_is_marked():
    assert decode("<p>手冲咖啡".encode()[:-1] + b"</p>", "utf-8") == "<p>手冲咖\ufffd</p>"
    assert decode(f"<p>{CHINESE}车".encode("gbk")[:-1] + b"</p>", "gbk") == f"<p>{CHINESE}\ufffd</p>"


@pytest.mark.parametrize(
    ("text", "encoding"), [("Привет", "windows-1251"), ("こんにちは", "shift_jis"), ("咖啡", "gbk")]
)
def test_a_few_words_are_read_in_the_encoding_that_is_named(text, encoding):
    assert decode(f"<p>{text}</p>".encode(encoding), encoding) == f"<p>{text}</p>"
