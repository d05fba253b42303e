"""How little writing can still be judged. docs/verdict.md has the measurements behind these."""

MIN_DRAFT_WORDS = 150
MIN_SAMPLE_WORDS = 1500
