"""Finds figures, names, negations and quotations by their spelling. It imports nothing of the product."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

KINDS = ("figures", "names", "negations", "quotations")
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
)
_VALUES = {
    word: str(first + i * step)
    for words, first, step in ((_SMALL, 0, 1), (_TENS, 30, 10), (_ORDINALS, 3, 1))
    for i, word in enumerate(words.split())
} | {"twenty-first": "21", "twice": "2", "percent": "%", "per cent": "%"}
_FIGURE = re.compile(
    r"(?:(?<![\w)%])[-−])?\d+(?:,\d{3})*(?:[.:/]\d+)*|[%$£€]|(?<=\d) ?[ap]\.?m\b"
    rf"|\b(?:{'|'.join(sorted(_VALUES, key=len, reverse=True))}|half|dozen|hundred|thousand|[mb]illion|trillion)\b",
    re.IGNORECASE,
)
_NEGATION = re.compile(
    r"(?i)\b(?:not|no|never|none|nobody|nothing|nowhere|neither|nor|without|cannot|unable)\b|n't\b"
    r"|\b(?:do|does|did|is|are|was|were|has|have|had|could|would|should|ca|wo)nt\b"
)
_QUOTATION = re.compile(
    r"""(?:“|(?<!\w)"(?=\S))[^"“”]*(?:”|"(?!\w))"""
    r"""|(?<![\w.,])['‘](?=\w)(?:[^'‘’"]|\b['’]\b)*['’](?!\w)"""
)
_WORD = re.compile(r"[^\W\d_]+")
_INNER_CAPITAL = re.compile(r"(?<=[a-z\d,;] )[A-Z][^\W\d_]+|\b[A-Z]{2,}\b")


def _straight(text: str) -> str:
    return re.sub(r"(?<=\w)’", "'", text)


def figures(text: str) -> list[str]:
    """Values and their signs, in order. "One" is a figure only before a unit, or as the digit."""
    text = re.sub(
        r"(?i)\bone\b(?! (?:percent|hundred|thousand|[mb]illion|year|month|week|day|hour|minute)\b)", "", text
    )
    found = (match[0].lower().strip() for match in _FIGURE.finditer(text))
    return [_VALUES.get(figure) or re.sub(r",|\.(?=m)", "", figure) for figure in found]


def facts_in(text: str) -> dict[str, list[str]]:
    return {
        "figures": figures(text),
        "names": _INNER_CAPITAL.findall(text),
        "negations": ["not"] * len(_NEGATION.findall(_straight(text))),
        "quotations": [" ".join(quotation.split()) for quotation in _QUOTATION.findall(text)],
    }


def _names_differ(before: str, after: str, names: set[str]) -> bool:
    """A name must be in both texts equally often, spelt alike. So must a word like the "Labor" of "Labor Day",
    though not where it merely opens a sentence."""
    inner, new_inner = Counter(_INNER_CAPITAL.findall(before)), Counter(_INNER_CAPITAL.findall(after))
    old, new = Counter(_WORD.findall(before)), Counter(_WORD.findall(after))
    return any(old[word] != new[word] and (word in names or inner[word] != new_inner[word]) for word in old | new)


def changed_facts(pairs: Sequence[Sequence[str]]) -> Iterator[tuple[str, str, str]]:
    """The kind of fact, with the passage before and after. Clauses may move, so order inside a pair is free."""
    draft = " ".join(before for before, _ in pairs)
    words = set(_WORD.findall(draft))
    names = {word for word in _INNER_CAPITAL.findall(draft) if word.lower() not in words}
    for before, after in pairs:
        old, new = facts_in(before), facts_in(after)
        yield from (
            (kind, before, after) for kind in ("figures", "negations") if sorted(old[kind]) != sorted(new[kind])
        )
        if _names_differ(before, after, names):
            yield "names", before, after
    # A quotation can run over several sentences.
    old, new = (Counter(facts_in(" ".join(side))["quotations"]) for side in zip(*pairs, strict=True))
    if old != new:
        yield "quotations", " | ".join(old - new), " | ".join(new - old)
