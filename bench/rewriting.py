"""What `rewrite` does to the essays of CMCC's first rotation, when every first option is taken, and then `fix`.

Parts: main; retrained (attackers who also train on fixed text); sample (prints first options, for a reader to label,
from the last rotation's drafts onwards, until there are enough); and facts. It needs `anon-lsp models add`.
"""

from itertools import islice

from bench import yardstick
from bench.corpora import arguments, document
from bench.facts import changed_facts
from bench.fixing import retrained_hits
from bench.treated import essays_of, fixed_texts, planned_rewrites, rewritten_texts


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("part", nargs="?", default="main", choices=("main", "retrained", "sample", "facts"))
    parser.add_argument("--size", type=int, default=200, help="of the sample")
    yardstick.add_options(parser)
    args = parser.parse_args()
    folds = yardstick.chosen_folds(args)
    fold = essays_of(folds[0])
    drafts = {path: own["known"][path.parent.name] for own in folds[::-1] for path in own["drafts"]}
    pairs = (pair for path, known in drafts.items() for pair in planned_rewrites(known, path).pairs)
    if args.part == "main":
        treatments = {"fixed": fixed_texts([fold]), "rewritten": rewritten_texts([fold], then_fix=False)}
        yardstick.report([fold], treatments | {"rewritten and fixed": rewritten_texts([fold])}, args)
        taken = sum(len(planned_rewrites(fold["known"][path.parent.name], path).rewrites) for path in fold["drafts"])
        print(f"{taken} of {sum(len(document(path).located) for path in fold['drafts'])} sentences were rewritten")
    elif args.part == "retrained":
        hits = retrained_hits(fold, rewritten_texts([fold])[0])
        print(f"rewritten and fixed, retrained: {yardstick.rate(hits, yardstick.writers_of([fold]))}")
    elif args.part == "sample":
        for number, (old, new) in enumerate(islice(pairs, args.size), 1):
            print(f"{number}. {' '.join(old.split())}\n   → {' '.join(new.split())}", flush=True)
    else:
        read = list(islice(pairs, args.size))
        changed = [change for pair in read for change in changed_facts([pair])]
        print(*(f"{kind}:\n  - {old}\n  + {new}" for kind, old, new in changed), sep="\n")
        print(f"A figure, name, negation or quotation differs in {len(changed)} of {len(read)} first options")


if __name__ == "__main__":
    main()
