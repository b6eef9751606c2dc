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
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", reference.PAGES)
def test_reference_pages_match_the_declarations(name):
    assert (ROOT / "docs/reference" / name).read_text("utf-8") == reference.PAGES[name](), "Run `make reference`."
