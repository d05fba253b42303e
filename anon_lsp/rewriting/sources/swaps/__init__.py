"""Rules that change words where they stand."""

from anon_lsp.rewriting.proposal import Rule
from anon_lsp.rewriting.sources.swaps.citations import citation_commas
from anon_lsp.rewriting.sources.swaps.contractions import expand_contractions, make_contractions
from anon_lsp.rewriting.sources.swaps.figures import change_notation, reorder_dates, spell_numbers
from anon_lsp.rewriting.sources.swaps.spelling import correct_misspellings, switch_variety
from anon_lsp.rewriting.sources.swaps.swaps import swap_words
from anon_lsp.rewriting.sources.swaps.thesaurus import thesaurus_proposals

__all__ = ["RULES", "thesaurus_proposals"]

RULES: tuple[Rule, ...] = (
    expand_contractions,
    make_contractions,
    swap_words,
    spell_numbers,
    change_notation,
    reorder_dates,
    citation_commas,
    switch_variety,
    correct_misspellings,
)
