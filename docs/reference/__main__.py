"""Write the reference pages from the declarations: `make reference`."""

from pathlib import Path

from . import PAGES

for name, page in PAGES.items():
    (Path(__file__).parent / name).write_text(page(), "utf-8")
