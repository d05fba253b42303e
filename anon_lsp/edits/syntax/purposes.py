""" "To" and "in order to"."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.classes import listed
from anon_lsp.edits.syntax.editing import before, rewrite, swap, swap_all
from anon_lsp.edits.syntax.grammar import has, is_purpose, phrase, tag_at, word_at
from anon_lsp.edits.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token


@at_deps("advcl")
def purpose(sentence: Sentence, verb: Token) -> Iterator[Rewrite]:
    """ "To" becomes "in order to" where it plainly states a purpose."""
    main = verb.head
    if not is_purpose(verb) or word_at(sentence, verb.i - 1) != "to" or has(sentence.tokens, ("order",)):
        return
    to, words = sentence.tokens[verb.i - 1], phrase(sentence, verb)
    if to.i == 0:
        if word_at(sentence, words[-1].i + 1) == "," and len(words) > 2 and verb.lemma != "be":
            yield rewrite("purposes", to, swap(to, "In order to"))
        return
    previous = sentence.tokens[to.i - 1]
    if verb.i < main.i or verb.lemma not in listed("aim") or main.pos != "VERB":
        return
    if main.lemma in listed("takes infinitive"):
        return
    completes_noun = has(sentence.tokens[main.i : to.i], listed("before infinitive"))
    if previous.pos in ("NOUN", "PROPN", "ADV") and not completes_noun:
        yield rewrite("purposes", to, before(to, "in order "))


@at_words("order")
def plain_purpose(sentence: Sentence, order: Token) -> Iterator[Rewrite]:
    """ "In order to" becomes "to"."""
    if (word_at(sentence, order.i - 1), word_at(sentence, order.i + 1)) != ("in", "to"):
        return
    words = sentence.tokens[order.i - 1 : order.i + 2]
    # "What do we need in order to win" would turn into "need to win".
    previous = sentence.tokens[max(order.i - 2, 0)]
    joins_verb = previous.lemma in listed("takes infinitive") | {"be", "to"} or previous.lower in listed(
        "before infinitive"
    )
    if tag_at(sentence, order.i + 2) == "VB" and not joins_verb:
        yield rewrite("purposes", words, swap_all(words, "To" if words[0].text == "In" else "to"))


PATTERNS = (purpose, plain_purpose)
