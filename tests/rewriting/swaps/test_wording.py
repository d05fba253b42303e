import pytest

from anon_lsp.rewriting.sources.wording import deletion, indefinite_article, replacement
from anon_lsp.text.inflection import inflect
from anon_lsp.text.spans import apply_edits
from tests.rewriting.swaps.offers import parsed


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("an", "old honest hour unusual unimportant uninformed umbrella 8 11 18,000 1800 onerous"),
        ("a", "large house useful unique unit usual european one-off 1 110 180 year"),
        (None, "\ufffc FBI x $5 html"),
    ],
)
def test_indefinite_article(article, words):
    assert {word: indefinite_article(word) for word in words.split()} == dict.fromkeys(words.split(), article)


@pytest.mark.parametrize(
    ("text", "dropped", "result"),
    [
        ("It was a very old pump.", (3, 3), "It was an old pump."),
        ("We saw a very honest clerk.", (3, 3), "We saw an honest clerk."),
        ("An extremely large bill came.", (1, 1), "A large bill came."),
        ("However, nobody listened.", (0, 1), "Nobody listened."),
        ("They ran a very \ufffc job.", (3, 3), None),
        ("However, iPhones broke.", (0, 1), None),
    ],
)
def test_deletion(text, dropped, result):
    sentence = parsed(text)
    edits = deletion(sentence, *(sentence.tokens[i] for i in dropped))
    assert (edits and apply_edits(text, edits)) == result


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [
        ("try", "VBZ", "tries"),
        ("occur", "VBN", "occurred"),
        ("see", "VBG", "seeing"),
        ("show", "VBN", "shown"),
        ("carry out", "VBD", "carried out"),
        ("point of view", "NNS", "points of view"),
        ("police officer", "NNS", "police officers"),
        ("child", "NNS", "children"),
        ("big", "JJR", "bigger"),
    ],
)
def test_inflection(lemma, tag, form):
    assert inflect(lemma, tag) == form


@pytest.mark.parametrize(
    ("text", "new", "result"),
    [
        ("The kids' drawings were lost.", "children", None),
        ("The children's drawings were lost.", "kids", None),
        ("The kids' drawings were lost.", "youngsters", "The youngsters' drawings were lost."),
        ("The manager's drawings were lost.", "boss", "The boss's drawings were lost."),
    ],
)
def test_a_possessive_keeps_the_apostrophe_that_it_needs(text, new, result):
    sentence = parsed(text)
    edits = replacement(sentence, sentence.tokens[1], sentence.tokens[1], new)
    assert (edits and apply_edits(text, edits)) == result


def test_a_small_first_word_before_names_makes_no_heading():
    sentence = parsed("\ufffc said Acme Pumps Limited")
    edits = replacement(sentence, sentence.tokens[1], sentence.tokens[1], "stated")
    assert apply_edits(sentence.text, edits) == "\ufffc stated Acme Pumps Limited"
