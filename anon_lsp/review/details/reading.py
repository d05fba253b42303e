"""Whom a sentence speaks of: what it says that the writer is, has, does or undergoes."""

import re
from collections.abc import Iterator
from functools import cached_property

from anon_lsp.review.details.classes import classes, is_a, is_person
from anon_lsp.review.details.detail import About, Detail
from anon_lsp.text.phrasing import capitalised
from anon_lsp.text.spans import Edit, Span
from anon_lsp.text.tokens import Sentence, Token

SINGULAR = frozenset({"i", "me", "my", "mine", "myself"})
PLURAL = frozenset({"we", "us", "our", "ours", "ourselves"})
NOUNS = ("NOUN", "PROPN")
_OTHERS = frozenset({"he", "she", "him", "her", "his", "they", "them", "their", "your", "ur", "someone"})
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_SHARES_SUBJECT = ("conj", "xcomp", "advcl", "pcomp", "acomp", "dep")
_MODIFIERS = ("det", "poss", "amod", "compound", "nmod", "nummod", "predet", "quantmod")
_UNREAL = frozenset({"would", "'d", "could", "might", "should", "may"})
_BREAKS = frozenset({",", ";", ":", "—", "-", "(", ")", "!", "?", ".", "...", "…", '"'})
_QUOTED = re.compile(r"\"[^\"]*(?:\"|$)|(?<!\w)'(?=\w)(?:[^']|'(?=\w))*'(?!\w)")
_THIRD_PERSON = {"my": "their", "our": "their", "me": "them", "us": "them", "i": "they", "we": "they"}


def _is_verb(token: Token) -> bool:
    return token.pos in ("VERB", "AUX") and token.dep not in ("amod", "compound", "aux", "auxpass")


def predicate(token: Token) -> Token:
    """The verb of the token's clause, or the head of a fragment that has none."""
    return next((t for t in (token, *token.ancestors()) if _is_verb(t) or t.head is t), token)


def with_conjuncts(token: Token | None) -> Iterator[Token]:
    while token:
        yield token
        token = token.child("conj")


def first_conjunct(token: Token) -> Token:
    while token.dep == "conj" and token.head.pos in (*NOUNS, "ADJ", "NUM"):
        token = token.head
    return token


def subject(verb: Token) -> Token | None:
    while not (found := verb.child(*_SUBJECTS)):
        if verb.dep in ("acl", "relcl"):
            return verb.head
        if verb.dep not in _SHARES_SUBJECT:
            return None
        if verb.dep == "xcomp" and (told := verb.head.child("dobj")):
            return told
        verb = predicate(verb.head)
    return verb.head if verb.dep == "relcl" and found.tag in ("WP", "WDT") else found


def objects(verb: Token) -> Iterator[Token]:
    """Direct, indirect, and after prepositions."""
    for child in verb.children:
        noun = child.child("pobj") if child.pos == "ADP" else child if child.dep in ("dobj", "dative", "attr") else None
        yield from with_conjuncts(noun)


def preposition(noun: Token) -> str:
    noun = first_conjunct(noun)
    return noun.head.lower if noun.dep == "pobj" else ""


def is_past(verb: Token) -> bool:
    if verb.dep == "conj" and verb.tag != "VBD" and not verb.child(*_SUBJECTS):
        return is_past(verb.head)
    helpers = (child for child in verb.children if child.dep in ("aux", "auxpass"))
    looks_past = verb.tag in ("VBD", "VBN") or verb.lower.endswith(("ted", "heard"))
    return looks_past or any(helper.tag == "VBD" for helper in helpers)


def is_plural(noun: Token) -> bool:
    return noun.tag in ("NNS", "NNPS")


class Reading:
    def __init__(self, sentence: Sentence) -> None:
        self.text, self.tokens = sentence.text, sentence.tokens
        self._quoted = [Span(*match.span()) for match in _QUOTED.finditer(self.text)]
        self.words = {token.lower for token in self.tokens if not self.is_quoted(token)}
        self.has_writer = any(map(self.is_writer, self.tokens))
        self._members: dict[str, list[Token]] = {}
        for token in self.tokens:
            for name in classes(token):
                self._members.setdefault(name, []).append(token)

    def members(self, *names: str) -> list[Token]:
        """The words of these classes, outside quotation marks."""
        found = {token.i: token for name in names for token in self._members.get(name, ())}
        return [found[i] for i in sorted(found) if not self.is_quoted(found[i])]

    def nouns(self, *names: str) -> list[Token]:
        """Those members that head a noun phrase."""
        return [t for t in self.members(*names) if t.pos in NOUNS and t.dep not in ("compound", "amod", "nmod")]

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Token]]:
        """Outside quotation marks, each with the token that heads it."""
        for match in pattern.finditer(self.text):
            span = Span(*match.span())
            inside = [token for token in self.tokens if token.span.overlaps(span)]
            if inside and not self.is_quoted(inside[0]):
                yield match, next(t for t in inside if t.head is t or not t.head.span.overlaps(span))

    def word(self, i: int) -> str:
        return self.tokens[i].lower if 0 <= i < len(self.tokens) else ""

    def is_quoted(self, token: Token) -> bool:
        return bool(self._quoted) and any(span.contains(token.span) for span in self._quoted)

    def is_writer(self, token: Token | None, *, alone: bool = False) -> bool:
        if token is None or not (token.lower in SINGULAR or (not alone and token.lower in PLURAL)):
            return False
        # Not "World War I", "the US" or "a gold mine".
        is_name = token.text == "US" or (token.pos in (*NOUNS, "NUM") and token.lower in ("i", "mine") and token.i > 0)
        is_name = is_name or (
            token.text == "I" and token.dep not in ("nsubj", "conj") and self.tokens[token.i - 1].pos == "PROPN"
        )
        return not is_name and not self.is_quoted(token)

    @cached_property
    def has_others(self) -> bool:
        return not self.words.isdisjoint(_OTHERS) or any(
            token.dep in ("nsubj", "nsubjpass", "poss") and token.pos in NOUNS and is_person(token)
            for token in self.tokens
            if not (token.i == 0 and token.pos == "PROPN" and classes(token))
        )

    def opens_clause(self, i: int) -> bool:
        """Whether only small words stand between the last mark and this token."""
        for token in reversed(self.tokens[:i]):
            if token.lower in _BREAKS and not self._is_hyphen(token):
                return token.lower != "," or all(t.pos in ("INTJ", "ADV", "PUNCT") for t in self.tokens[: token.i])
            if token.pos not in ("ADV", "INTJ", "CCONJ") and token.lower != "been":
                return False
        return True

    def _is_hyphen(self, token: Token) -> bool:
        return token.text == "-" and token.start > 0 and self.text[token.start - 1] != " "

    def does(self, verb: Token, *, alone: bool = False) -> bool:
        """Whether the writer is its subject, if only an unspoken one as in a diary: "Studied law"."""
        if verb.tag in ("VBD", "VBN") and self.opens_clause(verb.i) and verb.dep not in ("advcl", "acl", "conj"):
            return not verb.child("agent") and (verb.i == 0 or not self.has_others)
        if doer := subject(verb):
            if doer.dep == "attr" and doer.head.lemma == "be":  # "I am the one who ..."
                return self.does(doer.head, alone=alone)
            return any(self.is_writer(one, alone=alone) for one in with_conjuncts(doer))
        while verb.dep in _SHARES_SUBJECT:
            verb = predicate(verb.head)
        if verb.tag == "VBG" and verb.dep == "csubj":
            return not self.words.isdisjoint(SINGULAR) and not self.has_others
        return verb.tag in ("VBD", "VBN", "VBG") and self.opens_clause(verb.i) and not self.has_others

    def involves(self, token: Token, *, alone: bool = False) -> bool:
        """Whether the writer acts in the token's clause, or is acted on."""
        verb = predicate(token)
        return self.does(verb, alone=alone) or any(self.is_writer(noun, alone=alone) for noun in objects(verb))

    def is_unowned(self, noun: Token) -> bool:
        """A bare noun in a sentence with nobody else in it is the speaker's: "Married life suits"."""
        return not self.has_others and not noun.child("poss", "det") and noun.tag != "NNS"

    def owner(self, noun: Token) -> str:
        """The word "my" or "our" where the noun is the writer's, else nothing."""
        holder = noun.child("poss") or ((name := noun.child("nmod")) and name.child("poss"))
        if not holder and noun.dep == "conj" and not noun.child("det") and noun.pos == "NOUN":
            holder = noun.head.child("poss")
        if not holder and self.word(noun.i + 1) == "of" and self.word(noun.i + 2) in ("mine", "ours"):
            holder = self.tokens[noun.i + 2]
        if not holder or not self.is_writer(holder) or not self._is_presupposed(noun):
            return ""
        return "my" if holder.lower in SINGULAR else "our"

    def has(self, noun: Token) -> bool:
        first = first_conjunct(noun)
        if first.dep != "dobj" or first.head.lemma not in ("have", "get", "raise", "hold", "earn", "own"):
            return False
        return self.does(first.head) and self.asserts(noun)

    def _is_presupposed(self, noun: Token) -> bool:
        """As "my son" is in "I never told my son", though not in "if my son were" or "my future son"."""
        verb = predicate(noun)
        if any(child.lower in ("future", "hypothetical", "imaginary", "ideal", "dream") for child in noun.children):
            return False
        supposed = any(child.lower == "if" for child in verb.children) and verb.tag != "VBZ"
        wanted = any(t.lemma == "want" and t.child("aux") and not self.asserts(t) for t in noun.ancestors())
        return not (is_a(noun, "child", "partner") and (supposed or wanted))

    def asserts(self, token: Token) -> bool:
        """Whether the clause is stated as a fact: not denied, supposed, wished or asked."""
        if self.is_quoted(token) or any(child.lower in ("no", "not") for child in token.children if child.i < token.i):
            return False
        verb = predicate(token)
        while True:
            for child in verb.children:
                if child.dep == "neg" and self.word(child.i + 1) not in ("only", "just"):
                    return False
                if child.dep == "aux" and child.lower in _UNREAL and not _stands_for_had(child):
                    return False
                if child.lower in ("if", "unless", "whether") and child.dep == "mark":
                    return False
            if verb.dep in ("xcomp", "ccomp", "pcomp") and is_a(above := predicate(verb.head), "irrealis"):
                return False
            if verb.dep == "ccomp" and above.lemma == "say" and not above.child("nsubj"):
                return False
            if verb.dep not in ("xcomp", "conj") or verb.child(*_SUBJECTS):
                return not self._is_asked(verb)
            verb = predicate(verb.head)

    def _is_asked(self, verb: Token) -> bool:
        doer, helper = verb.child("nsubj", "nsubjpass"), verb.child("aux", "auxpass") or verb
        return doer is not None and helper.pos == "AUX" and helper.i < doer.i

    def is_said_of_writer(self, word: Token) -> bool:
        """Of a noun or adjective: "I am a nurse", "as a nurse, I", "we nurses", "nurse here"."""
        before, after = self.word(word.i - 1), self.word(word.i + 1)
        if before in ("us", "we") and is_plural(word) and self.is_writer(self.tokens[word.i - 1]):
            return word.dep != "dobj"
        if after == "like" and self.word(word.i + 2) in ("me", "myself", "us"):
            return True
        if before == "fellow" and self.owner(word):
            return True
        if after == "here" and not word.child("det", "poss") and not is_plural(word) and self._stands_alone(word):
            return True
        first = first_conjunct(word)
        head = first.head
        if first.dep == "appos" or (first.dep in ("amod", "advcl") and self.word(first.i - 1) == ","):
            said = head.child("attr", "acomp") if head.lemma == "be" and first.pos == "ADJ" else head
            is_listed = said is not None and said is not word and said.i < word.i and said.dep in ("attr", "acomp")
            return self.is_writer(head, alone=True) or (is_listed and said is not None and self.is_said_of_writer(said))
        if first.dep in ("attr", "acomp", "oprd") or (first.dep == "dobj" and head.lemma == "become"):
            if head.lemma in ("be", "become", "remain", "stay", "get") or head.child("auxpass"):
                return self.does(head, alone=not is_plural(word)) and self.asserts(word) and not head.child("expl")
            return False
        if preposition(word) == "to" and head.head.lemma in ("promote", "demote"):
            return self.involves(head) and self.asserts(word)
        return preposition(word) == "as" and self._is_writers_role(head)

    def _stands_alone(self, noun: Token) -> bool:
        first = next(token for token in self.tokens if token.start == self.phrase(noun).start)
        following = self.tokens[noun.i + 2 : noun.i + 3]
        return self.opens_clause(first.i) and all(t.pos not in ("VERB", "AUX") or t.tag == "VBG" for t in following)

    def _is_writers_role(self, word_as: Token) -> bool:
        head, verb = word_as.head, predicate(word_as)
        if self.word(word_as.i - 1) in ("such", "well", "same") or self.word(word_as.i - 2) == "as":
            return False
        if head.pos in NOUNS and is_a(head, "role-noun") and self.owner(head):
            return True
        if self.opens_clause(word_as.i) or (word_as.i < verb.i and word_as.head is verb):
            doer = subject(verb)
            return self.does(verb) or bool(doer and self.owner(doer)) or (not self.has_others and not _person(doer))
        if self.word(word_as.i - 1) == "even" or (
            is_a(head, "role-noun", "gathering") and not head.child("poss", "det")
        ):
            return not self.has_others
        if is_a(verb, "regarding") and not is_a(verb, "as-verb"):
            return False
        if is_a(verb, "as-verb", "hiring"):
            return self.involves(word_as) and self.asserts(verb)
        is_about_another = any(map(is_person, (noun for noun in objects(verb) if noun.head is not word_as)))
        return self.does(verb, alone=True) and self.asserts(verb) and not is_about_another

    def phrase(self, noun: Token) -> Span:
        """The noun with the words that lead up to it."""
        leading = [child for child in noun.children if child.i < noun.i and child.dep in _MODIFIERS]
        first = min((child.subtree()[0].i for child in leading), default=noun.i)
        last = noun.i
        while self.text[self.tokens[last].end :][:1] == "-" and self.text[self.tokens[last].end + 1 :][:1].isalpha():
            last = min(last + 2, len(self.tokens) - 1)
            if last == len(self.tokens) - 1:
                break
        last += noun.lower in ("master", "bachelor") and self.word(last + 1) == "'s"
        return Span(self.tokens[first].start, self.tokens[last].end)

    def through(self, noun: Token, *prepositions: str) -> Span:
        """Its phrase, and what one of these prepositions adds: "a degree in law"."""
        span = self.phrase(noun)
        following = next((token for token in self.tokens[noun.i :] if token.start > span.end), noun)
        if following.start == span.end + 1 and following.lower in prepositions and (added := following.child("pobj")):
            number = self.tokens[added.i + 1] if self.word(added.i + 1).isdigit() else added
            return Span(span.start, max(self.phrase(added).end, number.end))
        return span

    def said(self, span: Span) -> str:
        """Those words as a reader would repeat them."""
        words = re.sub(r"[\w']+", lambda word: _THIRD_PERSON.get(word[0].lower(), word[0]), self.text[slice(*span)])
        first = next((token for token in self.tokens if token.start == span.start), None)
        opens = first is not None and first.i == 0 and first.pos != "PROPN" and words[1:2] == words[1:2].lower()
        return (words[:1].lower() + words[1:] if opens else words).replace("\ufffc", "…")

    def detail(self, span: Span, about: About, sort: str, leaves: str, says: str = "", *blurs: str) -> Detail:
        """Each blur stands for the whole span."""
        opens = self.text[span.start].isupper() and not any(map(str.isalnum, self.text[: span.start]))
        edits = tuple(Edit(*span, capitalised(blur) if opens else blur) for blur in blurs if blur)
        return Detail(span, about, sort, f"This narrows the search to {leaves}.", says, edits)


def _stands_for_had(helper: Token) -> bool:
    return helper.lower == "'d" and helper.head.tag == "VBN" and all(t.lower != "be" for t in helper.head.children)


def _person(token: Token | None) -> bool:
    return token is not None and is_person(token)


def joined(*spans: Span) -> Span:
    return Span(min(span.start for span in spans), max(span.end for span in spans))


def with_article(words: str) -> str:
    if re.match(r"(?i)(?:an?|the|their|one|two|three|four|five|\d+) ", words):
        return words
    return f"{'an' if words[:1].lower() in 'aeiou' else 'a'} {words}"
