"""Fills a folder with a converted model. Memory holds one layer at a time."""

import shutil
from collections.abc import Callable
from pathlib import Path

from anon_lsp.language_models import stored
from anon_lsp.language_models.conversion.checkpoint import Checkpoint
from anon_lsp.language_models.conversion.graph import Graph
from anon_lsp.language_models.conversion.llama import Llama


def convert(
    source: Path,
    folder: Path,
    build: Callable[[Graph], stored.Card],
    about: stored.Card,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    checkpoint = Checkpoint(source)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source / stored.TOKENIZER, folder / stored.TOKENIZER)
    with (folder / stored.WEIGHTS).open("wb") as weights:
        graph = Graph(checkpoint, weights, progress)
        card = build(graph) | {"bytes": weights.tell()}
    (folder / stored.GRAPH).write_bytes(graph.serialised())
    stored.write_card(folder, about | card)


def judge(graph: Graph) -> stored.Card:
    return Llama(graph, bits=8, exact=True).build()
