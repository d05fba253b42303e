"""How large and how deeply nested a draft may be."""

from anon_lsp.errors import UserError

MAX_WORDS = 600_000  # markup between spaces counts as words
MAX_CHARACTERS = 20_000_000
MAX_NESTING = 200


def check_size(source: str) -> None:
    if len(source) > MAX_CHARACTERS:
        raise UserError(f"the text has more than {MAX_CHARACTERS:,} characters; check it in parts")
    if len(source) > 2 * MAX_WORDS and len(source.split(maxsplit=MAX_WORDS)) > MAX_WORDS:
        raise UserError(f"the text has more than {MAX_WORDS:,} words; check it in parts")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise UserError(f"the markup is nested more than {MAX_NESTING} levels deep")
