"""What must hold for every row of the word lists."""

import gzip
import re
from collections import Counter
from pathlib import Path

import pytest

from anon_lsp.rewriting.sources import swaps as words
from anon_lsp.rewriting.sources.swaps.entries import CONTENT_KINDS, parse_entries, read_entries
from anon_lsp.rewriting.sources.swaps.forms import VERB_TAGS
from anon_lsp.rewriting.sources.swaps.guards import SORTS, definitions, guard, word_class
from anon_lsp.rewriting.sources.swaps.spelling import other_spellings
from anon_lsp.storage import LEXICONS, lexicon_rows
from anon_lsp.text.dictionary import is_word
from anon_lsp.text.inflection import inflect
from bench.facts import facts_in

ENTRIES = list(read_entries())
PAIRS = [(entry, new) for entry in ENTRIES for new in entry.alternatives]
NEGATION = re.compile(r"\b(?:cannot|not|no|never|nobody|nothing|none|neither|nor|without)\b|n't")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("a > b | obj=%quantity", "no tag, label or sort “%quantity”"),
        ("a > b | :object", "no tag, label or sort “:object”"),
        ("a > b | next=VBX", "no tag, label or sort “VBX”"),
        ("a > b | nxet=c", "no step “nxet”"),
        ("a > b | next=@missing", "does not define @missing"),
        ("a > b | $missing", "does not define $missing"),
        ("a >b", "neither a section nor a swap"),
        ("[verbs] verbs", "neither a section nor a swap"),
    ],
)
def test_a_faulty_line_is_refused_on_loading(line, complaint):
    with pytest.raises(ValueError, match=f"{re.escape(line)}.*{re.escape(complaint)}"):
        list(parse_entries(["[verbs]", line]))


def test_every_definition_can_be_read():
    assert all((guard if name.startswith("$") else word_class)(name) for name in definitions())


def test_the_sorts_are_those_of_the_table():
    rows = gzip.decompress((LEXICONS / "noun-classes.tsv.gz").read_bytes()).decode().splitlines()
    assert {row.split("\t")[1] for row in rows} | {"year"} == set(SORTS.split())


def test_every_definition_is_used():
    users = [*Path(words.__path__[0]).glob("*.py"), *(LEXICONS / "swaps").glob("*.txt")]
    uses = " ".join([*(path.read_text("utf-8") for path in users), *definitions().values()])
    assert set(definitions()) <= {*re.findall(r"[$@]\w+", uses), *(f"${kind}" for kind in CONTENT_KINDS)}


def test_an_id_leads_to_one_line():
    assert [swap for swap, lines in Counter(entry.id(new) for entry, new in PAIRS).items() if lines > 1] == []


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
