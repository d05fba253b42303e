"""How often the leak finder raises an alarm on ordinary writing, and how much planted wording it finds.

Thresholds were set on the even-numbered authors of each corpus (--tuning). The figures are for the others.
"""

import csv
import gc
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from anon_lsp.review.leaks.finder import LeakFinder
from anon_lsp.review.leaks.names import Names
from anon_lsp.samples.sample import unparsed_document
from anon_lsp.text.document import Document, all_sentences, read_document
from anon_lsp.text.tokens import WORD
from bench.corpora import arguments, authors, document, ebg_folds, read_text, sample_pieces, stored_parser

FOLDERS = ("ebg/samples", "rj/samples", "blogs", "news", "federalist", "crowd")
DRAFTS_PER_AUTHOR = 5
STRANGERS_PER_AUTHOR = 15
PLANTS_PER_AUTHOR = 10
ECHOES = ("shared phrase", "shared misspelling")

Writers = dict[str, tuple[list[Path], list[Path]]]  # samples and drafts


def without_a_profile(corpora: Path, half: slice, show: bool) -> None:
    finder = LeakFinder((), (), ())
    for folder in FOLDERS:
        paths = [path for own in list(authors(corpora / folder).values())[half] for path in own]
        flagged: Counter[str] = Counter()
        for path in paths:
            text = unparsed_document(read_text(path), "text", False)
            leaks = finder.find(text)
            flagged.update({leak.sort for leak in leaks} | ({"any"} if leaks else set()))
            for leak in {leak.sort: leak for leak in leaks}.values() if show else ():
                print(f"    {leak.sort}: {text.source[max(leak.span.start - 40, 0) : leak.span.end + 40]!r}")
        print(f"{folder}: {len(paths)} texts; flagged: {dict(flagged.most_common())}")


def strangers_names(corpora: Path, half: slice) -> None:
    """The crowd's bylines stand in for writers' names, in texts that are not about those people."""
    with (corpora / "crowd-credits.tsv").open(encoding="utf-8") as credits:
        bylines = sorted({row["byline"] for row in csv.DictReader(credits, delimiter="\t")})[half]
    for folder in ("ebg/samples", "blogs", "news"):
        texts = [read_text(path) for own in authors(corpora / folder).values() for path in own[:3]]
        flagged = sum(any(names.find(text)) for names in (Names([b]) for b in bylines) for text in texts)
        print(f"{folder}: {flagged / len(bylines) / len(texts):.1%} of {len(bylines) * len(texts)} pairs flagged")


def writers_of(corpora: Path) -> Iterator[tuple[str, Writers]]:
    fold = ebg_folds(corpora)[0]
    yield "ebg", {a: (known, [d for d in fold["drafts"] if d.parent.name == a]) for a, known in fold["known"].items()}
    essays = {path.stem: [path] for path in (corpora / "rj/new-essay").glob("*.txt")}
    yield "rj", {author: (own, essays[author]) for author, own in authors(corpora / "rj/samples").items()}
    for name in ("blogs", "news", "federalist"):
        split = -DRAFTS_PER_AUTHOR
        prolific = {
            author: own for author, own in authors(corpora / name).items() if len(own) > 5 and author != "disputed"
        }
        yield name, {author: (own[:split], own[split:]) for author, own in prolific.items()}


def spaced_words(text: str) -> str:
    return f" {' '.join(WORD.findall(text.lower()))} "


def planted(samples: Sequence[Document], words: int | None, chance: random.Random) -> Iterator[Document]:
    """Random sentences of the samples, or that many words from within them, in other surroundings."""
    sentences = [s.text for sample in samples for s in sample.sentences if 12 <= s.words <= 40]
    for text in chance.sample(sentences, min(PLANTS_PER_AUTHOR, len(sentences))):
        if words:
            start = chance.randrange(max(len(text.split()) - words, 1))
            text = f"Somebody put it as {' '.join(text.split()[start : start + words])} last week."
        yield read_document(text, "text", stored_parser())


def tally_draft(finder: LeakFinder, whose: str, path: Path, truth: str, show: bool) -> Iterator[str]:
    leaks = [leak for leak in finder.in_sentences(document(path).located) if leak.sort in ECHOES]
    yield from (whose, *(f"{whose} {sort}" for sort in {leak.sort for leak in leaks}))
    for leak in leaks:
        is_there = spaced_words(leak.value) in truth
        if leak.sort == "shared phrase":
            yield from ("phrases", *["verbatim"] * is_there)
        if show:
            print(f"    {whose} {leak.sort}{'' if is_there else ' (not verbatim)'}: {leak.value}")
    # Quotations are searched without a parse, so with less evidence.
    if any(leak.sort == "shared phrase" for leak in finder.in_sentences(all_sentences(read_text(path), "text"))):
        yield f"{whose} phrase, if quoted"


def tally_plants(finder: LeakFinder, samples: Sequence[Document], chance: random.Random) -> Iterator[str]:
    for label, words in (("sentences", None), ("8-word runs", 8)):
        for plant in planted(samples, words, chance):
            found = any(leak.sort == "shared phrase" for leak in finder.in_sentences(plant.located))
            yield from (label, *[f"found {label}"] * found)


def echoes(writers: Writers, half: slice, show: bool) -> Counter[str]:
    chance = random.Random(0)
    tally: Counter[str] = Counter()
    for author in sorted(writers)[half]:
        known, own = writers[author]
        finder = LeakFinder(sample_pieces(known), (), ())
        samples = [document(path) for path in known]
        truth = spaced_words(" ".join(s.text for sample in samples for s in sample.sentences))
        others = [path for other, (_, drafts) in writers.items() if other != author for path in drafts]
        for whose, drafts in (
            ("own", own[:DRAFTS_PER_AUTHOR]),
            ("strangers'", chance.sample(others, min(STRANGERS_PER_AUTHOR, len(others)))),
        ):
            for path in drafts:
                tally.update(tally_draft(finder, whose, path, truth, show))
        tally.update(tally_plants(finder, samples, chance))
    return tally


def print_echoes(tally: Counter[str]) -> None:
    for whose in ("strangers'", "own"):
        sorts = (*ECHOES, "phrase, if quoted")
        shares = "; ".join(f"{sort} {tally[f'{whose} {sort}'] / tally[whose]:.1%}" for sort in sorts)
        print(f"  {tally[whose]} {whose} drafts flagged: {shares}")
    print(f"  flagged phrases that stand word for word in the samples: {tally['verbatim']} of {tally['phrases']}")
    for label in ("sentences", "8-word runs"):
        print(f"  planted {label} found: {tally[f'found {label}'] / tally[label]:.0%} of {tally[label]}")


def speed(corpora: Path) -> None:
    """Against a profile of full size on the same subject, which is the most work."""
    papers = authors(corpora / "federalist")
    finder = LeakFinder(sample_pieces(papers["madison"] + papers["disputed"]), ["Jane Doe"], ())
    finder.find(document(papers["jay"][0]))
    for count in (5, 50):
        text = read_document("\n\n".join(map(read_text, papers["hamilton"][-count:])), "text", stored_parser())
        began = time.process_time()
        finder.find(text)
        print(f"{text.words:,} words: {1e6 * (time.process_time() - began) / text.words:.0f} ms per 1,000 words")
        del text
        gc.collect()  # forgets the sentences, which would otherwise not be searched again


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the authors on whom thresholds were set")
    parser.add_argument("--show", action="store_true", help="print what was flagged")
    parser.add_argument("--only", choices=("patterns", "names", "echoes", "speed"))
    args = parser.parse_args()
    half = slice(0 if args.tuning else 1, None, 2)
    if args.only in (None, "patterns"):
        print("Leaks that need no profile")
        without_a_profile(args.corpora, half, args.show)
    if args.only in (None, "names"):
        print("Own names, in other people's texts")
        strangers_names(args.corpora, half)
    if args.only in (None, "echoes"):
        print("Wording shared with the samples")
        for name, writers in writers_of(args.corpora):
            print(f"{name}:")
            print_echoes(echoes(writers, half, args.show))
    if args.only in (None, "speed"):
        speed(args.corpora)


if __name__ == "__main__":
    main()
