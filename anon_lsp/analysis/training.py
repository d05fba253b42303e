"""Builds everything in models/ that is learnt from a crowd."""

from pathlib import Path

from anon_lsp.attribution.methods import training as analysts
from anon_lsp.errors import UserError
from anon_lsp.features.pieces import PIECE_WORDS, cut_pieces
from anon_lsp.objective.training import train_space
from anon_lsp.objective.writer import LINEUP_SIZE
from anon_lsp.text.document import Document, read_document
from anon_lsp.text.encoding import decode
from anon_lsp.text.parser import Parser, Progress, no_progress
from anon_lsp.text.syntaxes import EXTENSIONS, choose_syntax

MIN_AUTHOR_WORDS = 2 * PIECE_WORDS


def _read(path: Path, parser: Parser) -> Document:
    try:
        return read_document(decode(path.read_bytes()).text, choose_syntax(path.name), parser)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def train(crowd: Path, output: Path, parser: Parser, progress: Progress = no_progress) -> None:
    if not crowd.is_dir():
        raise UserError(f"{crowd} is not a folder")
    folders = sorted(folder for folder in crowd.iterdir() if folder.is_dir() and not folder.name.startswith("."))
    documents: dict[str, list[Document]] = {}
    for done, folder in enumerate(folders):
        progress(done, len(folders))
        own = [_read(path, parser) for path in sorted(folder.rglob("*")) if path.suffix.lower() in EXTENSIONS]
        if sum(document.words for document in own) >= MIN_AUTHOR_WORDS:
            documents[folder.name] = own
    if len(documents) < LINEUP_SIZE:
        raise UserError(
            f"found {len(documents)} author folders with {MIN_AUTHOR_WORDS:,} words or more in {crowd}; "
            f"a crowd needs at least {LINEUP_SIZE}"
        )
    output.mkdir(parents=True, exist_ok=True)
    pieces = {name: cut_pieces(document.sentences for document in own) for name, own in documents.items()}
    train_space(list(documents.values()), list(pieces.values()), output)
    analysts.train(pieces, output)
