"""A converted model's folder."""

import json
from pathlib import Path
from typing import Any

from anon_lsp.errors import UserError

FORMAT = 1
CARD = "card.json"
GRAPH = "graph.onnx"
WEIGHTS = "weights.bin"
TOKENIZER = "tokenizer.json"

ADD_AGAIN = "Run `anon-lsp models add`."

Card = dict[str, Any]


def write_card(folder: Path, card: Card) -> None:
    (folder / CARD).write_text(json.dumps({"format": FORMAT, **card}, indent=1), encoding="utf-8")


def read_card(folder: Path, remedy: str) -> Card:
    try:
        card: Card = json.loads((folder / CARD).read_bytes())
        if card["format"] != FORMAT:
            raise UserError(f"The model in {folder} was stored by another version of anon-lsp. {remedy}")
        if (folder / WEIGHTS).stat().st_size == card["bytes"]:
            return card
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        pass
    raise UserError(f"The model in {folder} is missing or damaged. {remedy}")
