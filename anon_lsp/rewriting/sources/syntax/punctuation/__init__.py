"""Marks that a writer may put in, leave out or exchange, with no change to the words."""

from anon_lsp.rewriting.sources.syntax.punctuation import commas, marks, openers

PATTERNS = (*commas.PATTERNS, *marks.PATTERNS, *openers.PATTERNS)
