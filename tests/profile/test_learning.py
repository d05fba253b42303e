import re
import textwrap
import zipfile

import pytest

from anon_lsp.errors import UserError
from anon_lsp.profile import learning, store
from anon_lsp.profile.choosing import choose_profile
from anon_lsp.profile.counting import MIN_PIECE_WORDS
from anon_lsp.profile.others import learn_others
from anon_lsp.settings import Settings
from anon_lsp.storage import default_profile
from tests.samples.writing import ESSAY_TEXT, ME, mbox, message, pdf, prose, typeset, write

OWN = {f"mine/{seed}.txt": prose(seed, 550) for seed in range(3)}


@pytest.fixture(scope="module")
def learn(parser):
    # Holding the sentences spares each test their parse.
    held = parser.parse([s for text in OWN.values() for s in re.findall(r"\S[^.]*\.", text)])

    def run(*paths, me=(), **options):
        return learning.learn(paths, settings=Settings(me=frozenset(me)), parser=parser, **options)

    yield run
    held.clear()


def test_learning_says_what_it_read_and_skipped_and_shows_progress(tmp_path, learn):
    shares = []
    write(tmp_path, {**OWN, "mine/broken.pdf": "%PDF"})
    learned = learn(tmp_path / "mine", progress=lambda done, total: shares.append(done / total))
    assert learned.summary() == [
        f"Read {learned.profile.words:,} words in 3 files.",
        f"Skipped {tmp_path}/mine/broken.pdf: it is damaged, or is not what its extension says.",
    ]
    assert shares == sorted(shares) and shares[-1] == 1


def test_too_little_writing_says_how_much_there_is_and_how_much_is_needed(tmp_path, learn):
    with pytest.raises(UserError, match=r"(?s)Found 151 words .* 1,500 .*Skipped .*old.doc"):
        learn(write(tmp_path, {"a.txt": ESSAY_TEXT, "old.doc": "x"}))


def test_a_mailbox_needs_to_know_who_the_writer_is(tmp_path, learn):
    paragraphs = [paragraph for text in OWN.values() for paragraph in text.split("\n\n")]
    mails = [message(paragraph, f"Jane Doe <{ME}>") for paragraph in paragraphs]
    write(tmp_path, {"a.mbox": mbox([*mails, message(ESSAY_TEXT, "The Desk <desk@example.org>")])})
    with pytest.raises(UserError, match=r"(?s)several senders.*desk@example.org.*--me"):
        learn(tmp_path)
    with pytest.raises(UserError, match=r"(?s)No message comes from typo@example.org.*writer@example.org"):
        learn(tmp_path, me=["typo@example.org"])
    profile = learn(tmp_path, me=[ME.upper()]).profile
    assert profile.names == {"Jane Doe"}
    assert not any("depot" in piece.counts["forms"] for piece in profile.pieces)
    assert len(profile.pieces) <= 4 and all(piece.words >= MIN_PIECE_WORDS for piece in profile.pieces)


def test_a_pdf_counts_for_style_but_not_for_typography(tmp_path, learn):
    without = learn(write(tmp_path, OWN)).profile
    with_pdf = learn(write(tmp_path, {"a.pdf": pdf([typeset(textwrap.wrap(ESSAY_TEXT))])})).profile
    assert with_pdf.words > without.words
    assert with_pdf.typography == without.typography != {}


def test_the_writer_and_the_draft_are_never_among_the_others(tmp_path, learn):
    files = {
        "all/peer/a.txt": prose(10, 200),
        "all/peer/b.txt": prose(11, 200),
        "all/peer/forwarded.md": OWN["mine/0.txt"],
        "all/peer/draft.txt": ESSAY_TEXT,
        "all/alias/copy.md": OWN["mine/1.txt"],
        "all/terse/a.txt": prose(12, 30),
        "all/README": "One folder for each of the people.",
    }
    write(tmp_path, {**files, **{f"all/{name}": text for name, text in OWN.items()}})
    learned = learn(tmp_path / "all/mine", others=tmp_path / "all", exclude=[tmp_path / "all/peer/draft.txt"])
    assert learned.profile.others_sorted
    (peer,) = learned.profile.others.values()
    assert 350 < sum(piece.words for piece in peer) < 450
    assert {name.rpartition("/")[2] for name, _ in learned.skipped} == {
        "README",
        "alias",
        "mine",
        "forwarded.md",
        "draft.txt",
        "terse",
    }


def test_an_unsorted_folder_has_one_author_per_text_or_sender(tmp_path, parser):
    mails = [message(prose(20 + n, 100), sender) for n, sender in enumerate([ME, *["desk@example.org"] * 2])]
    write(tmp_path, {"a.txt": prose(10, 200), "b.txt": prose(11, 90), "c.txt": prose(12, 90), "d.mbox": mbox(mails)})
    others = learn_others(tmp_path, settings=Settings(me=frozenset({ME})), parser=parser)
    assert not others.is_sorted
    assert list(others.authors) == ["a.txt", "b.txt", "desk@example.org"]


def test_others_inside_the_writers_folder_are_not_the_writer(tmp_path, learn):
    write(tmp_path, {**OWN, "mine/peers/a.txt": ESSAY_TEXT})
    profile = learn(tmp_path / "mine", others=tmp_path / "mine/peers").profile
    assert not any("depot" in piece.counts["forms"] for piece in profile.pieces)
    assert len(profile.others) == 1


def test_an_empty_folder_of_others_is_an_error(tmp_path, parser):
    with pytest.raises(UserError, match="no writing by other people"):
        learn_others(tmp_path, settings=Settings(), parser=parser)


def test_a_stored_profile_names_no_file_and_equals_one_made_on_the_spot(tmp_path, learn, parser):
    write(tmp_path, {**OWN, "peers/marker-name/marker-file.txt": ESSAY_TEXT})
    options = {"settings": Settings(), "parser": parser}
    assert choose_profile(None, (), None, **options) is None
    store.save(learn(tmp_path / "mine").profile, default_profile())
    store.save(choose_profile(None, (), tmp_path / "peers", **options), tmp_path / "stored")
    store.save(choose_profile(None, [tmp_path / "mine"], tmp_path / "peers", **options), tmp_path / "fresh")
    assert (tmp_path / "stored").read_bytes() == (tmp_path / "fresh").read_bytes()
    with zipfile.ZipFile(tmp_path / "fresh") as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert b"depot" in content and b"marker" not in content and b".txt" not in content


def test_files_in_a_second_voice_are_named_and_skipped_files_do_not_shift_them(tmp_path, learn, monkeypatch):
    def with_the_essay(pieces):
        return [piece.document for piece in pieces if "depot" in piece.counts["forms"]]

    monkeypatch.setattr(learning, "second_voice", with_the_essay)
    assert learn(write(tmp_path, OWN)).warnings == ()
    write(tmp_path, {"mine/0-empty.txt": "", "mine/1-theirs.txt": f"{ESSAY_TEXT}\n{prose(9, 200)}"})
    learned = learn(tmp_path)
    assert "somebody else" in learned.warnings[0]
    assert learned.summary()[-1:] == list(learned.warnings[1:]) == [f"  {tmp_path}/mine/1-theirs.txt"]
