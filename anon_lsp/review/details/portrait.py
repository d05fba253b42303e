"""What a reader who puts the details together knows of the writer."""

from collections import Counter
from collections.abc import Iterable

from anon_lsp.review.details.detail import About, Detail

# In the order of telling, with the most that is told of each.
_ROOM: dict[About, int] = {
    "gender": 1,
    "age": 1,
    "work": 4,
    "place": 2,
    "family": 2,
    "health": 2,
    "education": 1,
    "money": 1,
    "other": 1,
    "access": 4,
}
# Sorts that narrow the search most come first.
_FIRST = ("job", "citation", "small group", "meeting", "date", "earlier submission", "room", "degree", "service")
_MOST_CHARACTERS = 60


def portrait(details: Iterable[Detail]) -> tuple[str, ...]:
    """As in "a woman", "aged 52", "a dispatcher". What is said most often is taken for the truest."""
    told = [detail for detail in details if 0 < len(detail.says) <= _MOST_CHARACTERS]
    times = Counter(detail.says.lower() for detail in told)

    def rank(detail: Detail) -> tuple[bool, bool, int, int]:
        order = _FIRST.index(detail.sort) if detail.sort in _FIRST else len(_FIRST)
        return not detail.sole, detail.says.startswith("has been in"), order, -times[detail.says.lower()]

    traits: list[str] = []
    for about, room in _ROOM.items():
        ranked = sorted((detail for detail in told if detail.about == about), key=rank)
        # One of each sort, before a second of any.
        seen, turns = Counter[str](), {}
        for detail in ranked:
            if detail.says not in turns:
                turns[detail.says] = seen[detail.sort]
                seen[detail.sort] += 1
        new = [
            says for says in sorted(turns, key=turns.__getitem__) if not any(says.lower() in t.lower() for t in traits)
        ]
        traits += new[:room]
    return tuple(traits)
