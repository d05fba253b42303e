"""Small words that a sentence can do with or without."""
