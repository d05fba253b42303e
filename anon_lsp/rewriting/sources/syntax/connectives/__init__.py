"""Words that tie a sentence to the last: which is used, and where it stands."""
