import random

import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.live import ONLY_THE_OPENING, LiveDraft
from anon_lsp.settings import Settings
from anon_lsp.text.parser import Parser
from anon_lsp.text.spans import apply_edits

TYPED = ["a", " ", "whilst ", ". ", "; ", "\n", "\n\n", "\r\n", "*", "`", "\n```\n", '"', "> ", "$", "{", "🙂", ""]


class CountingParser(Parser):
    def __init__(self):
        super().__init__()
        self.parsed = []

    def annotate(self, texts):
        self.parsed += texts
        return super().annotate(texts)


def numbered_paragraphs(count):
    return "\n\n".join(f"We waited whilst tank {n} drained; it was very slow, and nobody came." for n in range(count))


@pytest.mark.parametrize(("seed", "syntax"), list(enumerate(["markdown", "markdown", "text", "latex", "org", "rst"])))
def test_after_any_edits_and_a_pause_the_result_is_that_of_a_fresh_analysis(
    profile, analyser, example_draft, seed, syntax
):
    chance, text, live = random.Random(seed), example_draft, LiveDraft(analyser, syntax)
    live.update(text)
    for _ in range(25):
        start = chance.randrange(len(text) + 1)
        text = text[:start] + chance.choice(TYPED) + text[start + chance.choice([0, 0, 0, 1, 9, 70]) :]
        for finding in live.update(text).findings:
            assert text[slice(*finding.span)] == finding.text
        if chance.random() < 0.1:
            live.settle()
    assert live.settle() == Analyser(profile, Settings(), Parser()).analyse(text, syntax)


def test_a_keystroke_parses_one_sentence_and_gives_the_true_score(profile, example_draft):
    parser = CountingParser()
    live = LiveDraft(Analyser(profile, Settings(), parser), "markdown")
    live.update(example_draft)
    parser.parsed.clear()
    quick = live.update(example_draft.replace("The cause is", "The real cause is"))
    assert [text[:17] for text in parser.parsed] == ["The real cause is"]
    assert not quick.analysts
    assert quick.score == pytest.approx(live.settle().score, abs=1e-5)


def test_untouched_paragraphs_keep_their_findings_and_fixes(analyser, example_draft):
    live, second = LiveDraft(analyser, "markdown"), example_draft.index("The works is")
    changed = example_draft.replace("I have worked", "Well, I have worked")

    def later(report, text, start):
        findings = [finding for finding in report.findings if finding.span.start >= start]
        fixes = [fix for finding in findings for fix in finding.fixes if fix.edits[0].start >= start]
        return [finding.text for finding in findings], [apply_edits(text, fix.edits)[start:] for fix in fixes]

    before = later(live.update(example_draft), example_draft, second)
    assert before[0]
    assert later(live.update(changed), changed, second + len("Well, ")) == before


def test_typing_inside_a_code_block_is_never_taken_for_prose(analyser, example_draft):
    live, text = LiveDraft(analyser, "markdown"), example_draft + "\n```\none\n\ntwo\n\nthree\n```\n"
    words = live.update(text).words
    assert live.update(text.replace("\ntwo\n", "\nWe waited whilst it drained.\n")).words == words


def test_a_long_text_shows_its_opening_first_and_keeps_its_parses_when_interrupted(profile):
    parser, text = CountingParser(), numbered_paragraphs(260)
    live = LiveDraft(Analyser(profile, Settings(), parser), "text")
    opening = live.update(text)
    assert opening.findings
    assert opening.notes == (ONLY_THE_OPENING,)

    def interrupt(done, total):
        if len(parser.parsed) > 200:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        live.settle(interrupt)
    assert live.settle().words == 260 * 13
    assert len(parser.parsed) == len(set(parser.parsed))
