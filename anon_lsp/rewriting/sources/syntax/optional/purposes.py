""" "To" and "in order to"."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import has, is_purpose, phrase, tag_at, word_at
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_person
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token


@at_deps("advcl")
def purpose(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "To" becomes "in order to" or "so as to" where it plainly states a purpose."""
    main = verb.head
    if not is_purpose(verb) or word_at(sentence, verb.i - 1) != "to" or has(sentence.tokens, ("order",)):
        return
    to, words = sentence.tokens[verb.i - 1], phrase(sentence, verb)
    if to.i == 0:
        # "To round off" and "to simplify a bit" speak of the text; in "To learn it, I think, is hard", it is a subject.
        comments = (
            has(words, ("bit", "little", "off", "way", "differently")) or word_at(sentence, words[-1].i + 4) == ","
        )
        comments = comments or has(words, ("example", "examples", "illustration", "idea", "context", "analogy"))
        if word_at(sentence, words[-1].i + 1) == "," and len(words) > 2 and not comments:
            yield proposal("purposes", to, swap(to, "In order to"))
        return
    previous, earlier = sentence.tokens[to.i - 1], sentence.tokens[main.i : to.i]
    if (
        verb.i < main.i
        or main.pos != "VERB"
        or main.lemma in ("lack", "have")
        or previous.lemma in ("thing", "stuff")
        or has(earlier[-4:], ("for",))  # in "a licence for banks to trade", the banks trade
        or has(earlier, listed("before infinitive"))
        or previous.lower in ("in", "just", "only")
        or has(earlier, (",",))
        or not verb.child("dobj", "ccomp")
    ):
        return
    # "Used a key to open" states a purpose; "is used to open" and "asked a clerk to open" do not.
    tool = main.lemma == "use" and main.child("dobj") is not None
    if (main.lemma in listed("takes infinitive") and not tool) or not (
        previous.pos in ("NOUN", "PROPN", "ADV") or previous.tag == "RP"
    ):
        return
    # "Turned out to be" and "returned to find" state no purpose.
    if main.lemma == "turn" and word_at(sentence, main.i + 1) in ("out", "to"):
        return
    if verb.lemma in ("find", "discover") and not main.child("dobj"):
        return
    # In "methods to cut costs" and "told Ann to pay", the infinitive belongs to the noun.
    if previous.lemma in listed("has a use") or (previous.pos == "PROPN" and previous.dep == "dobj" and not tool):
        return
    nearer = [word for word in earlier[1:] if word.pos in ("VERB", "AUX") and word.dep != "amod"]
    deliberate = tool or main.lemma in listed("done for a purpose")
    if deliberate and verb.lemma in listed("aim") and not nearer and not is_person(previous):
        yield proposal("purposes", to, before(to, "in order "), title="Write “in order to”")
        yield proposal("purposes", to, before(to, "so as "), title="Write “so as to”")


@at_words("order")
def plain_purpose(sentence: Sentence, order: Token) -> Iterator[Proposal]:
    """ "In order to" becomes "to"."""
    if (word_at(sentence, order.i - 1), word_at(sentence, order.i + 1)) != ("in", "to"):
        return
    words = sentence.tokens[order.i - 1 : order.i + 2]
    # "What do we need in order to win" would turn into "need to win".
    previous = sentence.tokens[max(order.i - 2, 0)]
    joins_verb = previous.lemma in listed("takes infinitive") | {"be", "to"} or previous.lower in listed(
        "before infinitive"
    )
    # "It is change in order to be new" would tell what the change is to.
    joins_verb = joins_verb or (previous.pos == "NOUN" and word_at(sentence, order.i + 2) == "be")
    if tag_at(sentence, order.i + 2) == "VB" and not joins_verb:
        yield proposal("purposes", words, swap_all(words, "To" if words[0].text == "In" else "to"))


PATTERNS = (purpose, plain_purpose)
