"""Prompts for rewriting the most revealing sentences by hand."""

import random
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from anon_lsp.analysis.habits import HabitTable
from anon_lsp.analysis.results import Habit, SentenceAdvice
from anon_lsp.features.habits import LONG_SENTENCES, NEGATIONS, function_words
from anon_lsp.objective.index import DraftIndex, squashed
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.tokens import Token

MAX_SENTENCES = 5
MAX_WORDS = 5
_MIN_SENTENCE_WORDS = 6
_AFRESH = (
    "Cover the sentence and say it afresh, in another order and with other small words. "
    "For example, “It was decided that the repair could wait” becomes “They chose to leave the repair for later”."
)


class _Remedy(NamedTuple):
    how: str
    before: str
    after: str
    effect: str = ""  # on the sentences' length: "splits" or "joins"


_REMEDIES = {habit: _Remedy(*rest) for habit, *rest in lexicon_rows("habits-advice.tsv")}


def _replaceable(token: Token, ignored: Collection[str]) -> bool:
    """Names, figures and negations are facts, not style."""
    is_fact = token.pos in ("PROPN", "NUM") or token.lower in NEGATIONS
    return token.text.isalpha() and not is_fact and token.lower not in ignored


def words_to_remove(index: DraftIndex, ignored: Collection[str], count: int) -> tuple[str, ...]:
    words: dict[str, None] = {}
    for _, token, _ in index.most_revealing_tokens():
        if len(words) == count:
            break
        if _replaceable(token, ignored):
            words["I" if token.text == "I" else token.lower] = None
    return tuple(words)


def _advice_on(habit: Habit, barred_effect: str) -> str:
    """It holds no word of the draft, since it may go to stderr."""
    remedy = _REMEDIES.get(habit.name) or _REMEDIES.get(habit.name.partition(" “")[0])
    # Only what the writer overdoes in their samples too, which no edit changes: so no advice undoes the last.
    is_theirs = habit.times_the_crowd is None or habit.times_the_crowd > 1
    if not remedy or remedy.effect == barred_effect or not is_theirs or habit.present <= habit.target:
        return ""
    name = habit.name.partition(" (")[0] if habit.name in _REMEDIES else "sentences that open as this one does"
    return (
        f"{capitalised(name)} are a habit of yours, so {remedy.how}. "
        f"For example, “{remedy.before}” becomes “{remedy.after}”"
    )


def _habit_to_break(columns: Collection[int], habits: HabitTable, first_column: int, given: Collection[str]) -> str:
    """New advice comes before repeated."""
    ranked = sorted((column - first_column for column in columns), key=lambda habit: -habits.revealing[habit])
    (long,) = habits.named([LONG_SENTENCES])
    barred_effect = "joins" if (long.times_the_crowd or 0) >= 1 or long.times_the_crowd is None else "splits"
    advice = (_advice_on(habits[number], barred_effect) for number in ranked if habits.revealing[number] > 0)
    return min(filter(None, advice), key=given.__contains__, default=_AFRESH)


def sentence_advice(
    index: DraftIndex, habits: HabitTable, add: Sequence[str], ignored: Collection[str]
) -> tuple[SentenceAdvice, ...]:
    totals = index.sentence_totals
    ranked = [
        i
        for i in np.argsort(totals, kind="stable").tolist()
        if totals[i] < 0 and index.document.located[i].sentence.words >= _MIN_SENTENCE_WORDS
    ]
    advice: list[SentenceAdvice] = []
    first_column = index.gauge.habits.start
    for i in ranked[: min(MAX_SENTENCES, max(len(totals) // 3, 1))]:
        place, values = index.document.located[i], index.by_sentence[i]
        sentence, span = place.sentence, place.span
        telling = [
            t for t in sentence.tokens if values[t.i] < 0 and _replaceable(t, ignored) and place.editable(t.span)
        ]
        telling.sort(key=lambda t: (t.lower not in function_words(), values[t.i]))
        remove = tuple(dict.fromkeys("I" if t.text == "I" else t.lower for t in telling))[:MAX_WORDS]
        words = [word for form in sentence.text.split() if (word := form.strip('.,;:!?()"—\ufffc'))]
        random.Random(sentence.text).shuffle(words)
        columns = index.tallier.features(sentence).columns
        present, dropped = {token.lower for token in sentence.tokens}, {word.lower() for word in remove}
        given = [earlier.advice for earlier in advice]
        advice.append(
            SentenceAdvice(
                span=span,
                text=index.document.source[span.start : span.end],
                index=squashed(-totals[i] / 10),
                advice=_habit_to_break(
                    np.unique(columns[columns >= first_column]).tolist(), habits, first_column, given
                ),
                remove=remove,
                add=tuple(word for word in add if word.lower() not in present)[:MAX_WORDS],
                shuffled=" ".join(words),
                shuffled_without=" ".join(word for word in words if word.lower() not in dropped),
            )
        )
    return tuple(advice)
