"""Where exports go, who can read them, and the Markdown one."""

import html
import json
import stat

import pytest
from markdown_it import MarkdownIt

from muse.core.errors import MuseError, UsageError
from muse.core.exchange.exporting import export_text, export_to
from muse.core.exchange.format import load_formats
from muse.core.exchange.importing import import_all

from .stores.samples import write


@pytest.mark.parametrize("name", [each.name for each in load_formats() if each.export])
def test_every_export_is_for_the_owner_alone(muse, tmp_path, name):
    import_all(muse, [write(tmp_path / "nodecode")])
    export_to(muse, tmp_path / "out" / "export", name)
    modes = {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in (tmp_path / "out").rglob("*")}
    assert {(False, 0o600)} <= modes <= {(False, 0o600), (True, 0o700)}


def test_the_suffix_chooses_the_format_and_a_folder_gets_a_dated_file(muse, tmp_path):
    assert [export_to(muse, tmp_path / name).format for name in ("a.MD", "a.vcf", "a")] == ["markdown", "vcard", "json"]
    assert export_to(muse, tmp_path).paths == [str(tmp_path / "muse-2026-11-10.json")]


def test_the_store_itself_is_never_overwritten(muse, line, home):
    line("goal Keep me")
    with pytest.raises(MuseError, match="own store"):
        export_to(muse, home / "plans.json")
    assert len(line("goals")) == 1


def test_an_unknown_format_lists_the_known_ones(muse):
    with pytest.raises(UsageError, match="markdown"):
        export_text(muse, "docx")


def test_without_a_path_the_shell_prints_it(shell):
    shell("goal", "写完论文")
    assert json.loads(shell("export").stdout)["areas"]["plans"]["goals"][0]["title"] == "写完论文"


def test_markdown_has_every_area_and_shows_text_as_typed(muse, tmp_path):
    import_all(muse, [write(tmp_path / "nodecode")])
    typed = ["# no heading", "*a* _b_ `c` [d](e) <script> &amp; ~~f~~", "1. one", "- two", "==="]
    muse.notes.add("**Kai**", "\n".join(typed))
    page = MarkdownIt("commonmark").enable("strikethrough").render(export_text(muse, "markdown"))
    for text in [*typed, "**Kai**", "修好屋顶 [WIP]", "before winter", "Order bulbs", "但是长寿。", "Settled in?"]:
        assert html.escape(text, quote=False) in page
