"""Where "she said" stands."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import (
    after,
    lowered,
    lowered_text,
    proposal,
    raised,
    raised_text,
    respelled,
    swap_all,
)
from anon_lsp.rewriting.sources.syntax.order.moving import to_end
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    MARKS,
    NOUNS,
    STRONG_MARKS,
    count_finite,
    finite,
    first_of,
    follows_comma,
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
from anon_lsp.rewriting.sources.syntax.patterns import at_words
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "reported speech"
_VERBS = (
    "said",
    "says",
    "added",
    "noted",
    "notes",
    "explained",
    "explains",
    "argued",
    "argues",
    "states",
    "stated",
    "claims",
    "claimed",
    "writes",
    "believes",
    "believed",
    "asserts",
    "suggests",
    "argue",
    "asserted",
    "concluded",
    "concludes",
    "contended",
    "contends",
    "insisted",
    "insists",
    "maintains",
    "observes",
    "reported",
    "reports",
    "say",
)
_LONGEST_SOURCE = 5


@at_words(*_VERBS)
def closing_source(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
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
        yield proposal(_FAMILY, source, *edits, title="Move the source to the front")


@at_words(*_VERBS)
def opening_source(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "She says that sales rose" becomes "Sales rose, she says" or "Sales, she says, rose"."""
    doer, tokens = subject(verb), sentence.tokens
    if doer is None or verb is not statement(sentence) or first_of(doer).i != 0 or verb.child("conj"):
        return
    source = tokens[: verb.i + 1]
    report = tokens[verb.i + 1 + (word_at(sentence, verb.i + 1) == "that") : -1]
    if phrase(sentence, doer)[-1].i + 1 != verb.i or verb.i > _LONGEST_SOURCE or has(source, MARKS):
        return
    if is_negative(source) or doer.lower in ("i", "we", "you", "this", "that") or not (main := independent(report)):
        return
    # "Suggests that he leave" is advice, and a second "that" needs the first.
    speaker, tensed = subject(main), finite(main)
    if (
        speaker is None
        or tensed is None
        or first_of(speaker) is not report[0]
        or has(report, STRONG_MARKS | {"but", "said", "i", "we"})
    ):
        return
    if any(word.lower == "that" and word_at(sentence, word.i - 1) in ("and", ",") for word in report):
        return
    if verb.lemma == "suggest" and tensed.tag == "VBP":
        return
    spelling, named = raised(report[0]), lowered_text(sentence, source)
    if not spelling or not named or not is_movable(sentence, source):
        return
    if (
        verb.tag == "VBZ"
        and verb.lemma not in ("believe", "suggest", "claim")
        and doer.pos != "PRON"
        and report[0].text.isalpha()
    ):
        lead = f"According to {named.removesuffix(' ' + verb.text)}, "
        yield proposal(_FAMILY, source, Edit(0, report[0].start, lead), title="Open with “According to”")
    if doer.pos == "PRON" or not points_back(report):
        if not has(report, MARKS) and not main.child("conj"):
            yield from to_end(sentence, _FAMILY, source, report, ", ")
        speakers = tokens[report[0].i : tensed.i]
        if (
            speaker.pos != "PRON"
            and speakers[-1].pos in ("NOUN", "PROPN")
            and not has(speakers, MARKS)
            and not main.child("conj")
        ):
            edits = respelled(report[0], "", spelling, 0), after(speakers[-1], f", {named},")
            yield proposal(_FAMILY, source, *edits, title="Move the source behind the subject")


@at_words("said", "says")
def invert_source(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """After a quotation, "said the auditor" or "the auditor said"."""
    tokens = sentence.tokens
    quote = next((token for token in reversed(tokens[: verb.i]) if token.text == '"'), None)
    if quote is None or not follows_comma(sentence, quote) or tokens[-1].text != ".":
        return
    source = tokens[quote.i + 1 : -1]
    leads = source[0] is verb
    speaker = source[1:] if leads else source[:-1]
    if not speaker or not (leads or source[-1] is verb) or len(speaker) > _LONGEST_SOURCE or has(speaker, MARKS):
        return
    if all(word.pos in ("DET", "NOUN", "PROPN", "ADJ", "NUM") for word in speaker) and is_movable(sentence, speaker):
        named = text_of(sentence, speaker)
        yield proposal(_FAMILY, verb, swap_all(source, f"{named} {verb.text}" if leads else f"{verb.text} {named}"))


@at_words("think", "believe")
def own_opinion(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "I think that it is unfair" becomes "In my view, it is unfair"."""
    tokens = sentence.tokens
    if verb.i != 1 or tokens[0].text != "I" or verb is not statement(sentence) or verb.child("conj"):
        return
    view = tokens[2 + (word_at(sentence, 2) == "that") : -1]
    if not (main := independent(view)) or has(view, STRONG_MARKS | {"but", "that", "i", "my", "me"}):
        return
    # "I think he left" guesses at a fact; only a judgement is a view.
    tensed, quality = finite(main), main.child("acomp")
    judges = quality is not None and quality.lower in listed("predicative") | listed("quality") | listed("verdict")
    if judges or (tensed and tensed.lower == "should"):
        for lead in ("In my view, ", "In my opinion, "):
            yield proposal(_FAMILY, tokens[:2], Edit(0, view[0].start, lead))


@at_words("think", "believe", "suspect", "suppose", "seems", "appears")
def own_comment(sentence: Sentence, verb: Token) -> Iterator[Proposal]:
    """ "I think that the plan failed" becomes "The plan failed, I think" or "The plan, I think, failed"."""
    tokens = sentence.tokens
    if (
        verb.i != 1
        or tokens[0].text not in (("It",) if verb.tag == "VBZ" else ("I",))
        or verb is not statement(sentence)
        or verb.child("conj")
    ):
        return
    view = tokens[2 + (word_at(sentence, 2) == "that") : -1]
    if not (main := independent(view)) or not (doer := subject(main)) or not (tensed := finite(main)):
        return
    # A second clause would slip out of the doubt.
    if (
        first_of(doer) is not view[0]
        or has(view, MARKS | {"but", "so", "because", "think", "believe"})
        or main.child("conj", "advcl")
        or view[0].lower == "that"
    ):
        return
    if any(word.tag == "CC" and count_finite(view[i:]) for i, word in enumerate(view)):
        return
    doers = tokens[view[0].i : tensed.i]
    if count_finite(view) == 1 and len(view) < 14:
        yield from to_end(sentence, _FAMILY, tokens[:2], view, ", ")
    if (
        doers[-1].tag in NOUNS
        and len(doers) < 7
        and doers[-1].end + 1 == tensed.start
        and not is_negative(doers)
        and not has(doers, listed("quantifier"))
        and (spelling := raised(view[0]))
    ):
        edits = respelled(view[0], "", spelling, 0), after(doers[-1], f", {lowered_text(sentence, tokens[:2])},")
        yield proposal(_FAMILY, tokens[:2], *edits, title="Move the source behind the subject")


PATTERNS = (closing_source, opening_source, invert_source, own_opinion, own_comment)
