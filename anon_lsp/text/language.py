"""Whether a text is English, the only language that the model knows."""

from anon_lsp.text.dictionary import SPELT_WORD, is_word

_STRETCH = 300  # characters: about 50 words
_TOO_SHORT_TO_TELL = 60
# Foreign stretches resemble nobody's English, so a draft with many would seem to blend in.
_FOREIGN_SHARE = 0.25
# Of a text with fewer words in lower case, capitals do not mark the names.
_LOWER_CASE_SHARE = 0.05
_KNOWN_WORD_SHARE = 0.5


def _is_foreign(stretch: str) -> bool:
    import pycld2

    is_sure, _, ((_, language, _, _), *_) = pycld2.detect(stretch, isPlainText=True)
    if is_sure:
        return bool(language != "en")
    # Too terse for the identifier, or no language at all.
    words = stretch.split()
    return sum(len(word) for word in words if is_word(word)) < _KNOWN_WORD_SHARE * len("".join(words))


def is_english(prose: str) -> bool:
    """Names and figures belong to no language, so a list of recipients or a table counts for nothing."""
    words = SPELT_WORD.findall(prose)
    common = [word for word in words if not word[0].isupper()]
    text = " ".join(common if len(common) >= _LOWER_CASE_SHARE * len(words) else words).lower()
    if len(text) < _TOO_SHORT_TO_TELL:
        return True
    count = max(len(text) // _STRETCH, 1)
    size = len(text) // count
    return sum(_is_foreign(text[i * size : (i + 1) * size]) for i in range(count)) / count <= _FOREIGN_SHARE
