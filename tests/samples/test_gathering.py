import os

import pytest

from anon_lsp.errors import UserError
from anon_lsp.samples.drafts import DraftFile
from tests.samples.writing import (
    ESSAY,
    ESSAY_TEXT,
    docx,
    gather,
    gathered_sentences,
    mbox,
    message,
    prose,
    reasons,
    sentences_in,
    word_paragraph,
    write,
)

GERMAN = "Die Uhr am Tor ging abends nach, und niemand wollte etwas davon wissen. " * 3
REVISED = ESSAY_TEXT.replace("didn't", "did not").replace("simply", "just").replace("thanked", "praised")
NOTICE = "Our office is closed on Fridays, and post that arrives then is opened on the next working day."


def test_what_cannot_be_used_is_skipped_by_name_and_the_rest_is_read(tmp_path):
    files = {"good.md": ESSAY_TEXT, "broken.docx": b"PK\3\4", "de.txt": GERMAN, "empty.txt": "", "old.doc": "x"}
    write(tmp_path, {**files, "photo.jpg": b"\xff\xd8", ".git/config": prose(1, 50), "good.md~": prose(2, 50)})
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "absent")
    os.mkfifo(tmp_path / "pipe.txt")
    gathered = gather(tmp_path)
    assert [sample.name for sample in gathered.samples] == [str(tmp_path / "good.md")]
    causes = {
        "broken.docx": "damaged",
        "de.txt": "not in English",
        "empty.txt": "empty",
        "gone.txt": "broken link",
        "old.doc": "save it as .docx",
        "photo.jpg": "extension",
        "pipe.txt": "not an ordinary file",
    }
    given = reasons(gathered, tmp_path)
    assert given.keys() == causes.keys()
    assert all(causes[name] in given[name] for name in causes)


def test_a_path_that_does_not_exist_is_an_error(tmp_path):
    with pytest.raises(UserError, match="no file or folder"):
        gather(tmp_path / "typo")


def test_copies_and_versions_count_once(tmp_path):
    files = {
        "a.txt": ESSAY_TEXT,
        "b.docx": docx("".join(map(word_paragraph, ESSAY))),
        "c.md": REVISED,
        "d.txt": REVISED + " Yes.",
    }
    gathered = gather(write(tmp_path, files))
    assert gathered_sentences(tmp_path) == sentences_in(ESSAY_TEXT)
    assert reasons(gathered, tmp_path) == dict.fromkeys(["b.docx", "c.md", "d.txt"], f"it repeats {tmp_path}/a.txt")


def test_a_growing_text_keeps_each_passage_once(tmp_path):
    write(tmp_path, {f"v{n}.txt": "\n".join(prose(seed, 400) for seed in range(n)) for n in (1, 2, 3)})
    assert gathered_sentences(tmp_path) == sentences_in((tmp_path / "v3.txt").read_text())


def test_boilerplate_goes_even_where_it_outweighs_the_message(tmp_path):
    write(tmp_path, {"a.mbox": mbox(message(f"{prose(seed, 11)}\n{NOTICE}\n\n{ESSAY[0]}") for seed in range(4))})
    assert gathered_sentences(tmp_path) == [prose(seed, 11).strip() for seed in range(4)]


@pytest.mark.parametrize("copy", ["draft.md", "link.md", "sent.docx", "earlier.txt", "sent.eml"])
def test_the_draft_is_left_out_in_any_guise(tmp_path, copy):
    draft = write(tmp_path, {"draft.md": ESSAY_TEXT}) / "draft.md"
    folder = write(tmp_path / "samples", {"other.txt": prose(1, 200)})
    copies = {
        "sent.docx": docx("".join(map(word_paragraph, ESSAY))),
        "earlier.txt": REVISED,
        "sent.eml": bytes(message(ESSAY_TEXT)),
    }
    if copy == "draft.md":
        draft = draft.rename(folder / copy)
    elif copy == "link.md":
        (folder / copy).symlink_to(draft)
    else:
        write(folder, {copy: copies[copy]})
    assert reasons(gather(folder, drafts=[draft]), folder) == {copy: "it is the draft, or a near copy of it"}
    assert gathered_sentences(folder, drafts=[draft]) == sentences_in(prose(1, 200))
    withheld = [len(sentences) for sentences in gather(folder, drafts=[draft]).withheld]
    assert withheld == ([] if copy.endswith(".md") else [len(sentences_in(ESSAY_TEXT))])


def test_a_draft_inside_a_notebook_is_cut_out_of_it(tmp_path):
    write(tmp_path, {"notebook.txt": f"{prose(1, 600)}\n{ESSAY_TEXT}"})
    piped = DraftFile(ESSAY_TEXT, "text", None)
    assert gathered_sentences(tmp_path, drafts=[piped]) == sentences_in(prose(1, 600))


def test_a_passage_that_the_draft_borrows_stays(tmp_path):
    write(tmp_path, {"essay.txt": ESSAY_TEXT})
    draft = DraftFile(f"{prose(1, 400)}\n{ESSAY[0]}", "text", None)
    assert gathered_sentences(tmp_path, drafts=[draft]) == sentences_in(ESSAY_TEXT)


def test_too_much_writing_is_sampled_evenly_and_the_same_each_time(tmp_path):
    write(tmp_path, {"book.txt": prose(0, 12_000), "note.txt": prose(1, 300)})
    gathered = gather(tmp_path, words=3000)
    book, note = gathered.samples
    assert gathered.sampled and 2700 < gathered.words < 3100
    assert note.words > 280
    assert book.document.located[-1].origin > 0.7 * len(book.document.source)


def test_a_large_mailbox_is_sampled_from_end_to_end(tmp_path):
    bodies = [prose(seed, 11).strip() for seed in range(400)]
    write(tmp_path, {"a.mbox": mbox(map(message, bodies))})
    kept = gathered_sentences(tmp_path, words=500)
    positions = [bodies.index(sentence) for sentence in kept]
    assert 35 < len(kept) < 50 and positions[0] < 50 and positions[-1] > 350
    assert kept == gathered_sentences(tmp_path, words=500)
