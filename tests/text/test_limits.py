"""Absurd input, read in a process with a cap on its memory and its processor time."""

import subprocess
import sys

import pytest

pytest.importorskip("resource")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from anon_lsp.errors import UserError
from anon_lsp.text.prose import prose_spans
try:
    prose_spans({source}, {syntax!r})
    print("read")
except UserError as error:
    print(error)
"""


def outcome(syntax, source):
    script = CAPPED.format(source=source, syntax=syntax)
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    ("syntax", "source"),
    [
        ("markdown", "'>' * 100_000 + ' a'"),
        ("markdown", "'- ' * 50_000 + 'a'"),
        ("latex", "'{' * 100_000 + 'a' + '}' * 100_000"),
        ("latex", r"'\\begin{itemize}' * 50_000"),
        ("html", "'<div>' * 100_000"),
        ("org", r"'#+begin_quote\n' * 50_000"),
        ("rst", "'- ' * 50_000 + 'a'"),
        ("mail", r"''.join(f'Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n' for n in range(2000))"),
    ],
)
def test_absurd_nesting_is_refused(syntax, source):
    assert "nested more than 200 levels" in outcome(syntax, source)


@pytest.mark.parametrize(
    ("syntax", "source"),
    [("org", "'a ' + '_' * 50_000"), ("org", "'a ' + '/' * 50_000"), ("markdown", r"'<div\n' * 20_000")],
)
def test_endless_openings_are_read_within_the_cap(syntax, source):
    assert outcome(syntax, source) == "read\n"
