"""The manual's examples run, its links lead somewhere, and its reference pages match the declarations."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from docs import reference
from tests.conftest import MUSE

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose)


def resolves(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", re.sub(r"```.*?```", "", target.read_text("utf-8"), flags=re.S), re.M)
    return anchor in (re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)


def having(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@having("console")
def test_shell_examples_run_in_order_on_an_empty_store(page, tmp_path):
    text = "".join(blocks(page, "console")).replace("\\\n", "")
    env = os.environ | {"PATH": f"{Path(MUSE).parent}{os.pathsep}{os.environ['PATH']}"}
    for example in re.findall(r"^\$ (.*)", text, re.M):
        done = subprocess.run(["bash", "-c", example], cwd=tmp_path, env=env, input="", capture_output=True, text=True)
        assert done.returncode == 0, f"{example}\n{done.stderr}"


@having("python")
def test_python_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks(page, "python"))
    assert "import" in source
    exec(compile(source, page.name, "exec"), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_pages_that_the_code_names_exist():
    sources = [
        path for folder in ("cli", "core", "server", "tui", "benchmarks") for path in (ROOT / folder).rglob("*.py")
    ]
    named = {link for path in sources for link in re.findall(r"docs/[\w/-]+\.md(?:#[\w-]+)?", path.read_text("utf-8"))}
    assert named and [link for link in named if not resolves(ROOT / "README.md", link)] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / link.partition("#")[0] for link in links(PAGES[0])}
    assert [page.name for page in PAGES[1:] if page not in listed] == []


def test_every_picture_is_shown():
    shown = {Path(link).name for page in PAGES for link in links(page)}
    pictures = [path.name for path in (ROOT / "screenshots").iterdir() if path.suffix in (".png", ".gif")]
    assert [name for name in pictures if name not in shown] == []


@pytest.mark.parametrize("name", reference.PAGES)
def test_reference_pages_match_the_declarations(name):
    assert (ROOT / "docs/reference" / name).read_text("utf-8") == reference.PAGES[name](), "Run `make reference`."
