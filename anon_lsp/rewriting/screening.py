"""Takes a document's candidates through the writer's wishes, vetting and placing."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from anon_lsp.features.habits import is_ignored
from anon_lsp.rewriting.catalogue import Alternatives, Candidate
from anon_lsp.rewriting.sources.swaps.spelling import VARIETY
from anon_lsp.rewriting.vetting.revision import Revision
from anon_lsp.rewriting.vetting.vetter import Vetter
from anon_lsp.rewriting.wishes import Wishes, touches
from anon_lsp.settings import Settings, rule_token
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.parser import Parser
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.spans import Edit, Span, apply_edits
from anon_lsp.text.tokens import Sentence, per_sentence

_TITLE_CHARACTERS = 40

# Sentences in a row, and edits of their text.
Passage = tuple[Sequence[Sentence], Sequence[Edit]]


class Step(NamedTuple):
    """One change, as edits of the source: a candidate, or those of a group."""

    candidates: tuple[Candidate, ...]
    edits: tuple[Edit, ...]

    @property
    def title(self) -> str:
        place, proposal, _ = self.candidates[0]
        if proposal.group:
            return f"Use {proposal.group} throughout"
        if proposal.title:
            return proposal.title
        text = place.paragraph.text[place.offset :]
        start = text.rfind(" ", 0, min(proposal.focus.start + 1, *(edit.start + 1 for edit in proposal.edits))) + 1
        end = max(proposal.focus.end, *(edit.end for edit in proposal.edits))
        if text[end - 1] != " ":
            end += len(re.split(r"[^\w']", text[end : end + _TITLE_CHARACTERS])[0])
        start = min(start, *(edit.start for edit in proposal.edits))
        old = text[start:end]
        old, new = (
            version.replace(OPAQUE, "…").strip()
            for version in (old, apply_edits(old, [edit.shifted(-start) for edit in proposal.edits]))
        )
        old, new = (f"{s[:18]}…{s[-18:]}" if len(s) > _TITLE_CHARACTERS else s for s in (old, new))
        return f"“{old}” → “{new}”" if new else f"Remove “{old}”"


def is_ruled_out(rule_id: str, settings: Settings) -> bool:
    return bool(settings.never_suggest) and rule_token(rule_id) in settings.never_suggest


def is_wanted(candidate: Candidate, settings: Settings, variety: str) -> bool:
    """`variety` names the spelling that the draft is to take, if any."""
    proposal = candidate.proposal
    if proposal.family == VARIETY and proposal.group != variety:
        return False
    is_kept = candidate.words.lower() in settings.ignored_words or is_ruled_out(proposal.id, settings)
    return not is_kept and not is_ignored(proposal.family, settings.ignored_habits)


@per_sentence
def _results(_: Sentence) -> dict[str, list[Sentence]]:
    """Keeps what a sentence might become parsed, for the next look at the draft."""
    return {}


def revise(passages: Sequence[Passage], parser: Parser, changes: int = 1) -> list[Revision]:
    texts = [apply_edits(" ".join(sentence.text for sentence in before), edits) for before, edits in passages]
    results = [[text[start:end] for start, end in split_sentences(text)] for text in texts]
    parsed = iter(parser.parse([text for result in results for text in result]))
    for (before, _), text, result in zip(passages, texts, results, strict=True):
        _results(before[0])[text] = [next(parsed) for _ in result]
    return [Revision(b, _results(b[0])[text], changes) for (b, _), text in zip(passages, texts, strict=True)]


@dataclass(frozen=True)
class Screen:
    parser: Parser
    vetter: Vetter
    settings: Settings
    wishes: Wishes
    variety: str
    untouchable: Sequence[Span]  # in order, and disjoint

    def is_free(self, rule_id: str, edits: Sequence[Edit]) -> bool:
        """Whether the rule may make these edits of the source."""
        for edit in edits:
            nearest = bisect_left(self.untouchable, edit.start, key=lambda span: span.end)
            if any(touches(edit, span) for span in self.untouchable[nearest : nearest + 1]):
                return False
        return self.wishes.allow_edits(rule_id, edits)

    def revisions(self, candidates: Sequence[Candidate]) -> list[Revision]:
        return revise([(candidate.sentences, candidate.proposal.edits) for candidate in candidates], self.parser)

    def placed(self, alternatives: Alternatives, number: int) -> Step | None:
        """Its wording has yet to be vetted. A group is vetted here, and passes over what must stay as it is."""
        members = []
        for candidate in alternatives.candidates[number]:
            place, proposal, _ = candidate
            if is_wanted(candidate, self.settings, self.variety) and self.wishes.allow_rule(
                proposal.id, proposal.family
            ):
                edits = alternatives.placer.place(alternatives.document, place, proposal)
                if edits and self.is_free(proposal.id, edits):
                    members.append((candidate, edits))
        if members and members[0][0].proposal.group:
            rulings = map(self.vetter.rule_on_notation, self.revisions([candidate for candidate, _ in members]))
            members = [member for member, ruling in zip(members, rulings, strict=True) if not ruling.refusal]
        candidates, edits = tuple(c for c, _ in members), tuple(edit for _, own in members for edit in own)
        return Step(candidates, edits) if members else None

    def passed(self, alternatives: Alternatives, numbers: Sequence[int]) -> dict[int, Step]:
        steps = {number: step for number in numbers if (step := self.placed(alternatives, number))}
        worded = {n: step.candidates[0] for n, step in steps.items() if not step.candidates[0].proposal.group}
        rulings = self.vetter.rule(self.revisions(list(worded.values())))
        refused = {number for number, ruling in zip(worded, rulings, strict=True) if ruling.refusal}
        return {number: step for number, step in steps.items() if number not in refused}
