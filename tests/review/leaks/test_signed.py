"""What the samples show to be the writer's stays a leak, through leaving out and through fixing."""

from dataclasses import replace

import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.features.pieces import count_piece
from anon_lsp.profile.learning import learn
from anon_lsp.settings import Settings
from anon_lsp.text.spans import apply_edits
from tests.conftest import EXAMPLES


def leaks_of(analyser, source, sort):
    document = analyser.read(source, "markdown")
    return [leak.value for leak in analyser.standpoint([document]).leaks.find(document) if leak.sort == sort]


def test_a_learnt_copy_is_a_leak_until_it_is_allowed(analyser, profile, parser, example_draft):
    copy = count_piece(analyser.read(example_draft, "markdown").sentences, document=99)
    learnt = replace(profile, pieces=(*profile.pieces, copy))
    assert not leaks_of(analyser, example_draft, "signed copy")
    [name] = leaks_of(Analyser(learnt, Settings(), parser), example_draft, "signed copy")
    allowing = Analyser(learnt, Settings(allowed=frozenset({name})), parser)
    assert not leaks_of(allowing, f"A new opening.\n\n{example_draft}", "signed copy")


@pytest.mark.parametrize(("judged", "copies"), [("samples/a.md", 0), ("draft.md", 1)])
def test_among_named_samples_only_another_file_is_a_signed_copy(tmp_path, parser, example_draft, judged, copies):
    (tmp_path / "samples").mkdir()
    for name in ("samples/a.md", "draft.md"):
        (tmp_path / name).write_text(example_draft, encoding="utf-8")
    samples = [EXAMPLES / "samples", tmp_path / "samples"]
    profile = learn(samples, settings=Settings(), parser=parser, exclude=[tmp_path / judged]).profile
    assert len(leaks_of(Analyser(profile, Settings(), parser), example_draft, "signed copy")) == copies


def test_fixing_leaves_shared_phrases_as_they_are(analyser, example_draft):
    samples = [path.read_text(encoding="utf-8") for path in sorted((EXAMPLES / "samples").iterdir())]
    borrowed = [s.text for sample in samples[:3] for s in analyser.read(sample, "text").sentences[4:7]]
    source = "\n\n".join([example_draft, *borrowed])
    before = leaks_of(analyser, source, "shared phrase")
    fixed = apply_edits(source, analyser.plan(source, "markdown"))
    assert len(before) >= 3 and fixed != source
    assert leaks_of(analyser, fixed, "shared phrase") == before
