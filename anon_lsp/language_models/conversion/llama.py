"""The graph of a Llama-style language model, in the form that `TokenTree` runs."""

from typing import Any

import numpy as np

from anon_lsp.errors import UserError
from anon_lsp.language_models.conversion.graph import Graph, element_type
from anon_lsp.language_models.stored import Card

FAMILIES = ("llama", "mistral", "qwen2", "qwen3")


def check(config: dict[str, Any]) -> None:
    if config.get("model_type") not in FAMILIES:
        raise UserError(f"Models of type {config.get('model_type')} cannot be used. These can: {', '.join(FAMILIES)}.")
    if config.get("quantization_config"):
        raise UserError("This model is already quantised. Use the original that it was made from.")
    if config.get("hidden_act", "silu") != "silu" or _rope(config)["rope_type"] not in ("default", "llama3"):
        raise UserError("This model's activation or position scaling is not supported.")


def _rope(config: dict[str, Any]) -> dict[str, Any]:
    given = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return {"rope_theta": config.get("rope_theta", 10_000), "rope_type": given.get("type", "default"), **given}


def _frequencies(config: dict[str, Any], head_width: int) -> list[float]:
    rope = _rope(config)
    frequencies = float(rope["rope_theta"]) ** -(np.arange(0, head_width, 2) / head_width)
    if rope["rope_type"] == "llama3":
        turns = rope["original_max_position_embeddings"] * frequencies / (2 * np.pi)
        frequencies *= np.interp(turns, [rope["low_freq_factor"], rope["high_freq_factor"]], [1 / rope["factor"], 1])
    return [float(frequency) for frequency in frequencies]


class Llama:
    """`bits` is for the gate and up projections, which are half of the weights and lose least. The rest get 8.

    With `exact`, attention adds in double precision, so that the order of a batch does not show in the result.
    """

    def __init__(self, graph: Graph, bits: int, exact: bool) -> None:
        self._graph = graph
        self._bits = bits
        self._precision = "float64" if exact else "float32"
        self._config = config = graph.checkpoint.config
        self._heads = config["num_attention_heads"]
        self._key_heads = config.get("num_key_value_heads") or self._heads
        self._width = config.get("head_dim") or config["hidden_size"] // self._heads

    def build(self) -> Card:
        g, config = self._graph, self._config
        layers = config["num_hidden_layers"]
        for name in "tokens", "wanted", "parts":
            g.input(name, np.int64)
        g.input("mask", self._precision)
        g.input("cos", np.float32)
        g.input("sin", np.float32)
        state = g.embedding("tokens", "model.embed_tokens")
        remembered = []
        for layer in range(layers):
            name = f"model.layers.{layer}"
            attended, keys, values = self._attention(self._norm(state, f"{name}.input_layernorm"), layer)
            remembered += [keys, values]
            state = g.op("Add", state, attended)
            if layer == layers - 1:
                state = g.op("Gather", state, "wanted")
            state = g.op("Add", state, self._feed(self._norm(state, f"{name}.post_attention_layernorm"), f"{name}.mlp"))
        head = "model.embed_tokens" if config.get("tie_word_embeddings") else "lm_head"
        g.output(g.op("LogSoftmax", g.linear(self._norm(state, "model.norm"), [head], 8)), np.float32)
        for name in remembered:
            g.output(name, self._precision)
        return {
            "layers": layers,
            "key_heads": self._key_heads,
            "head_width": self._width,
            "attention": self._precision,
            "frequencies": _frequencies(config, self._width),
            "positions": min(config["max_position_embeddings"], config.get("sliding_window") or 1 << 30),
        }

    def _norm(self, value: str, name: str) -> str:
        g = self._graph
        return g.op("RMSNormalization", value, g.copied(f"{name}.weight"), epsilon=float(self._config["rms_norm_eps"]))

    def _feed(self, value: str, name: str) -> str:
        g = self._graph
        both = g.linear(value, [f"{name}.gate_proj", f"{name}.up_proj"], self._bits)
        gate, up = g.ops("Split", 2, both, axis=1, num_outputs=2)
        return g.linear(g.op("Mul", g.op("QuickGelu", gate, alpha=1.0), up), [f"{name}.down_proj"], 8)

    def _attention(self, value: str, layer: int) -> tuple[str, str, str]:
        g, name = self._graph, f"model.layers.{layer}.self_attn"
        sizes = g.constant(np.array([self._heads, self._key_heads, self._key_heads]) * self._width)
        projected = g.linear(value, [f"{name}.{part}_proj" for part in "qkv"], 8)
        queries, keys, values = g.ops("Split", 3, projected, sizes, axis=1)
        queries = self._placed(queries, self._heads, f"{name}.q_norm")
        queries = g.op("Mul", queries, g.constant(self._width**-0.5, np.float32))
        queries = self._by_head(queries, self._heads, [1, 2, 0, 3])
        keys = self._by_head(self._placed(keys, self._key_heads, f"{name}.k_norm"), self._key_heads, [1, 2, 3, 0])
        values = self._by_head(values, self._key_heads, [1, 2, 0, 3])
        # Stored and new tokens are multiplied apart, since joining them would copy the whole store.
        old_keys, old_values = g.input(f"keys{layer}", self._precision), g.input(f"values{layer}", self._precision)
        scores = g.op("Concat", g.op("MatMul", queries, old_keys), g.op("MatMul", queries, keys), axis=3)
        old, new = g.ops("Split", 2, g.op("Softmax", g.op("Add", scores, "mask")), "parts", axis=3)
        mixed = self._cast(g.op("Add", g.op("MatMul", old, old_values), g.op("MatMul", new, values)), "float32")
        mixed = g.op("Transpose", mixed, perm=[2, 0, 1, 3])
        return g.linear(mixed, [f"{name}.o_proj"], 8), keys, values

    def _placed(self, value: str, heads: int, norm: str) -> str:
        g = self._graph
        if f"{norm}.weight" in g.checkpoint.shapes:
            value = self._norm(g.reshape(value, -1, self._width), norm)
        return g.op("RotaryEmbedding", g.reshape(value, 1, -1, heads * self._width), "cos", "sin", num_heads=heads)

    def _by_head(self, value: str, heads: int, order: list[int]) -> str:
        g = self._graph
        grouped = g.reshape(value, -1, self._key_heads, heads // self._key_heads, self._width)
        return self._cast(g.op("Transpose", grouped, perm=order), self._precision)

    def _cast(self, value: str, dtype: str) -> str:
        return value if self._precision == "float32" else self._graph.op("Cast", value, to=element_type(dtype))
