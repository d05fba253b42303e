"""Whether a text is English, the only language that the model knows."""

import re

# Frequent in English, and hardly words at all in its neighbours: so no "a", "in", "is", "was" or "we".
_MARKERS = re.compile(
    r"\b(?:the|and|that|with|this|have|has|had|from|they|their|there|which|what|when|would|were|been|are|not"
    r"|but|you|your|it|its|she|his|our|to|of|for|by|at|be|my|can|about|who|if|or|some|more|than|these)\b",
    re.IGNORECASE,
)
_STRETCH = 300  # characters: about 50 words, of which about 13 are markers in English
_MARKERS_PER_STRETCH = 3
_TOO_SHORT_TO_TELL = 60
# Foreign stretches resemble nobody's English, so a draft with many would seem to blend in.
_FOREIGN_SHARE = 0.25


def is_english(prose: str) -> bool:
    text = " ".join(prose.split())
    if len(text) < _TOO_SHORT_TO_TELL:
        return True
    count = max(len(text) // _STRETCH, 1)
    size = len(text) // count
    needed = max(_MARKERS_PER_STRETCH * size // _STRETCH, 1)
    foreign = sum(len(_MARKERS.findall(text, i * size, (i + 1) * size)) < needed for i in range(count))
    return foreign / count <= _FOREIGN_SHARE
