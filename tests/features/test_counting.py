import numpy as np
import pytest

from anon_lsp.features.counting import sentence_features
from anon_lsp.features.phrases import phrase_hashes, thinned_phrase_hashes
from anon_lsp.features.pieces import count_piece, cut_evenly, cut_pieces
from anon_lsp.features.usage import habit_counts
from anon_lsp.text.language import is_english


@pytest.mark.parametrize(
    ("text", "habit"),
    [
        ("It rained; we left.", "semicolons"),
        ("We don't know.", "contractions"),
        ("The valve was closed by the night shift.", "passives"),
        ("We left in order to eat.", "“in order to”"),
        ("However, it ran.", "sentences that open with “However”"),
        ("It ran slowly.", "adverbs in -ly"),
        ("The pump failed.", "past-tense verbs"),
        ("I saw it.", "first person (I, my)"),
        ("The colour faded.", "British spellings"),
        ("The color faded.", "American spellings"),
        ("It rained, and we left.", "commas before “and”, “but” or “or”"),
        ("It ran.", "short sentences"),
    ],
)
def test_names_a_habit(parser, text, habit):
    assert sentence_features(parser.parse([text])[0])["habits"].count(habit) == 1


def test_a_possessive_is_no_contraction(parser):
    habits = sentence_features(parser.parse(["The clerk's badge is gone."])[0])["habits"]
    assert "possessives with ’s" in habits
    assert "contractions" not in habits


def test_a_draft_and_a_stored_piece_are_counted_alike(analyser, example_draft):
    sentences = analyser.read(example_draft + "\nRun `x`, then stop (twice).", "markdown").sentences
    tally, piece, vocabulary = analyser.tallier.tally(sentences), count_piece(sentences), analyser.space.vocabulary
    assert np.array_equal(tally.counts, vocabulary.count(piece))
    assert tally.extras.tolist() == habit_counts(piece, vocabulary)[-4:]


def test_cuts_keep_every_sentence_once(analyser, example_draft):
    sentences = analyser.read(example_draft * 4, "markdown").sentences
    stretches = [sentences[cut] for cut in cut_evenly(sentences)]
    assert [sentence for stretch in stretches for sentence in stretch] == sentences
    assert all(450 < sum(sentence.words for sentence in stretch) < 650 for stretch in stretches)


def test_short_documents_are_pooled(analyser, example_draft):
    sentences = analyser.read(example_draft, "markdown").sentences
    assert [piece.words for piece in cut_pieces([sentence] for sentence in sentences[:20])] == [
        sum(sentence.words for sentence in sentences[:20])
    ]


def test_stored_phrases_are_a_thin_sample(analyser, example_draft):
    sentences = analyser.read(example_draft, "markdown").sentences
    every, kept = ([key for s in sentences for key in hashes(s)] for hashes in (phrase_hashes, thinned_phrase_hashes))
    assert set(kept) < set(every)
    assert 0 < len(kept) < len(every) / 10


@pytest.mark.parametrize(
    "text",
    [
        "Le compteur était très lent, mais personne ne savait pourquoi il ne marchait plus depuis lundi. ",
        "Die Pumpe war sehr alt, und niemand wusste, was in der Nacht mit dem Wasser geschehen war. ",
        "De pomp was erg oud en we hadden geen idee wat er in de nacht met het water is gebeurd. ",
        "水泵非常旧，没有人知道夜里的水到底发生了什么事情。",
    ],
)
def test_other_languages_are_not_english_even_when_mixed_in(text, example_draft):
    foreign = text * (len(example_draft) // len(text))
    assert is_english(example_draft + text)
    assert not is_english(foreign)
    assert not is_english(example_draft + foreign)
