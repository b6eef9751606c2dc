import pytest

from tests.core.subscriptions.site import item, rss


def test_a_list_goes_in_without_the_network_and_comes_out_the_same(shell, site, tmp_path):
    first, second = site.put("/a?x=1&y=2", rss(item("One"))), site.put("/b", rss())
    (tmp_path / "list.xml").write_text(
        f"""<?xml version="1.0"?><opml version="1.0"><body><outline text="骑行"><outline title="Deep">
        <outline type="rss" text="Wheels &amp; more" xmlUrl="{first.replace("&", "&amp;")}" htmlUrl="https://w.org/"/>
        </outline></outline><outline url="{second}"/><outline text="Again" xmlUrl="{second}"/>
        <outline text="Script" xmlUrl="exec:feed.sh"/><outline type="include" text="List" url="{site.url("/more")}"/>
        </body></opml>""",
        "utf-8",
    )
    result = shell.json("import", tmp_path / "list.xml")
    assert (result["format"], result["added"], len(result["skipped"])) == ("opml", {"subscriptions": 2}, 2)
    assert site.log == []
    assert shell.json("import", tmp_path / "list.xml")["added"] == {}

    shell("subscribe", first, "--all")
    shell("export", tmp_path / "out.opml")
    shell("import", tmp_path / "out.opml", "--home", tmp_path / "other")
    copied = shell.json("subscriptions", "--home", tmp_path / "other")
    assert [(each["url"], each["folder"], each["all"]) for each in copied] == [
        (first, "骑行/Deep", True),
        (second, "", False),
    ]
    assert copied[0]["title"] == "Wheels & more"


@pytest.mark.parametrize(
    "title", ['The "B" blog', '"B"', '5" disks', "a < b > c", "Q&A", 'By <a href="/me">me</a>', "It's \x0bfine"]
)
def test_a_title_that_was_written_unescaped_is_read(shell, site, tmp_path, title):
    second = site.url("/b?x=1&copy=2")
    (tmp_path / "list.opml").write_text(
        f"""<opml><head><title>Mine&nbsp;&amp; yours</title></head><body><outline text='Caf&eacute;'>
        <outline text="A" xmlUrl="{site.url("/a")}"/><!-- <outline text="Off" xmlUrl="{site.url("/off")}"/> -->
        <outline text="{title}" xmlUrl="{second}"></outline></outline>
        <outline text="C"xmlUrl="{site.url("/c")}" /></body></opml>""",
        "utf-8",
    )
    shell("import", tmp_path / "list.opml")
    listed = shell.json("subscriptions")
    assert [(each["title"], each["folder"]) for each in listed] == [
        ("A", "Café"),
        (title.replace("\x0b", ""), "Café"),
        ("C", ""),
    ]
    assert listed[1]["url"] == second
