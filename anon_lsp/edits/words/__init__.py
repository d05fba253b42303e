"""Rules that change words where they stand."""

from anon_lsp.edits.rewrite import Rule
from anon_lsp.edits.words.citations import citation_commas
from anon_lsp.edits.words.contractions import expand_contractions, make_contractions
from anon_lsp.edits.words.figures import change_notation, reorder_dates, spell_numbers
from anon_lsp.edits.words.spelling import correct_misspellings, switch_variety
from anon_lsp.edits.words.swaps import swap_words
from anon_lsp.edits.words.thesaurus import thesaurus_rewrites

__all__ = ["RULES", "thesaurus_rewrites"]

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
