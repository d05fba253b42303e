"""The graph of a DeBERTa-v3 entailment model, for one pair of texts at a time."""

from typing import Any

import numpy as np

from anon_lsp.errors import UserError
from anon_lsp.language_models.conversion.graph import Graph
from anon_lsp.language_models.stored import Card

FAMILY = "deberta-v2"
_VERSION_3 = {
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "type_vocab_size": 0,
    "hidden_act": "gelu",
}


def check(config: dict[str, Any]) -> None:
    if any(config.get(key) != value for key, value in _VERSION_3.items()) or "entailment" not in _labels(config):
        raise UserError("Of the DeBERTa models, only those of version 3 that judge entailment can be used.")


def _labels(config: dict[str, Any]) -> dict[str, int]:
    return {label.lower(): int(number) for number, label in config.get("id2label", {}).items()}


class Deberta:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._config = config = graph.checkpoint.config
        self._heads = config["num_attention_heads"]
        self._width = config["hidden_size"] // self._heads
        read = graph.checkpoint.read
        table = read("deberta.encoder.rel_embeddings.weight")
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + config["layer_norm_eps"])
        self._distances = table * read("deberta.encoder.LayerNorm.weight") + read("deberta.encoder.LayerNorm.bias")

    def build(self) -> Card:
        g, config = self._graph, self._config
        for name in "tokens", "buckets", "apart":
            g.input(name, np.int64)
        state = self._norm(g.embedding("tokens", "deberta.embeddings.word_embeddings"), "deberta.embeddings")
        for layer in range(config["num_hidden_layers"]):
            name = f"deberta.encoder.layer.{layer}"
            state = self._added(state, self._attention(state, f"{name}.attention.self"), f"{name}.attention.output")
            inner = g.op("Gelu", g.linear(state, [f"{name}.intermediate.dense"], 8))
            state = self._added(state, inner, f"{name}.output")
        pooled = g.op("Gelu", g.linear(g.op("Gather", state, g.constant([0])), ["pooler.dense"], 8))
        g.output(g.op("Softmax", g.linear(pooled, ["classifier"], 8)), np.float32)
        return {
            "heads": self._heads,
            "buckets": config["position_buckets"],
            "positions": config["max_position_embeddings"],
            "entailment": _labels(config)["entailment"],
        }

    def _norm(self, value: str, name: str) -> str:
        g = self._graph
        weight, bias = g.copied(f"{name}.LayerNorm.weight"), g.copied(f"{name}.LayerNorm.bias")
        return g.op("LayerNormalization", value, weight, bias, epsilon=float(self._config["layer_norm_eps"]))

    def _added(self, state: str, value: str, name: str) -> str:
        return self._norm(self._graph.op("Add", state, self._graph.linear(value, [f"{name}.dense"], 8)), name)

    def _attention(self, state: str, name: str) -> str:
        g = self._graph
        projected = g.linear(state, [f"{name}.{part}_proj" for part in ("query", "key", "value")], 8)
        by_head = g.op("Transpose", g.reshape(projected, -1, 3 * self._heads, self._width), perm=[1, 0, 2])
        queries, keys, values = g.ops("Split", 3, by_head, axis=0, num_outputs=3)
        keys = self._flipped(keys)
        to_places = g.op("MatMul", queries, self._flipped(self._places(f"{name}.key_proj")))
        from_places = g.op("MatMul", self._places(f"{name}.query_proj"), keys)
        scores = g.op(
            "Sum",
            g.op("MatMul", queries, keys),
            g.op("GatherElements", to_places, "apart", axis=2),
            g.op("GatherElements", from_places, "apart", axis=1),
        )
        shares = g.op("Softmax", g.op("Mul", scores, g.constant((3 * self._width) ** -0.5, np.float32)))
        return g.op("Transpose", g.op("MatMul", shares, values), perm=[1, 0, 2])

    def _places(self, layer: str) -> str:
        """The distances as this layer projects them, which no text changes."""
        g = self._graph
        table = self._distances @ g.checkpoint.read(f"{layer}.weight").T + g.checkpoint.read(f"{layer}.bias")
        by_head = table.reshape(-1, self._heads, self._width).transpose(1, 0, 2)
        return g.op("Gather", g.weight(by_head), "buckets", axis=1)

    def _flipped(self, value: str) -> str:
        return self._graph.op("Transpose", value, perm=[0, 2, 1])
