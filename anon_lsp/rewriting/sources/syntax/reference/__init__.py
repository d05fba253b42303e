"""Words that point to a noun or to what was said."""
