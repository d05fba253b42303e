"""The review loop in a terminal."""
