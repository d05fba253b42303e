"""What somebody else said or wrote is theirs, with or without quotation marks."""

import re
from collections.abc import Sequence

from anon_lsp.rewriting.vetting.revision import Check, Revision
from anon_lsp.rewriting.vetting.words import words_of_class
from anon_lsp.text.document import Located
from anon_lsp.text.tokens import Sentence, Token, per_sentence

# After these, the rest of the paragraph is the other's, or the next paragraph if nothing is left of this one.
_OPENS_A_PASSAGE = re.compile(
    r"(?i)\b(?:sa(?:id|ys)|wr(?:ote|ites)|reads?|ran|told \w+|replied|stated?s?|words were|went)"
    r"(?: (?:\w+ ){0,3}?(?:as follows|the following|this)[.:]|(?: \w+){0,3}:)(?! [\"'\ufffc])"
)
_WORDS_OF_A_REPORT = 2


def _is_report(verb: Token) -> bool:
    """Of a particular occasion or speaker, unlike "I would say" or "some say"."""
    return verb.lemma in words_of_class("speech") and verb.tag in ("VBD", "VBN", "VBZ")


def _is_spelt_out(clause: Token) -> bool:
    return sum(token.text.isalpha() for token in clause.subtree()) >= _WORDS_OF_A_REPORT


@per_sentence
def _reports_speech(sentence: Sentence) -> bool:
    for verb in filter(_is_report, sentence.tokens):
        if any(child.dep == "ccomp" and _is_spelt_out(child) for child in verb.children) or verb.dep == "parataxis":
            return True
        # The parser often hangs "She said, we must go" the other way up.
        after = [token.text for token in sentence.tokens[verb.i + 1 : verb.i + 4] if token.tag != "PRP"]
        if verb.tag == "VBD" and after[:1] == [","] and after[1:2] not in (['"'], ["'"], ["and"], ["but"]):
            return True
    return False


def leaves_speech(draft: Sequence[Located]) -> Check:
    theirs: set[Sentence] = set()
    passage = None  # the origin of the paragraph that is being quoted
    for place, following in zip(draft, [*draft[1:], None], strict=False):
        text = place.sentence.text
        opening = _OPENS_A_PASSAGE.search(text)
        if opening or place.origin == passage or _reports_speech(place.sentence):
            theirs.add(place.sentence)
        if opening:
            passage = following.origin if following and opening.end() == len(text) else place.origin

    def check(revision: Revision) -> str | None:
        return None if theirs.isdisjoint(revision.before) else "changes reported speech"

    return check
