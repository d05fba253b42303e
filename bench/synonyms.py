"""SWORDS dev: how often most judges accept the first synonym that the thesaurus offers."""

import gzip
import json
from collections import Counter
from typing import Any

from anon_lsp.rewriting.sources.swaps import thesaurus_proposals
from anon_lsp.text.document import read_document
from anon_lsp.text.inflection import inflect
from bench.corpora import arguments, stored_parser

TAGS = ("VB", "NNS", "VBZ", "VBG", "VBD", "VBN", "JJR", "JJS")


def first_offer(context: str, offset: int) -> str | None:
    for place in read_document(context, "text", stored_parser(), quotes_are_mine=True).located:
        for token in place.sentence.tokens:
            if place.source_span(token.span).start == offset:
                menu = thesaurus_proposals(place.sentence, token)
                return menu[0].edits[-1].text.lower() if menu else None
    return None


def verdicts(swords: dict[str, Any]) -> dict[str, dict[str, bool]]:
    """Per target and substitute, whether more than half of the judges who gave a view accepted it."""
    found: dict[str, dict[str, bool]] = {target: {} for target in swords["targets"]}
    for key, substitute in swords["substitutes"].items():
        votes = Counter(swords["substitute_labels"][key])
        accepted = votes["TRUE"] + votes["TRUE_IMPLICIT"] > votes["FALSE"] + votes["FALSE_IMPLICIT"]
        found[substitute["target_id"]][substitute["substitute"].lower()] = accepted
    return found


def verdict_on(offer: str, judged: dict[str, bool]) -> bool | None:
    """The judged substitutes are lemmas, and the offer is inflected."""
    lemma = next((lemma for tag in TAGS for lemma in judged if inflect(lemma, tag) == offer), "")
    return judged.get(lemma)


def main() -> None:
    path = arguments(__doc__).parse_args().corpora / "swords" / "swords-v1.1_dev.json.gz"
    swords = json.loads(gzip.decompress(path.read_bytes()))
    judged = verdicts(swords)
    counts: dict[str, Counter[str]] = {part: Counter() for part in ("NOUN", "VERB", "ADJ", "ADV", "all")}
    for key, target in swords["targets"].items():
        offer = first_offer(swords["contexts"][target["context_id"]]["context"], target["offset"])
        verdict = verdict_on(offer, judged[key]) if offer else None
        for part in (target["pos"], "all"):
            counts[part].update(
                targets=1, offered=bool(offer), accepted=bool(verdict), unjudged=bool(offer) and verdict is None
            )
    print("part  targets  coverage  accepted  never judged (counted as rejected)")
    for part, count in counts.items():
        offered = count["offered"]
        print(
            f"{part:5} {count['targets']:7} {offered / count['targets']:9.1%}"
            f" {count['accepted'] / offered:9.1%} {count['unjudged'] / offered:13.1%}"
        )


if __name__ == "__main__":
    main()
