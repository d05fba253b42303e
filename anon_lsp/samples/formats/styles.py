"""What the name of a paragraph's style says about whose words it holds."""

import re

from anon_lsp.text.syntaxes.guesses import reads_as_sentences

_QUOTE = re.compile(r"quot|block.?text|epigraph|zitat", re.IGNORECASE)
_CODE = re.compile(r"\bcode|source.?code|preformatted", re.IGNORECASE)
_GENERATED = re.compile(r"bibliograph|^toc ?\d|^contents.*\d", re.IGNORECASE)
MAX_ANCESTORS = 50


class Styles:
    def __init__(self) -> None:
        # By a style's id. Word translates ids, but keeps the names of its own styles in English.
        self.names: dict[str, str] = {}
        self.parents: dict[str, str] = {}

    def is_quote(self, style: str) -> bool:
        return self._descends_from(style, _QUOTE)

    def is_prose(self, style: str, text: str) -> bool:
        """LibreOffice opens a plain text as preformatted, so that style alone does not make code."""
        if self._descends_from(style, _CODE):
            return reads_as_sentences(text)
        return not self._descends_from(style, _GENERATED)

    def _descends_from(self, style: str, pattern: re.Pattern[str]) -> bool:
        for _ in range(MAX_ANCESTORS):
            if pattern.search(self.names.get(style, style)[:100]):
                return True
            if not (style := self.parents.get(style, "")):
                break
        return False
