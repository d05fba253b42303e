"""Fills a folder with a converted model. Memory holds one layer at a time."""

import json
import math
from collections.abc import Callable
from pathlib import Path

from anon_lsp.errors import UserError
from anon_lsp.language_models import stored
from anon_lsp.language_models.conversion.checkpoint import Checkpoint, read_json
from anon_lsp.language_models.conversion.deberta import Deberta
from anon_lsp.language_models.conversion.graph import Graph
from anon_lsp.language_models.conversion.llama import Llama

# Smaller models fit in memory without.
_WEIGHTS_FOR_4_BITS = 1_000_000_000


def convert(
    source: Path,
    folder: Path,
    build: Callable[[Graph], stored.Card],
    about: stored.Card,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    checkpoint = Checkpoint(source)
    tokenizer = read_json(source / stored.TOKENIZER)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        # Only what is marked special can be kept from matching in a draft.
        for token in tokenizer["added_tokens"]:
            token["special"] = True
        (folder / stored.TOKENIZER).write_text(json.dumps(tokenizer, separators=(",", ":")), encoding="ascii")
        with (folder / stored.WEIGHTS).open("wb") as weights:
            graph = Graph(checkpoint, weights, progress)
            card = build(graph) | {"bytes": weights.tell()}
    except KeyError as error:
        raise UserError(f"The model's settings lack {error}.") from None
    (folder / stored.GRAPH).write_bytes(graph.serialised())
    stored.write_card(folder, about | card)


def judge(graph: Graph) -> stored.Card:
    return Llama(graph, bits=8, exact=True).build()


def generator(graph: Graph) -> stored.Card:
    large = sum(map(math.prod, graph.checkpoint.shapes.values())) > _WEIGHTS_FOR_4_BITS
    return Llama(graph, bits=4 if large else 8, exact=False).build()


def entailment(graph: Graph) -> stored.Card:
    return Deberta(graph).build()
