"""Keeps bookish words and marks out of sentences that are written as they would be spoken."""

import re

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.text.tokens import Sentence, per_sentence

_WORD_OR_SEMICOLON = re.compile(r"\w+|;")


@per_sentence
def _is_casual(sentence: Sentence) -> bool:
    return any(
        token.text == "i" or (token.lower in listed("casual") and token.tag != "POS") for token in sentence.tokens
    )


def keeps_register(change: Proposal, *sentences: Sentence) -> bool:
    if not any(map(_is_casual, sentences)):
        return True
    added = {word for edit in change.edits for word in _WORD_OR_SEMICOLON.findall(edit.text.lower())}
    return not added & listed("bookish") - {token.lower for sentence in sentences for token in sentence.tokens}
