"""What is said again, or left out, after "and"."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import before, drop, proposal
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    MARKS,
    NOUNS,
    SUBJECTS,
    conjunction_before,
    count_finite,
    finite,
    first_of,
    has,
    has_tag,
    is_negative,
    last_of,
    phrase,
    statement,
    subject,
    tag_at,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_abstract, is_thing
from anon_lsp.rewriting.sources.syntax.patterns import at_deps
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "repeated words"


@at_deps("conj")
def repeated_to(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "To read and to write" or "to read and write"."""
    first = second.head
    if first.tag != "VB" or second.tag != "VB" or word_at(sentence, first.i - 1) != "to" or subject(second):
        return
    link = conjunction_before(sentence, second)
    if link is None or link.lower != "and" or is_negative(sentence.tokens[: link.i]):
        return
    if word_at(sentence, first.i - 2) == "both":
        return
    if any(word.lemma in listed("refusing") for word in sentence.tokens[: first.i]):
        return
    left = sentence.tokens[first.i + 1 : link.i]
    if has(left, MARKS | {"and", "to"}) or any(word.pos in ("VERB", "AUX") for word in left):
        return
    if second.i == link.i + 2 and word_at(sentence, link.i + 1) == "to":
        to = sentence.tokens[link.i + 1]
        yield proposal(_FAMILY, to, drop(sentence, to), title="Drop the second “to”")
    elif (
        second.i == link.i + 1
        and len(left) > 1
        and second.child("dobj", "prep", "acomp")
        and first.lemma not in listed("leads into")
    ):
        # After a modal or a plural subject, the second verb may as well be that one's partner.
        governors = [finite(token) for token in first.ancestors()]
        sure = all(tensed is None or tensed.tag in ("VBZ", "VBD") or tensed.lemma == "be" for tensed in governors)
        if (
            sure
            and first.head.lemma not in ("have", "get", "go", "use", "need")
            and not has_tag(sentence.tokens[: first.i], ("VB",))
        ):
            yield proposal(_FAMILY, (link, second), before(second, "to "), title="Repeat “to”")


@at_deps("conj")
def repeated_article(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "The costs and the benefits" or "the costs and benefits"."""
    first = second.head
    if first.tag not in COMMON_NOUNS or second.tag != first.tag or not (link := conjunction_before(sentence, second)):
        return
    article = word_at(sentence, first.i - 1)
    if (
        link.lower != "and"
        or link.i != first.i + 1
        or article not in ("the", "our", "their", "your", "its", "his", "my")
    ):
        return
    # "The owner and manager" is one person, "the owner and the manager" two.
    if not is_thing(first) or not is_thing(second):
        return
    if not sentence.text[first.start : second.end].islower() or word_at(sentence, first.i - 2) in ("both", "between"):
        return
    if first.dep in ("compound", "nmod") or (first.dep in SUBJECTS and first.tag != "NNS"):
        return
    if f"{first.lemma} {second.lemma}" in listed("fixed pair"):
        return
    if tag_at(sentence, second.i + 1) in NOUNS | {"POS", "HYPH"}:
        return
    # The tagger takes the verb in "takes the keys and leaves" for a noun, too.
    surely_noun = (
        word_at(sentence, second.i + 1) == "of"
        or is_abstract(second)
        or (second.tag == "NNS" and not has_tag(sentence.tokens[: first.i], ("VBZ",)))
    )
    if second.i == link.i + 1 and surely_noun and tag_at(sentence, second.i + 1) not in ("VBN", "VBG", "WDT", "TO"):
        yield proposal(_FAMILY, (link, second), before(second, f"{article} "), title=f"Repeat “{article}”")
    elif (
        second.i == link.i + 2
        and word_at(sentence, link.i + 1) == article
        and word_at(sentence, second.i + 1) in (".", ",", ";")
    ):
        again = sentence.tokens[link.i + 1]
        yield proposal(_FAMILY, again, drop(sentence, again), title=f"Drop the second “{article}”")


def _is_only_host(sentence: Sentence, preposition: Token) -> bool:
    """Whether a noun after "and" can only be a second object of the preposition, and of no word before it."""
    host = preposition.head
    return host is statement(sentence) or (
        host.pos in ("VERB", "ADJ") and host.dep != "relcl" and host.i + 1 == preposition.i
    )


@at_deps("conj")
def repeated_preposition(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "For the staff and for the public" or "for the staff and the public"."""
    first = second.head
    preposition = first.head if first.dep == "pobj" else first
    if preposition.lower not in ("in", "for", "on", "about", "from", "with", "to", "at", "through", "by"):
        return
    if preposition.tag != "IN":
        return
    link, noun = conjunction_before(sentence, second), preposition.child("pobj")
    if link is None or noun is None or link.lower != "and" or link.i != noun.i + 1:
        return
    if not 0 < noun.i - preposition.i < 5:
        return
    left, start = sentence.tokens[preposition.i : link.i], sentence.tokens[link.i + 1]
    if has(left, MARKS | {"both"}) or has(sentence.tokens[: preposition.i], ("both", "between")):
        return
    if is_negative(sentence.tokens[: link.i]):
        return
    if first is preposition and start is second and second.lower == first.lower:
        other = second.child("pobj")
        if (
            other
            and other.tag in NOUNS
            and noun.tag in NOUNS
            and other.i - second.i < 5
            and (left[1].tag == first_of(other).tag)
        ):
            yield proposal(_FAMILY, second, drop(sentence, second), title=f"Drop the second “{second.lower}”")
    elif (
        first is noun
        and second.tag in NOUNS
        and _is_only_host(sentence, preposition)
        and preposition.lower not in ("by", "with")
    ):
        parallel = start.tag in ("DT", "PRP$") or (left[1] is first and start is second and first.tag == second.tag)
        parallel = (
            parallel
            and not has(sentence.tokens, listed("together"))
            and preposition.head.lemma not in listed("together")
        )
        parallel = (
            parallel and f"{first.lemma} {second.lemma}" not in listed("fixed pair") and first.lower != second.lower
        )
        if (
            parallel
            and word_at(sentence, phrase(sentence, second)[-1].i + 1) in (".", ";")
            and not count_finite(phrase(sentence, second))
            and not (start is second and last_of(second) is not second)
        ):
            yield proposal(
                _FAMILY, (link, start), before(start, f"{preposition.lower} "), title=f"Repeat “{preposition.lower}”"
            )


@at_deps("conj")
def repeated_modal(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Will check the roof and will fix it" or "will check the roof and fix it"."""
    first = second.head
    modal = finite(first)
    if modal is None or modal.lower not in ("will", "should", "must", "would") or modal.i != first.i - 1:
        return
    link = conjunction_before(sentence, second)
    if link is None or link.lower != "and" or second.tag != "VB" or subject(second) or is_negative(sentence.tokens):
        return
    left = sentence.tokens[first.i + 1 : link.i]
    if len(left) < 2 or has(left, MARKS | {"and"}) or any(word.pos in ("VERB", "AUX") for word in left):
        return
    if second.i == link.i + 1 and word_at(sentence, second.i + 1) not in MARKS:
        yield proposal(_FAMILY, (link, second), before(second, f"{modal.lower} "), title=f"Repeat “{modal.lower}”")
    elif second.i == link.i + 2 and word_at(sentence, link.i + 1) == modal.lower:
        again = sentence.tokens[link.i + 1]
        yield proposal(_FAMILY, again, drop(sentence, again), title=f"Drop the second “{modal.lower}”")


@at_deps("conj")
def repeated_auxiliary(sentence: Sentence, second: Token) -> Iterator[Proposal]:
    """ "Was checked in May and was sold" or "was checked in May and sold"; so too for "has"."""
    first = second.head
    helper = finite(first)
    if (
        first.tag != "VBN"
        or second.tag != first.tag
        or helper is None
        or helper.i != first.i - 1
        or not helper.text.isalpha()
    ):
        return
    link = conjunction_before(sentence, second)
    if link is None or link.lower != "and" or subject(second) or is_negative(sentence.tokens[: second.i]):
        return
    left = sentence.tokens[first.i + 1 : link.i]
    if len(left) < 2 or has(left, MARKS | {"and"}) or any(word.pos in ("VERB", "AUX") for word in left):
        return
    # In "was hit by a car and died", the second verb is no passive.
    passive = helper.dep == "auxpass"
    if passive and (
        second.lemma not in listed("passivising")
        or second.child("dobj", "ccomp")
        or tag_at(sentence, second.i + 1) != "IN"
    ):
        return
    if (
        first.lemma in ("be", "go")
        or helper.lemma not in ("be", "have")
        or has(sentence.tokens[: first.i], listed("quantifier"))
    ):
        return
    if second.i == link.i + 1 and word_at(sentence, second.i + 1) not in MARKS:
        yield proposal(_FAMILY, (link, second), before(second, f"{helper.lower} "), title=f"Repeat “{helper.lower}”")
    elif (
        second.i == link.i + 2
        and (again := sentence.tokens[link.i + 1]).text == helper.text
        and again.dep == helper.dep
    ):
        yield proposal(_FAMILY, again, drop(sentence, again), title=f"Drop the second “{helper.lower}”")


PATTERNS = (repeated_to, repeated_article, repeated_preposition, repeated_modal, repeated_auxiliary)
