"""format-1.zip was learnt from examples/samples. Never remake it: every later release must open it."""

import random
from pathlib import Path

import pytest

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.features.pieces import cut_pieces
from anon_lsp.objective.space import FILE_NAME, load_space
from anon_lsp.objective.training import train_space
from anon_lsp.profile import store
from anon_lsp.settings import Settings
from tests.conftest import EXAMPLES


@pytest.fixture(scope="module")
def stored():
    return store.load(Path(__file__).parent / "format-1.zip")


def retrain(analyser, folder):
    """A crowd of twelve, each with their own draw of the examples' paragraphs."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("samples/*.md"))]
    paragraphs, chance = [paragraph for text in texts for paragraph in text.split("\n\n")], random.Random(0)
    crowd = [[analyser.read("\n\n".join(chance.sample(paragraphs, 18)), "markdown")] for _ in range(12)]
    folder.mkdir()
    train_space(crowd, [cut_pieces(document.sentences for document in own) for own in crowd], folder)
    return folder


def test_a_stored_profile_opens_whole_and_still_knows_its_writer(stored, parser, example_draft):
    assert len(stored.pieces) == 4
    assert sum(piece.counts["habits"]["“whilst”"] for piece in stored.pieces) == 10
    assert stored.typography["single spaces after sentences"] > 50
    assert Analyser(stored, Settings(), parser).analyse(example_draft, "markdown").verdict == "exposed"


def test_it_serves_a_retrained_model_as_a_new_profile_would(stored, profile, analyser, example_draft, tmp_path):
    space = load_space(retrain(analyser, tmp_path / "model"))
    assert space.vocabulary.blocks != analyser.space.vocabulary.blocks
    old, new = (Analyser(own, Settings(), space=space).analyse(example_draft, "markdown") for own in (stored, profile))
    assert old.score == pytest.approx(new.score, abs=0.02)
    assert old.findings


def test_training_gives_the_same_bytes_twice(analyser, tmp_path):
    first, second = ((retrain(analyser, tmp_path / name) / FILE_NAME).read_bytes() for name in "ab")
    assert first == second
