"""The README repeats figures only from the page that it names, and no link between the docs is dead."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "models/README.md"]
FIGURE = re.compile(r"\d+(?:[.,]\d+)*%?")


def read(path):
    return path.read_text(encoding="utf-8")


def expectations():
    section = read(ROOT / "README.md").split("## What to expect")[1].split("\n## ")[0]
    return [point for point in section.split("\n- ") if FIGURE.search(point)]


@pytest.mark.parametrize("point", expectations(), ids=lambda point: point[2:30])
def test_each_figure_in_the_readme_stands_on_the_page_that_it_names(point):
    (page,) = re.findall(r"\[figures\]\((.*?)\)", point)
    assert set(FIGURE.findall(point)) <= set(FIGURE.findall(read(ROOT / page)))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", read(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), anchor
