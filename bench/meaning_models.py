"""What two neural models make of the changes that `python -m bench.meaning CORPORA fix` kept.

It needs torch, transformers, sentencepiece and platformdirs, and nothing of the product. Install them in an
environment of their own: spaCy imports torch wherever it finds it, which would slow the timed benchmarks.
"""

import argparse
import json
import math
import random
import re
from collections.abc import Sequence

import platformdirs
import torch
from transformers import AutoModelForCausalLM, AutoModelForSequenceClassification, AutoTokenizer

CHANGES = platformdirs.user_cache_path("anon-lsp-bench") / "meaning.json"
NLI, LANGUAGE_MODEL = "cross-encoder/nli-deberta-v3-xsmall", "openai-community/gpt2"
BATCH = 16
Pair = Sequence[str]


class Judge:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(NLI)
        self._model = AutoModelForSequenceClassification.from_pretrained(NLI)

    def _entails(self, pairs: Sequence[Pair]) -> list[bool]:
        labels = []
        for first in range(0, len(pairs), BATCH):
            premises, hypotheses = map(list, zip(*pairs[first : first + BATCH], strict=True))
            batch = self._tokenizer(premises, hypotheses, padding=True, truncation=True, return_tensors="pt")
            labels += self._model(**batch).logits.argmax(dim=1).tolist()
        return [self._model.config.id2label[label] == "entailment" for label in labels]

    def failures(self, pairs: Sequence[Pair]) -> list[Pair]:
        """The pairs that do not entail each other both ways."""
        pairs = sorted(pairs, key=lambda pair: len(pair[0]))  # less padding
        both_ways = zip(pairs, self._entails(pairs), self._entails([pair[::-1] for pair in pairs]), strict=True)
        return [pair for pair, forwards, backwards in both_ways if not (forwards and backwards)]


def _wording(text: str) -> list[str]:
    return re.findall(r"\w+|[,.;:!?()]", text)


def entailment_part(drafts: Sequence[dict], size: int, chance: random.Random) -> None:
    """A pair that differs only in spaces, apostrophes or the kind of dash is left out: it would pass too easily."""
    changed = [pair for draft in drafts for pair in draft["pairs"] if _wording(pair[0]) != _wording(pair[1])]
    pairs, judge = chance.sample(changed, min(size, len(changed))), Judge()
    failures = judge.failures(pairs)
    for before, after in failures:
        print(f"- {before}\n+ {after}")
    print(f"Entail both ways: {1 - len(failures) / len(pairs):.1%} of {len(pairs)} pairs, drawn from {len(changed)}")
    verb = re.compile(r"\b(is|are|was|were) (?!not\b)")
    denied = [(before, verb.sub(r"\1 not ", after, count=1)) for before, after in pairs if verb.search(after)][:100]
    print(f"With a “not” planted: {1 - len(judge.failures(denied)) / len(denied):.1%} of {len(denied)}")


def perplexity_part(drafts: Sequence[dict], size: int, chance: random.Random) -> None:
    """Spacing and apostrophes are evened out on both sides, so that only the wording counts."""
    tokenizer = AutoTokenizer.from_pretrained(LANGUAGE_MODEL)
    model = AutoModelForCausalLM.from_pretrained(LANGUAGE_MODEL)
    chosen = chance.sample(drafts, min(size, len(drafts)))
    for side in ("before", "after"):
        loss = tokens = 0
        for draft in chosen:
            text = tokenizer.bos_token + " ".join(draft[side].replace("’", "'").split())
            ids = tokenizer(text, truncation=True, return_tensors="pt").input_ids
            loss += model(ids, labels=ids).loss.item() * (ids.shape[1] - 1)
            tokens += ids.shape[1] - 1
        print(f"Perplexity of {len(chosen)} drafts {side} fix: {math.exp(loss / tokens):.1f}")


def main() -> None:
    parts = {"entailment": entailment_part, "perplexity": perplexity_part}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--size", type=int, default=1_000_000, help="score only so many pairs or drafts")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with torch.inference_mode():
        parts[args.part](json.loads(CHANGES.read_text(encoding="utf-8")), args.size, random.Random(args.seed))


if __name__ == "__main__":
    main()
