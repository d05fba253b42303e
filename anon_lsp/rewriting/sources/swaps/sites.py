"""Which words of a sentence may be touched at all."""

import re

from anon_lsp.rewriting.sources.swaps.guards import Site
from anon_lsp.rewriting.sources.wording import Casing, casing, looks_like_name
from anon_lsp.text.tokens import Sentence, Token

# A word that is glued to another: "so-called", "and/or", "file.name", "big_data", "use()".
_GLUED_BEFORE = re.compile(r"(?:[\w\ufffc][-–/.':]|[\w\ufffc@#$/\\=<>-])$")
_GLUED_AFTER = re.compile(r"[\w\ufffc@/\\=<(-]|[–.:'][\w\ufffc]")


def stands_alone(site: Site) -> bool:
    text, start = site.sentence.text, site.first.start
    return not (_GLUED_BEFORE.search(text[max(start - 2, 0) : start]) or _GLUED_AFTER.match(text, site.last.end))


def is_plain_prose(site: Site) -> bool:
    """Whole words, and no part of a name."""
    sentence, first, last = site
    tokens = sentence.tokens[first.i : last.i + 1]
    return stands_alone(site) and not any(looks_like_name(sentence, token) for token in tokens)


def may_be_respelt(sentence: Sentence, token: Token) -> bool:
    """Also as half of "colour-blind" or "neighbour's", but not inside a file's name or an identifier."""
    # In a heading, nothing tells "Labor Costs" from "Labor Department".
    in_heading = casing(sentence) is not Casing.SENTENCE and token.pos != "VERB"
    if in_heading or looks_like_name(sentence, token):
        return False
    before = sentence.text[max(token.start - 2, 0) : token.start].replace("-", " ")
    after = re.sub("[-']", " ", sentence.text[token.end : token.end + 2])
    return not (_GLUED_BEFORE.search(before) or _GLUED_AFTER.match(after))
