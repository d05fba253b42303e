"""A hub on this machine that can be told to misbehave, and a tiny random model for it to serve."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file

from anon_lsp.language_models import download
from anon_lsp.language_models.fluency import JUDGE

COMMIT = "c0ffee" * 6 + "c0de"
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}<|im_start|>assistant\n\n"
)


def write_model(folder, template=TEMPLATE, **changes):
    """Shaped like Qwen2: biases, shared key heads and a head of its own."""
    folder.mkdir(parents=True)
    config = {
        "model_type": "qwen2",
        "hidden_size": 32,
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
        "num_hidden_layers": 1,
        "max_position_embeddings": 512,
        "rms_norm_eps": 1e-6,
    }
    layer = {
        "input_layernorm.weight": [32],
        "post_attention_layernorm.weight": [32],
        "self_attn.o_proj.weight": [32, 32],
    }
    layer |= {"mlp.gate_proj.weight": [64, 32], "mlp.up_proj.weight": [64, 32], "mlp.down_proj.weight": [32, 64]}
    for part, height in ("q", 32), ("k", 16), ("v", 16):
        layer |= {f"self_attn.{part}_proj.weight": [height, 32], f"self_attn.{part}_proj.bias": [height]}
    shapes = {"model.embed_tokens.weight": [49152, 32], "lm_head.weight": [49152, 32], "model.norm.weight": [32]}
    shapes |= {f"model.layers.0.{name}": shape for name, shape in layer.items()}
    chance = np.random.default_rng(0)
    weights = {name: chance.normal(0, 0.3, shape).astype(np.float16) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config | changes))
    (folder / "tokenizer_config.json").write_text(json.dumps({"chat_template": template, "eos_token": "<|im_end|>"}))
    (folder / "tokenizer.json").write_bytes((JUDGE / "tokenizer.json").read_bytes())
    return folder


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rsplit("/", 1)[1]
        hub.requests.append((name, self.headers))
        if "/api/" in self.path:
            body = json.dumps(hub.listing if "/tree/" in self.path else {"sha": COMMIT}).encode()
        else:
            body = hub.files.get(name)
        fault = hub.faults[name].pop(0) if hub.faults.get(name) else None
        if body is None or isinstance(fault, int):
            return self.send_error(fault or 404)
        start = 0 if fault == "no ranges" else int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(body) - start)
        self.end_headers()
        self.wfile.write(body[start : start + len(body) // 8] if fault == "cut" else body[start:])

    def log_message(self, *_):
        pass


class LocalHub(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files, self.listing, self.faults, self.requests = {}, [], {}, []

    def publish(self, folder):
        self.files = {path.name: path.read_bytes() for path in folder.iterdir()}
        self.listing = [
            {"path": name, "size": len(body), "oid": hashlib.sha1(b"blob %d\0%b" % (len(body), body)).hexdigest()}
            | ({"lfs": {"oid": hashlib.sha256(body).hexdigest()}} if name.endswith("safetensors") else {})
            for name, body in self.files.items()
        ]

    def asked_for(self, name):
        return [headers for asked, headers in self.requests if asked == name]

    def handle_error(self, *_):
        """A client that hangs up is part of some tests."""


@pytest.fixture
def local_hub(monkeypatch):
    with LocalHub() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download, "PAUSES", (0, 0, 0))
        yield server
        server.shutdown()
