"""The review loop, driven through a pseudo-terminal."""

import os
import re
import signal
import time
from functools import partial
from pathlib import Path

import docx
import pexpect
import pytest

from tests.cli.harness import COMMAND, DRAFT, write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
QUESTION = r"\? \[[a-z\d,]+,\?\] "


class Terminal:
    def __init__(self, *arguments):
        environment = os.environ | {"TERM": "dumb", "NO_COLOR": "1"}
        command = [*COMMAND[1:], "review", *map(str, arguments)]
        # A test run that was started in the background ignores Ctrl-C, and its children would too.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        self.child = pexpect.spawn(COMMAND[0], command, env=environment, encoding="utf-8", timeout=180, preexec_fn=heed)
        self.shown = self.wait()

    def wait(self, prompt=QUESTION):
        self.child.expect([prompt, pexpect.EOF])
        self.shown = " ".join(self.child.before.split())
        return self.shown

    def press(self, keys, prompt=QUESTION):
        self.child.sendline(keys)
        return self.wait(prompt)

    def skip_to(self, heading):
        while heading not in self.shown:
            self.press("n")

    @property
    def item(self):
        return re.search(r"Small edit at \S+\d", self.shown)[0]

    @property
    def status(self):
        self.child.close()
        return self.child.exitstatus


def test_accept_refuse_undo_and_write_at_the_end(draft):
    terminal = Terminal(draft)
    terminal.skip_to("Small edit")
    refused = terminal.item
    terminal.press("n")
    undone, shown = terminal.item, terminal.shown
    assert "risk" in terminal.press("y") and len({refused, undone, terminal.item}) == 3
    assert terminal.press("u").partition("Small edit")[2] == shown.partition("Small edit")[2]
    terminal.press("y")
    assert "[-" in terminal.press("a")
    assert "Small edit" not in terminal.press("y")
    assert "Write" in terminal.press("q") and draft.read_text() == DRAFT
    assert "Wrote draft.md" in terminal.press("y") and terminal.status == 0
    assert draft.read_text() != DRAFT


def test_a_leak_is_reworded_and_ctrl_c_loses_neither_the_draft_nor_the_work(draft):
    source = write(draft, f"{DRAFT}\nWrite to tips@example.org today.\n").read_text()
    terminal = Terminal(draft)
    assert "Leak" in terminal.shown and "Write to tips@example.org today." in terminal.shown
    terminal.press("e", "Your version: Write to")
    assert "Leak" not in terminal.press("\x15Please look into it.")
    time.sleep(0.5)  # readline misses a signal that comes between its prompt and its wait
    terminal.child.sendintr()
    assert "Write" in terminal.wait()
    write(draft, source + "Saved meanwhile.")
    assert "changed in the meantime" in terminal.press("y")
    terminal.press("o", "File: ")
    terminal.press("\x15kept.md")
    terminal.press("y")
    assert terminal.status == 130 and draft.read_text() == source + "Saved meanwhile."
    assert Path("kept.md").read_text() == f"{DRAFT}\nPlease look into it.\n"


def test_a_document_ends_as_a_clean_copy(run, draft):
    document = docx.Document()
    for paragraph in DRAFT.split("\n\n")[1:]:
        document.add_paragraph(" ".join(paragraph.split()))
    document.core_properties.author = "Jane Doe"
    document.save("letter.docx")
    original, terminal = Path("letter.docx").read_bytes(), Terminal("letter.docx")
    terminal.skip_to("Small edit")
    terminal.press("y")
    assert "clean copy" in terminal.press("q")
    assert "Leak" not in terminal.press("y") and terminal.status == 0
    assert Path("letter.docx").read_bytes() == original
    assert docx.Document("document.docx").core_properties.author != "Jane Doe"
    assert run("prose", "document.docx").out != run("prose", "letter.docx").out


def test_with_no_terminal_it_says_so(run, draft):
    outcome = run("review", draft)
    assert outcome.status == 2 and "needs a terminal" in outcome.err
