"""A wider menu of synonyms, for the writer to choose from. None of them is safe in bulk."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.swaps.collocations import in_compound
from anon_lsp.rewriting.sources.swaps.forms import in_form_of
from anon_lsp.rewriting.sources.swaps.guards import Site, guard
from anon_lsp.rewriting.sources.swaps.sites import is_plain_prose
from anon_lsp.rewriting.sources.swaps.spelling import AMERICAN, other_spellings
from anon_lsp.rewriting.sources.swaps.swaps import alternatives, matches
from anon_lsp.rewriting.sources.wording import replacement
from anon_lsp.rewriting.word_pairs import TIGHT, bond
from anon_lsp.text.dictionary import is_word, zipf
from anon_lsp.text.tables import sorted_table
from anon_lsp.text.tokens import Sentence, Token

FAMILY = "word choices"
# Fits count in hundredths: out of context, a close synonym has about 120. No menu beats a doubtful one.
MIN_BEST_FIT, MIN_FIT = 100, 60
GUARDED_SWAP = 60
WRONG_FRAME = -60
PER_UNIT_OF_TOPIC = 50
HEARD_PAIR, LOST_PAIR, LOST_TIGHT_PAIR = 8, -12, -30
CONTEXT_TOKENS = 10
MAX_TOPICAL_ZIPF = 5.6
_CONTENT = ("NOUN", "VERB", "ADJ", "ADV")
_FRAMES = {"o": "obj=*", "c": "ccomp=* next=that", "i": "$to", "n": "$intransitive !:relcl"}

Vector = NDArray[np.float64]


def thesaurus_proposals(sentence: Sentence, token: Token) -> list[Proposal]:
    """Synonyms in the token's own form, best fit first. None for a name or part of a term of art."""
    site = Site(sentence, token, token)
    if token.pos not in _CONTENT or not guard("$open_to_synonyms")(site) or not is_plain_prose(site):
        return []
    if in_compound(*site) or _in_listed_phrase(site):
        return []
    ranked = sorted(_fits(site).items(), key=lambda item: -item[1])
    if not ranked or ranked[0][1] < MIN_BEST_FIT:
        return []
    menu = (replacement(*site, new) for new, fit in ranked if fit >= MIN_FIT)
    return [Proposal(FAMILY, token.span, edits, safe=False, id="swaps/thesaurus") for edits in menu if edits]


def _in_listed_phrase(site: Site) -> bool:
    phrases = (at for at, _ in matches(site.sentence) if at.first is not at.last)
    return any(at.first.i <= site.first.i <= at.last.i for at in phrases)


def _fits(site: Site) -> dict[str, float]:
    sentence, token, _ = site
    lemma = token.lemma.lower()
    american, variety = other_spellings().get(lemma, (lemma, ""))
    listed = sorted_table("thesaurus.tsv.gz").get(f"{american if variety == AMERICAN else lemma} {token.pos}")
    if listed is None:
        return {}
    guarded = {new for at, entry in matches(sentence) if at == site for _, new in alternatives(at, entry)}
    frame = next((letter for letter, test in _FRAMES.items() if token.pos == "VERB" and guard(test)(site)), "")
    topic, fits = _topic(site), {}
    for synonym, fit, frames in (row.split(":") for row in listed.split(",")):
        new = _inflected(token, lemma, synonym)
        if new is None or new == token.lower or (" " in new and guard("dobj=PRP")(site)):
            continue
        fits[new] = (
            int(fit)
            + GUARDED_SWAP * (new in guarded)
            + WRONG_FRAME * (frame not in frames)
            + PER_UNIT_OF_TOPIC * _closeness(topic, synonym, lemma)
            + sum(_neighbourliness(site, new))
        )
    return fits


def _inflected(token: Token, lemma: str, synonym: str) -> str | None:
    if token.tag == "NNS" and token.lower == lemma:  # "earnings", "data"
        return synonym if synonym.endswith("s") else None
    if token.tag in ("JJR", "JJS", "RBR", "RBS"):
        graded = in_form_of(token, lemma, synonym) if token.pos == "ADJ" else None
        if graded and zipf(graded) >= 3:
            return graded
        if token.lower == lemma or synonym.endswith(("er", "est")) or len(synonym) < 6:
            return None
        return f"{'more' if token.tag.endswith('R') else 'most'} {synonym}"
    new = in_form_of(token, lemma, synonym)
    return new if new and all(map(is_word, new.replace("-", " ").split())) else None


def _neighbourliness(site: Site, new: str) -> Iterator[int]:
    """Per side: whether the new word is heard beside the neighbour, given how the old one was."""
    sentence, token, _ = site
    words = new.split()
    before, after = sentence.tokens[max(token.i - 1, 0) : token.i], sentence.tokens[token.i + 1 : token.i + 2]
    pairs = [((t.lower, token.lower), (t.lower, words[0])) for t in before if t.lower not in ("a", "an")]
    pairs += [((token.lower, t.lower), (words[-1], t.lower)) for t in after]
    for old_pair, new_pair in pairs:
        if bond(*new_pair) is not None:
            yield HEARD_PAIR
        elif (old := bond(*old_pair)) is not None:
            yield LOST_TIGHT_PAIR if old >= TIGHT - 2 else LOST_PAIR


@lru_cache(maxsize=2048)
def _vector(word: str) -> Vector | None:
    digits = sorted_table("word-vectors.tsv.gz").get(word)
    if digits is None:
        return None
    vector: Vector = np.array([int(digit, 16) - 7.5 for digit in digits])
    return vector / float(np.linalg.norm(vector))


def _topic(site: Site) -> Vector | None:
    """The direction of the telling words nearby. Those joined to the token by grammar count double."""
    sentence, token, _ = site
    near = sentence.tokens[max(token.i - CONTEXT_TOKENS, 0) : token.i + CONTEXT_TOKENS + 1]
    telling = [t for t in near if t.pos in _CONTENT and t.lemma != token.lemma and zipf(t.lemma) < MAX_TOPICAL_ZIPF]
    telling += [t for t in telling if t.head is token or token.head is t]
    vectors = [vector for t in telling if (vector := _vector(t.lemma.lower())) is not None]
    if not vectors:
        return None
    total: Vector = np.sum(vectors, axis=0)
    return total / float(np.linalg.norm(total))


def _closeness(topic: Vector | None, synonym: str, lemma: str) -> float:
    """How much nearer to the topic the synonym lies than the word itself, which blends all its senses."""
    new, old = _vector(synonym), _vector(lemma)
    return 0.0 if topic is None or new is None or old is None else float(topic @ (new - old))
