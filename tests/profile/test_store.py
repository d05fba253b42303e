import json
import random
import stat
import zipfile

import pytest

from anon_lsp.errors import UserError
from anon_lsp.features.pieces import Piece
from anon_lsp.profile import store
from anon_lsp.profile.profile import Profile
from anon_lsp.settings import allow, user_settings_file
from anon_lsp.storage import default_profile
from tests.samples.writing import zipped


def piece(forms, document=0):
    return Piece({"forms": forms, "tags": {"NN": 2}}, sum(forms.values()), 1, document)


PROFILE = Profile(
    pieces=(piece({"the": 2, "café": 1}), piece({"pump": 1}, 3)),
    others={"Other 1": (piece({"valve": 4}),), "Other 2": (piece({"gate": 1}), piece({"rota": 1}))},
    others_sorted=True,
    typography={"double hyphens": 3},
    names=frozenset({"Jane Doe"}),
)


def contents(profile):
    def plain(pieces):
        return [vars(piece) for piece in pieces]

    others = {name: plain(pieces) for name, pieces in profile.others.items()}
    return {**vars(profile), "pieces": plain(profile.pieces), "others": others}


@pytest.fixture
def path(tmp_path):
    store.save(PROFILE, tmp_path / "profile")
    return tmp_path / "profile"


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[member] = json.dumps(change(json.loads(parts[member])))
    path.write_bytes(zipped(parts))


def test_a_profile_comes_back_whole_and_only_its_owner_can_read_it(path):
    assert contents(store.load(path)) == contents(PROFILE)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_the_bytes_do_not_depend_on_the_order_of_the_words(tmp_path):
    store.save(Profile((piece({"a": 1, "b": 1}),)), tmp_path / "ab")
    store.save(Profile((piece({"b": 1, "a": 1}),)), tmp_path / "ba")
    assert (tmp_path / "ab").read_bytes() == (tmp_path / "ba").read_bytes()


def test_no_cut_or_flipped_byte_goes_unnoticed(path):
    whole, chance = path.read_bytes(), random.Random(0)
    for place in chance.sample(range(len(whole)), 150):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :]):
            path.write_bytes(damaged)
            try:
                assert contents(store.load(path)) == contents(PROFILE)  # a byte that nothing reads
            except UserError as error:
                assert "damaged" in str(error) and "Learn from" in str(error)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("counts/forms.json", lambda tables: tables[:-1]),
        ("counts/forms.json", lambda tables: [{"the": "many"}] * len(tables)),
        ("authors.json", lambda authors: {**authors, "writer": []}),
        ("anon-lsp-profile.json", lambda manifest: []),
        ("anon-lsp-profile.json", lambda manifest: {**manifest, "sections": {"authors": 1}}),
    ],
)
def test_sections_that_do_not_fit_are_damage(path, member, change):
    rewrite(path, member, change)
    with pytest.raises(UserError, match="damaged"):
        store.load(path)


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: {"format": store.FORMAT + 1},
        lambda manifest: {**manifest, "sections": {**manifest["sections"], "counts/tags": 2}},
    ],
)
def test_a_profile_from_a_newer_release_says_so(path, change):
    rewrite(path, "anon-lsp-profile.json", change)
    with pytest.raises(UserError, match="newer release"):
        store.load(path)


def test_a_missing_profile_says_how_to_make_one(tmp_path):
    with pytest.raises(UserError, match="Learn from your"):
        store.load(tmp_path / "absent")


def test_saving_replaces_a_profile_but_never_another_file(path, tmp_path):
    store.save(Profile((piece({"new": 1}),)), path)
    assert store.load(path).words == 1
    (tmp_path / "essay.md").write_text("My only copy.")
    with pytest.raises(UserError, match="not a profile"):
        store.save(PROFILE, tmp_path / "essay.md")
    assert (tmp_path / "essay.md").read_text() == "My only copy."


def test_forget_deletes_everything_stored_and_nothing_that_is_only_linked(tmp_path):
    store.save(PROFILE, default_profile())
    allow("Night Owl")
    folder = default_profile().parent
    (folder / ".profile.zip.0123.part").write_text("half")
    (tmp_path / "essays").mkdir()
    (tmp_path / "essays/a.txt").write_text("Mine.")
    (folder / "link").symlink_to(tmp_path / "essays")
    stored = store.stored_files()
    assert {default_profile(), user_settings_file(), folder / ".profile.zip.0123.part"} <= set(stored)
    assert store.forget() == stored
    assert not folder.exists() and not user_settings_file().parent.exists()
    assert (tmp_path / "essays/a.txt").exists()
    assert store.forget() == []
