"""Finds other ways to put whole sentences: asks the language model, vets its replies, and keeps those that hide."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from anon_lsp.features.habits import LONG_SENTENCES, SHORT_SENTENCES
from anon_lsp.features.tally import Tallier
from anon_lsp.language_models.rewriter import Rewriter
from anon_lsp.objective.gauge import Changes, Gauge
from anon_lsp.objective.index import DraftIndex
from anon_lsp.rewriting.catalogue import follows
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.planner import measured
from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.screening import Screen, revise
from anon_lsp.rewriting.sources.neural.asking import ID, ask_for, proposal_of, proposals_of
from anon_lsp.rewriting.sources.neural.prompt import JOIN, SPLIT, Request
from anon_lsp.rewriting.vetting.drift.account import carrying
from anon_lsp.rewriting.vetting.drift.sense import rule_on_rewrite
from anon_lsp.rewriting.vetting.register import Register
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.rewriting.vetting.words import words_of_class
from anon_lsp.text.document import Document, Located
from anon_lsp.text.parser import Progress
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence, per_sentence

MIN_WORDS, MAX_WORDS = 6, 60
# A rewrite takes longer to read than a small edit, so it must gain more.
MIN_GAIN = 0.0005
REPLIES = 4
_SPLIT_FROM, _JOIN_UP_TO = 28, 22
# The gain that a rewrite must bring for each nat of fluency that it costs.
_PRICE = 0.001
# A word that the draft has so often is not brought in again, or "in my view" would open every sentence.
_MOST_USES = 2


class Option(NamedTuple):
    edits: tuple[Edit, ...]  # of the source
    proposal: Proposal
    change: Changes
    worth: float
    revision: Revision


class Stretch(NamedTuple):
    """A sentence, or two that may be joined."""

    places: tuple[Located, ...]
    request: Request

    @property
    def span(self) -> Span:
        return Span(self.places[0].span.start, self.places[-1].span.end)


@per_sentence
def _replies(_: Sentence) -> dict[tuple[str, int], list[str]]:
    """Kept while the sentence is in a draft, since each turn of a review asks again."""
    return {}


@per_sentence
def _entailments(_: Sentence) -> dict[tuple[str, str], float]:
    return {}


def _united(one: Option, other: Option) -> list[Edit]:
    """All the changes of one, with those of the other that touch none of them."""
    own = one.proposal.edits
    apart = (
        edit for edit in other.proposal.edits if all(edit.end + 1 < e.start or e.end + 1 < edit.start for e in own)
    )
    return sorted([*own, *apart])


class SentenceRewriter:
    def __init__(
        self, document: Document, gauge: Gauge, screen: Screen, placer: Placer, tallier: Tallier, model: Rewriter
    ) -> None:
        self._document, self._gauge, self._screen, self._placer = document, gauge, screen, placer
        self._tallier, self._model = tallier, model
        self._uses = Counter(token.lower for sentence in document.sentences for token in sentence.tokens)
        self._index, self._tone = DraftIndex(document, tallier, gauge), Register(document.sentences).tone

    def most_revealing(self) -> list[int]:
        """The sentences' numbers."""
        return [int(number) for number in np.argsort(self._index.sentence_totals, kind="stable")]

    def stretch(self, number: int, taken: Sequence[Span] = ()) -> Stretch | None:
        """None where the sentence must stay as it is."""
        located = self._document.located

        def is_free(place: Located) -> bool:
            unchanged = Revision([place.sentence], [place.sentence])
            return (
                place.paragraph.kind not in ("heading", "cell")
                and not any(map(place.span.overlaps, taken))
                and self._screen.is_free(ID, [Edit(*place.span, "")])
                and not self._screen.vetter.rule_on_notation(unchanged).refusal
            )

        first, *following = located[number : number + 2]
        places, aim = [first], ""
        if following and follows(following[0], first) and is_free(following[0]) and self._overdoes(SHORT_SENTENCES):
            if first.sentence.words + following[0].sentence.words <= _JOIN_UP_TO:
                places, aim = [first, following[0]], JOIN
        elif first.sentence.words >= _SPLIT_FROM and self._overdoes(LONG_SENTENCES):
            aim = SPLIT
        if not is_free(first) or not MIN_WORDS <= sum(place.sentence.words for place in places) <= MAX_WORDS:
            return None
        glue = words_of_class("glue")
        words = [t.lower for t in first.sentence.tokens if t.lower in glue]
        aim = aim or (f'Avoid "{max(words, key=self._pull)}"' if words else "Reorder it")
        before, after = (
            " ".join(place.sentence.text for place in near if place.origin == first.origin)
            for near in (located[max(number - 1, 0) : number], located[number + len(places) :][:1])
        )
        text = " ".join(place.sentence.text for place in places)
        return Stretch(tuple(places), Request(text, self._tone, aim, before, after))

    def _overdoes(self, habit: str) -> bool:
        column = self._gauge.space.vocabulary.columns["habits"].get(habit)
        return column is not None and bool(self._gauge.weights[column] > 0)

    def _pull(self, word: str) -> float:
        """How much one more use of the word would point at the writer."""
        vocabulary = self._gauge.space.vocabulary
        found = [*vocabulary.form_columns(word)[0], *vocabulary.lookup("masked", [word])]
        columns = np.array([*found, *vocabulary.lookup("habits", [f"“{word}”"])], np.int64)
        change = Changes.netted(np.zeros_like(columns), columns, np.ones_like(columns), np.ones(1, np.int32))
        return -float(self._gauge.effects(change).gains[0])

    def options(self, stretch: Stretch, progress: Progress, replies: int = REPLIES) -> Iterator[Option]:
        """Each as it is ready: the best part of each reply, and at last the best of them put together."""
        sentences, text = [place.sentence for place in stretch.places], stretch.request.text
        kept, key = _replies(sentences[0]), (text, replies)
        ask, found, offered = ask_for(sentences, stretch.request, self._pull, replies), list[str](), list[Option]()
        for reply in kept[key] if key in kept else self._model.replies(ask, lambda: progress(len(found), replies)):
            found.append(reply)
            if option := self._best(stretch, proposals_of(text, reply), offered):
                offered.append(option)
                yield option
        kept[key] = found
        if len(offered) > 1:
            best, *others = sorted(offered, key=lambda option: -option.worth)
            both = self._best(stretch, [proposal_of(text, _united(best, other)) for other in others], offered)
            if both and both.worth > best.worth:
                yield both

    def _best(self, stretch: Stretch, proposals: Sequence[Proposal], offered: Sequence[Option]) -> Option | None:
        """The one that gains most, of those that pass and are new."""
        first, screen, sentences = stretch.places[0], self._screen, [place.sentence for place in stretch.places]
        known = _entailments(first.sentence)

        def entailment(old: str, new: str, floor: float) -> float:
            if (old, new) not in known:
                known[old, new] = self._model.entailment(old, new, floor)
            return known[old, new]

        revisions = revise([(sentences, proposal.edits) for proposal in proposals], screen.parser)
        weighed = (self._weighed(first, *pair) for pair in zip(proposals, revisions, strict=True))
        for option in sorted(filter(None, weighed), key=lambda option: -option.worth):
            if any(option.revision.new == other.revision.new for other in offered):
                return None
            ruling = rule_on_rewrite(option.revision, screen.vetter, entailment)
            if not ruling.refusal and (worth := option.worth - _PRICE * max(ruling.cost, 0)) > MIN_GAIN:
                return option._replace(worth=worth)
        return None

    def _weighed(self, place: Located, proposal: Proposal, revision: Revision) -> Option | None:
        change = measured(revision, self._tallier)
        gains, scores = self._gauge.effects(change)
        is_kept = any(token.lower in self._screen.settings.ignored_words for token in revision.gone)
        is_worn = any(self._uses[token.lower] >= _MOST_USES for token in carrying(revision.come) if token.pos != "PRON")
        if is_kept or is_worn or gains[0] <= MIN_GAIN or scores[0] >= 0:
            return None
        edits = self._placer.place(self._document, place, proposal)
        return Option(edits, proposal, change, float(gains[0]), revision) if edits else None

    def take(self, option: Option) -> None:
        """Later options are weighed as adding to this one."""
        self._gauge.apply(option.change)
        self._uses.update(token.lower for token in option.revision.come)
        self._screen.vetter.accept(option.revision)
