"""Words that tie a sentence to the last: which is used, and where it stands."""

from anon_lsp.rewriting.sources.syntax.connectives import adverbs, inside, placement

PATTERNS = (*adverbs.PATTERNS, *inside.PATTERNS, *placement.PATTERNS)
