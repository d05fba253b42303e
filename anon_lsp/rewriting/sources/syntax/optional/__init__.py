"""Small words that a sentence can do with or without."""

from anon_lsp.rewriting.sources.syntax.optional import complements, quantities

PATTERNS = (*complements.PATTERNS, *quantities.PATTERNS)
