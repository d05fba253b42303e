import math
import os
import subprocess
import sys

import pytest

from anon_lsp.language_models.fluency import FluencyJudge, fluency_judge
from anon_lsp.rewriting.vetting.fluency import shipped_judge
from tests.cli.harness import ROOT

ORIGINAL = "My brothers and I have seen far too many people leave the plant because the pay is so low."
SWAPS = [("have", "has"), ("too", "to"), ("My", "Me"), ("because", "due to the fact that"), ("low.", "lowly.")]
WORSE = [ORIGINAL.replace(old, new) for old, new in SWAPS]
MOVED = "Because the pay is so low, my brothers and I have seen far too many people leave the plant."


def test_slips_and_stilted_words_score_low_and_mending_them_high():
    judge = fluency_judge()
    assert max(judge.changes(ORIGINAL, WORSE)) < -2.5
    assert judge.changes(WORSE[0], [ORIGINAL, WORSE[0]]) == [-judge.changes(ORIGINAL, WORSE[:1])[0], 0]


def test_a_score_is_the_same_in_any_batch_and_with_any_threads():
    variants = [*WORSE, MOVED, MOVED.replace("Because", "Since"), MOVED.replace("Because", "As")]
    alone = [fluency_judge().changes(ORIGINAL, [variant])[0] for variant in variants]
    assert FluencyJudge(threads=2).changes(ORIGINAL, variants[::-1]) == alone[::-1]


def test_the_text_before_counts():
    def favours_she(before):
        return fluency_judge().changes("He was late.", ["She was late."], before)[0] > 0

    assert favours_she("I waited for my sister.") and not favours_she("I waited for my brother.")


@pytest.mark.parametrize("odd", ["", " ", "<|endoftext|>", "\ud83d", "\0"])
def test_any_text_gets_a_number(odd):
    assert math.isfinite(fluency_judge().changes(odd, ["Yes."])[0] + fluency_judge().changes("Yes.", [odd])[0])


def test_what_is_too_long_to_judge_does_not_pass():
    assert fluency_judge().changes("word " * 600, ["word " * 601]) == [-math.inf]


def test_the_runtime_leaves_no_device_id_or_log(tmp_path):
    # A bare environment, since the runtime also keeps quiet where it finds that of a CI service.
    environment = dict.fromkeys(["HOME", "TMPDIR"], str(tmp_path)) | {"SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    code = "from anon_lsp.language_models.fluency import *; fluency_judge().changes('So.', ['No.'])"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, check=True)
    assert not done.stdout + done.stderr and not list(tmp_path.iterdir())


def test_texts_judged_on_several_threads_get_the_same_scores():
    texts = [
        (f"The {noun} was shut on Monday.", [f"On Monday the {noun} was shut."]) for noun in ("pit", "mill", "lab")
    ]
    assert shipped_judge(texts, threads=2) == [fluency_judge().changes(*text) for text in texts]
