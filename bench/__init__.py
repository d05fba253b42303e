"""Commands that measure the figures in the docs. Each takes the corpora's path."""
