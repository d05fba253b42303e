import pytest

from anon_lsp.rewriting.sources.swaps import thesaurus_proposals
from anon_lsp.text.spans import apply_edits
from tests.rewriting.swaps.offers import parsed


def menu(marked):
    text = marked.replace("[", "").replace("]", "")
    sentence = parsed(text)
    token = next(token for token in sentence.tokens if token.start == marked.index("["))
    found = thesaurus_proposals(sentence, token)
    assert not any(proposal.safe for proposal in found)
    return [apply_edits(text, proposal.edits) for proposal in found]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("The clerk [concealed] the loss.", "The clerk hid the loss."),
        ("The clerk has [concealed] the loss.", "The clerk has hidden the loss."),
        ("It was an [error].", "It was a mistake."),
        ("[Errors] are common.", "Mistakes are common."),
        ("They are [wealthier] now.", "They are richer now."),
    ],
)
def test_the_first_offer_is_inflected_and_cased(text, first):
    assert menu(text)[0] == first


def test_wordnet_covers_words_that_no_list_has():
    assert "The claim is ridiculous." in menu("The claim is [preposterous].")


def test_the_context_orders_the_menu():
    assert menu("The firm [employs] this method.")[0] == "The firm uses this method."
    assert "refused" not in menu("Sales [declined] sharply.")[0]


@pytest.mark.parametrize(
    "text",
    [
        "She works at the [Bank] of England.",
        "The [hard] drive failed.",
        "We ran a [regression] analysis.",
        "They [gave] up.",
        "It is [not] ready.",
        "We [never] agreed.",
        "It is no [big] deal.",
        "A [number] of clerks left.",
        "The [\ufffc] failed.",
    ],
)
def test_names_terms_idioms_and_negations_get_no_menu(text):
    assert menu(text) == []
