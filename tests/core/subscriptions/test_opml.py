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
