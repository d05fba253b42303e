"""Fixes change the writer's prose and nothing else."""

import re

import pytest

from anon_lsp.rewriting.placing import Placer
from anon_lsp.text.spans import apply_edits
from anon_lsp.text.syntaxes import SYNTAXES, read_blocks
from tests.text.case_files import CASES, load, occurrences
from tests.text.dressing import dressed
from tests.text.reading import analysed

# A quotation's marks may change their shape with all the others.
STRAIGHT = str.maketrans("“”‘’", "\"\"''")


def offered(analyser, source, syntax):
    """The edits of each fix that is offered, of fixing all, and of each rewrite that another writer might get."""
    findings = analyser.analyse(source, syntax).findings
    options = analyser.catalogue.alternatives(analyser.read(source, syntax), Placer(source, syntax))
    return [
        *(fix.edits for finding in findings if finding.kind != "leak" for fix in finding.fixes),
        analyser.plan(source, syntax),
        *map(options.edits, range(len(options.candidates))),
    ]


def not_prose(source, syntax):
    """Its stretches, less the white space that parts them from the prose."""
    flags = analysed(source, syntax)
    kept = "".join("\0" if is_prose else character for character, is_prose in zip(source, flags, strict=True))
    return "".join(stretch.strip() for stretch in kept.split("\0")).translate(STRAIGHT)


def outline(source, syntax):
    return [(block.kind, block.quoted) for block in read_blocks(source, syntax)]


def results(analyser, name):
    source, syntax = load(name)
    return {apply_edits(source, edits) for edits in offered(analyser, source, syntax)} - {source}


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("seed", range(2))
def test_any_fix_leaves_all_that_is_not_prose_the_same(analyser, example_draft, syntax, seed):
    source = dressed(example_draft.split("\n\n")[1 + 3 * seed :][:3], syntax, seed, with_inserts=True)
    fixes, before = set(offered(analyser, source, syntax)), (not_prose(source, syntax), outline(source, syntax))
    assert len(fixes) > 10
    for edits in fixes:
        fixed = apply_edits(source, edits)
        assert (not_prose(fixed, syntax), outline(fixed, syntax)) == before, edits


@pytest.mark.parametrize("name", CASES)
def test_protected_text_is_neither_flagged_nor_changed(analyser, name):
    source, syntax = load(name)
    protected = occurrences(source, CASES[name]["protected"])

    def is_mark(span):
        return name == "quotations.md" and source[slice(*span)].translate(STRAIGHT) in ("'", '"')

    for finding in analyser.analyse(source, syntax).findings:
        assert source[finding.span.start : finding.span.end] == finding.text
        assert finding.kind == "leak" or is_mark(finding.span) or not any(map(finding.span.overlaps, protected))
    for edits in offered(analyser, source, syntax):
        assert not any(edit.span.overlaps(span) for edit in edits for span in protected if not is_mark(edit.span))
        assert not_prose(apply_edits(source, edits), syntax) == not_prose(source, syntax)


def test_fixes_keep_every_crlf(analyser):
    source, _ = load("crlf.txt")
    fixed = results(analyser, "crlf.txt")
    assert fixed
    assert all(re.findall(r"\r?\n|\r", text) == ["\r\n"] * source.count("\n") for text in fixed)
    assert analyser.analyse(source, "text").score == analyser.analyse(source.replace("\r", ""), "text").score


def test_fixes_follow_the_files_apostrophe_and_leave_possessives(analyser):
    fixed = results(analyser, "curly-apostrophes.md")
    assert any("we don’t agree" in text for text in fixed) and any("I do not think" in text for text in fixed)
    for text in fixed:
        assert "'" not in text.split("`")[0]
        assert not re.search(r"clerk (is|has)|She would|he is taken", text)


def test_fixes_keep_the_case(analyser):
    fixed = results(analyser, "capitalisation.md")
    assert any("I am done" in text for text in fixed) and any("While it lasted" in text for text in fixed)
    for text in fixed:
        heading, paragraph, _ = text.split("\n\n")
        assert heading.istitle()
        assert all(sentence[0].isupper() for sentence in paragraph.split(". "))
        assert "I AM" not in paragraph and re.search(r"\. [A-Z' ]+ IT[.;,]", paragraph)


def test_fixes_keep_a_and_an_right(analyser):
    fixed = results(analyser, "a-an.md")
    assert fixed
    for text in fixed:
        assert not re.search(r"\ba ([aeio]|honest)|\ban (?!honest)[^aeiou`]", text)
        assert "an `utilize" in text


def test_a_long_draft_gets_few_findings_and_says_so(analyser):
    seed, syntax = load("huge-seed.md")
    for source in (seed * 1000, seed.replace("\n", " ") * 1000):
        report = analyser.analyse(source, syntax)
        assert report.words == 10_000
        assert 0 < len(report.findings) <= report.words / 25
        assert any("At most" in note for note in report.notes)
