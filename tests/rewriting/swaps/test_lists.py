"""What must hold for every row of the word lists."""

import re
from collections import Counter
from pathlib import Path

from anon_lsp.rewriting.sources import swaps as words
from anon_lsp.rewriting.sources.inflection import inflect
from anon_lsp.rewriting.sources.swaps.entries import read_entries
from anon_lsp.rewriting.sources.swaps.forms import VERB_TAGS
from anon_lsp.rewriting.sources.swaps.guards import definitions, guard
from anon_lsp.rewriting.sources.swaps.spelling import other_spellings
from anon_lsp.storage import LEXICONS, lexicon_rows
from anon_lsp.text.dictionary import is_word
from bench.facts import facts_in
from tests.rewriting.swaps.test_swaps import FIXES

ENTRIES = list(read_entries())
PAIRS = [(entry, new) for entry in ENTRIES for new in entry.alternatives]
NEGATION = re.compile(r"\b(?:cannot|not|no|never|nobody|nothing|none|neither|nor|without)\b|n't")


def test_every_guard_can_be_read():
    texts = {entry.guard for entry in ENTRIES} | {name for name in definitions() if name.startswith("$")}
    assert all(callable(guard(text)) for text in texts)


def test_every_definition_is_used():
    code = "".join(path.read_text("utf-8") for path in Path(words.__path__[0]).glob("*.py"))
    uses = " ".join([code, *definitions().values(), *(f"{e.guard} ${e.kind}" for e in ENTRIES)])
    assert set(definitions()) <= set(re.findall(r"[$@]\w+", uses))


def test_every_family_has_examples():
    assert {entry.family for entry in ENTRIES if entry.alternatives and entry.kind != "spelling"} == set(FIXES)


def test_no_swap_adds_or_drops_a_negation():
    assert [(e.lemma, new) for e, new in PAIRS if len(NEGATION.findall(e.lemma)) != len(NEGATION.findall(new))] == []


def test_no_swap_brings_in_or_converts_a_figure():
    def figures(phrase):
        return facts_in(phrase)["figures"], re.findall("decade|century|fortnight", phrase)

    pronouns = re.compile(r"\b(?:no one|one another|zero in)\b")
    assert [
        (e.lemma, new) for e, new in PAIRS if figures(pronouns.sub("", e.lemma)) != figures(pronouns.sub("", new))
    ] == []


def test_every_form_of_every_alternative_is_a_word():
    tags = {"verb": VERB_TAGS, "noun": ("NN",)}
    forms = {inflect(new, tag) for entry, new in PAIRS for tag in tags.get(entry.kind, ("",))}
    assert {word for form in forms for word in re.findall("[a-z]{4,}", form) if not is_word(word)} == set()


def test_no_swap_brings_in_one_country_s_spelling():
    def varieties(phrase):
        return {other_spellings()[word][1] for word in phrase.split() if word in other_spellings()}

    assert [(e.lemma, new) for e, new in PAIRS if e.kind != "spelling" and varieties(new) - varieties(e.lemma)] == []


def test_no_listed_misspelling_is_a_word():
    assert [wrong for _, wrongs in lexicon_rows("misspellings.tsv") for wrong in wrongs.split() if is_word(wrong)] == []


def test_no_two_files_define_one_name():
    paths = [LEXICONS / "guards.txt", *(LEXICONS / "swaps").glob("*.txt")]
    names = Counter(name for path in paths for name in set(re.findall(r"(?m)^[$@]\w+", path.read_text("utf-8"))))
    assert [name for name, files in names.items() if files > 1] == []
