"""Where one sentence ends, and how its clauses are linked."""

from anon_lsp.rewriting.sources.syntax.sentences import predicates, splitting, subordination

PATTERNS = (*predicates.PATTERNS, *splitting.PATTERNS, *subordination.PATTERNS)
