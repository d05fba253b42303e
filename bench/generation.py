"""The time for four options, against llama.cpp making them one after another, and the memory of both models.

Needs `anon-lsp models add`. The comparison needs llama-cpp-python built for this machine, and the same model as GGUF.
Both get the same tokens, keep the prompt in their caches, and go on greedily from the four likeliest first tokens.
"""

import argparse
import resource
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from anon_lsp.language_models import installed
from anon_lsp.language_models.chat import Message

COUNT = 4
# Model-written, as are the sentences.
EXAMPLES = {
    "We left early because the road was icy.": "Because the road was icy, we left early.",
    "The committee has not yet answered my letter, although I sent it in May.": (
        "I sent my letter in May, but the committee still has not answered it."
    ),
    "It is probably true that most of the staff knew of the leak.": "Most of the staff probably knew of the leak.",
    "The authors measure only two cases, which makes the claim hard to judge.": (
        "The claim is hard to judge, since only two cases are measured by the authors."
    ),
}
SENTENCES = (
    "When I raised the matter with my supervisor, she told me that the figures had already been sent to the auditors.",
    "I think that the town should repair the old bridge before it spends any more money on the stadium.",
    "The second experiment is more convincing, but the paper never explains how the participants were chosen.",
    "Many of the people who work the night shift have never been shown how to use the new alarms.",
    "Although prices have risen every year since we moved here, our wages have stayed almost exactly the same.",
    "Nobody checked the records, so the mistake went unnoticed until a customer wrote to complain about her bill.",
)


def messages(sentence: str) -> list[Message]:
    turns = [Message("system", "Rewrite the sentence with a different structure. Keep its meaning exactly.")]
    for before, after in EXAMPLES.items():
        turns += [Message("user", before), Message("assistant", after)]
    return [*turns, Message("user", sentence)]


class Peer:
    def __init__(self, gguf: Path, threads: int) -> None:
        import llama_cpp

        self._api = llama_cpp
        self._model = llama_cpp.Llama(str(gguf), n_ctx=512, n_threads=threads, n_threads_batch=threads, verbose=False)

    def _scores(self, tokens: Sequence[int]) -> np.ndarray:
        self._model.eval(tokens)
        return np.ctypeslib.as_array(self._api.llama_get_logits_ith(self._model.ctx, -1), (self._model.n_vocab(),))

    def options(self, prompt: list[int], limit: int) -> list[list[int]]:
        model = self._model
        model.n_tokens = model.longest_token_prefix(model.input_ids[: model.n_tokens].tolist(), prompt[:-1])
        options = [[int(token)] for token in np.argsort(-self._scores(prompt[model.n_tokens :]))[:COUNT]]
        for tokens in options:
            model.n_tokens = len(prompt)
            while tokens[-1] != model.token_eos() and len(tokens) < limit:
                tokens.append(int(self._scores(tokens[-1:]).argmax()))
        return options


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gguf", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--sentences", type=int, default=len(SENTENCES))
    args = parser.parse_args()
    started = time.process_time()
    generator, scorer = installed.load_generator(args.threads), installed.load_entailment(args.threads)
    loaded = time.process_time()
    list(generator.options(messages(""), "", count=1, max_tokens=1))
    print(f"Processor seconds. Loading {loaded - started:.1f}, the fixed prompt {time.process_time() - loaded:.1f}")
    ours, firsts, theirs, peer = [], [], [], None
    for sentence in SENTENCES[: args.sentences]:
        limit = 2 * len(generator.encode(sentence))
        started = time.process_time()
        options = generator.options(messages(sentence), sentence, count=COUNT, max_tokens=limit)
        timed = [(time.process_time() - started, option) for option in options]
        ours.append(time.process_time() - started)
        firsts.append(timed[0][0])
        for seconds, text in timed:
            print(f"{seconds:5.1f}  entails {scorer.both_ways(sentence, text):.2f}  {text}")
        if len(ours) == 1:
            print(f"Peak memory with both models: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB")
        if args.gguf:
            if peer is None:
                peer = Peer(args.gguf, args.threads)
                peer.options(generator.prompt(messages("")), 1)
            started = time.process_time()
            replies = peer.options(generator.prompt(messages(sentence)), limit)
            theirs.append(time.process_time() - started)
            print(f"{theirs[-1]:5.1f}  llama.cpp", *map(generator.decode, replies), sep="\n       ")
    print(f"Four options {statistics.mean(ours):.1f} s, the first after {statistics.mean(firsts):.1f} s")
    if theirs:
        print(f"llama.cpp {statistics.mean(theirs):.1f} s; ours over theirs {sum(ours) / sum(theirs):.2f}")


if __name__ == "__main__":
    main()
