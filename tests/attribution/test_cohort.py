"""What is stored of a crowd gives back no text and no name."""

import json
import zipfile
from itertools import pairwise
from random import Random
from string import ascii_lowercase

import numpy as np
import pytest

from anon_lsp.attribution.methods.cohort import COUNTS_FILE, SETTINGS_FILE, load_cohort
from anon_lsp.attribution.methods.training import train
from anon_lsp.errors import UserError
from anon_lsp.features.phrases import LENGTHS, phrase_hash
from anon_lsp.features.pieces import count_piece
from anon_lsp.text.tokens import Sentence
from tests.attribution.writers import Writer, pieces_by

CHANCE = Random(0)
SECRET = ["".join(CHANCE.choices(ascii_lowercase, k=7)) for _ in range(300)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    crowd = {f"member-{number}": pieces_by(number, 3) for number in range(6)}
    crowd["member-0"] = [count_piece([*Writer(0).sentences(), Sentence(" ".join(SECRET), [])])] * 3
    folder = tmp_path_factory.mktemp("model")
    train(crowd, folder, generations=1)
    return folder


def test_no_name_and_no_word_of_one_members_is_stored(folder):
    with zipfile.ZipFile(folder / COUNTS_FILE) as archive:
        stored = b"".join(map(archive.read, archive.namelist())) + (folder / SETTINGS_FILE).read_bytes()
    assert b"committee" in stored
    assert not [word for word in ["member", *SECRET] if word.encode() in stored]


def test_even_cracked_phrases_cannot_be_chained(folder):
    stored = set(np.concatenate(load_cohort(folder).tally.phrases).tolist())
    cracked = sorted(
        (start, start + length)
        for length in LENGTHS
        for start in range(len(SECRET) - length + 1)
        if int(phrase_hash(SECRET[start : start + length]).replace(":", ""), 16) in stored
    )
    assert len(cracked) > 10
    assert all(end < start for (_, end), (start, _) in pairwise(cracked))


def test_the_shipped_cohort_keeps_no_order_and_nothing_longer_than_three_tokens():
    tally = load_cohort().tally
    observations = tally.vocabulary.observations
    assert max(map(len, observations["characters"])) == 4
    assert max(len(name.split()) for names in observations.values() for name in names) == 3
    assert all((np.diff(row) >= 0).all() for row in tally.phrases)
    # A kept phrase takes three words and a gap, so there are too few to cover a text.
    assert (np.array(list(map(len, tally.phrases))) < tally.words / 4).all()


def test_a_model_in_another_format_is_refused(folder, tmp_path):
    settings = json.loads((folder / SETTINGS_FILE).read_bytes())
    (tmp_path / SETTINGS_FILE).write_text(json.dumps(settings | {"format": 99}))
    with pytest.raises(UserError, match="another release"):
        load_cohort(tmp_path)
