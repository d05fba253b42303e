"""Where "she said" stands."""

from collections.abc import Iterator

from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.edits.syntax.editing import lowered, raised_text, respelled, rewrite, swap_all
from anon_lsp.edits.syntax.grammar import (
    MARKS,
    STRONG_MARKS,
    first_of,
    has,
    independent,
    is_movable,
    is_negative,
    phrase,
    points_back,
    statement,
    subject,
    text_of,
    word_at,
)
from anon_lsp.edits.syntax.moving import to_end
from anon_lsp.edits.syntax.patterns import at_words
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_HABIT = "reported speech"
_VERBS = ("said", "says", "added", "noted", "explained", "argued", "argues")
_LONGEST_SOURCE = 5


@at_words(*_VERBS)
def closing_source(sentence: Sentence, verb: Token) -> Iterator[Rewrite]:
    """ "Sales rose, she said" becomes "She said that sales rose"."""
    doer, tokens = subject(verb), sentence.tokens
    if verb.i != len(tokens) - 2 or doer is None or verb is not statement(sentence):
        return
    source = tokens[first_of(doer).i : verb.i + 1]
    report = tokens[: max(source[0].i - 1, 0)]
    if word_at(sentence, source[0].i - 1) != "," or len(source) > _LONGEST_SOURCE + 1 or has(source, MARKS):
        return
    if is_negative(source):
        return
    # With "I" or "we" in it, the report is the speaker's own words.
    if has(report, STRONG_MARKS | {'"', "i", "we", "our", "my", "us", "me", "you", "your"}):
        return
    if not (main := independent(report)):
        return
    speaker = subject(main)
    if speaker is None or first_of(speaker).i != 0 or tokens[0].lower == "that" or not is_movable(sentence, source):
        return
    if (moved := raised_text(sentence, source)) and (spelling := lowered(sentence, tokens[0])):
        edits = respelled(tokens[0], f"{moved} that ", spelling), Edit(report[-1].end, verb.end, "")
        yield rewrite(_HABIT, source, *edits, title="Move the source to the front")


@at_words(*_VERBS)
def opening_source(sentence: Sentence, verb: Token) -> Iterator[Rewrite]:
    """ "She said that sales rose" becomes "Sales rose, she said"."""
    doer, tokens = subject(verb), sentence.tokens
    if doer is None or verb is not statement(sentence) or first_of(doer).i != 0 or verb.child("conj"):
        return
    source = tokens[: verb.i + 1]
    report = tokens[verb.i + 1 + (word_at(sentence, verb.i + 1) == "that") : -1]
    if phrase(sentence, doer)[-1].i + 1 != verb.i or verb.i > _LONGEST_SOURCE or has(source, MARKS):
        return
    if is_negative(source):
        return
    if not (main := independent(report)) or (speaker := subject(main)) is None or first_of(speaker) is not report[0]:
        return
    if (
        not points_back(report)
        and not has(report, MARKS | {"that", "but", "said", "i", "we", "you"})
        and doer.lower not in ("i", "we", "you")
    ):
        yield from to_end(sentence, _HABIT, source, report, ", ")


@at_words("said", "says")
def invert_source(sentence: Sentence, verb: Token) -> Iterator[Rewrite]:
    """After a quotation, "said the auditor" or "the auditor said"."""
    tokens = sentence.tokens
    quote = next((token for token in reversed(tokens[: verb.i]) if token.text == '"'), None)
    if quote is None or word_at(sentence, quote.i - 1) != "," or tokens[-1].text != ".":
        return
    source = tokens[quote.i + 1 : -1]
    leads = source[0] is verb
    speaker = source[1:] if leads else source[:-1]
    if not speaker or not (leads or source[-1] is verb) or len(speaker) > _LONGEST_SOURCE or has(speaker, MARKS):
        return
    if all(word.pos in ("DET", "NOUN", "PROPN", "ADJ", "NUM") for word in speaker) and is_movable(sentence, speaker):
        named = text_of(sentence, speaker)
        yield rewrite(_HABIT, verb, swap_all(source, f"{named} {verb.text}" if leads else f"{verb.text} {named}"))


PATTERNS = (closing_source, opening_source, invert_source)
