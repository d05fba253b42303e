"""Models on the Hugging Face hub. Its own client is not used, since that sends the user's token and keeps copies."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from anon_lsp.errors import UserError
from anon_lsp.language_models.download import Expected, download, fetch_json

NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:@(\w[\w.-]*))?", re.ASCII)
_NEEDED = re.compile(r"(config|tokenizer|tokenizer_config)\.json|chat_template\.jinja")
_WEIGHTS = re.compile(r"model[\w.-]*\.safetensors", re.ASCII)


class Release(NamedTuple):
    name: str
    revision: str
    files: tuple[Expected, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def fetch(self, folder: Path, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        before = 0

        def advance(done: int) -> None:
            progress(before + done, self.size)

        for file in self.files:
            download(f"{endpoint()}/{self.name}/resolve/{self.revision}/{file.name}", file, folder, advance)
            before += file.size


def endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def host() -> str | None:
    return urlsplit(endpoint()).hostname


def look_up(name: str, revision: str | None) -> Release:
    """Pins the revision, or else the newest, with the hashes that the hub lists for it."""
    for known in PINNED:
        if known.name == name and revision in (None, known.revision):
            return known
    address = f"{endpoint()}/api/models/{name}"
    commit = fetch_json(f"{address}/revision/{revision or 'main'}")["sha"]
    if not re.fullmatch("[0-9a-f]{40}", commit):
        raise UserError(f"The hub named no revision of {name}.")
    files = tuple(
        Expected(entry["path"], entry["size"], entry.get("lfs", entry)["oid"])
        for entry in fetch_json(f"{address}/tree/{commit}")
        if _NEEDED.fullmatch(entry["path"]) or _WEIGHTS.fullmatch(entry["path"])
    )
    if not any(_WEIGHTS.fullmatch(file.name) for file in files):
        raise UserError(f"{name} has no model.safetensors. Other formats can run code, so they are not read.")
    return Release(name, commit, files)


_SMOL_TOKENIZER = Expected(
    "tokenizer.json", 2104556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
)
JUDGE = Release(
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    (
        Expected("config.json", 704, "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843"),
        _SMOL_TOKENIZER,
        Expected("model.safetensors", 269060552, "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1"),
    ),
)
GENERATOR = Release(
    "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    "31b70e2e869a7173562077fd711b654946d38674",
    (
        Expected("config.json", 908, "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"),
        Expected("tokenizer_config.json", 3764, "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
        _SMOL_TOKENIZER,
        Expected("model.safetensors", 3422777952, "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"),
    ),
)
ENTAILMENT = Release(
    "cross-encoder/nli-deberta-v3-base",
    "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    (
        Expected("config.json", 1052, "897e756eb59d3183adb505952e7910e7cbc7750a43f3b3747a96b688d2b02a47"),
        Expected("tokenizer.json", 8656624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"),
        Expected("model.safetensors", 737726552, "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa"),
    ),
)
PINNED = (JUDGE, GENERATOR, ENTAILMENT)
