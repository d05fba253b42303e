"""A phrase or clause that stands between the subject and its verb."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import (
    after,
    between,
    lowered,
    lowered_text,
    proposal,
    raised,
    raised_text,
    respelled,
)
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    NOUNS,
    STRONG_MARKS,
    SUBJECT_PRONOUNS,
    Words,
    count_finite,
    finite,
    first_of,
    follows_comma,
    has,
    has_tag,
    is_movable,
    is_negative,
    is_spliced,
    phrase,
    points_back,
    statement,
    subject,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import is_person
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.tokens import Sentence, Token

_LONGEST_MOVED = 10
_LONGEST_SUBJECT = 4
_CLAUSES = ("although", "though", "while", "when", "after", "before", "once", "because", "having")
_PHRASES = ("after", "before", "despite", "during", "like", "unlike", "throughout", "through", "upon", "by")


def _can_interrupt(sentence: Sentence, words: Words, doer: Token) -> bool:
    """Whether the opening words, put after the subject, would still be read with the verb."""
    opener, text = words[0].lower, text_of(sentence, words).lower()
    if text in listed("stance") | listed("interrupting") or text.startswith(
        ("in order to ", "because of ", "due to ", "as a result of ")
    ):
        return True
    if opener in _CLAUSES or opener in _PHRASES:
        return len(words) > 2 and (opener != "by" or words[1].tag == "VBG")
    noun = words[0].child("pobj")
    if opener == "as":
        return noun is not None and is_person(noun) and words[1].lower in ("a", "an")
    # "Clerks, in the office," would seem to say which clerks.
    single = doer.tag == "NNP" or doer.lemma in ("author", "narrator", "speaker", "writer", "poet")
    return (
        opener == "in"
        and single
        and noun is not None
        and noun.lemma in listed("under discussion") | listed("part of a work")
    )


@at_deps("prep", "advcl")
def opener_after_subject(sentence: Sentence, head: Token) -> Iterator[Proposal]:
    """ "Despite the cost, the firm went on" becomes "The firm, despite the cost, went on"."""
    main = head.head
    if main.dep != "ROOT" or head.i > main.i or main is not statement(sentence):
        return
    doer, tensed = subject(main), finite(main)
    if doer is None or tensed is None or doer.tag not in NOUNS:
        return
    doers = phrase(sentence, doer)
    words = sentence.tokens[: max(doers[0].i - 1, 0)]
    if (
        not 1 < len(words) <= _LONGEST_MOVED
        or word_at(sentence, len(words)) != ","
        or phrase(sentence, head)[0].i
        or is_spliced(main)
    ):
        return
    if (
        doers[-1] is not doer
        or doer.end + 1 != tensed.start
        or len(doers) > _LONGEST_SUBJECT
        or has(words + doers, MARKS)
    ):
        return
    if (
        has(doers, listed("quantifier") | {"a", "an", "one"})
        or has_tag(doers, ("CD",))
        or is_negative(words + doers)
        or has(words, listed("doubting"))
    ):
        return
    # The subject may lean on the opener: "After the fire, the damage", "When Ann left, her desk".
    if points_back(doers) or any(word.lemma == doer.lemma for word in words):
        return
    if count_finite(words) and not has(words[:3], SUBJECT_PRONOUNS):
        return
    if len(sentence.tokens) - tensed.i < 6:
        return
    # The opener may cover a second clause as well.
    if has(sentence.tokens, STRONG_MARKS) or any(child.dep == "conj" and subject(child) for child in main.children):
        return
    moved, spelling = lowered_text(sentence, words), raised(doers[0])
    if moved and spelling and is_movable(sentence, words) and _can_interrupt(sentence, words, doer):
        edits = respelled(doers[0], "", spelling, 0), after(doer, f", {moved},")
        yield proposal("phrase order", words, *edits, title="Move this behind the subject")


@at_words(",")
def interruption_first(sentence: Sentence, comma: Token) -> Iterator[Proposal]:
    """ "The firm, despite the cost, went on" becomes "Despite the cost, the firm went on"."""
    if not 0 < comma.i <= _LONGEST_SUBJECT or (main := statement(sentence)) is None or is_spliced(main):
        return
    doer, tensed, tokens = subject(main), finite(main), sentence.tokens
    if (
        doer is None
        or tensed is None
        or doer.i != comma.i - 1
        or first_of(doer).i
        or not follows_comma(sentence, tensed)
    ):
        return
    doers, words = tokens[: comma.i], tokens[comma.i + 1 : tensed.i - 1]
    if (
        len(words) < 2
        or has(words, MARKS)
        or has(doers, listed("quantifier"))
        or is_negative(doers + words)
        or words[0].lower in ("like", "for", "of")
    ):
        return
    if has(tokens, STRONG_MARKS) or main.child("conj") or not _can_interrupt(sentence, words, doer):
        return
    moved, spelling = raised_text(sentence, words), lowered(sentence, doers[0])
    if moved and spelling and is_movable(sentence, words):
        edits = respelled(doers[0], f"{moved}, ", spelling), between(doer, tensed, " ")
        yield proposal("phrase order", words, *edits, title="Move this to the front of the sentence")


PATTERNS = (opener_after_subject, interruption_first)
