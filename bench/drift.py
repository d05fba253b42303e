"""What each check on a rewrite catches, and what it costs, on essays that no check was developed on.

They are every second essay of CMCC's development writers. For each reply of the model, both the whole reply and the
part that would be offered are measured. `sample` prints those that drift_labels.tsv does not yet hold, for a reader
to label. It needs `anon-lsp models add`.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from anon_lsp.language_models.rewriter import Ask
from anon_lsp.rewriting.placing import Placer
from anon_lsp.rewriting.screening import revise
from anon_lsp.rewriting.sentences import SentenceRewriter
from anon_lsp.rewriting.vetting import fluency
from anon_lsp.rewriting.vetting.drift.sense import CHECKS, LEAST_ENTAILMENT
from anon_lsp.text.blocks import OPAQUE
from anon_lsp.text.differences import edits_between
from anon_lsp.text.parser import no_progress
from bench.cmcc import cmcc_folds
from bench.corpora import arguments, digest, read_text
from bench.fixed_drafts import analyser_for, stored_judge
from bench.rewritten_drafts import StoredRewriter
from bench.treated import essays_of

LABELS = Path(__file__).with_name("drift_labels.tsv")
SOUND, SHIFT, BROKEN = "sound", "shift", "broken"


class Pair(NamedTuple):
    old: str
    new: str
    refused_by: frozenset[str]

    @property
    def key(self) -> str:
        return digest([self.old, self.new])[:8]


class _Overheard(StoredRewriter):
    def replies(self, ask: Ask, meanwhile: Callable[[], None]) -> Iterator[str]:
        self.heard = list(super().replies(ask, meanwhile))
        return iter(self.heard)


def pairs_of(known: list[Path], draft: Path, model: _Overheard) -> Iterator[Pair]:
    analyser, source = analyser_for(known), read_text(draft)
    document = analyser.read(source, "text")
    standpoint = analyser.standpoint([document])
    gauge, screen = standpoint.gauge(analyser.tallier.tally(document.sentences)), analyser.screen(document, standpoint)
    rewriter = SentenceRewriter(document, gauge, screen, Placer(source, "text"), analyser.tallier, model)
    for stretch in filter(None, map(rewriter.stretch, range(len(document.located)))):
        old, sentences = stretch.request.text, [place.sentence for place in stretch.places]
        if OPAQUE in old:
            continue
        offered = [option.revision.new for option in rewriter.options(stretch, no_progress)]
        for new in dict.fromkeys(text for text in (*model.heard, *offered) if text != old):
            (revision,) = revise([(sentences, edits_between(old, new))], analyser.parser)
            revision.rebuilt = True
            refusals = {check.__name__: check(revision) for check in CHECKS} | {
                "the checks on any edit": screen.vetter.refusal_of_wording(revision),
                "fluency": not fluency.is_fluent(revision, *fluency.costs([revision], stored_judge)),
                "entailment": model.entailment(old, new, LEAST_ENTAILMENT) < LEAST_ENTAILMENT,
            }
            yield Pair(old, new, frozenset(name for name, refusal in refusals.items() if refusal))


def report(pairs: list[Pair], labels: dict[str, str]) -> None:
    def row(name: str, *groups: list[Pair]) -> None:
        counts = ([labels[pair.key] for pair in group] for group in groups)
        print(f"{name:24}", *(f"{own.count(label):7}" for own in counts for label in (SHIFT, BROKEN, SOUND)))

    print(f"{'':24} {'refused':>23} {'by no other check':>23}")
    print(f"{'':24}", *(f"{label:>7}" for label in (SHIFT, BROKEN, SOUND) * 2))
    for name in sorted(set().union(*(pair.refused_by for pair in pairs))):
        row(name, [p for p in pairs if name in p.refused_by], [p for p in pairs if p.refused_by == {name}])
    row("All the rewrites", pairs)
    row("Pass entailment", [pair for pair in pairs if "entailment" not in pair.refused_by])
    row("Pass every check", [pair for pair in pairs if not pair.refused_by])


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("part", nargs="?", default="checks", choices=("checks", "sample"))
    args = parser.parse_args()
    fold, model = essays_of(cmcc_folds(args.corpora, test=False)[0]), _Overheard()
    pairs = [p for path in fold["drafts"][1::2] for p in pairs_of(fold["known"][path.parent.name], path, model)]
    rows = (line.split("\t") for line in read_text(LABELS).splitlines() if not line.startswith("#"))
    labels = {key: label for label, keys in rows for key in keys.split()}
    unread = [pair for pair in pairs if pair.key not in labels]
    if args.part == "sample":
        print(*(f"{pair.key}. {pair.old}\n   → {pair.new}" for pair in unread), sep="\n")
    else:
        report([pair for pair in pairs if pair.key in labels], labels)
        print(f"{len(unread)} rewrites have no label, and are left out")


if __name__ == "__main__":
    main()
