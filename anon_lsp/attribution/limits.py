"""How little writing can still be judged. docs/verdict.md has the measurements behind these."""

MIN_DRAFT_WORDS = 50
# Below this a verdict is rough, and `attribute`, `verify` and `cluster` take no text.
SHORT_WORDS = 150
MIN_SAMPLE_WORDS = 1500
# For `verify`, whose calibration has seen a single essay as the known writing.
MIN_KNOWN_WORDS = 400
