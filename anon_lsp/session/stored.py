"""What the tool keeps on the disk, and makes for it. The engine is imported only when it is needed."""

from pathlib import Path

from anon_lsp.text.parser import Parser, Progress


def stored_files() -> list[Path]:
    from anon_lsp.profile import store

    return store.stored_files()


def forget_all() -> list[Path]:
    from anon_lsp.profile import store

    return store.forget()


def train_model(crowd: Path, output: Path, progress: Progress) -> None:
    from anon_lsp.analysis.training import train

    train(crowd, output, Parser(), progress)
