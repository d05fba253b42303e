"""The graph against the same model worked out plainly, in floating point."""

import numpy as np
import pytest
from safetensors.numpy import load_file

from anon_lsp.language_models.conversion.convert import convert
from anon_lsp.language_models.conversion.llama import Llama
from anon_lsp.language_models.runtime import Network
from anon_lsp.language_models.tree import TokenTree
from tests.language_models.local_hub import write_model

TOKENS = list(range(100, 140))


def plainly(weights):
    def norm(x, name):
        return x / np.sqrt((x**2).mean(1, keepdims=True) + 1e-6) * weights[f"{name}.weight"]

    def linear(x, name):
        return x @ weights[f"model.layers.0.{name}.weight"].T + weights.get(f"model.layers.0.{name}.bias", 0)

    def placed(x):
        turned = (x[:, :8] + 1j * x[:, 8:]) * np.exp(1j * np.outer(range(len(x)), 10_000 ** -(np.arange(8) / 8)))
        return np.hstack([turned.real, turned.imag])

    def softmax(x):
        return np.exp(x) / np.exp(x).sum(1, keepdims=True)

    state = weights["model.embed_tokens.weight"][TOKENS].astype(float)
    q, k, v = (linear(norm(state, "model.layers.0.input_layernorm"), f"self_attn.{part}_proj") for part in "qkv")
    future = np.triu(np.full((len(q), len(q)), -np.inf), 1)
    heads = [softmax(placed(head) @ placed(k).T / 4 + future) @ v for head in np.hsplit(q, 2)]
    state += linear(np.hstack(heads), "self_attn.o_proj")
    gate, up = (linear(norm(state, "model.layers.0.post_attention_layernorm"), f"mlp.{n}_proj") for n in ("gate", "up"))
    state += linear(gate / (1 + np.exp(-gate)) * up, "mlp.down_proj")
    return np.log(softmax(norm(state, "model.norm") @ weights["lm_head.weight"].T))


@pytest.mark.parametrize(("bits", "tolerance"), [(8, 0.03), (4, 0.12)])
def test_a_path_through_the_tree_is_scored_as_the_text_alone_would_be(tmp_path, bits, tolerance):
    source = write_model(tmp_path / "source")
    convert(source, tmp_path / "model", lambda graph: Llama(graph, bits, exact=False).build(), {})
    tree = TokenTree(Network(tmp_path / "model", 1, ""))
    dropped, start = tree.add((), range(300, 320)), tree.add((), TOKENS[:15])
    tree.run(dropped)
    tree.keep([start])
    tree.add(start, range(500, 505))
    found = tree.run(tree.add(start, TOKENS[15:])[15:])
    expected = plainly(load_file(source / "model.safetensors"))[15:]
    assert (found - expected).std() < tolerance * expected.std()
