"""Words that point to a noun or to what was said."""

from anon_lsp.rewriting.sources.syntax.reference import demonstratives, reduction, relatives

PATTERNS = (*demonstratives.PATTERNS, *reduction.PATTERNS, *relatives.PATTERNS)
