"""Whether `fix` keeps the meaning.

Parts: fix (runs it on the EBG-10 drafts, and keeps the changes in the cache for the other parts and for
bench.meaning_models), sample (prints random edits to read), and facts (figures, names, negations and quotations).
"""

import json
import random
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Any

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.rewriting.catalogue import Candidate
from anon_lsp.text.document import Document
from anon_lsp.text.spans import Edit, apply_edits
from bench.corpora import CACHE, arguments, document, ebg_folds
from bench.facts import KINDS, changed_facts, facts_in
from bench.fixed_drafts import fixed
from bench.fixing import Fold, drafts_of

CHANGES = CACHE / "meaning.json"
Draft = dict[str, Any]


def aligned(before: Document, after: Document, edits: Sequence[Edit]) -> list[tuple[str, str]]:
    """Both texts, cut wherever a sentence starts in both. So a split or a join stays in one pair."""
    ends = [edit.end for edit in edits]
    growth = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in edits)]
    starts_after = {place.span.start for place in after.located}
    cuts = [(0, 0)]
    for start in (place.span.start for place in before.located[1:]):
        passed = bisect_right(ends, start - 1)
        touching = edits[passed] if passed < len(edits) and edits[passed].start < start else None
        if touching is None:
            moved = start + growth[passed]
        elif touching.end == start:
            moved = start + growth[passed + 1]
        else:
            continue
        if moved in starts_after:
            cuts.append((start, moved))
    cuts.append((len(before.source), len(after.source)))
    return [
        (" ".join(before.source[a:b].split()), " ".join(after.source[c:d].split())) for (a, c), (b, d) in pairwise(cuts)
    ]


def marked(candidate: Candidate) -> str:
    """The sentence with [old→new] at each change, and the next one too where the edit joins them."""
    place, proposal, _ = candidate
    text = place.paragraph.text[place.offset :]
    reach = max(edit.end for edit in proposal.edits)
    end = len(place.sentence.text)
    if reach > end:
        end = reach + re.match(r".*?(?:[.?!]\W* |$)", text[reach:]).end()
    return apply_edits(text[:end], [Edit(*e.span, f"[{text[e.start : e.end]}→{e.text}]") for e in proposal.edits])


def changes_of(analyser: Analyser, path: Path) -> Draft:
    before, fixer = document(path), fixed(analyser, path)
    return {
        "name": f"{path.parent.name}/{path.name}",
        "before": before.source,
        "after": fixer.document.source,
        "pairs": aligned(before, fixer.document, fixer.edits),
        "edits": [
            (candidate.proposal.family, marked(candidate)) for step in fixer.steps for candidate in step.candidates
        ],
    }


def changes_in(fold: Fold) -> list[Draft]:
    return [changes_of(analyser, path) for analyser, path in drafts_of(fold)]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _closest(draft: Draft, edit: str) -> int:
    words = _words(edit)
    overlaps = [len(words & other) / len(words | other) for other in (_words(" ".join(p)) for p in draft["pairs"])]
    return overlaps.index(max(overlaps))


def sample_lines(drafts: Iterable[Draft], size: int, seed: int) -> Iterator[str]:
    """Each edit in its sentence, then how that sentence ended up, since edits can spoil each other."""
    edits = [(draft, habit, edit) for draft in drafts for habit, edit in draft["edits"]]
    for number, (draft, habit, edit) in enumerate(random.Random(seed).sample(edits, size), 1):
        yield f"{number}. ({habit}) {edit}"
        result = draft["pairs"][_closest(draft, edit)][1]
        if re.findall(r"\w+", result) != re.findall(r"\w+", re.sub(r"\[[^\[\]]*→([^\[\]]*)\]", r"\1", edit)):
            yield f"   = {result}"


def facts_part(drafts: Sequence[Draft]) -> None:
    totals, changed = dict.fromkeys(KINDS, 0), dict.fromkeys(KINDS, 0)
    for draft in drafts:
        for kind, found in facts_in(draft["before"]).items():
            totals[kind] += len(found)
        for kind, before, after in changed_facts(draft["pairs"]):
            changed[kind] += 1
            print(f"{draft['name']}, {kind}:\n  - {before}\n  + {after}")
    for kind in KINDS:
        print(f"{kind}: {totals[kind]} in {len(drafts)} drafts; passages in which they differ: {changed[kind]}")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("part", choices=("fix", "sample", "facts"))
    parser.add_argument("--folds", type=int, default=3, help="fix only the first so many")
    parser.add_argument("--size", type=int, default=300, help="of the sample")
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    args = parser.parse_args()
    if args.part == "fix":
        with ProcessPoolExecutor(args.folds) as pool:
            drafts = list(chain(*pool.map(changes_in, ebg_folds(args.corpora)[: args.folds])))
        CHANGES.write_text(json.dumps(drafts), encoding="utf-8")
        print(f"{sum(len(draft['edits']) for draft in drafts)} edits in {len(drafts)} drafts, kept in {CHANGES}")
        return
    drafts = json.loads(CHANGES.read_text(encoding="utf-8"))
    if args.part == "sample":
        print(*sample_lines(drafts, args.size, args.seed), sep="\n")
    else:
        facts_part(drafts)


if __name__ == "__main__":
    main()
