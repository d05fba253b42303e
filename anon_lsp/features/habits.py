"""Habits that a writer can name. A habit's key is its name."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache

from anon_lsp.storage import lexicon_rows

LONG_SENTENCE, SHORT_SENTENCE, LONG_WORD = 32, 9, 10
LONG_SENTENCES, SHORT_SENTENCES = "long sentences", "short sentences"
AMERICAN_SPELLINGS, BRITISH_SPELLINGS = "American spellings", "British spellings"

_MARKS = {
    ",": "commas",
    ";": "semicolons",
    ":": "colons",
    "—": "dashes",
    "-": "hyphens",
    "(": "brackets",
    "[": "square brackets",
    "!": "exclamation marks",
    "?": "question marks",
    "...": "ellipses",
    '"': "quotation marks",
    "/": "slashes",
    "&": "ampersands",
    "%": "percent signs",
}
_PERSONS = {
    word: name
    for name, words in {
        "first person (I, my)": "i me my mine myself",
        "first person plural (we, our)": "we us our ours ourselves",
        "second person (you, your)": "you your yours yourself yourselves",
        "third person (he, she, they)": "he him his she her hers they them their theirs",
    }.items()
    for word in words.split()
}
_TAGS = {
    "VBD": "past-tense verbs",
    "VBZ": "present-tense verbs",
    "VBP": "present-tense verbs",
    "VBG": "-ing forms",
    "MD": "modal verbs",
    "JJ": "adjectives",
    "POS": "possessives with ’s",
}
_LINKS = {
    "auxpass": "passives",
    "relcl": "relative clauses",
    "prt": "phrasal verbs",
    "compound": "stacked nouns",
}
# These carry facts, so nobody is ever told to use fewer or more of them.
NEGATIONS = frozenset({
    "not", "n't", "no", "never", "nor", "neither", "none", "nobody", "nothing", "nowhere", "cannot", "without",
    "hardly", "rarely", "seldom", "unless",
})  # fmt: skip
SHORT_FORMS = frozenset({"n't", "'s", "'re", "'ve", "'d", "'ll", "'m"})


# A token as its lower-case text, its tag and its dependency label.
Word = tuple[str, str, str]
# Stands before each sentence's first word.
OPENING: Word = ("^", "^", "")


def quoted(words: str) -> str:
    """The name of the habit of using these words."""
    return f"“{' '.join('I' if word == 'i' else word for word in words.split())}”"


def is_ignored(name: str, ignored: Collection[str]) -> bool:
    return name.lower() in ignored or name.lower().strip("“”") in ignored


def opener(word: str) -> str:
    return f"sentences that open with “{word.capitalize()}”"


@cache
def function_words() -> frozenset[str]:
    return frozenset(word for row in lexicon_rows("function-words.txt") for word in row[0].split())


@cache
def _phrases_by_first_word() -> dict[str, list[list[str]]]:
    phrases: dict[str, list[list[str]]] = {}
    for row in lexicon_rows("habits-phrases.txt"):
        for words in map(str.split, row[0].split(",")):
            phrases.setdefault(words[0], []).append(words)
    return phrases


@cache
def varieties() -> dict[str, str]:
    rows = lexicon_rows("spelling-varieties.tsv")
    return {row[0]: AMERICAN_SPELLINGS for row in rows} | {row[1]: BRITISH_SPELLINGS for row in rows}


@lru_cache(maxsize=8192)
def _word_habits(word: str, tag: str, link: str) -> tuple[str, ...]:
    habits = [_MARKS.get(word), _PERSONS.get(word), _TAGS.get(tag), _LINKS.get(link), varieties().get(word)]
    if word in SHORT_FORMS:
        habits.append("contractions" if tag != "POS" else None)
    elif word in function_words():
        habits.append(quoted(word) if word not in ("ca", "wo", "'") else None)
    elif word[0].isdigit():
        habits.append("numerals")
    if tag == "RB" and word.endswith("ly"):
        habits.append("adverbs in -ly")
    if len(word) >= LONG_WORD and word.isalpha():
        habits.append("long words")
    return tuple(filter(None, habits))


def habits_in(words: Sequence[Word]) -> Iterator[tuple[str, int, int]]:
    """Each habit in a run of words, with the position and number of the words that show it."""
    lowers = [word[0] for word in words]
    phrases = _phrases_by_first_word()
    for i, (lower, tag, link) in enumerate(words):
        for habit in _word_habits(lower, tag, link):
            yield habit, i, 1
        for phrase in phrases.get(lower, ()):
            if lowers[i : i + len(phrase)] == phrase:
                yield quoted(" ".join(phrase)), i, len(phrase)
        if i and lowers[i - 1] == "," and lower in ("and", "but", "or"):
            yield "commas before “and”, “but” or “or”", i - 1, 2
        if i and words[i - 1] is OPENING and lower in function_words():
            yield opener(lower), i, 1


def listed_habits() -> set[str]:
    """The habits that come from our own word lists, whether or not anybody in a crowd has them."""
    words = {habit for word in function_words() for habit in _word_habits(word, "", "")}
    return words | {quoted(" ".join(phrase)) for phrases in _phrases_by_first_word().values() for phrase in phrases}


def length_habits(words: int) -> list[str]:
    """What a sentence of so many words counts as."""
    return [LONG_SENTENCES] if words >= LONG_SENTENCE else [SHORT_SENTENCES] if 0 < words <= SHORT_SENTENCE else []
