"""Retakes the pictures in docs/images: `tests/editors/offline.sh python -m tests.editors.screenshots`."""

import io
import re
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.profile.learning import learn
from anon_lsp.settings import Settings
from anon_lsp.text.parser import Parser
from tests.editors.vscode import running_vscode
from tests.lsp.workplace import EXAMPLE, ROOT, SAMPLES, install_server, private_environment

IMAGES = ROOT / "docs" / "images"


def take(page, name):
    page.wait_for_timeout(1500)  # things fade in
    Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(
        IMAGES / f"vscode-{name}.png", optimize=True
    )


def place_of_a_habit():
    """Outside the revealing sentences, whose hovers are too long for a picture."""
    profile = learn([SAMPLES], others=None, settings=Settings(), parser=Parser()).profile
    report = Analyser(profile, Settings()).analyse(EXAMPLE, "markdown")
    habits = {habit.name for habit in report.habits if habit.present > habit.target}
    return next(
        finding.span.start
        for finding in sorted(report.findings, key=lambda f: any(s.span.overlaps(f.span) for s in report.sentences))
        if finding.habit in habits and finding.fixes
    )


def main(scratch):
    IMAGES.mkdir(exist_ok=True)
    install_server(scratch / "home")
    (scratch / "drafts").mkdir()
    draft = Path(shutil.copy(ROOT / "examples" / "draft.md", scratch / "drafts"))
    with running_vscode(draft.parent, draft, private_environment(scratch / "home"), scratch, (1200, 860)) as window:
        page, panel = window.page, window.panel
        window.risk.click()
        panel.get_by_role("button", name="Choose a folder").click()
        window.choose_folder(SAMPLES)
        expect(panel.locator("main")).to_contain_text(re.compile(r"small edits \(\d"))
        window.run("Notifications: Clear All Notifications")
        take(page, "panel")

        window.go_to(EXAMPLE, place_of_a_habit())
        window.run("Show or Focus Hover")
        expect(page.locator(".monaco-hover", has_text="You usually have")).to_be_visible()
        take(page, "hover")
        page.keyboard.press("Escape")

        panel.get_by_role("button", name="Review this draft").click()
        expect(panel.get_by_role("button", name="Write my own")).to_be_visible()
        take(page, "review")
        while not window.card_heading().startswith("Small edit"):
            window.answer("Leave it as it is")
        window.answer("small edits at once")
        take(page, "fixes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
