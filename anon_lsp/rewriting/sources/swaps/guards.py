"""The conditions under which a swap keeps the sense. models/lexicons/README.md describes their notation."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from typing import NamedTuple

from anon_lsp.storage import lexicon_rows
from anon_lsp.text.tables import sorted_table
from anon_lsp.text.tokens import Sentence, Token

# How far `before`, `after` and `above` look, so that an endless sentence costs linear time.
REACH = 40
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_DEPENDENTS = frozenset(
    "acl acomp advcl advmod agent amod appos attr aux auxpass cc ccomp compound conj csubj dative det dobj expl "  # noqa: SIM905
    "mark neg npadvmod nsubj nsubjpass nummod oprd pcomp pobj poss prep prt relcl xcomp".split()
)
_TAGS = (
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB CC CD DT EX HYPH IN JJ JJR JJS MD "
    "NN NNP NNPS NNS POS PRP PRP$ RB RBR RBS RP TO UH VB VBD VBG VBN VBP VBZ WDT WP WRB -LRB- -RRB- COMMA"
)
SORTS = (
    "act animal artifact attribute body cognition communication event feeling food group location object person "
    "plant possession process state substance time year"
)
_SYMBOLS = frozenset(
    {*_TAGS.split(), *(f":{label}" for label in (*_DEPENDENTS, "ROOT", "nmod", "quantmod"))}
    | {f"%{sort}" for sort in SORTS.split()}
)


class Site(NamedTuple):
    """The words that a swap would replace."""

    sentence: Sentence
    first: Token
    last: Token


Guard = Callable[[Site], bool]
_Step = Callable[[Sentence, Token], Iterable[Token]]


def _referent(token: Token) -> Token:
    """The noun behind a relative pronoun."""
    return token.head.head if token.lower in ("that", "which", "who") and token.head.dep == "relcl" else token


def _subject(verb: Token) -> list[Token]:
    while not (subject := verb.child("nsubj", "nsubjpass", "csubj", "expl")):
        if verb.dep not in ("conj", "xcomp", "aux", "auxpass"):
            return []
        if verb.dep == "xcomp" and (controller := verb.head.child("dobj")):
            return [controller]
        verb = verb.head
    return [_referent(subject)]


def _object(token: Token) -> list[Token]:
    """What is acted on, also in "it was bought" and "the pump we bought"."""
    if found := token.child("dobj", "pobj") or token.child("nsubjpass"):
        return [_referent(found)]
    gapped = token.dep == "relcl" and (subject := token.child("nsubj")) and _referent(subject) is subject
    gapped = gapped and not any(t.tag == "WRB" or (t.dep == "prep" and t.i < token.i) for t in token.children)
    return [token.head] if gapped or (token.dep == "acl" and token.tag == "VBN") else []


def _described(adjective: Token) -> list[Token]:
    while adjective.dep == "conj":
        adjective = adjective.head
    return [adjective.head] if adjective.dep == "amod" else _subject(adjective.head)


def _above(token: Token) -> list[Token]:
    return [ancestor for ancestor, _ in zip(token.ancestors(), range(REACH), strict=False)]


_STEPS: dict[str, _Step] = {
    "it": lambda _, token: (token,),
    "last": lambda _, token: (token,),
    "prev": lambda sentence, token: sentence.tokens[max(token.i - 1, 0) : token.i],
    "next": lambda sentence, token: sentence.tokens[token.i + 1 : token.i + 2],
    "before": lambda sentence, token: sentence.tokens[max(token.i - REACH, 0) : token.i],
    "after": lambda sentence, token: sentence.tokens[token.i + 1 : token.i + REACH],
    "just_before": lambda sentence, token: sentence.tokens[max(token.i - 4, 0) : token.i],
    "just_after": lambda sentence, token: sentence.tokens[token.i + 1 : token.i + 5],
    "head": lambda _, token: (token.head,),
    "ahead": lambda _, token: (token.head,) if token.head.i > token.i else (),
    "above": lambda _, token: _above(token),
    "child": lambda _, token: token.children,
    "subj": lambda _, token: _subject(token),
    "obj": lambda _, token: _object(token),
    "noun": lambda _, token: _described(token),
}


def _step(name: str) -> _Step:
    if name in _DEPENDENTS:
        return lambda _, token: [child for child in token.children if child.dep == name]
    if name not in _STEPS:
        raise ValueError(f"there is no step “{name}”")
    return _STEPS[name]


@cache
def definitions() -> dict[str, str]:
    """@classes of words and $guards, by name. A name that is given again continues its line."""
    found: dict[str, str] = {}
    for (line,) in lexicon_rows("guards.txt"):
        name, body = line.split(" ", 1)
        found[name] = f"{found.get(name, '')} {body}".strip()
    return found


def _defined(name: str) -> str:
    if name not in definitions():
        raise ValueError(f"guards.txt does not define {name}")
    return definitions()[name]


@cache
def word_class(name: str) -> frozenset[str]:
    return _values(_defined(name).split())


def _values(listed: Sequence[str]) -> frozenset[str]:
    for value in listed:
        if (value.isupper() or (value[:1] in "%:" and len(value) != 1)) and value not in _SYMBOLS:
            raise ValueError(f"there is no tag, label or sort “{value}”")
    values = {"," if value == "COMMA" else value for value in listed}
    return frozenset(values.union(*(word_class(value) for value in listed if value.startswith("@"))))


def _sort_of(token: Token) -> str | None:
    if _YEAR.fullmatch(token.text):
        return "year"
    return sorted_table("noun-classes.tsv.gz").get(token.lemma) if token.pos == "NOUN" else None


def _then(first: _Step, second: _Step) -> _Step:
    return lambda sentence, token: [end for t in first(sentence, token) for end in second(sentence, t)]


def _path_test(path: str, listed: str, wanted: bool) -> Guard:
    names = path.split(".")
    walk = reduce(_then, map(_step, names))
    from_last = names[0] in ("last", "next", "after", "just_after")
    values = _values(listed.split(","))
    labels = {value[1:] for value in values if value.startswith(":")}
    sorts = {value[1:] for value in values if value.startswith("%")} - {""}
    anything = "*" in values

    def holds(site: Site) -> bool:
        for t in walk(site.sentence, site.last if from_last else site.first):
            if anything or t.lower in values or t.lemma in values or t.tag in values or t.pos in values:
                return wanted
            if t.dep in labels or (sorts and _sort_of(t) in sorts):
                return wanted
        return not wanted

    return holds


@cache
def _condition(text: str) -> Guard:
    if "/" in text:
        options = [_condition(option) for option in text.split("/")]
        return lambda site: any(option(site) for option in options)
    if text.startswith("!$"):
        opposite = _condition(text[1:])
        return lambda site: not opposite(site)
    if text.startswith("$"):
        return guard(_defined(text))
    path, _, listed = text.rpartition("=")
    negated = path.endswith("!") if path else listed.startswith("!")
    return _path_test(path.removesuffix("!") or "it", listed if path else listed.removeprefix("!"), not negated)


def _cost(condition: str) -> tuple[bool, bool]:
    """Most candidates fail, so conditions that look at one token and ask for certain words go first."""
    return condition.startswith(("$", "before", "after")), "!" in condition


@cache
def guard(text: str) -> Guard:
    conditions = [_condition(condition) for condition in sorted(text.split(), key=_cost)]

    def holds(site: Site) -> bool:
        for condition in conditions:  # noqa: SIM110 - twice as fast as all()
            if not condition(site):
                return False
        return True

    return holds
