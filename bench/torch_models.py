"""The two neural attackers, and GPT-2's loss. It reads a job as JSON, and prints one line of JSON for each text.

It needs torch and transformers, and nothing of the product. Install them in an environment of their own, since spaCy
imports torch wherever it finds it, which would slow the timed benchmarks. `bench.neural` runs it.

Only a model's top layers are tuned. What the layers below make of a text is then the same for every suspect and every
line-up, and is worked out once. That makes the attackers about five times cheaper to run.
"""

import copy
import hashlib
import json
import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer

AUTHORIAL, ENCODER, READER = "HuggingFaceTB/SmolLM2-135M", "distilbert/distilroberta-base", "openai-community/gpt2"
AUTHORIAL_LAYERS, AUTHORIAL_TOKENS, AUTHORIAL_EPOCHS, AUTHORIAL_RATE = 4, 384, 2, 6e-4
ENCODER_LAYERS, ENCODER_TOKENS, ENCODER_EPOCHS, ENCODER_RATE, ENCODER_BATCH = 2, 62, 5, 1.5e-4, 16
Known = Mapping[str, Sequence[str]]
# A piece's tokens, and what the frozen layers make of them.
Read = tuple[torch.Tensor, torch.Tensor]


def _pieces(ids: list[int], size: int) -> list[list[int]]:
    """Of equal length, as near as may be."""
    count = -(-len(ids) // size)
    return [ids[len(ids) * i // count : len(ids) * (i + 1) // count] for i in range(count)]


def _kept(folder: Path, name: str, read: Callable[[str], object]) -> Callable:
    @cache
    def stored(text: str) -> object:
        path = folder.with_name("states") / hashlib.sha256(f"{name} {text}".encode()).hexdigest()[:24]
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            with torch.no_grad():
                torch.save(read(text), path.with_suffix(".part"))
            path.with_suffix(".part").rename(path)
        return torch.load(path)

    return stored


def _tuned(base: torch.nn.Module, batches: Sequence, loss_of: Callable, rate: float, path: Path) -> torch.nn.Module:
    model = copy.deepcopy(base)
    if not path.exists():
        optimiser, steps = torch.optim.AdamW(model.float().train().parameters(), rate, fused=True), len(batches)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) * 10 / steps, 1.1 - n / steps))
        for batch in batches:
            with torch.autocast("cpu", torch.bfloat16):
                loss = loss_of(model, batch)
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        torch.save(model.bfloat16().state_dict(), path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
    model = copy.deepcopy(base)
    model.load_state_dict(torch.load(path))
    return model.eval()


def _epochs(items: Sequence, epochs: int) -> list:
    chance = random.Random(0)
    return [item for _ in range(epochs) for item in chance.sample(items, len(items))]


def authorial(texts: Sequence[str], folder: Path, known: Known) -> Iterator[list[float]]:
    """A score per suspect: how little the text surprises the copy that was tuned on them.

    It predicts only among the tokens that some suspect has used.
    """
    tokenizer = AutoTokenizer.from_pretrained(AUTHORIAL)
    trunk = AutoModel.from_pretrained(AUTHORIAL, dtype=torch.bfloat16)
    top = copy.deepcopy(trunk)
    top.layers, top.embed_tokens = top.layers[-AUTHORIAL_LAYERS:], None
    trunk.layers, trunk.norm = trunk.layers[:-AUTHORIAL_LAYERS], torch.nn.Identity()

    def through_trunk(text: str) -> list[Read]:
        pieces = _pieces(tokenizer(text).input_ids, AUTHORIAL_TOKENS)
        rows = [torch.tensor([[tokenizer.bos_token_id, *piece]]) for piece in pieces]
        return [(row[0, 1:], trunk(row[:, :-1], use_cache=False).last_hidden_state) for row in rows]

    read = _kept(folder, f"{AUTHORIAL} {AUTHORIAL_LAYERS} {AUTHORIAL_TOKENS}", through_trunk)
    pieces = {name: [piece for text in own for piece in read(text)] for name, own in known.items()}
    used = torch.cat([ids for own in pieces.values() for ids, _ in own]).unique()
    head, numbers = trunk.embed_tokens.weight.detach()[used], torch.full((len(tokenizer),), -100)
    numbers[used] = torch.arange(len(used))

    def loss_of(model: torch.nn.Module, piece: Read) -> torch.Tensor:
        ids, states = piece
        hidden = model(inputs_embeds=states.to(model.norm.weight.dtype), use_cache=False).last_hidden_state[0]
        return cross_entropy((hidden @ head.T).float(), numbers[ids], reduction="sum") / len(ids)

    columns = []
    for name, own in pieces.items():
        model = _tuned(top, _epochs(own, AUTHORIAL_EPOCHS), loss_of, AUTHORIAL_RATE, folder / f"{name}.pt")
        with torch.no_grad():
            columns.append([-fmean(loss_of(model, piece).item() for piece in read(text)) for text in texts])
    return map(list, zip(*columns, strict=True))


class _Classifier(torch.nn.Module):
    def __init__(self, encoder: torch.nn.Module, width: int, suspects: int) -> None:
        super().__init__()
        self.encoder, self.head = encoder, torch.nn.Linear(width, suspects, dtype=torch.bfloat16)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return self.head(self.encoder(states.to(self.head.weight.dtype)).last_hidden_state.mean(1)).float()


def encoder(texts: Sequence[str], folder: Path, known: Known) -> Iterator[list[float]]:
    """A score per suspect: the mean log-probability over the text's pieces."""
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    trunk = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16, attention_probs_dropout_prob=0.0)
    top = copy.deepcopy(trunk.encoder)
    top.layer, trunk.encoder.layer = top.layer[-ENCODER_LAYERS:], trunk.encoder.layer[:-ENCODER_LAYERS]

    def through_trunk(text: str) -> torch.Tensor:
        ids = tokenizer(text, add_special_tokens=False).input_ids
        starts = {max(min(start, len(ids) - ENCODER_TOKENS), 0) for start in range(0, len(ids), ENCODER_TOKENS)}
        rows = [[tokenizer.cls_token_id, *ids[n : n + ENCODER_TOKENS], tokenizer.sep_token_id] for n in sorted(starts)]
        return trunk(torch.tensor(rows)).last_hidden_state

    def loss_of(model: torch.nn.Module, batch: Sequence[tuple[torch.Tensor, int]]) -> torch.Tensor:
        states, labels = zip(*batch, strict=True)
        return cross_entropy(model(torch.stack(states)), torch.tensor(labels), weight=1 / sizes)

    read = _kept(folder, f"{ENCODER} {ENCODER_LAYERS} {ENCODER_TOKENS}", through_trunk)
    labelled = [(row, n) for n, own in enumerate(known.values()) for text in own for row in read(text)]
    labelled = [(row, n) for row, n in labelled if len(row) == ENCODER_TOKENS + 2]
    sizes, order = torch.tensor([n for _, n in labelled]).bincount(), _epochs(labelled, ENCODER_EPOCHS)
    batches = [order[i : i + ENCODER_BATCH] for i in range(0, len(order), ENCODER_BATCH)]
    base = _Classifier(top, trunk.config.hidden_size, len(known))
    model = _tuned(base, batches, loss_of, ENCODER_RATE, folder / "encoder.pt")
    with torch.no_grad():
        for text in texts:
            yield model(read(text)).log_softmax(1).mean(0).tolist()


def surprise(texts: Sequence[str], folder: Path) -> Iterator[list[float]]:
    """GPT-2's summed loss, and the number of tokens."""
    tokenizer, model = AutoTokenizer.from_pretrained(READER), AutoModelForCausalLM.from_pretrained(READER)
    # Normalising and the loss stay at full precision.
    with torch.autocast("cpu", torch.bfloat16), torch.no_grad():
        for text in texts:
            pieces = _pieces(tokenizer(text).input_ids, model.config.n_positions - 1)
            rows = [torch.tensor([[tokenizer.bos_token_id, *piece]]) for piece in pieces]
            losses = (model(row, labels=row, use_cache=False).loss.item() * (row.shape[1] - 1) for row in rows)
            yield [sum(losses), sum(map(len, pieces))]


TASKS: dict[str, Callable[..., Iterator[list[float]]]] = {f.__name__: f for f in (authorial, encoder, surprise)}

if __name__ == "__main__":
    torch.manual_seed(0)
    job = json.load(sys.stdin)
    for scores in TASKS[job["task"]](job["texts"], Path(job["folder"]), **job["given"]):
        print(json.dumps(scores), flush=True)
