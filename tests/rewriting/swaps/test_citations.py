import pytest

from anon_lsp.rewriting.sources.swaps.citations import citation_commas
from anon_lsp.text.spans import apply_edits


def offered(parser, text):
    (sentence,) = parser.parse([text])
    return [(apply_edits(text, proposal.edits), proposal.group) for proposal in citation_commas(sentence)]


def test_the_comma_goes_throughout_a_document(parser):
    assert offered(parser, "Sales rose (Acme, 1999).") == [("Sales rose (Acme 1999).", "citations without a comma")]


def test_the_comma_comes_after_several_authors(parser):
    assert offered(parser, "Sales rose (Acme et al. 1999).") == [
        ("Sales rose (Acme et al., 1999).", "citations with a comma")
    ]


@pytest.mark.parametrize("text", ["It runs (on Windows 2000).", "It closed (March, 1999).", "It was in Paris, 1999."])
def test_products_dates_and_plain_prose_stay(parser, text):
    assert offered(parser, text) == []
