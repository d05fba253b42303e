"""A formal draft stays formal, a casual one casual, and a British one British."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

from anon_lsp.features.habits import AMERICAN_SPELLINGS, BRITISH_SPELLINGS, SHORT_FORMS, varieties
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.rewriting.vetting.words import words_of_class
from anon_lsp.text.tokens import Sentence, per_sentence

# Marked words in a hundred, at which a draft goes from having next to none, to some, to many.
_BANDS = {"informal": (0.35, 3.5), "formal": (0.35,)}
# Of the verbs that could be contracted, the share that a draft contracts. Outside this, the other form would jar.
_MIXED = (0.3, 0.85)
_LONG_FORMS = re.compile(
    r"(?i)\b(?:(?:do|does|did|is|are|was|were|has|have|had|could|would|should|will) not|cannot"
    r"|(?:I|you|he|she|it|we|they|that|there) (?:am|is|are|will|would))\b"
)
_OFFHAND_WORDS = 10


@per_sentence
def _marks(sentence: Sentence) -> Counter[str]:
    marks = Counter(varieties()[token.lower] for token in sentence.tokens if token.lower in varieties())
    for token in sentence.tokens:
        forms = (token.lower, token.lemma, *([token.text] if token.i == 0 else []))
        marks.update(name for name in _BANDS if token.tag != "POS" and not words_of_class(name).isdisjoint(forms))
    marks["short"] = sum(token.lower in SHORT_FORMS and token.tag != "POS" for token in sentence.tokens)
    marks["long"] = len(_LONG_FORMS.findall(sentence.text))
    return marks


def _marks_in(sentences: Iterable[Sentence]) -> Counter[str]:
    total = Counter[str]()
    for sentence in sentences:
        total.update(_marks(sentence))
    return total


class Register:
    """The bands are fixed, not measured from the draft, so that fixing it again cannot carry it further."""

    def __init__(self, draft: Sequence[Sentence]) -> None:
        self._marks = _marks_in(draft)
        self._words = max(sum(sentence.words for sentence in draft), 1)

    def _band(self, name: str, more: int = 0) -> int:
        return bisect_right(_BANDS[name], (self._marks[name] + more) * 100 / self._words)

    @property
    def tone(self) -> str:
        is_casual = self._band("informal") == len(_BANDS["informal"])
        return "casual" if is_casual else "formal" if self._band("formal") else "plain"

    def check(self, revision: Revision) -> str | None:
        old, new = _marks_in(revision.before), _marks_in(revision.after)
        for name in _BANDS:
            more = new[name] - old[name]
            if self._band(name, more) != self._band(name) or (more > 0 and not self._band(name)):
                return "moves the register"
        is_casual = old["informal"] or self._band("informal") == len(_BANDS["informal"])
        if new["formal"] > old["formal"] and is_casual:
            return "moves the register"
        share, (least, most) = self._marks["short"] / max(self._marks["short"] + self._marks["long"], 1), _MIXED
        is_offhand = old["informal"] > old["short"] or sum(s.words for s in revision.before) < _OFFHAND_WORDS
        contracts, writes_out = new["short"] > old["short"], new["short"] < old["short"]
        if (contracts and share < least) or (writes_out and (share > most or is_offhand)):
            return "moves the register"
        is_american = self._marks[AMERICAN_SPELLINGS] > self._marks[BRITISH_SPELLINGS]
        if not is_american and any(token.lower in words_of_class("american") for token in revision.come):
            return "brings in another country's word"
        return None

    def accept(self, revision: Revision) -> None:
        self._marks.update(_marks_in(revision.after))
        self._marks.subtract(_marks_in(revision.before))
