"""Connectives within a sentence, swapped or dropped where they stand."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.editing import drop, rewrite, swap, swap_all
from anon_lsp.edits.syntax.grammar import (
    MARKS,
    count_finite,
    finite,
    has,
    is_negative,
    subject,
    tag_at,
    text_of,
    word_at,
)
from anon_lsp.edits.syntax.patterns import at_words
from anon_lsp.text.tokens import Sentence, Token

_HABIT = "connectives"
_RESULTS = ("therefore", "thus", "hence", "consequently")
_ASIDES = {"for example": "for instance", "for instance": "for example", "however": "though", "though": "however"}


@at_words(*_RESULTS)
def result_adverb(sentence: Sentence, word: Token) -> Iterator[Rewrite]:
    """ "And therefore", "and thus", "and hence" or "and so"."""
    if word.i < 2 or not word.text.islower() or word_at(sentence, word.i + 1) in MARKS | {"far", "the", ""}:
        return
    previous, following = sentence.tokens[word.i - 1], sentence.tokens[word.i + 1]
    others: tuple[str, ...]
    if previous.lower == "and":
        others = (*_RESULTS, "so") if following.tag in ("PRP", "VBZ", "VBP", "MD") else _RESULTS
    elif previous.text == "," and following.tag == "VBG":
        others = ("thus", "thereby") if word.lower == "thus" else ("thus",)
    elif previous.pos in ("AUX", "PRON", "NOUN") and following.pos in ("VERB", "AUX", "ADJ"):
        others = ("therefore", "thus", "consequently")
    else:
        return
    for other in others:
        if not has(sentence.tokens, (other,)):
            yield rewrite(_HABIT, word, swap(word, other))


@at_words("example", "instance", "however", "though")
def swap_aside(sentence: Sentence, last: Token) -> Iterator[Rewrite]:
    """Between commas, "for example" or "for instance", and "however" or "though"."""
    words = sentence.tokens[max(last.i - (last.pos == "NOUN"), 0) : last.i + 1]
    other = _ASIDES.get(text_of(sentence, words))
    set_off = word_at(sentence, words[0].i - 1) in (",", "(", "—") and word_at(sentence, last.i + 1) in (",", ".")
    # In "It rained, however, we went", the word links two clauses, which "though," cannot.
    if (
        other
        and set_off
        and (last.pos == "NOUN" or count_finite(sentence.tokens) == 1 or word_at(sentence, last.i + 1) == ".")
    ):
        yield rewrite(_HABIT, words, swap_all(words, other))


@at_words("but")
def but_yet(sentence: Sentence, but: Token) -> Iterator[Rewrite]:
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
    # "Yet" tells of a surprise, which suits two things said of one subject.
    doer, again = subject(first), subject(second)
    one_subject = doer is not None and (again is None or again.lower == doer.lower) and first.lemma != "include"
    if (one_subject and finite(first) and finite(second)) or first.tag == second.tag == "JJ":
        yield rewrite("links between clauses", but, swap(but, "yet"))


@at_words("thus", "thereby")
def drop_thereby(sentence: Sentence, word: Token) -> Iterator[Rewrite]:
    """ ", thereby forcing" becomes ", forcing"."""
    if word_at(sentence, word.i - 1) == "," and tag_at(sentence, word.i + 1) == "VBG":
        yield rewrite(_HABIT, word, drop(sentence, word), title=f"Drop “{word.lower}”")


PATTERNS = (result_adverb, swap_aside, but_yet, drop_thereby)
