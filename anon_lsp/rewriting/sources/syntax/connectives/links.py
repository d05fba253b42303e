"""Connectives within a sentence, swapped or dropped where they stand."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import drop, proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.parse.connective_table import LONGEST, Connective, connectives, has_trait
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    count_finite,
    finite,
    follows_comma,
    has,
    is_negative,
    is_spliced,
    subject,
    tag_at,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "connectives"
_RESULTS = ("therefore", "thus", "hence", "consequently")


@at_words(*_RESULTS)
def result_adverb(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "And therefore", "and thus", "and hence" or "and so"."""
    if word.i < 2 or not word.text.islower() or word_at(sentence, word.i + 1) in MARKS | {"far", "the", ""}:
        return
    previous, following = sentence.tokens[word.i - 1], sentence.tokens[word.i + 1]
    others: tuple[str, ...]
    if previous.lower == "and":
        others = (*_RESULTS, "so") if following.tag in ("PRP", "VBZ", "VBP", "MD") else _RESULTS
    elif previous.text == "," and following.tag == "VBG":
        others = ("thus", "thereby") if word.lower == "thus" else ("thus",)
    elif previous.pos in ("AUX", "PRON", "NOUN", "PROPN") and (
        following.pos in ("VERB", "AUX", "ADJ") or (previous.pos == "AUX" and following.lower in ("not", "a", "an"))
    ):
        others = ("therefore", "thus", "consequently")
    else:
        return
    for other in others:
        if not has(sentence.tokens, (other,)):
            yield proposal(_FAMILY, word, swap(word, other))


def _stand_ins(sentence: Sentence, found: Connective, mark: Token, end: Token, main: Token) -> list[str]:
    """What can replace a connective that lies between two marks."""
    tokens = sentence.tokens
    before_verb = end.i < main.i and not is_spliced(main)
    if found.words == "then":
        infers = before_verb and tag_at(sentence, end.i + 1) in ("VBZ", "VBP", "MD") and not has(tokens, ("if",))
        return ["therefore"] if infers else []
    # In "It rained, however, we went", the word links two clauses, which "though," cannot.
    within = before_verb or tokens[mark.i - 1].pos == "AUX" or end.text == "." or count_finite(tokens) == 1
    if "aside" in found.traits and (within or found.words.startswith("for ")):
        return [other for other in found.alternatives if has_trait(other, "aside")]
    return []


@at_words(",", "(", "—")
def swap_aside(sentence: Sentence, mark: Token) -> Iterator[Proposal]:
    """Between commas, a connective gives way to one of like sense: "however" or "though", "then" or "therefore"."""
    tokens, main = sentence.tokens, sentence.root
    end = next((token for token in tokens[mark.i + 2 : mark.i + LONGEST + 1] if token.text in (",", ".")), None)
    if end is None or main is None or mark.i == 0:
        return
    words = tokens[mark.i + 1 : end.i]
    if found := connectives().get(text_of(sentence, words)):
        for other in _stand_ins(sentence, found, mark, end, main):
            if not has(tokens, (other,)):
                yield proposal(_FAMILY, words, swap_all(words, other))


@at_words("but")
def but_yet(sentence: Sentence, but: Token) -> Iterator[Proposal]:
    """ "But" before a second verb, adjective or clause becomes "yet"."""
    first = but.head
    second = next((child for child in first.children if child.dep == "conj" and child.i > but.i), None)
    if but.dep != "cc" or second is None or but.i < 2 or not but.text.islower():
        return
    # After "not", "but" corrects where "yet" would concede.
    earlier, later = sentence.tokens[: but.i], sentence.tokens[but.i + 1 :]
    if (
        is_negative(earlier)
        or earlier[-1].tag in ("JJR", "RBR")
        or has(sentence.tokens, ("yet", "though", "although", "sorry", "just", "?"))
    ):
        return
    if has(
        later[:3], ("also", "rather", "instead", "then", "still", ",", "if", "when", "as", "because", "since", "while")
    ):
        return
    if second.lemma in ("say", "add", "note", "tell") or has(later[:3], ("nonetheless", "nevertheless")):
        return
    # "Yet" tells of a surprise, which suits two things said of one subject.
    doer, again = subject(first), subject(second)
    one_subject = doer is not None and (again is None or again.lower == doer.lower) and first.lemma != "include"
    if (one_subject and finite(first) and finite(second)) or first.tag == second.tag == "JJ":
        yield proposal("links between clauses", but, swap(but, "yet"))


@at_words("thus", "thereby")
def drop_thereby(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ ", thereby forcing" becomes ", forcing"."""
    if follows_comma(sentence, word) and tag_at(sentence, word.i + 1) == "VBG":
        yield proposal(_FAMILY, word, drop(sentence, word), title=f"Drop “{word.lower}”")


PATTERNS = (result_adverb, swap_aside, but_yet, drop_thereby)
