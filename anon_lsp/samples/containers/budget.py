"""How much one draft may hold, with everything inside it counted together."""

from anon_lsp.errors import UserError
from anon_lsp.samples.formats.archive import MAX_ELEMENTS, MAX_PARTS, MAX_UNPACKED_BYTES
from anon_lsp.text.limits import MAX_CHARACTERS

MAX_LEVELS = 16
MAX_DOCUMENTS = 50  # a PDF or RTF file costs a process


class PastLimitError(UserError):
    """Refuses the whole draft, where other trouble with a part only leaves that part unexamined."""


class Allowance:
    def __init__(self, amount: int, refusal: str) -> None:
        self.left = amount
        self._refusal = refusal

    def spend(self, amount: int = 1) -> None:
        self.left -= amount
        if self.left < 0:
            raise PastLimitError(self._refusal)


class Budget:
    def __init__(self) -> None:
        self.parts = Allowance(MAX_PARTS, f"it has more than {MAX_PARTS:,} parts")
        self.bytes = Allowance(MAX_UNPACKED_BYTES, f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB")
        self.elements = Allowance(MAX_ELEMENTS, f"it holds more than {MAX_ELEMENTS:,} pieces of markup")
        self.characters = Allowance(MAX_CHARACTERS, f"its parts hold more than {MAX_CHARACTERS:,} characters")
        self.documents = Allowance(MAX_DOCUMENTS, f"it holds more than {MAX_DOCUMENTS} documents")


def check_level(level: int) -> None:
    if level > MAX_LEVELS:
        raise PastLimitError(f"its parts are nested more than {MAX_LEVELS} deep")
