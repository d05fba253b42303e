"""How little writing can still be judged. docs/verdict.md has the measurements behind these."""

MIN_DRAFT_WORDS = 150
MIN_SAMPLE_WORDS = 1500
# For `verify`, whose calibration has seen a single essay as the known writing.
MIN_KNOWN_WORDS = 400
