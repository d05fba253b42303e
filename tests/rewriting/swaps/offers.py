"""What the word rules make of a sentence."""

from anon_lsp.rewriting.sources.swaps import RULES
from anon_lsp.text.parser import Parser
from anon_lsp.text.spans import apply_edits


def parsed(text):
    return Parser().parse([text])[0]


def proposals(text):
    sentence = parsed(text)
    return [proposal for rule in RULES for proposal in rule(sentence)]


def check_fix(marked, *alternatives):
    """Each alternative is safely offered for the words in [brackets]."""
    before, _, rest = marked.partition("[")
    old, _, after = rest.partition("]")
    text = before + old + after
    results = {apply_edits(text, proposal.edits) for proposal in proposals(text) if proposal.safe}
    assert {before + new + after for new in alternatives} <= results


def check_no_fix(marked, family=None):
    """No safe proposal, or none of one family, touches the words in [brackets]."""
    start, end = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "").replace("]", "")
    touching = [r for r in proposals(text) if r.safe and r.focus.start < end and start < r.focus.end]
    assert [apply_edits(text, proposal.edits) for proposal in touching if family in (None, proposal.family)] == []
