"""How often a hard wrap changes a plain text's sentences, and how long each syntax takes to read."""

import random
import textwrap
import time
from collections import Counter

from anon_lsp.text.paragraph import read_paragraph
from anon_lsp.text.sentences import split_sentences
from anon_lsp.text.syntaxes import SYNTAXES, read_blocks
from bench.corpora import arguments, read_text
from tests.text.dressing import dressed

FILES = 1000
TIMED_WORDS = 100_000


def sentences(source: str) -> Counter[str]:
    texts = [read_paragraph(source, block).text for block in read_blocks(source, "text")]
    return Counter(text[start:end] for text in texts for start, end in split_sentences(text))


def wrapped(source: str, width: int) -> str:
    return "\r\n".join(
        "\r\n".join(textwrap.wrap(line, width, break_long_words=False, expand_tabs=False))
        for line in source.split("\n")
    )


def main() -> None:
    corpora, chance = arguments(__doc__).parse_args().corpora, random.Random(0)
    texts = [read_text(path) for path in chance.sample(sorted(corpora.glob("*/*/**/*.txt")), FILES)]
    total = changed = 0
    for text in texts:
        before = sentences(text)
        total += before.total()
        changed += (before - sentences(wrapped(text, chance.randint(40, 120)))).total()
    print(f"Sentences changed by a wrap at 40 to 120 columns: {changed} of {total} ({changed / total:.2%})")

    words = " ".join(texts).split()[:TIMED_WORDS]
    paragraphs = [" ".join(words[start : start + 100]) for start in range(0, len(words), 100)]
    for syntax in SYNTAXES:
        source = dressed(paragraphs, syntax, seed=0)
        read_blocks("", syntax)  # imports the reader
        start = time.process_time()
        read_blocks(source, syntax)
        print(f"{syntax:10} {(time.process_time() - start) * 1000:4.0f} ms for {len(words):,} words")


if __name__ == "__main__":
    main()
