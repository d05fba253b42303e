"""Questions about a parse and its words, which the rules share. Nothing here proposes."""
