"""Where one sentence ends, and how its clauses are linked."""
