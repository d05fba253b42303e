import os
import re
import stat
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from anon_lsp.analysis.results import Finding
from anon_lsp.text.spans import Span
from anon_lsp.views.heat import stretches
from anon_lsp.views.page import write_page
from tests.cli.harness import DRAFT, write
from tests.tools import need

MARKUP = '"><img src=a.png><script>document.title=1</script>$\\frac{$ {{ 7 * 7 }} #000001'


def test_the_page_has_every_part_and_is_private(run, draft):
    assert run("report", draft.absolute(), "--output", write("page.html", "old")).status == 0
    page = Path("page.html").read_text(encoding="utf-8")
    for part in "Exposed", "What to do next", "The line-up", "The map", "Your habits", "Second opinions":
        assert f">{part}" in page
    assert page.count("<svg") == 8
    assert not re.search(r"https?:|matplotlib|<metadata|\d{4}-\d\d-\d\d", page, re.IGNORECASE)
    assert str(Path.cwd()) not in page
    assert os.name != "posix" or stat.S_IMODE(os.stat("page.html").st_mode) == 0o600


def test_a_draft_that_cannot_be_judged_gets_no_line_up(run, draft):
    run("report", write("short.md", "However, we stayed at home."), "--output", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "Too short to judge" in page and "The line-up" not in page


@pytest.mark.parametrize("output", ["post.html", "./post.html", "link.html", "twin.html", "draft.md"])
def test_no_draft_is_overwritten(run, draft, output):
    post = write("post.html", f"<p>{DRAFT}</p>")
    Path("link.html").symlink_to(post)
    Path("twin.html").hardlink_to(post)
    before = Path(output).read_bytes()
    outcome = run("report", post, "--output", output)
    assert outcome.status == 2 and "Choose another name" in outcome.err
    assert Path(output).read_bytes() == before


def test_the_heat_map_marks_the_worst_words_and_loses_no_text():
    source = " ".join(["word"] * 100)
    indices = [(Span(5 * n, 5 * n + 4), (n - 50) / 50) for n in range(100)]
    found = list(stretches(source, indices, [Finding("leak", Span(252, 257), "", -1, "Why.")]))
    assert "".join(stretch.text for stretch in found) == source
    assert [s.mark for s in found if s.mark] == ["strong"] * 4 + ["mild"] * 8 + ["leak"] + ["hiding"] * 5
    assert ("rd wo", "leak", "Why.") in found


def test_in_chromium_it_requests_nothing_and_shows_users_text_as_text(analyser, tmp_path):
    chromium = need("chromium")
    source = f"{DRAFT}\n{MARKUP}\n\n<!-- {MARKUP} -->\n"
    report, picture = (
        analyser.analyse(source, "markdown"),
        analyser.picture(analyser.examine(analyser.read(source, "markdown"))),
    )
    report = replace(
        report,
        notes=(MARKUP,),
        findings=(replace(report.findings[0], message=MARKUP), *report.findings[1:]),
        habits=(replace(report.habits[0], name=MARKUP),),
    )
    picture = replace(picture, lineup=(*picture.lineup, (MARKUP, 0.0), ("$\\frac{$ #000001", 0.0)))
    write_page(file := tmp_path / "page.html", MARKUP, source, report, picture)

    with sync_playwright() as playwright:
        no_hosts = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        page = playwright.chromium.launch(executable_path=chromium, args=no_hosts).new_page()
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))  # what the policy had to block
        page.goto(file.as_uri())
        assert (requests, complaints) == ([file.as_uri()], [])
        assert page.locator("script, img").count() == 0
        assert page.locator("#draft").text_content() == source
        assert page.locator("svg text", has_text="$\\frac{$ #000001").count() == 1

        def brightness(scheme, selector, quality):
            page.emulate_media(color_scheme=scheme)
            colour = page.locator(selector).first.evaluate(f"element => getComputedStyle(element).{quality}")
            return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

        assert brightness("light", "body", "backgroundColor") > 200 > 100 > brightness("light", "text", "fill")
        assert brightness("dark", "body", "backgroundColor") < 50 < 150 < brightness("dark", "text", "fill")
        page.set_viewport_size({"width": 360, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
