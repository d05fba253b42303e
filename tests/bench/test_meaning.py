import pytest

from anon_lsp.analysis.results import Fix
from anon_lsp.text.document import read_document
from anon_lsp.text.spans import Edit
from bench.facts import changed_facts
from bench.meaning import passages


def kinds(*pairs):
    return [kind for kind, *_ in changed_facts(pairs)]


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("figures", "It took 3 days.", "It took four days."),
        ("figures", "It took one day.", "It took a day."),
        ("figures", "It rose 5%.", "It rose 5."),
        ("figures", "It cost $3,000.", "It cost $3.000."),
        ("figures", "It fell to -4 there.", "It fell to 4 there."),
        ("figures", "We left at 3 p.m. sharp.", "We left at 3 am sharp."),
        ("names", "We left on 3 March.", "We left on 3 May."),
        ("names", "She joined the Labour Party.", "She joined the Labor Party."),
        ("names", "She joined the WHO.", "She joined the who."),
        ("negations", "She didn’t sign.", "She did sign."),
        ("negations", "She signed.", "She never signed."),
        ("quotations", 'She said "it is big" twice.', 'She said "it is large" twice.'),
        ("quotations", "She said “it’s big” to us.", "She said “it's big” to us."),
        ("quotations", 'She said "it is big” to us.', 'She said "it is large” to us.'),
        ("quotations", "She said 'it isn't big' to us.", "She said 'it is not big' to us."),
    ],
)
def test_a_changed_fact_is_found(kind, before, after):
    assert kinds((before, after)) == [kind]


def test_a_name_is_known_from_elsewhere_in_the_draft():
    assert kinds(("We use Cargo.", "We use Cargo."), ("Cargo also caches.", "Also, cargo caches.")) == ["names"]


def test_a_negation_may_not_move_to_another_sentence():
    assert kinds(("We did not go.", "We did go."), ("They did.", "They did not.")) == ["negations"] * 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It took 3 days in the 19th century.", "It took three days in the nineteenth century."),
        ("It rose 5% to 3,000.", "It rose 5 percent to 3000."),
        ("We left on March 3rd, 2020 at 3 p.m. sharp.", "We left on 3 March 2020 at 3 pm sharp."),
        ("No one can't go, and I dont.", "Nobody cannot go, and I do not."),
        ('She said "stop.” It was big, and "odd".', 'She said "stop.” It was large, and "odd".'),
        ("They trust each other.", "They trust one another."),
        ("The size of Acme grew.", "Acme's size grew."),
    ],
)
def test_another_spelling_is_no_change(before, after):
    assert kinds((before, after)) == []


def test_sentences_that_a_change_joins_stay_in_one_passage(parser):
    text = "We came. We saw it. It was big, but we left. The end came."
    changes = [(". We saw", " and saw"), (", but", ". But")]
    fixes = [Fix("", True, None, (Edit(text.index(old), text.index(old) + len(old), new),)) for old, new in changes]
    found = passages(read_document(text, "text", parser), fixes)
    assert [(text[slice(*span)].strip(), own) for span, own in found] == [
        ("We came. We saw it.", fixes[:1]),
        ("It was big, but we left.", fixes[1:]),
        ("The end came.", []),
    ]
