"""What sort of thing a noun usually names, by WordNet's lexicographers' files."""

from collections import Counter
from pathlib import Path

from anon_lsp.text.dictionary import zipf
from scripts.lexicons.output import write_table
from scripts.lexicons.wordnet import read_senses, read_synsets

MIN_ZIPF = 2.8
MIN_SHARE = 0.6
SORTS = {
    **{4: "act", 5: "animal", 6: "artifact", 7: "attribute", 8: "body", 9: "cognition", 10: "communication"},
    **{11: "event", 12: "feeling", 13: "food", 14: "group", 15: "location", 17: "object", 18: "person"},
    **{20: "plant", 21: "possession", 22: "process", 26: "state", 27: "substance", 28: "time"},
}


def build_noun_classes(wordnet: Path) -> None:
    synsets, rows = read_synsets(wordnet, "NOUN"), {}
    for word, senses in read_senses(wordnet, "NOUN").items():
        uses: Counter[int] = Counter()
        for offset, count in senses.items():
            if word in synsets[offset].words:
                uses[synsets[offset].subject] += count
        for subject, count in uses.most_common(1):
            if subject in SORTS and count >= MIN_SHARE * uses.total() and zipf(word) >= MIN_ZIPF:
                rows[word] = SORTS[subject]
    write_table("noun-classes.tsv.gz", rows)
