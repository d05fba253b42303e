"""A scripted writer who accepts every first suggestion, and refuses what has none.

Rewrites come up only where `anon-lsp models add` has installed the model. With --at-once, the small edits are accepted
together, as one decision.
"""

from collections import Counter
from pathlib import Path

from anon_lsp.analysis.analyser import Analyser
from anon_lsp.analysis.results import Verdict
from anon_lsp.session.decisions import Decisions
from anon_lsp.session.draft import OpenDraft
from anon_lsp.session.queue import next_turn
from anon_lsp.text.spans import apply_edits
from bench import yardstick
from bench.corpora import arguments, read_text
from bench.fixed_drafts import analyser_for

MOST_DECISIONS = 500


def sitting(analyser: Analyser, path: Path, at_once: bool) -> Counter[str]:
    draft, decisions, counts = OpenDraft(analyser, "text", None, None), Decisions(read_text(path)), Counter[str]()
    asked = set()
    while item := (turn := next_turn(draft, decisions)).item:
        place = item.kind, decisions.source[item.context.start : item.context.end], item.span.start - item.context.start
        counts.update({"decisions": 1, item.kind: 1, "asked twice": place in asked})
        asked.add(place)
        if counts["decisions"] > MOST_DECISIONS:
            raise SystemExit(f"The review of {path} does not end.")
        if not item.options:
            decisions.refuse(item)
            continue
        edits = decisions.accept_all(turn.small_edits) if at_once and turn.small_edits else decisions.accept(item)
        decisions.follow(apply_edits(decisions.source, edits))
    counts.update(drafts=1, words=turn.report.words, blends=turn.report.verdict is Verdict.BLENDS_IN)
    return counts


def main() -> None:
    parser = arguments(__doc__)
    yardstick.add_options(parser)
    parser.add_argument("--at-once", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="take every nth draft")
    args, total = parser.parse_args(), Counter[str]()
    for fold in yardstick.chosen_folds(args):
        for path in fold["drafts"][:: args.every]:
            total.update(sitting(analyser_for(fold["known"][path.parent.name]), path, args.at_once))
    print(f"Decisions in 500 words: {500 * total['decisions'] / total['words']:.1f}")
    print(f"Drafts that end as blends-in: {total['blends']} of {total['drafts']}")
    print(dict(total))


if __name__ == "__main__":
    main()
