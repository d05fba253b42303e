"""What holds whatever the words are."""

import re
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from anon_lsp.rewriting.sources.swaps import RULES, thesaurus_proposals
from anon_lsp.rewriting.sources.swaps.entries import read_entries
from anon_lsp.text.spans import apply_edits
from tests.rewriting.swaps.offers import parsed

LISTED = sorted({entry.lemma for entry in read_entries()})
GLUE = ["the", "a", "an", "we", "it's", "is", "not", "don't", "I'd", "3", "5%", "İß", "\ufffc", ",", "(", '"', "."]
WORDS = st.lists(st.sampled_from(LISTED) | st.sampled_from(GLUE), min_size=1, max_size=12)
CASES = st.sampled_from([str, str.capitalize, str.upper, str.title])
NEGATION = re.compile(r"\b(?:not|no|never|nobody|cannot)\b|n't", re.IGNORECASE)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(WORDS, CASES)
def test_edits_are_in_bounds_and_spare_code_and_negations(words, case):
    text = case(" ".join(words))
    sentence = parsed(text)
    found = [proposal for rule in RULES for proposal in rule(sentence)]
    found += [proposal for token in sentence.tokens for proposal in thesaurus_proposals(sentence, token)]
    for proposal in found:
        assert 0 <= proposal.focus.start < proposal.focus.end <= len(text)
        assert all(first.end <= second.start for first, second in pairwise(proposal.edits))
        result = apply_edits(text, proposal.edits)
        assert result != text
        assert result.count("\ufffc") == text.count("\ufffc")
        assert len(NEGATION.findall(result)) == len(NEGATION.findall(text))
