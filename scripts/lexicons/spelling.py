"""The dictionary, the spelling varieties and the irregular forms."""

import re
from collections.abc import Iterator
from pathlib import Path

import lemminflect
from wordfreq import zipf_frequency

from anon_lsp.text.dictionary import is_word, zipf
from anon_lsp.text.inflection import regular_form
from scripts.lexicons.output import write_rows, write_table

# SCOWL's sizes: 60 is a spelling checker's default, and 70 a large dictionary.
USUAL, LARGE = 60, 70
MIN_INFLECTED_ZIPF = 2.5
# Where LemmInflect's first form is not the commonest, or belongs to another sense.
USUAL_FORMS = {
    **{"be VBP": "are", "be VBD": "was", "get VBN": "got", "prove VBN": "proved", "bear VBN": "borne"},
    **{"lie VBN": "lain", "light VBN": "lit", "person NNS": "people", "fish NNS": "fish"},
    **{"mimic VBD": "mimicked", "mimic VBN": "mimicked", "mimic VBG": "mimicking"},
}
TO_BRITISH = [
    *[("or", "our"), ("iz", "is"), ("yz", "ys"), ("ter", "tre"), ("ber", "bre"), ("tered", "tred")],
    *[("tering", "tring"), ("ense", "ence"), ("l", "ll"), ("ll", "l"), ("e", "ae"), ("e", "oe")],
    *[("og", "ogue"), ("euver", "oeuvre"), ("euvered", "oeuvred"), ("euvering", "oeuvring")],
    *[("gray", "grey"), ("mold", "mould"), ("molt", "moult"), ("skep", "scep"), ("plow", "plough")],
    *[("coz", "cos"), ("paj", "pyj"), ("must", "moust"), ("elry", "ellery"), ("inum", "inium")],
    *[("ger", "gre"), ("artif", "artef"), ("gment", "gement"), ("aging", "ageing"), ("sulf", "sulph")],
]
# One spelling has a sense that the other lacks, or the word is a term of art in both countries.
NOT_ALWAYS_THE_SAME = re.compile(
    r"meters?$|licen|practi|priz|analyzes|paralyzes|dialog|analog|ether|bale|tire|chili|manila|grays|arbor"
)


def scowl_words(scowl: Path, pattern: str, size: int) -> set[str]:
    files = [f for f in scowl.iterdir() if re.fullmatch(pattern, f.stem) and int(f.suffix[1:]) <= size]
    return {word for file in files for word in file.read_text("utf-8").split() if not word.endswith("'s")}


def build_dictionary(scowl: Path) -> None:
    words = scowl_words(scowl, r"(english|american|british|british_z)-.*", LARGE)
    words |= scowl_words(scowl, r"(british_)?variant_1-.*", USUAL)
    write_table("words.tsv.gz", {word.lower(): round(10 * zipf_frequency(word, "en")) for word in words})


def _respellings(word: str) -> Iterator[str]:
    for american, british in TO_BRITISH:
        for match in re.finditer(american, word):
            yield word[: match.start()] + british + word[match.end() :]


def build_varieties(scowl: Path) -> None:
    everywhere = scowl_words(scowl, "english-words", 50)
    american = scowl_words(scowl, "american-words", USUAL) - everywhere
    british = scowl_words(scowl, "british-words", USUAL) - everywhere
    pairs = {}
    for word in sorted(american - british):
        once = set(_respellings(word))
        found = (once | {twice for other in once for twice in _respellings(other)}) & (british - american)
        if len(found) == 1 and zipf(word) and not NOT_ALWAYS_THE_SAME.match(word):
            pairs[word] = found.pop()
    write_rows("spelling-varieties.tsv", "American, British.", pairs.items())


def build_irregular_forms(scowl: Path) -> None:
    rows = dict(USUAL_FORMS)
    for lemma in scowl_words(scowl, "(english|american|british)-words", 50):
        if zipf(lemma) < MIN_INFLECTED_ZIPF:
            continue
        listed = lemminflect.getAllInflections(lemma)
        for tag in ("NNS", "VBZ", "VBG", "VBD", "VBN", "JJR", "JJS"):
            forms = [form for form in listed.get(tag, ()) if is_word(form)]
            if tag == "VBN" and not forms:
                forms = [form for form in listed.get("VBD", ()) if is_word(form)]
            regular = regular_form(lemma, tag)
            if tag == "NNS" and is_word(regular):  # mass nouns are listed as their own plurals too
                forms = [form for form in forms if form != lemma]
            if forms and forms[0] != regular:
                rows.setdefault(f"{lemma} {tag}", forms[0])
    write_rows("irregular-forms.tsv", "Lemma and Penn tag, form.", rows.items())
