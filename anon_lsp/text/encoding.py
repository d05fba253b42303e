"""A file's bytes as text, and the way back to the same bytes."""

from dataclasses import dataclass

from charset_normalizer import from_bytes

from anon_lsp.errors import UserError

# utf_16 needs its byte-order mark.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True)
class Decoded:
    text: str  # without the byte-order mark, and with its line ends as they are
    encoding: str
    mark: str = ""

    def encode(self, text: str) -> bytes:
        try:
            return (self.mark + text).encode(self.encoding)
        except UnicodeEncodeError:
            raise UserError(f"the new text does not fit {self.encoding}; save the file as UTF-8") from None


def decode(data: bytes) -> Decoded:
    # With no sample to weigh, the library goes by what decodes, UTF-8 first. By its measure of noise, "£40" is "Â£40".
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise UserError("binary, or not text in UTF-8, cp1252 or UTF-16 with a byte-order mark")
    byte_order = "_be" if data.startswith(b"\xfe") else "_le"
    encoding = match.encoding + byte_order * (match.encoding == "utf_16")
    return Decoded(str(match), encoding, "\ufeff" * match.bom)
