"""Nouns that say something of a person, and names of places, by where WordNet files their usual sense."""

from collections import Counter
from pathlib import Path

from anon_lsp.text.dictionary import zipf
from scripts.lexicons.output import write_table
from scripts.lexicons.wordnet import Synset, read_senses, read_synsets

MIN_ZIPF = 1.8
MIN_SHARE = 0.5
# Each class is all that lies under these senses.
ROOTS = {
    "occupation": "worker.1 professional.1 scientist.1 engineer.1 artist.1 writer.1 administrator.1 businessperson.1 "
    "analyst.1 musician.1 official.1 lawman.1 adviser.1 operator.2 historian.1 serviceman.1 designer.1 designer.2 "
    "supervisor.1 clergyman.1 farmer.1 driver.1 editor.1 accountant.1 therapist.1 legislator.1 investigator.2 "
    "inspector.1 trainer.1 builder.3 guard.1",
    "condition": "ill_health.1 disorder.1 mental_illness.1 disability.1 injury.1 syndrome.2 addiction.1",
    "medicine": "medicine.2",
    "field": "discipline.1",
    "believer": "religious_person.1",
    "nationality": "inhabitant.1",
}
PLACES = "administrative_district.1 geographical_area.1 island.1 district.1"
_NAMED = ("believer", "nationality")


def _under(roots: str, symbols: tuple[str, ...], synsets: dict[str, Synset], numbered: dict[str, str]) -> set[str]:
    found = [numbered[root] for root in roots.split()]
    for offset in found:
        found += [target for symbol, target in synsets[offset].pointers if symbol in symbols]
    return set(found)


def _numbered(wordnet: Path) -> dict[str, str]:
    rows = (line.split() for line in (wordnet / "index.sense").read_text("utf-8").splitlines())
    return {f"{key.split('%')[0]}.{number}": offset for key, offset, number, _ in rows if "%1:" in key}


def build_detail_nouns(wordnet: Path) -> None:
    synsets, numbered = read_synsets(wordnet, "NOUN"), _numbered(wordnet)
    members = {name: _under(roots, ("~",), synsets, numbered) for name, roots in ROOTS.items()}
    places = _under(PLACES, ("~", "~i"), synsets, numbered)
    rows = {}
    for word, senses in read_senses(wordnet, "NOUN").items():
        common = Counter({offset: count for offset, count in senses.items() if word in synsets[offset].words})
        named = senses - common
        names = [
            name
            for name, offsets in members.items()
            if (uses := senses if name in _NAMED else common)
            and (name not in _NAMED or not common)
            and zipf(word) >= MIN_ZIPF
            and sum(uses[offset] for offset in uses if offset in offsets) >= MIN_SHARE * uses.total()
        ]
        if named and sum(named[offset] for offset in named if offset in places) >= MIN_SHARE * named.total():
            names += ["place-if-capital" if common else "place"] * (len(word) > 2)
        if names:
            rows[word] = " ".join(names)
    write_table("details-nouns.tsv.gz", rows)
