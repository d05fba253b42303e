"""A stored profile is attacked with more knowledge than a thief would have."""

import pytest

from anon_lsp.features.pieces import count_piece, cut_evenly
from anon_lsp.profile import store
from anon_lsp.profile.counting import stored_pieces
from anon_lsp.profile.profile import Profile
from anon_lsp.text.document import read_document
from bench.rebuilding import right_guesses
from tests.conftest import EXAMPLES

SENTENCE_WORDS = 16


@pytest.fixture(scope="module")
def document(parser):
    return read_document((EXAMPLES / "samples/allotment.md").read_text(encoding="utf-8"), "markdown", parser)


@pytest.fixture
def stored(document, tmp_path):
    store.save(Profile(stored_pieces([document.sentences])), tmp_path / "profile")
    return store.load(tmp_path / "profile").pieces[0]


def test_sentences_cannot_be_chained_back_together(document, stored):
    sentences = document.sentences[cut_evenly(document.sentences)[0]]
    attack = right_guesses(stored, sentences, SENTENCE_WORDS)
    control = right_guesses(count_piece(sentences, thinned=False), sentences, SENTENCE_WORDS)
    assert sum(control) > 0.5 * len(control), "the attack must work on a profile that keeps every phrase"
    assert len(attack) > 20 and sum(attack) < 0.1 * len(attack)


def test_no_family_holds_two_content_words_in_a_row(document, stored):
    # The habits name stock phrases, such as "a great deal", from a list that is the same for everybody.
    keys = "\n".join(key for name, family in stored.counts.items() if name != "habits" for key in family).lower()
    pairs = [
        f"{left.lower} {right.lower}"
        for sentence in document.sentences
        for left, right in zip(sentence.tokens, sentence.tokens[1:], strict=False)
        if left.pos in ("ADJ", "NOUN") and right.pos == "NOUN" and left.lower not in stored.counts["masked"]
    ]
    assert len(pairs) > 10
    assert [pair for pair in pairs if pair in keys] == []
