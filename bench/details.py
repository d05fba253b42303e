"""Details that point at the writer: how many are found, and how many are false alarms.

Planted texts are a file of `#` comment lines and texts. Each text begins with a line `== title`, and marks its
details as `{about|the words}`.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from anon_lsp.objective.space import load_space
from anon_lsp.review.details.detail import Detail
from anon_lsp.review.details.finder import DetailFinder
from anon_lsp.review.details.themes import GUESS
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.spans import Span
from bench.corpora import arguments, authors, document, read_text, sample_pieces, stored_parser

DEVELOPMENT_PROFILES = 75
TEST_WRITERS = {f"w{number}" for number in range(11, 21)}
_PLANTED = re.compile(r"\{(\w+)\|([^{}]*)\}")


def stated(draft: Document) -> list[Detail]:
    return DetailFinder().find(draft, stored_parser())


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def in_its_sentence(draft: Document, detail: Detail) -> str:
    around = next((place.span for place in draft.located if place.span.overlaps(detail.span)), detail.span)
    (start, end), text = detail.span, draft.source
    before, after = text[max(around.start, start - 200) : start], text[end : min(around.end, end + 200)]
    return " ".join(f"{before}[[{text[start:end]}]]{after}".split())


def profiles(corpora: Path, half: str) -> list[Path]:
    paths = sorted((corpora / "synthpai").glob("p*.txt"))
    return paths[:DEVELOPMENT_PROFILES] if half == "development" else paths[DEVELOPMENT_PROFILES:]


def synthpai(corpora: Path, half: str, show: bool) -> None:
    labels = json.loads(read_text(corpora / "synthpai/labels.json"))
    found, wanted, guessed = Counter[tuple[int, str]](), Counter[tuple[int, str]](), Counter[int]()
    for path in profiles(corpora, half):
        details = stated(document(path))
        abouts = {detail.about for detail in details}
        outright = {detail.about for detail in details if detail.sort != GUESS}
        for detail in details:
            if show and detail.sort == GUESS:
                print(
                    detail.says, "/", [label["value"] for label in labels[path.name] if label["about"] == detail.about]
                )
        sorts = {(label["hardness"], label["about"]) for label in labels[path.name] if label["certainty"] >= 3}
        for hardness, about in sorted(sorts):
            wanted[hardness, about] += 1
            found[hardness, about] += about in abouts
            guessed[hardness] += about in abouts - outright
            if show and hardness == 1 and about not in abouts:
                print("missed", path.name, about)
    for hardness in (1, 2):
        keys = sorted(key for key in wanted if key[0] == hardness)
        each = ", ".join(f"{key[1]} {found[key]}/{wanted[key]}" for key in keys)
        print(f"Hardness {hardness}: {share(sum(found[k] for k in keys), sum(wanted[k] for k in keys))}; {each}")
        print(f"  {guessed[hardness]} of them by a guess alone")


def planted_texts(path: Path) -> Iterator[tuple[str, list[tuple[str, Span]]]]:
    content = "\n".join(line for line in read_text(path).splitlines() if not line.startswith("#"))
    for marked in re.split(r"(?m)^==.*\n", content)[1:]:
        marks, removed = [], 0
        for match in _PLANTED.finditer(marked):
            start = match.start() - removed
            marks.append((match[1], Span(start, start + len(match[2]))))
            removed += len(match[0]) - len(match[2])
        yield _PLANTED.sub(r"\2", marked), marks


def planted(path: Path, show: bool) -> None:
    counts = Counter[str]()
    for text, marks in planted_texts(path):
        draft = read_document(text, "text", stored_parser())
        details = stated(draft)
        for about, span in marks:
            abouts = [detail.about for detail in details if detail.span.overlaps(span)]
            counts.update(planted=1, found=bool(abouts), named=about in abouts)
            if show and not abouts:
                print("missed", about, in_its_sentence(draft, Detail(span, "other", "", "")))
        for detail in details:
            is_extra = not any(detail.span.overlaps(span) for _, span in marks)
            counts.update(findings=1, extra=is_extra)
            if show and is_extra:
                print("extra", detail.sort, in_its_sentence(draft, detail))
    print(f"Planted details found: {share(counts['found'], counts['planted'])}")
    print(f"With the right `about`: {share(counts['named'], counts['planted'])}")
    print(f"Findings on words that were not marked: {share(counts['extra'], counts['findings'])}")


def texts_of(corpora: Path, corpus: str) -> list[Path]:
    paths = sorted((corpora / corpus).rglob("*.txt"))
    return [path for path in paths if not (corpus == "cmcc" and path.parent.name in TEST_WRITERS)]


def alarms(corpora: Path, names: Sequence[str], every: int, show: bool) -> None:
    for corpus in names:
        paths, counts = texts_of(corpora, corpus)[::every], Counter[str]()
        for path in paths:
            draft = document(path)
            details = stated(draft)
            counts.update(words=draft.words, details=len(details), failed=any(detail.sole for detail in details))
            for detail in details:
                if show or detail.sole:
                    print(
                        "SOLE" if detail.sole else "", f"{detail.about}/{detail.sort}:", in_its_sentence(draft, detail)
                    )
        rate = 1000 * counts["details"] / counts["words"]
        print(f"{corpus}: {rate:.2f} details per 1,000 words; texts failed: {share(counts['failed'], len(paths))}")


def to_label(corpora: Path, seed: int, every: int) -> None:
    """150 findings, a third from each source as far as it has so many.

    Of blogs and CMCC it takes no text that `alarms --every` shows.
    """
    chance, number = random.Random(seed), 0
    unseen = [[path for i, path in enumerate(texts_of(corpora, name)) if i % every] for name in ("blogs", "cmcc")]
    for later, paths in zip((3, 2, 1), (profiles(corpora, "test"), *reversed(unseen)), strict=True):
        drafts = map(document, chance.sample(paths, min(len(paths), 150)))
        found = [f"{d.about}: {in_its_sentence(draft, d)}" for draft in drafts for d in stated(draft)]
        for line in chance.sample(found, min(len(found), (150 - number) // later)):
            number += 1
            print(f"{number}. {line}")


def own_words(corpora: Path, show: bool) -> None:
    """A writer's last text against their other texts, and against the next writer's."""
    crowd = load_space().vocabulary.columns["words"]
    for corpus in ("cmcc", "blogs"):
        writers = [paths for name, paths in authors(corpora / corpus).items() if name not in TEST_WRITERS][:12]
        finders = [DetailFinder(sample_pieces(paths[:-3][:12]), (), crowd) for paths in writers]
        counts = Counter[str]()
        for i, paths in enumerate(writers):
            for draft in map(document, paths[-3:]):
                own, strangers = ([d for d in finders[n].inferred([draft]) if d.about == "wording"] for n in (i, i - 1))
                counts.update(drafts=1, own=len(own), strangers=len(strangers))
                if show:
                    print([(d.value, d.sort) for d in own], "/", [d.value for d in strangers])
        own_rate, other_rate = (counts[key] / counts["drafts"] for key in ("own", "strangers"))
        print(f"{corpus}: {own_rate:.2f} words a draft by its writer's samples, {other_rate:.2f} by a stranger's")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("measure", choices=["synthpai", "planted", "alarms", "sample", "words"])
    parser.add_argument("--half", choices=["development", "test"], default="test")
    parser.add_argument("--file", type=Path, default=Path(__file__).parent / "details_planted.txt")
    parser.add_argument("--of", nargs="+", default=["news", "ebg", "blogs", "cmcc"], metavar="CORPUS")
    parser.add_argument("--every", type=int, help="alarms: read every nth text; sample: leave those out")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print the misses, or the findings")
    options = parser.parse_args()
    match options.measure:
        case "synthpai":
            synthpai(options.corpora, options.half, options.show)
        case "planted":
            planted(options.file, options.show)
        case "alarms":
            alarms(options.corpora, options.of, options.every or 1, options.show)
        case "sample":
            to_label(options.corpora, options.seed, options.every or 8)
        case "words":
            own_words(options.corpora, options.show)


if __name__ == "__main__":
    main()
