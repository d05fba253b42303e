"""The two neural attackers, and GPT-2's loss. It reads a job as JSON, and prints one line of JSON for each text.

It needs torch and transformers, and nothing of the product. Install them in an environment of their own, since spaCy
imports torch wherever it finds it, which would slow the timed benchmarks. `bench.neural` runs it.
"""

import json
import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoModelForSequenceClassification, AutoTokenizer

AUTHORIAL, ENCODER, READER = "HuggingFaceTB/SmolLM2-135M", "distilbert/distilroberta-base", "openai-community/gpt2"
AUTHORIAL_TOKENS, AUTHORIAL_EPOCHS, AUTHORIAL_RATE = 384, 2, 2e-4
ENCODER_TOKENS, ENCODER_EPOCHS, ENCODER_RATE, ENCODER_BATCH = 126, 5, 5e-5, 8
Known = Mapping[str, Sequence[str]]


def _pieces(ids: list[int], size: int) -> list[list[int]]:
    """Of equal length, as near as may be."""
    count = -(-len(ids) // size)
    return [ids[len(ids) * i // count : len(ids) * (i + 1) // count] for i in range(count)]


def _tuned(model: torch.nn.Module, batches: Sequence[dict], rate: float, path: Path) -> None:
    """The embeddings stay as they are: a few thousand words cannot improve them."""
    model.get_input_embeddings().requires_grad_(False)
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], rate, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / (steps / 10), 1.1 - n / steps, 1))
    model.train()
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16):
            loss = model(**batch).loss
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    unfinished = path.with_suffix(".part")
    model.to(torch.bfloat16).save_pretrained(unfinished)
    unfinished.rename(path)


def _epochs(items: Sequence, epochs: int) -> list:
    chance = random.Random(0)
    return [item for _ in range(epochs) for item in chance.sample(items, len(items))]


@torch.inference_mode()
def _loss(model: torch.nn.Module, ids: list[int]) -> float:
    row = torch.tensor([ids])
    return model(row, labels=row, use_cache=False).loss.item()


def authorial(texts: Sequence[str], folder: Path, known: Known, others: Sequence[str]) -> Iterator[list[float]]:
    """A score per suspect: how much less than usual the text surprises the copy that was tuned on them."""
    tokenizer = AutoTokenizer.from_pretrained(AUTHORIAL)

    def ids(text: str) -> list[int]:
        return [tokenizer.bos_token_id, *tokenizer(text).input_ids][:1024]

    columns = []
    for name, own in known.items():
        if not (folder / name).exists():
            rows = [torch.tensor([row]) for row in _pieces([i for text in own for i in ids(text)], AUTHORIAL_TOKENS)]
            batches = [{"input_ids": row, "labels": row} for row in _epochs(rows, AUTHORIAL_EPOCHS)]
            base = AutoModelForCausalLM.from_pretrained(AUTHORIAL, dtype=torch.float32)
            _tuned(base, batches, AUTHORIAL_RATE, folder / name)
        model, usual = AutoModelForCausalLM.from_pretrained(folder / name), folder / name / "usual.json"
        if not usual.exists():
            usual.write_text(json.dumps(sum(_loss(model, ids(text)) for text in others) / len(others)))
        columns.append([json.loads(usual.read_text()) - _loss(model, ids(text)) for text in texts])
    return map(list, zip(*columns, strict=True))


def encoder(texts: Sequence[str], folder: Path, known: Known) -> Iterator[list[float]]:
    """A score per suspect: the mean log-probability over the text's pieces."""
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)

    def pieces(text: str) -> list[list[int]]:
        inner = _pieces(tokenizer(text, add_special_tokens=False).input_ids, ENCODER_TOKENS)
        return [[tokenizer.cls_token_id, *piece, tokenizer.sep_token_id] for piece in inner]

    def padded(rows: Sequence[list[int]]) -> dict:
        return dict(tokenizer.pad({"input_ids": list(rows)}, return_tensors="pt"))

    if not (folder / "encoder").exists():
        labelled = [(row, n) for n, own in enumerate(known.values()) for text in own for row in pieces(text)]
        order = _epochs(labelled, ENCODER_EPOCHS)
        groups = (zip(*order[i : i + ENCODER_BATCH], strict=True) for i in range(0, len(order), ENCODER_BATCH))
        batches = [padded(rows) | {"labels": torch.tensor(labels)} for rows, labels in groups]
        base = AutoModelForSequenceClassification.from_pretrained(ENCODER, num_labels=len(known))
        _tuned(base, batches, ENCODER_RATE, folder / "encoder")
    model = AutoModelForSequenceClassification.from_pretrained(folder / "encoder")
    with torch.inference_mode():
        for text in texts:
            yield model(**padded(pieces(text))).logits.float().log_softmax(1).mean(0).tolist()


def surprise(texts: Sequence[str], folder: Path) -> Iterator[list[float]]:
    """GPT-2's summed loss, and the number of tokens."""
    tokenizer, model = AutoTokenizer.from_pretrained(READER), AutoModelForCausalLM.from_pretrained(READER)
    # Normalising and the loss stay at full precision.
    with torch.autocast("cpu", torch.bfloat16):
        for text in texts:
            pieces = _pieces(tokenizer(text).input_ids, model.config.n_positions - 1)
            losses = (_loss(model, [tokenizer.bos_token_id, *piece]) * len(piece) for piece in pieces)
            yield [sum(losses), sum(map(len, pieces))]


TASKS: dict[str, Callable[..., Iterator[list[float]]]] = {f.__name__: f for f in (authorial, encoder, surprise)}

if __name__ == "__main__":
    torch.manual_seed(0)
    job = json.load(sys.stdin)
    for scores in TASKS[job["task"]](job["texts"], Path(job["folder"]), **job["given"]):
        print(json.dumps(scores), flush=True)
