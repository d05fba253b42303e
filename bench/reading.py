"""How well drafts are read.

wraps: how often a hard wrap changes a plain text's sentences.  speed: how long each syntax takes to read.
english: which of the corpora's texts are called not English.
published: how often a passage that is not edited fails a draft, by whose words it holds.
"""

import random
import sysconfig
import textwrap
import time
from collections import Counter, defaultdict
from pathlib import Path

from anon_lsp.analysis.judging import PASSAGE_COUNTS_FROM, are_english
from anon_lsp.analysis.passages import most_revealing, published_lines
from anon_lsp.analysis.verdicts import exposed_from, opinion_of
from anon_lsp.attribution.limits import SHORT_WORDS
from anon_lsp.attribution.verdict.panel import Panel
from anon_lsp.text.document import read_document
from anon_lsp.text.paragraph import read_paragraph
from anon_lsp.text.parser import no_progress
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.syntaxes import SYNTAXES, read_blocks
from bench.corpora import arguments, document, ebg_folds, read_text, sample_pieces, stored_parser
from tests.text.dressing import dressed

FILES = 1000
TIMED_WORDS = 100_000
WRITERS = 20
STRANGERS = 5


def sentences(source: str) -> Counter[str]:
    texts = [read_paragraph(source, block).text for block in read_blocks(source, "text")]
    return Counter(text[start:end] for text in texts for start, end in split_sentences(text))


def wrapped(source: str, width: int) -> str:
    return "\r\n".join(
        "\r\n".join(textwrap.wrap(line, width, break_long_words=False, expand_tabs=False))
        for line in source.split("\n")
    )


def some_texts(corpora: Path, chance: random.Random) -> list[str]:
    return [read_text(path) for path in chance.sample(sorted(corpora.glob("*/*/**/*.txt")), FILES)]


def wraps(corpora: Path) -> None:
    chance = random.Random(0)
    texts = some_texts(corpora, chance)
    total = changed = 0
    for text in texts:
        before = sentences(text)
        total += before.total()
        changed += (before - sentences(wrapped(text, chance.randint(40, 120)))).total()
    print(f"Sentences changed by a wrap at 40 to 120 columns: {changed} of {total} ({changed / total:.2%})")


def speed(corpora: Path) -> None:
    words = " ".join(some_texts(corpora, random.Random(0))).split()[:TIMED_WORDS]
    paragraphs = [" ".join(words[start : start + 100]) for start in range(0, len(words), 100)]
    for syntax in SYNTAXES:
        source = dressed(paragraphs, syntax, seed=0)
        read_blocks("", syntax)  # imports the reader
        start = time.process_time()
        read_blocks(source, syntax)
        print(f"{syntax:10} {(time.process_time() - start) * 1000:4.0f} ms for {len(words):,} words")


def english(corpora: Path) -> None:
    total, wrong = 0, []
    for path in sorted(corpora.glob("*/**/*.txt")):
        read = read_document(read_text(path), "text", None)
        if read.words >= SHORT_WORDS and path.name != "truth.txt":
            total += 1
            wrong += [] if are_english([read]) else [path.relative_to(corpora)]
    print(f"Called not English: {len(wrong)} of {total:,} texts of {SHORT_WORDS} words or more", *wrong, sep="\n")


def opening(path: Path, words: int) -> str:
    kept: list[str] = []
    for sentence in read_document(read_text(path), "text", None).sentences:
        kept += sentence.text.split() * (len(kept) < words)
    return " ".join(kept)


def published(corpora: Path) -> None:
    """Each passage stands in a fence, after a stranger's text that blends in. Strangers are of the same corpus."""
    chance, fold, parser = random.Random(0), ebg_folds(corpora)[0], stored_parser()
    modules = [path.read_text("utf-8")[:8000] for path in sorted(Path(sysconfig.get_path("stdlib")).glob("[c-f]*.py"))]
    risks: defaultdict[str, list[float]] = defaultdict(list)
    for writer in chance.sample(sorted(fold["known"]), WRITERS):
        panel = Panel(sample_pieces(fold["known"][writer]), {}, False)
        theirs = [path for path in fold["drafts"] if path.parent.name != writer]
        chance.shuffle(theirs)
        around = next(
            (p for p in theirs[20:40] if opinion_of(panel, document(p).sentences, no_progress).risk <= 0.1), None
        )
        if not around:
            continue
        cases = [("code with its comments", chance.choice(modules))]
        cases += [("1,500 words by strangers", " ".join(opening(path, 500) for path in theirs[10:13]))]
        for size in (150, 300, 500):
            cases += [(f"{size} words by a stranger", opening(path, size)) for path in theirs[:STRANGERS]]
        for path in [path for path in fold["drafts"] if path.parent.name == writer][:3]:
            for size in (150, 300, 500):
                text = opening(path, size)
                alone = opinion_of(panel, read_document(text, "text", parser).sentences, no_progress)
                if alone.risk < exposed_from(alone.chance):
                    continue
                cases.append((f"{size} exposed words", text))
                if size == 300:
                    cases.append(
                        (
                            "300 exposed words among 1,000",
                            f"{opening(theirs[10], 500)} {text} {opening(theirs[11], 500)}",
                        )
                    )
                if size == 500:
                    cases.append(("500 exposed words in capitals", text.upper()))
        for name, text in cases:
            draft = read_document(f"{read_text(around)}\n\n~~~~~\n{text}\n~~~~~\n", "markdown", parser)
            lines = published_lines([(draft, "")], [])
            passage = most_revealing(panel, draft.sentences, lines, [], parser, [], no_progress)
            risks[name].append(passage.opinion.risk if passage else 0)
    shares = (0, 0.15, PASSAGE_COUNTS_FROM, 0.5)
    print(f"{'Drafts that fail, by PASSAGE_COUNTS_FROM':42}", *(f"{share:5}" for share in shares), "   of")
    for name, found in sorted(risks.items()):
        print(
            f"{name:42}",
            *(f"{sum(risk > 0.1 + 0.9 * share for risk in found):5}" for share in shares),
            f"{len(found):5}",
        )


def main() -> None:
    measures = {measure.__name__: measure for measure in (wraps, speed, english, published)}
    parser = arguments(__doc__)
    parser.add_argument("measure", choices=measures)
    options = parser.parse_args()
    measures[options.measure](options.corpora)


if __name__ == "__main__":
    main()
