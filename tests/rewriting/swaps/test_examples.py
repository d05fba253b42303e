"""Model-written sentences, one file for each list of swaps.

"[old → new/other]" must be offered as safe, "[old ↛ new]" must not be, and "[old]" must be left alone.
"""

import re
from pathlib import Path

import pytest

from anon_lsp.text.spans import apply_edits
from tests.rewriting.swaps.offers import check_no_fix, proposals

MARK = re.compile(r"\[(?P<old>[^]]+?)(?: (?P<arrow>[→↛]) (?P<new>[^]]+))?\]")
EXAMPLES = [
    pytest.param(line, id=f"{path.stem}: {MARK.search(line)[0]}")
    for path in sorted((Path(__file__).parent / "examples").glob("*.txt"))
    for line in path.read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


@pytest.mark.parametrize("marked", EXAMPLES)
def test_example(marked):
    mark = MARK.search(marked)
    if not mark["arrow"]:
        check_no_fix(marked)
        return
    text = MARK.sub(mark["old"], marked)
    results = {apply_edits(text, proposal.edits) for proposal in proposals(text) if proposal.safe}
    listed = {MARK.sub(new, marked) for new in mark["new"].split("/")}
    assert listed & results == (listed if mark["arrow"] == "→" else set())
