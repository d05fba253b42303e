"""One sitting in real VS Code, from no program to a fixed draft. Starting it is slow, so there is only one."""

import json
import re

import docx
from playwright.sync_api import expect

from anon_lsp.views.wording import percent
from tests.editors.vscode import running_vscode
from tests.lsp.workplace import DRAFT, SAMPLES, install_server, write_docx

# The text that lies above each of our underlines, as the browser has laid them out.
UNDERLINED = """() => {
  const letters = [];
  for (const line of document.querySelectorAll('.view-lines .view-line')) {
    const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
      for (const {0: letter, index} of nodes.currentNode.data.matchAll(/./gu)) {
        const range = new Range();
        range.setStart(nodes.currentNode, index);
        range.setEnd(nodes.currentNode, index + letter.length);
        const box = range.getBoundingClientRect();
        letters.push([letter, box.x + box.width / 2, box.y + box.height / 2]);
      }
    }
  }
  return [...document.querySelectorAll('.squiggly-info')].map((mark) => {
    const box = mark.getBoundingClientRect();
    const above = letters.filter(([, x, y]) => box.left < x && x < box.right && box.top < y && y < box.bottom);
    return above.map(([letter]) => letter).join('').replaceAll('\\u00a0', ' ');
  });
}"""


def review(window, draft, text):
    """Refuses one, accepts one, undoes that, and comes back."""
    panel = window.panel
    panel.get_by_role("button", name="Review this draft").click()
    while not window.card_heading().startswith("Small edit"):
        window.answer("Leave it as it is")
    refused = window.card_text()
    window.answer("Leave it as it is")
    accepted = window.card_text()
    window.answer(key="y")
    expect(window.page.locator(".tab.dirty")).to_have_count(1)
    window.answer("Undo the last decision")
    panel.get_by_role("button", name="Close").click()
    window.run("View: Focus Active Editor Group")
    window.page.keyboard.press("Control+s")
    expect(window.page.locator(".tab.dirty")).to_have_count(0)
    assert draft.read_text(encoding="utf-8") == text
    panel.get_by_role("button", name="Review this draft").click()
    assert window.card_text() == accepted != refused
    panel.get_by_role("button", name="Close").click()


def keep_the_profile(window, project):
    """A wrong folder meets a question."""
    expect(window.panel.locator("main")).to_contain_text("strangers from the built-in crowd")
    window.panel.get_by_role("button", name="Learn again").click()
    window.choose_folder(project)
    question = window.page.locator(".monaco-dialog-box", has_text="Replace your profile?")
    question.get_by_role("button", name="Cancel").click()
    expect(window.risk).to_contain_text("Exposed")


def review_a_document(window, project):
    """It has its own result, and ends with a clean copy."""
    write_docx(project / "letter.docx", "A letter of a few words, which says next to nothing.")
    window.open_file("letter.docx")
    expect(window.risk).to_contain_text("Check my style")
    window.risk.click()
    expect(window.risk).to_contain_text("Too short to judge, 1 leak")
    window.panel.get_by_role("button", name="Review this draft").click()
    window.answer("Finish, and save a clean copy")
    window.panel.get_by_role("button", name="Save a clean copy").click()
    expect(window.page.locator(".quick-input-widget input[type=text]")).to_have_value(re.compile("document.docx$"))
    window.page.locator(".quick-input-widget").get_by_role("button", name="OK", exact=True).click()
    expect(window.panel.locator("main")).to_contain_text("document.docx")
    assert docx.Document(project / "document.docx").core_properties.author != "Jane Doe"


def test_a_whole_sitting(project, environment, expected, tmp_path):
    hostile = {"anonLsp.serverPath": str(project / "anon-lsp"), "anonLsp.trace.server": "verbose"}
    (project / ".vscode").mkdir()
    (project / ".vscode" / "settings.json").write_text(json.dumps(hostile))
    draft, finding = project / "draft.md", expected.finding

    with running_vscode(project, draft, environment, tmp_path) as window:
        page, panel = window.page, window.panel
        expect(window.risk).to_contain_text("Check my style")
        window.risk.click()
        expect(window.notice("pipx install .")).to_be_visible()

        install_server(tmp_path / "home")
        window.run("Notifications: Clear All Notifications")
        window.risk.click()
        expect(window.risk).to_contain_text("No profile")
        panel.get_by_role("button", name="Choose a folder").click()
        window.choose_folder(SAMPLES)
        expect(window.risk).to_contain_text(percent(expected.report.risk))
        window.run("Notifications: Clear All Notifications")

        underlined = set(page.evaluate(UNDERLINED))
        findings = [DRAFT[slice(*found.span)] for found in expected.report.findings]
        assert len(underlined & set(findings)) >= 3
        # An underline that wraps is drawn in parts. The summary marks the draft's first word.
        assert all(any(part.strip() in text for text in [*findings, DRAFT[:20]]) for part in underlined)

        window.go_to(DRAFT, finding.span.start)
        window.run("Show or Focus Hover")
        expect(page.locator(".monaco-hover", has_text="You usually have")).to_contain_text("█")
        page.keyboard.press("Escape")

        window.go_to(DRAFT, finding.span.start)
        expect(window.open_fixes()).to_contain_text("(risk ")
        page.keyboard.press("Enter")
        window.await_saved(draft, expected.one_fixed)

        panel.get_by_role("button", name=f"Preview small edits ({expected.changes}").click()
        expect(panel.locator(".tick ins").first).to_be_visible()
        assert draft.read_text(encoding="utf-8") == expected.one_fixed
        panel.get_by_role("button", name="Make the ticked changes").click()
        expect(panel.locator(".tick")).to_have_count(0)
        window.run("View: Focus Active Editor Group")
        window.await_saved(draft, expected.all_fixed)
        expect(window.risk).to_contain_text(percent(expected.risk_when_fixed))
        # The chart's last point comes with the full check, a moment after the estimate.
        expect(panel.locator("polyline")).to_have_attribute("points", re.compile(r"\S+ \S+ \S+"))
        depths = [float(point.split(",")[1]) for point in panel.locator("polyline").get_attribute("points").split()]
        assert depths[-1] > depths[0]

        page.keyboard.press("Control+z")
        window.await_saved(draft, expected.one_fixed)

        panel.locator("button.place").first.click()
        expect(page.locator('[id="status.editor.selection"]')).to_contain_text("selected")

        for _ in range(2):
            window.run("anon-lsp: Open the Report")
        report = page.frame_locator('iframe.webview:not([src*="webviewView"])').frame_locator("#active-frame")
        expect(report.locator("svg").first).to_be_visible()
        expect(page.locator(".tab", has_text="Report on")).to_have_count(1)
        page.locator(".tab", has_text="Report on").click(button="middle")

        window.run("anon-lsp: Stop Checking This Draft")
        expect(window.risk).to_contain_text("Check my style")
        expect(page.locator(".squiggly-info")).to_have_count(0)

        window.risk.click()
        review(window, draft, expected.one_fixed)
        page.reload()
        expect(window.risk).to_contain_text("Exposed")
        keep_the_profile(window, project)
        review_a_document(window, project)

        window.run("anon-lsp: Get Started")
        expect(page.get_by_text("Show it how you write").first).to_be_visible()

    logs = list((tmp_path / "user" / "logs").rglob("*.log"))
    assert logs and not any("日本" in log.read_text(encoding="utf-8", errors="replace") for log in logs)
    assert not list((tmp_path / "home").rglob("report.html"))
