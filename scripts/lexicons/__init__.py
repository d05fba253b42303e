"""Builds the word lists that are derived from public data. See models/lexicons/README.md."""
