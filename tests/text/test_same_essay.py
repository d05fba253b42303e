"""One essay gives one risk, whatever its syntax and however its file was saved."""

import unicodedata

import docx
import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.profile.learning import learn
from anon_lsp.samples.drafts import read_draft
from anon_lsp.settings import Settings
from anon_lsp.text.syntaxes import SYNTAXES
from tests.conftest import EXAMPLES
from tests.text.dressing import dressed
from tests.text.reading import sentences

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.replace("'", "’").replace("\n", "\r\n").encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.fixture(scope="module")
def essay(example_draft):
    return [*example_draft.strip().split("\n\n")[1:], "The café's owner — who pays 5% & more — agrees."]


@pytest.fixture(scope="module")
def plain(analyser, essay):
    return analyser.analyse("\n\n".join(essay), "text")


def assert_same_risk(report, plain):
    # The score too, since a risk near 1 could hide a difference.
    assert (report.words, report.score) == (plain.words, pytest.approx(plain.score, abs=1e-6))
    assert report.risk == pytest.approx(plain.risk, abs=0.03)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_the_sentences_are_the_same_in_every_syntax(essay, syntax):
    for seed in range(10):
        assert sentences(dressed(essay, syntax, seed), syntax) == sentences("\n\n".join(essay)), seed


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_the_risk_is_the_same_in_every_syntax(analyser, essay, plain, syntax):
    assert_same_risk(analyser.analyse(dressed(essay, syntax, 1), syntax), plain)


def test_the_risk_is_the_same_in_a_word_document(analyser, essay, plain, tmp_path):
    document = docx.Document()
    for paragraph in essay:
        document.add_paragraph(paragraph)
    document.save(tmp_path / "essay.docx")
    draft = read_draft(tmp_path / "essay.docx")
    assert_same_risk(analyser.analyse(draft.source, draft.syntax), plain)


@pytest.mark.parametrize("saved", SAVED)
def test_the_risk_is_the_same_however_the_draft_and_the_samples_were_saved(parser, essay, plain, tmp_path, saved):
    (tmp_path / "samples").mkdir()
    for sample in (EXAMPLES / "samples").iterdir():
        data = SAVED[saved](sample.read_text(encoding="utf-8"))
        (tmp_path / "samples" / f"{sample.stem}{sample.suffix.upper()}").write_bytes(data)
    (tmp_path / "essay.MD").write_bytes(SAVED[saved](dressed(essay, "markdown", 0)))
    profile = learn([tmp_path / "samples"], others=None, settings=Settings(), parser=parser).profile
    draft = read_draft(tmp_path / "essay.MD")
    assert_same_risk(Analyser(profile, Settings(), parser).analyse(draft.source, draft.syntax), plain)
