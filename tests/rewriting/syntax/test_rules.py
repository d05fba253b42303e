import re
from collections import Counter
from pathlib import Path

import pytest

from anon_lsp.rewriting.sources import syntax
from anon_lsp.rewriting.sources.syntax import PAIR_RULES, PATTERNS, RULES
from anon_lsp.rewriting.sources.syntax.parse.connective_table import NOTHING, connectives
from anon_lsp.rewriting.sources.syntax.patterns import as_rule
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.spans import apply_edits
from anon_lsp.text.tokens import Sentence

SINGLE = {pattern.propose.__name__: as_rule([pattern]) for pattern in PATTERNS}
PAIRED = {rule.__name__: rule for rule in PAIR_RULES}


def read_examples():
    changes, quiet = [], []
    for line in Path(__file__).with_name("examples.txt").read_text(encoding="utf-8").splitlines()[1:]:
        if line.startswith("["):
            rule = line.strip("[]")
        elif line.startswith("= "):
            quiet.append((rule, line[2:]))
        elif not line.startswith("> "):
            before = line
        else:
            changes.append((rule, before, line[2:]))
    return changes, quiet


CHANGES, QUIET = read_examples()
TEXTS = sorted({text for _, *texts in CHANGES + QUIET for text in texts})


def sentences_of(parser, text):
    return parser.parse([text[start:end] for start, end in split_sentences(text)])


def rewritten(parser, text, rule=None):
    """What one rule, or all that fit the number of sentences, can make of the text."""
    sentences = sentences_of(parser, text)
    rules = [(SINGLE | PAIRED)[rule]] if rule else RULES if len(sentences) == 1 else PAIR_RULES
    return [apply_edits(text, proposal.edits) for propose in rules for proposal in propose(*sentences)]


@pytest.mark.parametrize(("rule", "before", "after"), CHANGES)
def test_rule_offers(parser, rule, before, after):
    assert after in rewritten(parser, before, rule)


@pytest.mark.parametrize(("rule", "text"), QUIET)
def test_rule_stays_quiet(parser, rule, text):
    assert rewritten(parser, text, rule) == []


def test_every_rule_has_its_own_name_and_examples_of_both_kinds():
    assert len(SINGLE | PAIRED) == len(PATTERNS) + len(PAIR_RULES)
    assert {rule for rule, *_ in CHANGES} == {rule for rule, _ in QUIET} == {*SINGLE, *PAIRED}


def test_a_proposal_bears_the_name_of_its_rule(parser):
    (sentence,) = sentences_of(parser, "We checked the doors, the windows and the roof.")
    assert [proposal.id for proposal in RULES[0](sentence)] == ["syntax/serial_comma"]


def test_the_rules_use_every_word_class_and_no_other():
    code = "".join(path.read_text(encoding="utf-8") for path in Path(syntax.__file__).parent.rglob("*.py"))
    used = set(re.findall(r'(?:listed|opens_phrase)\([\s\w,]*"([^"]+)"', code))
    assert used == {name for name, _ in lexicon_rows("syntax-classes.tsv")}


def test_every_stand_in_is_a_known_connective():
    assert {words for row in connectives().values() for words in row.alternatives} - {NOTHING} <= set(connectives())


@pytest.mark.parametrize(
    ("careful", "casual", "bookish"),
    [
        ("But the pump is not safe to run.", "But the pump isn't safe to run.", "However"),
        ("We have a pump that leaks oil.", "We've got a pump that leaks oil.", "which"),
        ("The pump is very old. It is due for repair.", "The pump is very old. It's due for repair.", ";"),
    ],
)
def test_a_casual_sentence_is_given_nothing_bookish(parser, careful, casual, bookish):
    assert any(bookish in result for result in rewritten(parser, careful))
    assert not any(bookish in result for result in rewritten(parser, casual))


@pytest.mark.parametrize(
    "text",
    [
        "The audit covers the costs and the risks.",
        "The auditor wrote the report.",
        "The firm's debts grew.",
        "We changed the locks to protect the files.",
        "Sales rose, the manager said.",
    ],
)
def test_plain_wording_is_not_spun(parser, text):
    assert rewritten(parser, text) == []


def test_the_choices_at_one_place_have_different_titles(parser):
    titled = 0
    for sentence in (sentence for text in TEXTS for sentence in sentences_of(parser, text)):
        choices = [(proposal.focus, proposal.title) for proposal in set(RULES[0](sentence)) if proposal.title]
        titled += len(choices)
        assert len(set(choices)) == len(choices), sentence.text
    assert titled


def facts(text):
    return Counter(re.findall(r"\d+|\b(?:[Nn]ot|[Nn]o|[Nn]ever|[Nn]obody|May|Acme|Globex|WHO)\b|\"[^\"]*\"", text))


def test_two_proposals_in_a_row_keep_the_facts_and_the_spacing(parser):
    once = {(text, new) for text in TEXTS for new in rewritten(parser, text)}
    assert len(once) > len(TEXTS) / 2
    for text, new in once:
        for result in (new, *rewritten(parser, new)):
            assert facts(result) == facts(text), result
            assert not re.search(r"  | [,.;)]|[,;][,.;\w]|\( |\b(\w+) \1\b|^[a-z]|\. [a-z]", result), result


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Germany therefore signed the treaty.", "Therefore, Germany signed the treaty."),
        ("Nurses therefore signed the letter.", "Therefore, nurses signed the letter."),
        ("I therefore signed the letter.", "Therefore, I signed the letter."),
        ("NASA therefore signed the treaty.", "Therefore, NASA signed the treaty."),
        ("French farmers therefore signed the letter.", "Therefore, French farmers signed the letter."),
    ],
)
def test_a_first_word_keeps_its_capital_only_if_it_is_a_name(parser, before, after):
    assert after in rewritten(parser, before)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Cargo also keeps a cache.", "Cargo"),
        ("The Hague therefore hosts the court.", "The Hague"),
        ("Rust developers therefore keep a cache.", "Rust"),
        ("In addition, iPhones were sold there.", "iPhones"),
        ("In addition, npm keeps a cache.", "npm"),
    ],
)
def test_a_name_that_may_be_a_word_is_never_recased(parser, text, name):
    results = rewritten(parser, text)
    assert results
    assert all(name in result for result in results)


@pytest.mark.parametrize("style", [str.upper, str.title])
def test_headings_are_left_alone(parser, style):
    assert rewritten(parser, style("However, the committee rejected the plan.")) == []


def test_a_wrong_parse_of_half_a_sentence_raises_nothing(parser):
    offered = 0
    for whole in (sentence for text in TEXTS for sentence in sentences_of(parser, text)):
        for size in range(1, len(whole.tokens)):
            tokens = whole.tokens[:size]
            root = next(token.i for token in tokens if token.head is token or token.head.i >= size)
            heads = [t.head.i if t.head.i < size and t.head is not t else root for t in tokens]
            parse = [(t.start, t.end, t.lemma, t.tag, t.pos, t.dep, heads[t.i]) for t in tokens]
            part = Sentence(whole.text[: tokens[-1].end], parse)
            for proposal in RULES[0](part):
                offered += 1
                assert apply_edits(part.text, proposal.edits) != part.text
                assert 0 <= proposal.focus.start < proposal.focus.end <= len(part.text)
    assert offered


def test_a_claim_keeps_its_doubt(parser):
    results = rewritten(parser, "The company claims that the payments were approved.")
    assert results
    assert all("claims" in result for result in results)


def test_a_split_never_doubles_the_stop_of_an_abbreviation(parser):
    results = rewritten(parser, "Students there can earn a Ph.D., which is a great help in the field.")
    assert results
    assert not any(".." in result for result in results)


def test_a_new_connective_never_fuses_with_the_next_word(parser):
    results = rewritten(parser, "Therefore, many people came to the meeting.", "opening")
    assert "Thus, many people came to the meeting." in results
    assert not any(result.startswith("So many") for result in results)


def test_a_split_at_and_yet_leaves_no_and_behind(parser):
    results = rewritten(
        parser, "I had always wanted to aid others, and yet I was unsure of the job that I wished to do."
    )
    assert results
    assert [result for result in results if re.search(r"\band[.;]", result)] == []
