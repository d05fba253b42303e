"""Two ways to say whose something is: "of" and the possessive."""

from collections.abc import Iterator

from anon_lsp.rewriting.proposal import Proposal
from anon_lsp.rewriting.sources.syntax.editing import after, before, drop, lowered_text, proposal, swap, swap_all
from anon_lsp.rewriting.sources.syntax.parse.classes import listed
from anon_lsp.rewriting.sources.syntax.parse.grammar import (
    COMMON_NOUNS,
    NOUNS,
    Words,
    count_finite,
    first_of,
    has,
    has_tag,
    is_movable,
    phrase,
    tag_at,
    text_of,
    word_at,
)
from anon_lsp.rewriting.sources.syntax.parse.nouns import ends_noun_phrase, is_person, sort_of
from anon_lsp.rewriting.sources.syntax.patterns import at_deps, at_words
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.spans import Edit
from anon_lsp.text.tokens import Sentence, Token

_FAMILY = "“of” and possessives"
_QUALITY_ENDINGS = ("ness", "ity", "ance", "ence")
_OWNED = ("attribute", "body", "possession", "artifact")
_DEFINITE = ("the", "this", "our", "my", "your", "their", "his", "her", "its", "these", "each")


def _is_plain(sentence: Sentence, words: Words) -> bool:
    simple = all(word.text.isalpha() and word.tag not in ("CC", "IN", "CD", "POS") for word in words)
    return simple and is_movable(sentence, words)


def _like(old: Token, text: str) -> str:
    return capitalised(text) if old.i == 0 else text


def _belongs(noun: Token, owner: Token) -> bool:
    """Whether "of" and the possessive tie these nouns in the same way: not so in "the fear of the enemy"."""
    if noun.lemma.endswith(_QUALITY_ENDINGS) and noun.lemma not in listed("no quality"):
        return True
    if is_person(owner) and sort_of(noun) in _OWNED and noun.lemma not in listed("depiction"):
        return True
    if owner.lemma in listed("measured") | listed("under discussion") and noun.lemma in listed("part of a whole"):
        return True
    if owner.pos == "PROPN":
        return noun.lemma in listed("of a name")
    return noun.lemma in listed("belonging") or (noun.lemma in listed("of a person") and is_person(owner))


def _is_completed(sentence: Sentence, noun: Token, last: Token) -> bool:
    """Whether what follows `last` completes the noun, and so may follow either: "the role of the firm in the sale"."""
    return f"{noun.lemma} {word_at(sentence, last.i + 1)}" in listed("takes complement")


def _may_sort(owner: Token, noun: Token) -> bool:
    return noun.lemma not in listed("belonging with of") | listed("of a person") or (
        is_person(owner) and first_of(owner).tag == "DT"
    )


def _has(owner: Token, noun: Token) -> bool:
    """What a thing has cannot be mistaken for what is done to it, as a person's "criticism" can."""
    acts = sort_of(owner) in ("person", "group") or is_person(owner)
    plain = sort_of(noun) in (*_OWNED, "person", "group", "state", "location", "event")
    return noun.lemma not in listed("depiction") and (plain or (not acts and sort_of(noun) != "act"))


@at_words("of")
def of_phrase(sentence: Sentence, of: Token) -> Iterator[Proposal]:
    """ "The size of the file" becomes "the file's size"."""
    noun, owner = of.head, of.child("pobj")
    if owner is None or noun.i != of.i - 1 or noun.tag not in COMMON_NOUNS or owner.tag not in NOUNS:
        return
    owned, owners = sentence.tokens[first_of(noun).i : of.i], phrase(sentence, owner)
    if owned[0].text != _like(owned[0], "the") or len(owned) > 3 or len(owners) > 3 or owners[-1] is not owner:
        return
    if not text_of(sentence, owned)[1:].islower() or noun.dep == "conj" or has(owned, ("same",)):
        return
    completed = _is_completed(sentence, noun, owner)
    if not completed and any(c.i > of.i and c.dep != "punct" for c in noun.children):
        return
    if not (
        (completed or ends_noun_phrase(sentence, owner)) and _is_plain(sentence, owned) and _is_plain(sentence, owners)
    ):
        return
    if f"{word_at(sentence, owned[0].i - 1)} {noun.lower}" in listed("fixed with of") or owners[0].i != of.i + 1:
        return
    definite = (
        owners[0].lower in _DEFINITE
        or all(word.tag == "NNP" for word in owners)
        or (
            len(owners) == 1
            and owner.tag == "NNS"
            and is_person(owner)
            and noun.lemma in listed("of a person") | listed("belonging with of")
        )
        or (owners[0].lower in ("a", "an") and owner.lemma in listed("measured") and len(owners) == 2)
        or (owners[0].lower in ("a", "an") and is_person(owner))
    )
    regular = owner.tag != "NNPS" and (owner.tag == "NNS") == owner.text.endswith("s")
    clumsy = (
        (owner.tag == "NNS" and not is_person(owner))
        or (len(owners) > 2 and owner.tag != "NNP")
        or (owners[0].lower in ("a", "an") and noun.lemma in ("role", "end", "position", "status"))
        or owners[0].lower == "its"
    )
    if definite and regular and not clumsy and _belongs(noun, owner) and owner.lemma not in listed("no possessive"):
        lead = text_of(sentence, owners) + ("'" if owner.tag == "NNS" else "'s")
        edits = swap(owned[0], _like(owned[0], lead)), Edit(noun.end, owner.end, "")
        yield proposal(_FAMILY, of, *edits, title=f"Write “{lead} {noun.text}”")


@at_deps("poss")
def possessive(sentence: Sentence, owner: Token) -> Iterator[Proposal]:
    """ "The file's size" becomes "the size of the file"."""
    noun, mark = owner.head, owner.child("case")
    if mark is None or mark.i != owner.i + 1 or noun.tag not in COMMON_NOUNS or not noun.text.islower():
        return
    owners, owned = sentence.tokens[first_of(owner).i : mark.i], sentence.tokens[mark.i + 1 : noun.i + 1]
    if not owned or first_of(noun) is not owners[0] or len(owners) > 4 or len(owned) > 3:
        return
    if noun.dep in ("conj", "compound", "appos"):
        return
    if owners[0] is owner and owner.text.islower() and not owner.text.endswith("s"):  # "workman's compensation"
        return
    if owner.lemma.lower() in listed("time") | {"other", "one"} or has(owned, ("own", "first", "last", "best", "same")):
        return
    # In "took into account Ann's view", the first noun is no part of the name.
    if owner.text.istitle() and owners[0].text.islower() and owners[0].tag in NOUNS:
        return
    near = sentence.tokens[max(owners[0].i - 2, 0) : owner.i]
    if any(word.lower == "and" and word.head.pos not in ("VERB", "AUX") for word in near) or has(owners, ("of",)):
        return
    # A second "of" is borne, but not a third.
    if has(near, ("of",)) and (
        not owner.text.islower()
        or not _belongs(noun, owner)
        or has(sentence.tokens[max(owners[0].i - 7, 0) : owners[0].i - 1], ("of",))
    ):
        return
    # "The most populous country of the world", "the cap of his doctor" and "the heads of people" are not said.
    if has_tag(owned, ("JJS", "RBS")) or (is_person(owner) and sort_of(noun) in ("artifact", "body")):
        return
    if has_tag(owned[:-1], NOUNS) and word_at(sentence, owners[0].i - 1) in (
        "hear",
        "heard",
        "see",
        "saw",
        "feel",
        "felt",
    ):
        return  # "heard the door's latch click"
    # "A driver's licence" and "her driver's licence" name a sort of licence.
    if (
        (owners[0].lower in ("a", "an") or owners[0].tag == "PRP$")
        and _may_sort(owner, noun)
        and noun.lemma not in listed("belonging")
    ):
        return
    if noun.lemma in ("friend", "economy") and owner.tag == "NN" and len(owned) == 1:
        return
    if all(word.pos == "PROPN" for word in owners):
        # "The hand of Ann" is stilted; "the influence of Ann" is not.
        if len(owners) == 1 and (noun.lemma in listed("homely") or noun.lemma.endswith("ness")):
            return
        suits = _belongs(noun, owner) and not has(owned, ("many", "very", "only")) and not has_tag(owned[:-1], NOUNS)
    else:
        suits = (
            (owners[0].tag in ("DT", "PRP$") or (owner.tag == "NNS" and owner.text.endswith("s")))
            and owners[0].lower not in ("no", "any")
            and (_belongs(noun, owner) or noun.lemma in listed("belonging with of") or _has(owner, noun))
        )
    if (
        not suits
        or not (_is_completed(sentence, noun, noun) or ends_noun_phrase(sentence, noun))
        or not _is_plain(sentence, owned)
    ):
        return
    if (
        all(word.text.isalpha() for word in owners)
        and is_movable(sentence, (*owners, mark))
        and (moved := lowered_text(sentence, owners))
    ):
        edits = swap_all((*owners, mark), _like(owners[0], "the")), after(noun, f" of {moved}")
        yield proposal(_FAMILY, (owner, mark), *edits, title=f"Write “{noun.text} of {moved}”")


def _is_no_quantity(sentence: Sentence, word: Token) -> bool:
    """As in "all the time", "all the more", "all the clerk needs" and "both the days that suit us and the fee"."""
    noun = word.head
    if noun.lemma in listed("time") or noun.lower in listed("after all the") or word_at(sentence, word.i + 2) == "more":
        return True
    may_head_clause = word_at(sentence, word.i - 1) in ("is", "was", "'s") or noun.dep == "nsubj"
    looks_ahead = word.lower == "both" and has(sentence.tokens[word.i :], ("and", "well"))
    return looks_ahead or (may_head_clause and count_finite(sentence.tokens) > 1)


def _needs_no_of(sentence: Sentence, word: Token, of: Token) -> bool:
    """Not so in "they were all of the same age", where "all" goes with the subject."""
    noun = of.child("pobj")
    if noun is None or noun.tag not in NOUNS or word.tag == "RB" or word_at(sentence, of.i + 2) == "same":
        return False
    return word_at(sentence, of.i + 1) in listed("definite") and not (word.lower == "both" and noun.child("conj"))


@at_words("all", "both", "half")
def all_of(sentence: Sentence, word: Token) -> Iterator[Proposal]:
    """ "All of the files" or "all the files"."""
    if word_at(sentence, word.i - 1) in listed("before all") or word is sentence.tokens[-1]:
        return
    following, noun = sentence.tokens[word.i + 1], word.head
    if following.lower == "of":
        if _needs_no_of(sentence, word, following):
            yield proposal(_FAMILY, (word, following), drop(sentence, following), title="Drop “of”")
    elif following.lower in listed("definite") and word.dep == "predet" and noun.tag in COMMON_NOUNS:
        goes_with_subject = tag_at(sentence, word.i - 1) in ("PRP", "VBP")
        if not (goes_with_subject or noun.child("conj") or _is_no_quantity(sentence, word)):
            yield proposal(_FAMILY, word, before(following, "of "), title="Add “of”")


PATTERNS = (of_phrase, possessive, all_of)
