"""Places where the parse cannot be trusted, and so no rule's conditions can."""

import re
from collections.abc import Sequence

from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.text.dictionary import correction
from anon_lsp.text.tokens import Token

_NEAR_TOKENS = 3
# One real word typed for another, or typed twice.
_SLIP = re.compile(
    r"\b(?:(?:far|way|much|are|is|was|were|'s) to (?:many|much|few|little|late|often|hard|big|long)"
    r"|(?:could|should|would|must|might) of(?! course)"
    r"|(?:more|less|better|worse|rather|other) then"
    r"|(?:its|your|their|whose) (?:an?|the|not|is|are|was|were|going|been)"
    r"|(?:there|it 's|you 're|they 're) own"
    r"|(?!had|that|very|so|no)(\w+) \1)\b"
)


def _is_unsound(token: Token) -> bool:
    return token.dep == "dep" or (token.text.islower() and correction(token.text) is not None)


def _holds_a_slip(tokens: Sequence[Token]) -> bool:
    return _SLIP.search(" ".join(token.lower for token in tokens)) is not None


def has_sound_parse(revision: Revision) -> str | None:
    """A misspelling that the revision itself removes is no ground for doubt."""
    for old, _ in revision.differences:
        near = revision.old_tokens[max(old.start - _NEAR_TOKENS, 0) : old.stop + _NEAR_TOKENS]
        if _holds_a_slip(near) or any(_is_unsound(token) and token not in revision.gone for token in near):
            return "the parse is in doubt"
    return None
