"""The files in cases/, each with its prose and its protected text."""

import json
from pathlib import Path

from anon_lsp.text.encoding import decode
from anon_lsp.text.spans import Span
from anon_lsp.text.syntaxes import choose_syntax

FOLDER = Path(__file__).parent / "cases"
CASES = {case["file"]: case for case in json.loads((FOLDER / "cases.json").read_bytes())}


def load(name):
    return decode((FOLDER / name).read_bytes()).text, choose_syntax(name)


def occurrences(source, texts):
    return [Span(source.index(text), source.index(text) + len(text)) for text in texts]
