"""Pages and Markdown as lines."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from muse.core.views.page import Bars, Fields, Heading, Markdown, Page, Paragraph, Row, Rows
from muse.tui.widgets import markdown
from muse.tui.widgets.page_layout import lay_out, page_lines
from muse.tui.widgets.page_line import LINK
from muse.tui.widgets.wrapping import find_line_breaks

TEXT = st.text("ab  \n小林，。（🌙[]/-*#>|`1.", max_size=120)


def drawn(*blocks, width=40, title=""):
    return [line.plain.rstrip() for line in page_lines(Page(title, blocks), width)]


@given(TEXT, st.integers(2, 30))
def test_wrapping_fits_and_loses_only_spaces(text, width):
    lines = [text[start:end] for start, end in find_line_breaks(text, width)]
    assert all(cell_len(line) <= width for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_chinese_fills_the_line_and_punctuation_never_starts_one():
    assert drawn(Paragraph("ok 周五去复查，然后回家"), width=13) == ["ok 周五去复", "查，然后回家"]


@given(TEXT, TEXT, st.integers(24, 80))
def test_no_line_is_wider_than_the_page(first, second, width):
    rows = [Row([first, second, first, second], run="/muse goals"), Row([second, first])]
    blocks = [Heading(first), Fields([(first, second)]), Rows(rows, "ABCD"), Bars([(first, 12_345), (second, 0)])]
    assert all(line.cell_length <= width for line in page_lines(Page(first, blocks, second), width))


def test_columns_line_up_in_cells():
    assert drawn(Rows([Row(["王小明", "1"]), Row(["Bob", "2"])])) == ["王小明  1", "Bob     2"]


def test_a_cramped_table_stacks_and_drops_nothing():
    row = Row(["memory-12", "18 May", "a long memory of the old stairwell", "emotional"], run="/muse show memory-12")
    assert drawn(Rows([row]), width=36) == ["a long memory of the old stairwell", "  memory-12 · 18 May · emotional"]


def test_empty_blocks_leave_no_gap():
    assert drawn(Paragraph("a"), Fields([("x", "")]), Rows([]), Heading("H"), Paragraph("b")) == ["a", "", "H", "b"]


def test_a_title_too_long_for_a_border_is_given_whole_and_once():
    title = "word " * 9 + "end"
    assert " ".join(drawn(title=title)) == title
    assert " ".join(drawn(Paragraph(f"{title} and more"), title=f"{title}…")) == f"{title} and more"


def test_a_long_listing_draws_only_what_is_asked_for():
    lines = list(lay_out(Page("", [Rows([Row([str(n)], f"/muse show {n}") for n in range(5_000)])]), 40))
    assert all(callable(line.drawn) for line in lines)
    assert lines[4_321].content.plain == "4321"


def test_a_long_article_is_parsed_only_as_far_as_it_is_read(monkeypatch):
    parsed, parse = [], markdown.MarkdownIt.parse
    monkeypatch.setattr(markdown.MarkdownIt, "parse", lambda *given: parsed.append(given[1]) or parse(*given))
    assert len(list(islice(markdown.markdown_lines("A paragraph.\n\n" * 50_000, 60), 40))) == 40
    assert sum(map(len, parsed)) < 5_000


@given(st.lists(st.sampled_from(["a *b*", "", "- c", "  d", "```", "> e", "# f", "1. g", "    h", "==="]), max_size=30))
def test_parsing_in_windows_gives_the_same_lines(lines):
    def read(window):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(markdown, "_WINDOW_CHARS", window)
            return [content.plain for content, _ in markdown.markdown_lines("\n".join(lines), 40)]

    assert read(4) == read(10_000)


@pytest.mark.parametrize(
    ("opening", "line", "shown"),
    [("```\n", "*{}*\n", "  *{}*"), ("|n|\n|-|\n", "|{}|\n", "{}"), ("", "- {}\n", "• {}")],
)
def test_a_block_too_long_to_parse_at_once_goes_on_as_what_it_is(opening, line, shown):
    lines = drawn(Markdown(opening + "".join(map(line.format, range(3_000)))))
    assert [each for each in lines if any(map(str.isdigit, each))] == list(map(shown.format, range(3_000)))


def test_only_web_links_can_be_opened():
    text = "[a](https://x.example/1) [b](mailto:a@x.example) [c](file:///etc/hosts) [d][e]\n\n[e]: http://x.example/2"
    spans = [span for content, _ in markdown.markdown_lines(text, 80) for span in content.spans]
    links = [span.style.meta[LINK] for span in spans if not isinstance(span.style, str)]
    assert links == ["https://x.example/1", "http://x.example/2"]


def test_markup_html_and_escapes_in_an_article_stay_text():
    lines = drawn(Markdown("[Smile] [/tmp] <b>x</b> :100: &#x202e;&#27;[2J \x1b[31m"), width=60)
    assert lines[0].startswith("[Smile] [/tmp] <b>x</b> :100: ")
    assert not {"\x1b", "\u202e"} & set(lines[0])


def test_endless_nesting_is_shown_as_written():
    assert "middle" in "".join(drawn(Markdown("*a " * 2_000 + "middle" + " a*" * 2_000)))
    assert "deep" in "".join(drawn(Markdown("> " * 60 + "deep")))
