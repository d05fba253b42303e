"""Every proposal that the rules offer for a document, with what it would do to the counts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from anon_lsp.objective.gauge import Changes
from anon_lsp.objective.space import Space
from anon_lsp.rewriting.estimates import Estimator
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.proposal import Proposal, signed
from anon_lsp.rewriting.sources import swaps, syntax
from anon_lsp.text.document import Document, Located
from anon_lsp.text.parser import Progress, in_steps, no_progress
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence, Token, per_sentence

_Found = tuple[list[Proposal], Changes]
_RULES = (*(("swaps", rule) for rule in swaps.RULES), *(("syntax", rule) for rule in syntax.RULES))
_NOT_SENTENCES = ("heading", "cell")
_SENTENCES_PER_STEP = 10


class Candidate(NamedTuple):
    """A proposal at its place in a document."""

    place: Located
    proposal: Proposal
    # The sentence after, where the proposal reaches into it.
    following: Sentence | None = None

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return (self.place.sentence, self.following) if self.following else (self.place.sentence,)

    @property
    def focus(self) -> Span:
        return self.place.source_span(self.proposal.focus)

    @property
    def words(self) -> str:
        start, end = self.proposal.focus.shifted(self.place.offset)
        return self.place.paragraph.text[start:end]


class Alternatives:
    """The alternatives for one document. Each is one candidate, or all the candidates of a group."""

    def __init__(
        self, document: Document, placer: Placer, candidates: list[tuple[Candidate, ...]], changes: Changes
    ) -> None:
        self.document, self.placer, self.candidates, self.changes = document, placer, candidates, changes

    def edits(self, number: int) -> tuple[Edit, ...]:
        """Empty where it cannot be made."""
        return tuple(
            edit
            for place, proposal, _ in self.candidates[number]
            for edit in self.placer.place(self.document, place, proposal)
        )


class Catalogue:
    def __init__(self, space: Space) -> None:
        self._estimator = Estimator(space)
        self._within = per_sentence(self._find_within)
        self._before = per_sentence(self._remember_next)

    def _find_within(self, sentence: Sentence) -> _Found:
        proposals = _distinct(p for source, rule in _RULES for p in signed(source, rule, rule(sentence)))
        return proposals, self._estimator.estimate([sentence], proposals)

    def _remember_next(self, _: Sentence) -> dict[str, _Found]:
        return {}

    def _between(self, first: Sentence, second: Sentence) -> _Found:
        known = self._before(first)
        if second.text not in known:
            if len(known) > 2:  # each keystroke in the next sentence would add one
                known.clear()
            proposals = [p for rule in syntax.PAIR_RULES for p in signed("syntax", rule, rule(first, second))]
            known[second.text] = proposals, self._estimator.estimate([first, second], proposals)
        return known[second.text]

    def alternatives(self, document: Document, placer: Placer, progress: Progress = no_progress) -> Alternatives:
        candidates: list[tuple[Candidate, ...]] = []
        tables: list[Changes] = []
        groups: dict[str, list[tuple[Candidate, Changes]]] = {}
        located = document.located
        for i, place in enumerate(in_steps(located, _SENTENCES_PER_STEP, progress)):
            found = [self._within(place.sentence)]
            in_prose = place.paragraph.kind not in _NOT_SENTENCES
            if in_prose and i + 1 < len(located) and follows(located[i + 1], place):
                found.append(self._between(place.sentence, located[i + 1].sentence))
            for proposals, changes in found:
                tables.append(changes)
                for row, proposal in enumerate(proposals):
                    joins = max(edit.end for edit in proposal.edits) > len(place.sentence.text)
                    candidate = Candidate(place, proposal, located[i + 1].sentence if joins else None)
                    if proposal.group and placer.place(document, place, proposal):
                        groups.setdefault(proposal.group, []).append((candidate, changes.row(row)))
                    # A row with no candidate keeps the table's numbering, and has no edits.
                    candidates.append((candidate,) if not proposal.group and (in_prose or not proposal.title) else ())
        for members in groups.values():
            _, columns, amounts, added = Changes.stacked([change for _, change in members])
            tables.append(Changes.netted(np.zeros_like(columns), columns, amounts, added.sum(keepdims=True)))
            candidates.append(tuple(candidate for candidate, _ in members))
        return Alternatives(document, placer, candidates, Changes.stacked(tables))

    def synonyms(self, document: Document, placer: Placer, words: Sequence[tuple[Located, Token]]) -> Alternatives:
        """The thesaurus's menu for each word in turn, best fit first."""
        menus = [(place, swaps.thesaurus_proposals(place.sentence, token)) for place, token in words]
        changes = Changes.stacked([self._estimator.estimate([place.sentence], menu) for place, menu in menus if menu])
        return Alternatives(document, placer, [(Candidate(place, p),) for place, menu in menus for p in menu], changes)


def _distinct(proposals: Iterable[Proposal]) -> list[Proposal]:
    """Where two rules propose the same, the first keeps it."""
    found: dict[Proposal, Proposal] = {}
    for proposal in proposals:
        found.setdefault(proposal._replace(id=""), proposal)
    return list(found.values())


def follows(second: Located, first: Located) -> bool:
    return second.paragraph is first.paragraph and second.offset == first.offset + len(first.sentence.text) + 1
