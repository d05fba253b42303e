"""Habits that the writer has asked to keep."""

from collections import Counter
from collections.abc import Collection, Sequence

from anon_lsp.features.counting import words_of
from anon_lsp.features.habits import habits_in, is_ignored, length_habits
from anon_lsp.features.rhythm import rhythm_marks
from anon_lsp.features.usage import RHYTHMS, SENTENCE_LENGTH, WORD_LENGTH, letters_in
from anon_lsp.rewriting.vetting.revision import Check, Revision
from anon_lsp.text.tokens import Sentence


def _habits(sentences: Sequence[Sentence]) -> Counter[str]:
    counts = Counter({SENTENCE_LENGTH: len(sentences)})
    for sentence in sentences:
        counts.update(habit for habit, _, _ in habits_in(words_of(sentence)))
        counts.update(length_habits(sentence.words))
        counts.update(name for name, marked in zip(RHYTHMS, rhythm_marks(sentence), strict=True) if marked)
        counts[WORD_LENGTH] += letters_in(sentence.text)
    return counts


def keeps_habits(ignored: Collection[str]) -> Check:
    def check(revision: Revision) -> str | None:
        if not ignored:
            return None
        old, new = _habits(revision.before), _habits(revision.after)
        changed = any(old[habit] != new[habit] and is_ignored(habit, ignored) for habit in old | new)
        return "changes an ignored habit" if changed else None

    return check
