"""Real VS Code: code-server on loopback, with the packaged extension, seen through Chromium."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright

from tests.lsp.workplace import ROOT
from tests.tools import lacking, need

VSIX = ROOT / "editors" / "vscode" / "anon-lsp.vsix"
PATIENCE_MS = 180_000
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.unicodeHighlight.ambiguousCharacters": False,
    "files.autoSave": "off",
    "telemetry.telemetryLevel": "off",
    "json.schemaDownload.enable": False,
    "git.enabled": False,
}


@contextmanager
def running_vscode(folder, draft, environment, scratch, size=(1280, 1400)):
    if not VSIX.exists():
        lacking("the packaged extension: make vsix")
    (scratch / "user" / "User").mkdir(parents=True)
    (scratch / "user" / "User" / "settings.json").write_text(json.dumps(SETTINGS))
    command = [need("code-server"), "--user-data-dir", scratch / "user", "--extensions-dir", scratch / "extensions"]
    # It runs on the first node on PATH, and needs the one that was installed with it.
    path = os.pathsep.join([os.path.dirname(need("code-server")), environment["PATH"]])
    environment = environment | {"EXTENSIONS_GALLERY": "{}", "PATH": path}
    subprocess.run([*command, "--install-extension", VSIX], env=environment, check=True, capture_output=True)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"]
    command += ["--disable-workspace-trust"]
    log = scratch / "code-server.log"
    with log.open("w") as output:
        # A group of its own, since killing the wrapper would leave node running.
        server = subprocess.Popen(
            command, env=environment, cwd=folder, stdout=output, stderr=output, start_new_session=True
        )
    try:
        address = _address_in(log, server)
        with sync_playwright() as playwright:
            only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            browser = playwright.chromium.launch(executable_path=need("chromium"), args=[only_loopback])
            page = browser.new_page(viewport={"width": size[0], "height": size[1]})
            page.set_default_timeout(PATIENCE_MS)
            expect.set_options(timeout=PATIENCE_MS)
            payload = json.dumps([["openFile", f"vscode-remote://{address}{draft}"]])
            page.goto(f"http://{address}/?{urlencode({'folder': folder, 'payload': payload})}")
            try:
                yield Window(page)
            except BaseException:
                page.screenshot(path=scratch / "failure.png")
                raise
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def _address_in(log, server):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := re.search(r"listening on http://(127\.0\.0\.1:\d+)", log.read_text())):
        assert server.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)
    return found[1]


class Window:
    def __init__(self, page):
        self.page = page
        self.risk = page.locator('[id="anon-lsp.anon-lsp.risk"]')
        self.panel = page.frame_locator('iframe.webview[src*="webviewView"]').frame_locator("#active-frame")
        self._quick_input = page.locator(".quick-input-widget input[type=text]")

    def notice(self, text):
        return self.page.locator(".notification-list-item", has_text=text)

    def _type_into_quick_input(self, text):
        self.page.locator(".part.statusbar").click(position={"x": 500, "y": 8})  # a webview would take the key
        self.page.keyboard.press("F1")
        self._quick_input.fill(text)

    def run(self, command):
        self._type_into_quick_input(f">{command}")
        self.page.locator(".quick-input-list .monaco-list-row", has_text=command).first.click()

    def open_file(self, name):
        self._type_into_quick_input(name)
        self.page.locator(".quick-input-list .monaco-list-row", has_text=name).first.click()

    def go_to(self, text, offset):
        *above, before = text[:offset].split("\n")
        line = len(above) + 1
        self._type_into_quick_input(f":{line}")
        expect(self.page.locator(".quick-input-list")).to_contain_text(f"line {line}")
        self.page.keyboard.press("Enter")
        expect(self.page.locator('[id="status.editor.selection"]')).to_have_text(f"Ln {line}, Col 1")
        for _ in before:
            self.page.keyboard.press("ArrowRight")

    def open_fixes(self):
        """Asks again if need be: VS Code drops the request when it looks for a light bulb at the same time."""
        first = self.page.locator(".action-widget .monaco-list-row.focused")
        self._repeat(lambda: self.page.keyboard.press("Control+."), first.is_visible, every_ms=3000)
        return first

    def choose_folder(self, folder):
        """The dialogue overwrites what is typed while it is still listing a folder."""
        choose = self.page.locator(".quick-input-widget").get_by_role("button", name="Choose", exact=True)
        expect(choose).to_be_visible()
        expect(self.page.locator(".quick-input-list")).to_contain_text("..")

        def try_choosing():
            self._quick_input.fill(f"{folder}/")
            self.page.wait_for_timeout(2000)
            if choose.is_visible() and self._quick_input.input_value() == f"{folder}/":
                choose.click()

        self._repeat(try_choosing, choose.is_hidden, every_ms=3000)

    def card_text(self):
        expect(self.panel.locator("blockquote")).to_be_visible()
        return self.panel.locator("blockquote").inner_html()

    def card_heading(self):
        expect(self.panel.get_by_role("button", name="Leave it as it is")).to_be_visible()
        return self.panel.locator("h2").first.text_content()

    def answer(self, title=None, key=None):
        """Waits for the next card."""
        button = self.panel.get_by_role("button", name=title) if title else self.panel.locator(f'[data-key="{key}"]')
        button.evaluate("button => button.closest('main').firstElementChild.classList.add('answered')")
        button.click()
        expect(self.panel.locator(".answered")).to_have_count(0)
        expect(self.panel.locator(".busy")).to_have_count(0)

    def await_saved(self, path, text):
        """Saves the draft in front until its file holds `text`."""
        self._repeat(lambda: self.page.keyboard.press("Control+s"), lambda: path.read_text(encoding="utf-8") == text)
        assert path.read_text(encoding="utf-8") == text

    def _repeat(self, act, is_done, every_ms=500):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not is_done() and time.monotonic() < deadline:
            act()
            self.page.wait_for_timeout(every_ms)
