"""A source file's prose, as parsed sentences that know where they came from."""
