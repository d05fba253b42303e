"""Connectives within a sentence, swapped where they stand."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.parse.connective_table import LONGEST, Connective, connectives, has_trait
from anon_lsp.rewriting.sources.syntax.parse.grammar import MARKS, count_finite, has, is_spliced, text_of, word_at
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "connectives"
_OTHER_RESULT = {"therefore": "thus", "thus": "therefore", "hence": "therefore", "consequently": "therefore"}


@at_words(*_OTHER_RESULT)
def result_adverb(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "And therefore" or "and thus"."""
    if word.i < 2 or not word.text.islower() or word_at(sentence, word.i + 1) in MARKS | {"far", "the", ""}:
        return
    previous, following = sentence.tokens[word.i - 1], sentence.tokens[word.i + 1]
    # In "was thus described", "thus" may tell how.
    before_verb = previous.pos in ("AUX", "PRON", "NOUN", "PROPN") and following.pos in ("VERB", "AUX", "ADJ")
    other = _OTHER_RESULT[word.lower]
    if (previous.lower == "and" or (before_verb and following.tag != "VBN")) and not has(sentence.tokens, (other,)):
        yield proposal(_FAMILY, word, swap(word, other))


def _stand_ins(sentence: Sentence, found: Connective, mark: Token, end: Token, main: Token) -> list[str]:
    """What can replace a connective that lies between two marks."""
    tokens = sentence.tokens
    before_verb = end.i < main.i and not is_spliced(main)
    # In "It rained, however, we went", the word links two clauses, which "though," cannot.
    within = before_verb or tokens[mark.i - 1].pos == "AUX" or end.text == "." or count_finite(tokens) == 1
    if "aside" in found.traits and (within or found.words.startswith("for ")):
        return [other for other in found.alternatives if has_trait(other, "aside")]
    return []


@at_words(",", "(", "—")
def swap_aside(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """Between commas, a connective gives way to one of like sense: "however" or "though"."""
    tokens, main = sentence.tokens, sentence.root
    end = next((token for token in tokens[mark.i + 2 : mark.i + LONGEST + 1] if token.text in (",", ".")), None)
    if end is None or main is None or mark.i == 0:
        return
    words = tokens[mark.i + 1 : end.i]
    if found := connectives().get(text_of(sentence, words)):
        for other in _stand_ins(sentence, found, mark, end, main):
            if not has(tokens, (other,)):
                yield proposal(_FAMILY, words, swap_all(words, other))


PATTERNS = (result_adverb, swap_aside)
