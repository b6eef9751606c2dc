import io

import feedparser
import pytest

from muse.core.subscriptions.web.xml_feed import read_xml_feed

ELEMENTS = [
    '<title type="html">&lt;b&gt;Tea&lt;/b&gt; &amp; 茶</title>',
    "<link>https:///example.org/a</link><guid>1</guid>",
    '<link href="a/b" xml:base="https://example.org/c/"/>',
    "<description><![CDATA[<p>a & b</p>]]></description><pubDate>Tue, 03 Mar 2026 10:00:00 EST</pubDate>",
    '<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>a &lt; b</p></div></content>',
    '<summary mode="base64">aGk=</summary>',
    '<description>&lt;a href="/a" onclick="b"&gt;c&lt;/a&gt;</description>',
    "<title>A prefix that is not declared</title><x:y>1</x:y>",
]


@pytest.mark.parametrize("elements", ELEMENTS)
@pytest.mark.parametrize(
    "frame",
    [
        '<rss version="2.0"><channel><title>A</title><item>{}</item></channel></rss>',
        '<feed xmlns="http://www.w3.org/2005/Atom"><title>A</title><entry>{}</entry></feed>',
    ],
)
def test_the_result_is_that_of_feedparsers_own_entry_point(frame, elements):
    document = frame.format(elements).encode()
    expected = feedparser.parse(io.BytesIO(document), sanitize_html=False, resolve_relative_uris=False)
    assert expected.entries
    assert read_xml_feed(document, well_formed=True) == (expected.feed, expected.entries)
