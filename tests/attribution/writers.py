"""Made-up writers who differ in every way that an analyst looks at. Their sentences need no parser."""

from functools import cache
from random import Random

from anon_lsp.features.pieces import count_piece
from anon_lsp.text.tokens import Sentence

WORDS = {
    "DT": "the a this that each some any every",
    "JJ": "old late plain careful ordinary remarkable wet independent",
    "NN": "road committee van harbour explanation box library administration",
    "RB": "often never really rather perhaps also just certainly",
    "VBD": "saw reconsidered took described met investigated left acknowledged",
    "IN": "of in upon with by towards at for",
    "CC": "and but or yet so while though because",
    ",": ", ; : —",
}
ROLES = {"VBD": ("VERB", "conj"), "RB": ("ADV", "advmod"), "IN": ("ADP", "prep")}


class Writer:
    def __init__(self, number):
        self.chance = Random(number)
        self.tastes = {tag: [self.chance.random() ** 4 for _ in words.split()] for tag, words in WORDS.items()}
        self.clauses = (1, 3, 6)[number % 3]
        self.adverbs = self.chance.random()

    def tags(self):
        for clause in range(self.chance.randint(1, self.clauses)):
            yield from [",", "CC"] * bool(clause) + ["DT", "JJ", "NN"]
            yield from ["RB"] * (self.chance.random() < self.adverbs) + ["VBD", "IN", "DT", "NN"]

    def sentence(self):
        tags, text, annotations = list(self.tags()), "", []
        root = tags.index("VBD")
        for place, tag in enumerate([*tags, "."]):
            word = self.chance.choices(WORDS[tag].split(), self.tastes[tag])[0] if tag in WORDS else tag
            text += " " * (bool(text) and word.isalpha()) + (word if text else word.title())
            pos, dep = ("VERB", "ROOT") if place == root else ROLES.get(tag, ("X", "dep"))
            annotations.append((len(text) - len(word), len(text), word, tag, pos, dep, root))
        return Sentence(text, annotations)

    def sentences(self, words=500):
        written = []
        while sum(sentence.words for sentence in written) < words:
            written.append(self.sentence())
        return written

    def text(self, words=500):
        return " ".join(sentence.text for sentence in self.sentences(words))


@cache
def pieces_by(number, count):
    """One per document. A longer list begins with the same texts as a shorter one."""
    writer = Writer(number)
    return tuple(count_piece(writer.sentences(), document) for document in range(count))
