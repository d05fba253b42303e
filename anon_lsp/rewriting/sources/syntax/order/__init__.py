"""The order of a sentence's parts."""
