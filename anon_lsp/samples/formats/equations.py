"""An equation on one line, from Word's markup or from MathML."""

from anon_lsp.samples.formats.flow import Piece
from anon_lsp.samples.formats.tree import TEXT, Node
from anon_lsp.text.blocks import OPAQUE

# What stands before each part of a MathML construct, and before a part that Word names.
_JOINTS = {"mfrac": "/", "msup": "^", "msub": "_", "msubsup": "_^", "munderover": "_^", "munder": "_", "mover": "^"}
_JOINTS |= {"mroot": "√"}
_LEADS = {"num": "", "den": "/", "sup": "^", "sub": "_", "lim": "_", "deg": "", "msqrt": "√"}


def equation(node: Node) -> Piece:
    return Piece(" ".join(_line(node).split()) or OPAQUE, in_samples=OPAQUE)


def _grouped(text: str) -> str:
    return text if len(text) < 2 or text.isdigit() else f"({text})"


def _line(node: Node) -> str:
    if node.tag == TEXT:
        return node.text.strip()
    if node.tag == "annotation" or node.tag.endswith("Pr"):
        return ""
    parts = [text for child in node if (text := _line(child))]
    if node.tag in _JOINTS:
        return "".join(a + _grouped(b) for a, b in zip(["", *_JOINTS[node.tag]], parts, strict=False))
    if node.tag in _LEADS and parts:
        return _LEADS[node.tag] + _grouped("".join(parts))
    if node.tag == "d":
        opening, closing = node.child("dPr", "begChr").get("val", "("), node.child("dPr", "endChr").get("val", ")")
        return opening + ", ".join(parts) + closing
    if node.tag == "rad" and parts:
        return f"{''.join(parts[:-1])}√{_grouped(parts[-1])}"
    if node.tag == "nary":
        return node.child("naryPr", "chr").get("val", "∫") + " ".join(parts)
    return (" " if node.tag in ("m", "mr", "eqArr", "mtable", "mtr", "func") else "").join(parts)
