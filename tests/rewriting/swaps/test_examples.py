"""Model-written sentences, one file for each list of swaps.

In "[a/b → c/d]" each word on the left must give way to each on the right, and in "[a/b]" each to the other.
"""

import re
from pathlib import Path

import pytest

from anon_lsp.rewriting.sources.swaps.entries import read_entries
from anon_lsp.text.spans import apply_edits
from tests.rewriting.swaps.offers import proposals

MARK = re.compile(r"\[(?P<old>[^]→]+?)(?: → (?P<new>[^]]+))?\]")
EXAMPLES = [
    line
    for path in sorted((Path(__file__).parent / "examples").glob("*.txt"))
    for line in path.read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


def ids_shown(marked):
    """For each swap that the example asks for, the id of what proposes it, or None."""
    mark = MARK.search(marked)
    for old in mark["old"].split("/"):
        text = MARK.sub(old, marked)
        results = {apply_edits(text, proposal.edits): proposal.id for proposal in proposals(text) if proposal.safe}
        yield from (results.get(MARK.sub(new, marked)) for new in (mark["new"] or mark["old"]).split("/") if new != old)


@pytest.fixture(scope="module")
def shown():
    return {marked: list(ids_shown(marked)) for marked in EXAMPLES}


def test_every_example_is_swapped(shown):
    assert [marked for marked, ids in shown.items() if None in ids] == []


def test_every_swap_has_an_example(shown):
    listed = {entry.id(alternative) for entry in read_entries() for alternative in entry.alternatives}
    assert listed - {swap for ids in shown.values() for swap in ids} == set()
