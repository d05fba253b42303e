"""How closely, and how fast, the fluency judge follows its model at full precision, on what the rules propose.

The reference scores whole sentences with torch and transformers. Give it an environment of their own.
"""

import hashlib
import json
import random
import subprocess
import time
from pathlib import Path

import numpy as np

from anon_lsp.language_models.fluency import JUDGE, LEAD_IN, WINDOW, FluencyJudge
from anon_lsp.language_models.stored import read_card
from anon_lsp.rewriting.sources import swaps, syntax
from bench import corpora

THRESHOLD = -2.5
REFERENCE = """
import json, sys, torch
from transformers import AutoModelForCausalLM, AutoTokenizer
tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
model = AutoModelForCausalLM.from_pretrained(sys.argv[1], dtype=torch.float32)
tokenizer.pad_token, tokenizer.padding_side = tokenizer.eos_token, "right"
def scores(texts):
    batch = tokenizer(texts, add_special_tokens=False, padding=True, return_tensors="pt")
    chosen = model(**batch).logits[:, :-1].log_softmax(2).gather(2, batch["input_ids"][:, 1:, None])[..., 0]
    return (chosen * batch["attention_mask"][:, 1:]).sum(1).tolist()
with torch.no_grad():
    print(json.dumps([scores(texts) for texts in json.load(sys.stdin)]))
"""


def proposals(folder: Path, count: int) -> list[list[str]]:
    """For one sentence from each of `count` crowd authors: the sentence, and then its variants."""
    chance, found = random.Random(0), []
    for paths in chance.sample(list(corpora.authors(folder / "crowd").values()), count):
        sentence = chance.choice([s for s in corpora.document(paths[0]).sentences if 40 < len(s.text) < 240])
        texts = [sentence.text]
        for rewrite in (rewrite for rule in (*swaps.RULES, *syntax.RULES) for rewrite in rule(sentence)):
            text = sentence.text
            for start, end, words in sorted(rewrite.edits, reverse=True):
                text = text[:start] + words + text[end:]
            texts.append(text)
        found.append(list(dict.fromkeys(texts))[:6])
    return [texts for texts in found if len(texts) > 1]


def reference(python: Path, sentences: list[list[str]]) -> np.ndarray:
    name, request = (
        read_card(JUDGE, "")["name"],
        json.dumps([[LEAD_IN + text for text in texts] for texts in sentences]),
    )
    kept = corpora.CACHE / f"fluency-{hashlib.sha256((name + request).encode()).hexdigest()[:16]}.json"
    if not kept.exists():
        kept.write_text(subprocess.check_output([python, "-c", REFERENCE, name], input=request, text=True))
    return np.array([score - scores[0] for scores in json.loads(kept.read_text()) for score in scores[1:]])


def main() -> None:
    parser = corpora.arguments(__doc__)
    parser.add_argument("python", type=Path, help="an interpreter that has torch and transformers")
    parser.add_argument("--sentences", type=int, default=40)
    parser.add_argument("--judge", type=Path, default=JUDGE, help="another conversion to measure")
    parser.add_argument("--windows", type=int, nargs="+", default=[WINDOW])
    args = parser.parse_args()
    sentences = proposals(args.corpora, args.sentences)
    expected = reference(args.python, sentences)
    print(f"{len(expected)} variants of {len(sentences)} sentences; median change {np.median(expected):.1f}")
    for window in args.windows:
        started = time.process_time()
        judge = FluencyJudge(args.judge, window=window)
        loaded = time.process_time()
        found = np.array([change for original, *variants in sentences for change in judge.changes(original, variants)])
        print(
            f"window {window}: r {np.corrcoef(found, expected)[0, 1]:.3f},",
            f"median error {np.median(abs(found - expected)):.2f} nats,",
            f"same side of {THRESHOLD} {np.mean((found > THRESHOLD) == (expected > THRESHOLD)):.0%},",
            f"load {loaded - started:.1f} s, {(time.process_time() - loaded) / len(found) * 1000:.0f} ms a variant",
        )


if __name__ == "__main__":
    main()
