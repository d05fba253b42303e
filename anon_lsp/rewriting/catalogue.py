"""Every proposal that the rules offer for a document, with what it would do to the counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anon_lsp.objective.gauge import Changes
from anon_lsp.objective.space import Space
from anon_lsp.rewriting.estimates import Estimator
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources import swaps, syntax
from anon_lsp.text.document import Document, Located
from anon_lsp.text.parser import Progress, in_steps, no_progress
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence, Token, per_sentence

_Found = tuple[list[Proposal], Changes]
_RULES = (*swaps.RULES, *syntax.RULES)
_NOT_SENTENCES = ("heading", "cell")
_SENTENCES_PER_STEP = 10


class Offer(NamedTuple):
    place: Located
    proposal: Proposal

    @property
    def focus(self) -> Span:
        return self.place.source_span(self.proposal.focus)

    @property
    def words(self) -> str:
        start, end = self.proposal.focus.shifted(self.place.offset)
        return self.place.paragraph.text[start:end]


class Menu:
    """The alternatives for one document. Each is one site, or all the sites of a group."""

    def __init__(self, document: Document, placer: Placer, sites: list[tuple[Offer, ...]], changes: Changes) -> None:
        self.document, self.placer, self.sites, self.changes = document, placer, sites, changes

    def edits(self, option: int) -> tuple[Edit, ...]:
        """Empty where it cannot be made."""
        return tuple(edit for site in self.sites[option] for edit in self.placer.place(self.document, *site))


class Catalogue:
    def __init__(self, space: Space) -> None:
        self._estimator = Estimator(space)
        self._within = per_sentence(self._find_within)
        self._before = per_sentence(self._remember_next)

    def _find_within(self, sentence: Sentence) -> _Found:
        proposals = list(dict.fromkeys(proposal for rule in _RULES for proposal in rule(sentence)))
        return proposals, self._estimator.estimate([sentence], proposals)

    def _remember_next(self, _: Sentence) -> dict[str, _Found]:
        return {}

    def _between(self, first: Sentence, second: Sentence) -> _Found:
        known = self._before(first)
        if second.text not in known:
            if len(known) > 2:  # each keystroke in the next sentence would add one
                known.clear()
            proposals = [proposal for rule in syntax.PAIR_RULES for proposal in rule(first, second)]
            known[second.text] = proposals, self._estimator.estimate([first, second], proposals)
        return known[second.text]

    def options(self, document: Document, placer: Placer, progress: Progress = no_progress) -> Menu:
        sites: list[tuple[Offer, ...]] = []
        tables: list[Changes] = []
        groups: dict[str, list[tuple[Offer, Changes]]] = {}
        located = document.located
        for i, place in enumerate(in_steps(located, _SENTENCES_PER_STEP, progress)):
            found = [self._within(place.sentence)]
            in_prose = place.paragraph.kind not in _NOT_SENTENCES
            if in_prose and i + 1 < len(located) and _follows(located[i + 1], place):
                found.append(self._between(place.sentence, located[i + 1].sentence))
            for proposals, changes in found:
                tables.append(changes)
                for row, proposal in enumerate(proposals):
                    site = Offer(place, proposal)
                    if proposal.group and placer.place(document, *site):
                        groups.setdefault(proposal.group, []).append((site, changes.row(row)))
                    # A row with no site keeps the table's numbering, and has no edits.
                    sites.append((site,) if not proposal.group and (in_prose or not proposal.title) else ())
        for members in groups.values():
            _, columns, amounts, added = Changes.stacked([change for _, change in members])
            tables.append(Changes.netted(np.zeros_like(columns), columns, amounts, added.sum(keepdims=True)))
            sites.append(tuple(site for site, _ in members))
        return Menu(document, placer, sites, Changes.stacked(tables))

    def synonyms(self, document: Document, placer: Placer, place: Located, token: Token) -> Menu:
        """The thesaurus's menu for one word, best fit first."""
        proposals: Sequence[Proposal] = swaps.thesaurus_proposals(place.sentence, token)
        changes = self._estimator.estimate([place.sentence], proposals)
        return Menu(document, placer, [(Offer(place, proposal),) for proposal in proposals], changes)


def _follows(second: Located, first: Located) -> bool:
    return second.paragraph is first.paragraph and second.offset == first.offset + len(first.sentence.text) + 1
