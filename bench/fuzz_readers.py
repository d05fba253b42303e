"""Fuzzes one syntax's reader with atheris: python -m bench.fuzz_readers SYNTAX [libFuzzer's options]."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["anon_lsp"]):
    from anon_lsp.errors import UserError
    from anon_lsp.text.syntaxes import read_blocks
    from tests.text.invariants import check_reading

    SYNTAX = sys.argv[1]
    read_blocks("", SYNTAX)  # imports the reader while imports are instrumented

from tests.text.test_half_typed import HALF_TYPED
from tests.text.test_markup import EXAMPLES


def read(data: bytes) -> None:
    with suppress(UserError):
        check_reading(data.decode(errors="surrogateescape"), SYNTAX)


def main() -> None:
    with tempfile.TemporaryDirectory() as seeds:
        for number, source in enumerate([source for source, _ in EXAMPLES[SYNTAX]] + HALF_TYPED[SYNTAX]):
            Path(seeds, str(number)).write_bytes(source.encode())
        atheris.Setup([sys.argv[0], seeds, "-max_len=600", "-timeout=5", *sys.argv[2:]], read)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
