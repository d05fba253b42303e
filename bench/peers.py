"""Two other libraries on the same problems: LambdaG and faststylometry (Burrows' Delta)."""

from collections.abc import Mapping, Sequence

import numpy as np
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en
from lambdag import LambdaGMethod
from scipy.special import expit

from anon_lsp.features.counting import masked, words_of
from bench.cases import sentences
from bench.corpora import arguments, authors, ebg_folds, read_text
from bench.pan import Problem, logistic_answers, print_marks, problems, texts_of


def burrows_delta(known: Mapping[str, Sequence[str]], texts: Sequence[str], words: int) -> np.ndarray:
    """A row per text and a column per author. Lower is more alike."""
    candidates, questioned = Corpus(), Corpus()
    for number, own in enumerate(known.values()):
        candidates.add_book(f"{number:04}", "all", "\n".join(own))
    for number, text in enumerate(texts):
        questioned.add_book("questioned", f"{number:04}", text)
    for corpus in (candidates, questioned):
        corpus.tokenise(tokenise_remove_pronouns_en)
    return calculate_burrows_delta(candidates, questioned, vocab_size=words).to_numpy().T


def _deltas(judged: Sequence[Problem], words: int) -> np.ndarray:
    known = {str(number): problem.known for number, problem in enumerate(judged)}
    return burrows_delta(known, [problem.unknown for problem in judged], words).diagonal()[:, None]


def _topic_masked(*texts: str) -> str:
    """LambdaG asks for content words to be masked. It splits sentences at full stops and line ends."""
    return "\n".join(" ".join(masked(words_of(s))[1:]) for text in texts for s in sentences(text))


def lambda_g(judged: Sequence[Problem], training: Sequence[Problem], order: int, references: int) -> np.ndarray:
    method = LambdaGMethod("tokens", order, "kneser_ney", False, True, references, "square_root", random_seed=0)
    asked = [(_topic_masked(*p.known), "known", _topic_masked(p.unknown), "unknown") for p in judged]
    scores = method.lambdag(asked, {"others": list(map(_topic_masked, texts_of(training)))})
    return (scores / np.sqrt([len(unknown.split()) for _, _, unknown, _ in asked]))[:, None]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--order", type=int, default=5, help="of LambdaG's n-grams")
    parser.add_argument("--references", type=int, default=5, help="LambdaG's reference models per problem")
    args = parser.parse_args()
    training, test = problems(args.corpora, "train"), problems(args.corpora, "test")
    fitted, truth = np.array([p.same for p in training]), np.array([p.same for p in test])
    federalist = {name: list(map(read_text, paths)) for name, paths in authors(args.corpora / "federalist").items()}
    for words in (50, 500):
        hits = []
        for fold in ebg_folds(args.corpora):
            known = {name: list(map(read_text, paths)) for name, paths in fold["known"].items()}
            picks = burrows_delta(known, list(map(read_text, fold["drafts"])), words).argmin(axis=1)
            hits += [list(known)[pick] == path.parent.name for pick, path in zip(picks, fold["drafts"], strict=True)]
        three = {name: federalist[name] for name in ("madison", "hamilton", "jay")}
        madison = (burrows_delta(three, federalist["disputed"], words).argmin(axis=1) == 0).sum()
        print(f"faststylometry, {words} words: EBG-45 {np.mean(hits):.1%}; Federalist {madison} of 12")
        print_marks("  PAN", logistic_answers(_deltas(training, words), fitted, _deltas(test, words)), truth)
    # Half of the training problems fit its calibration, and the other half are its reference texts.
    half = len(training) // 2
    fitting = lambda_g(training[:half], training[half:], args.order, args.references)
    scores = lambda_g(test, training[half:], args.order, args.references)
    print_marks("lambdag, PAN", logistic_answers(fitting, fitted[:half], scores), truth)
    print_marks("  with no calibration", expit(scores[:, 0]), truth)


if __name__ == "__main__":
    main()
