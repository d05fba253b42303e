"""Whether `fix` keeps the meaning, in four genres and with none of CMCC's test writers.

Parts: sample (prints random edits, for a reader to label), and facts (figures, names, negations and quotations).
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from anon_lsp.analysis.results import Fix
from anon_lsp.text.document import Document
from anon_lsp.text.spans import Edit, Span, apply_edits
from bench.cmcc import cmcc_folds
from bench.corpora import arguments, authors, document, ebg_folds, read_text
from bench.facts import KINDS, changed_facts, facts_in
from bench.fixed_drafts import is_wording
from bench.treated import planned_fixes
from bench.trials import KNOWN_FILES

DRAFTS_PER_GENRE = 45
Draft = tuple[Sequence[Path], Path]  # with its writer's known files


def genres(corpora: Path, chance: random.Random) -> Iterator[tuple[str, list[Draft]]]:
    folds = {"student essays and mail": cmcc_folds(corpora, test=False), "papers": ebg_folds(corpora)}
    found = {name: [(f["known"][p.parent.name], p) for f in own for p in f["drafts"]] for name, own in folds.items()}
    for name in "blogs", "news":
        found[name] = [(own[:KNOWN_FILES], p) for own in authors(corpora / name).values() for p in own[KNOWN_FILES:]]
    for name, drafts in found.items():
        fair = [draft for draft in drafts if 200 <= len(read_text(draft[1]).split()) <= 900]
        yield name, chance.sample(fair, DRAFTS_PER_GENRE)


def passages(draft: Document, fixes: Sequence[Fix]) -> Iterator[tuple[Span, list[Fix]]]:
    """Each sentence, or run of them that a change joins, with its changes."""
    spans = [place.span for place in draft.located]
    local = [fix for fix in fixes if sum(Span(fix.edits[0].start, fix.edits[-1].end).overlaps(s) for s in spans) < 3]
    start = 0
    for end in [*(span.start for span in spans[1:]), len(draft.source)]:
        if not any(fix.edits[0].start < end <= fix.edits[-1].end for fix in local):
            yield Span(start, end), [fix for fix in local if start <= fix.edits[0].start < end]
            start = end


def _changed(source: str, span: Span, edits: Sequence[Edit]) -> str:
    return " ".join(apply_edits(source[span.start : span.end], [edit.shifted(-span.start) for edit in edits]).split())


def edits_to_read(known: Sequence[Path], path: Path) -> Iterator[str]:
    """Each with [old→new] at its places, in its sentence as `fix` leaves that, since edits can spoil each other."""
    source = read_text(path)
    for span, fixes in passages(document(path), list(filter(is_wording, planned_fixes(known, source)))):
        for fix in fixes:
            marked = [Edit(*edit.span, f"[{source[edit.start : edit.end]}→{edit.text}]") for edit in fix.edits]
            yield _changed(
                source, span, [*marked, *(edit for other in fixes if other is not fix for edit in other.edits)]
            )


def facts_part(drafts: Sequence[Draft]) -> None:
    totals, changed = Counter[str](), Counter[str]()
    for known, path in drafts:
        source = read_text(path)
        totals.update({kind: len(found) for kind, found in facts_in(source).items()})
        own = passages(document(path), list(filter(is_wording, planned_fixes(known, source))))
        pairs = [
            [_changed(source, span, edits) for edits in ([], [e for f in fixes for e in f.edits])]
            for span, fixes in own
        ]
        for kind, before, after in changed_facts(pairs):
            changed[kind] += 1
            print(f"{path.parent.name}/{path.name}, {kind}:\n  - {before}\n  + {after}")
    for kind in KINDS:
        print(f"{kind}: {totals[kind]} in {len(drafts)} drafts; passages in which they differ: {changed[kind]}")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("part", choices=("sample", "facts"))
    parser.add_argument("--size", type=int, default=500, help="of the sample")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    chosen = dict(genres(args.corpora, chance))
    if args.part == "facts":
        return facts_part([draft for drafts in chosen.values() for draft in drafts])
    found = {genre: [line for draft in drafts for line in edits_to_read(*draft)] for genre, drafts in chosen.items()}
    lines: list[str] = []
    # As evenly as can be: what one genre lacks, the others make up.
    for done, (genre, edits) in enumerate(sorted(found.items(), key=lambda pair: len(pair[1]))):
        share = min((args.size - len(lines)) // (len(found) - done), len(edits))
        lines += [f"({genre}) {line}" for line in chance.sample(edits, share)]
    print(*(f"{number}. {line}" for number, line in enumerate(lines, 1)), sep="\n")


if __name__ == "__main__":
    main()
