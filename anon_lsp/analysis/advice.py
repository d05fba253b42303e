"""Prompts for rewriting the most revealing sentences by hand."""

import random
from collections.abc import Collection, Sequence

import numpy as np

from anon_lsp.analysis.habits import HabitTable
from anon_lsp.analysis.results import SentenceAdvice
from anon_lsp.features.habits import NEGATIONS, function_words
from anon_lsp.objective.index import DraftIndex, squashed
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.tokens import Token

MAX_SENTENCES = 5
MAX_WORDS = 5
_MIN_SENTENCE_WORDS = 6
_HOW_TO_BREAK = {
    habit: f"{habit.split(' (')[0].capitalize()}: {how}" for habit, how in lexicon_rows("habits-advice.tsv")
}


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


def _habit_to_break(columns: Collection[int], habits: HabitTable, first_column: int, given: Collection[str]) -> str:
    """Advice that holds no word of the draft, since it may go to stderr. New advice comes before repeated."""
    ranked = sorted((column - first_column for column in columns), key=lambda habit: -habits.revealing[habit])
    overdone = (habits[n] for n in ranked if habits.revealing[n] > 0 and habits[n].present > habits[n].target)
    advice = [_HOW_TO_BREAK[habit.name] for habit in overdone if habit.name in _HOW_TO_BREAK]
    return min(advice, key=given.__contains__, default="Say it afresh, in another order and with other small words.")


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
