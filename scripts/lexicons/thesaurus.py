"""The wider menu: WordNet's synonyms and the listed near-synonyms, each with its fit out of context."""

from collections import Counter
from pathlib import Path

from anon_lsp.rewriting.sources.swaps.spelling import other_spellings
from anon_lsp.storage import lexicon_rows
from anon_lsp.text.dictionary import zipf
from scripts.lexicons.output import write_table
from scripts.lexicons.vectors import encode, write_vectors
from scripts.lexicons.wordnet import PARTS, Synset, read_senses, read_synsets

MIN_HEADWORD_ZIPF, MIN_SYNONYM_ZIPF = 2.4, 3.0
MENU = 6
USUAL_SHARE = 0.65
MIN_FIT = 0.5
# What a place in near-synonyms.tsv adds, and what a pointer to a kindred sense counts for.
LISTED = (0.75, 0.55, 0.45)
# What a word starts with that the list lacks. A rare one has fewer senses to confuse.
UNLISTED_COMMON, UNLISTED_RARE, RARE_ZIPF = 0.35, 0.7, 3.8
KINDRED = {"&": 0.5, "$": 0.4, "@": 0.25}
# WordNet's sentence frames: with an object, without one, with a clause, with an infinitive.
FRAMES = {
    "o": {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31},
    "n": {1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 27},
    "c": {26, 29, 34},
    "i": {24, 28, 33},
}
# WordNet lists slurs and obscenities beside plain words. These are the offsets of its usage labels for them.
OFFENSIVE = {"06717170", "06718862", "07124340", "07157273"}


def _shares(senses: Counter[str]) -> dict[str, float]:
    return {offset: count / senses.total() for offset, count in senses.items()}


def _usable(word: str) -> bool:
    """One common word, or a verb with its particle."""
    first, *rest = word.split()
    common = first.isalpha() and first.islower() and zipf(first) >= MIN_SYNONYM_ZIPF
    return common and " ".join(rest) in ("", "up", "down", "out", "off", "away", "back", "over")


def _shared_sense(word: str, senses: dict[str, Counter[str]], synsets: dict[str, Synset]) -> Counter[str]:
    """Per synonym, how far the usual senses of the two words coincide."""
    overlap: Counter[str] = Counter()
    for offset, share in _shares(senses.get(word, Counter())).items():
        if word not in synsets[offset].words:  # a name
            continue
        kindred = [(to, KINDRED[symbol]) for symbol, to in synsets[offset].pointers if symbol in KINDRED]
        for other, weight in [(offset, 1.0), *kindred]:
            if any(symbol == ";u" and to in OFFENSIVE for symbol, to in synsets[other].pointers):
                continue
            for synonym in filter(_usable, synsets[other].words):
                fit = weight * (share * _shares(senses[synonym])[other]) ** 0.5
                overlap[synonym] = max(overlap[synonym], fit)
    return overlap


def _frames(verb: str, senses: dict[str, Counter[str]], synsets: dict[str, Synset]) -> str:
    numbers = {n for offset in senses.get(verb, ()) for n in synsets[offset].frames.get(verb, ())}
    return "".join(letter for letter, frames in FRAMES.items() if frames & numbers or not numbers)


def _is_same_word(word: str, synonym: str) -> bool:
    british = other_spellings().get(synonym, ("", ""))[1].startswith("American")
    return british or synonym.startswith(word) or word.startswith(synonym)


def build_thesaurus(wordnet: Path) -> None:
    listed = {key: synonyms.split(",") for key, synonyms in lexicon_rows("near-synonyms.tsv")}
    overlaps: dict[str, Counter[str]] = {}
    first_sense_shares = {}
    for part in PARTS:
        senses, synsets = read_senses(wordnet, part), read_synsets(wordnet, part)
        for word in senses:
            if word.isalpha() and len(word) > 1 and zipf(word) >= MIN_HEADWORD_ZIPF:
                overlaps[f"{word} {part}"] = _shared_sense(word, senses, synsets)
                first_sense_shares[f"{word} {part}"] = max(_shares(senses[word]).values())
    for key, synonyms in listed.items():
        overlaps.setdefault(key, Counter()).update(dict.fromkeys(synonyms, 0))
    heads = {key.split()[0] for key in overlaps}
    vectors = encode(list(heads.union(*overlaps.values())))
    verbs = read_senses(wordnet, "VERB"), read_synsets(wordnet, "VERB")
    rows = {}
    for key, overlap in overlaps.items():
        word, part = key.split()
        bonus = dict(zip(listed.get(key, ()), LISTED, strict=False))
        start = 0 if bonus else UNLISTED_RARE if zipf(word) < RARE_ZIPF else UNLISTED_COMMON
        # Any synonym of a word with many senses is likely to miss the one that is meant.
        clarity = 0.3 * (first_sense_shares.get(key, USUAL_SHARE) - USUAL_SHARE)
        fits = {
            synonym: bonus.get(synonym, start)
            + clarity
            + 0.4 * shared
            + 0.6 * float(vectors[word] @ vectors[synonym])
            - 0.2 * (" " in synonym and synonym not in bonus)
            - 0.1 * max(4 - min(map(zipf, synonym.split())), 0)
            for synonym, shared in overlap.items()
            if synonym in bonus or not _is_same_word(word, synonym)
        }
        best = sorted((s for s in fits if fits[s] >= MIN_FIT), key=lambda s: (-round(fits[s], 2), s))[:MENU]
        if best:
            frames = {s: _frames(s, *verbs) if part == "VERB" else "" for s in best}
            rows[key] = ",".join(f"{s}:{round(100 * fits[s])}:{frames[s]}" for s in best)
    write_table("thesaurus.tsv.gz", rows)
    write_vectors({word: vector for word, vector in vectors.items() if word in heads})
