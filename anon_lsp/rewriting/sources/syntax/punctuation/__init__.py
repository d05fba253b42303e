"""Marks that a writer may put in, leave out or exchange, with no change to the words."""
