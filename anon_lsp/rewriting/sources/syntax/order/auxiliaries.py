"""Which side of an auxiliary an adverb stands on."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import proposal, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import FINITE, NOUNS, is_negative, tag_at, word_at
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token


@at_deps("advmod")
def around_auxiliary(sentence: Sentence, adverb: Token) -> Iterator[Proposal]:
    """ "Has also been sold" or "also has been sold"."""
    if adverb.text not in listed("beside auxiliary") or not 0 < adverb.i < len(sentence.tokens) - 2:
        return
    if adverb.children or is_negative(sentence.tokens[adverb.i : adverb.i + 3]):
        return
    previous, following = sentence.tokens[adverb.i - 1], sentence.tokens[adverb.i + 1]
    if _is_auxiliary(previous) and following.pos in ("VERB", "AUX") and previous.head is adverb.head:
        if previous.lower in ("should", "must") or tag_at(sentence, previous.i - 1) == "PRP":
            return
        pair = previous, adverb
    elif _is_auxiliary(following) and word_at(sentence, following.i + 1) not in ("to", "and", "but", ",", "."):
        if following.lemma == "have" and tag_at(sentence, following.i + 1) != "VBN":
            return
        pair = adverb, following
    else:
        return
    if tag_at(sentence, pair[0].i - 1) in NOUNS | {"PRP"} and tag_at(sentence, pair[1].i + 1) != "RB":
        text = f"{pair[1].text} {pair[0].text}"
        yield proposal("adverb order", pair, swap_all(pair, text))


def _is_auxiliary(word: Token) -> bool:
    plain = word.text.isalpha() and word.text.islower() and word.lemma not in ("do", "get", "ought", "need")
    return plain and word.tag in FINITE and (word.dep in ("aux", "auxpass") or word.lemma == "be")


@at_words("be", "been")
def around_be(sentence: Sentence, be: Token) -> Iterator[Proposal]:
    """ "Can easily be seen" or "can be easily seen"."""
    verb = be.head
    if be.dep != "auxpass" or not 1 < be.i < verb.i <= be.i + 2:
        return
    adverb = sentence.tokens[be.i + 1 if verb.i == be.i + 2 else be.i - 1]
    pair = (be, adverb) if be.i < adverb.i else (adverb, be)
    if (
        adverb.text in listed("beside be")
        and sentence.tokens[pair[0].i - 1].dep == "aux"
        and word_at(sentence, pair[0].i - 1) != "to"
    ):
        yield proposal("adverb order", pair, swap_all(pair, f"{pair[1].text} {pair[0].text}"))


PATTERNS = (around_auxiliary, around_be)
