"""`attribute`, `verify` and `cluster`, as they are typed."""

import pytest

from anon_lsp.attribution.methods import classifiers, roster
from anon_lsp.attribution.tools import attribute as attribution
from anon_lsp.attribution.tools import cluster as clustering
from anon_lsp.cli.commands import attribute, cluster
from tests.attribution.writers import Writer
from tests.cli.harness import FRENCH, run, write  # noqa: F401

NAMES = ("clerk", "editor", "nurse")
WRITERS = [Writer(number) for number in range(3)]
TEXTS = {f"team/{name}/{n}.txt": w.text(420) for name, w in zip(NAMES, WRITERS, strict=True) for n in range(3)}
TEXTS |= {f"by-{name}.txt": writer.text(200) for name, writer in zip(NAMES, WRITERS, strict=True)}


@pytest.fixture
def command(run, parser, monkeypatch):  # noqa: F811
    monkeypatch.setattr("anon_lsp.session.texts.Parser", lambda: parser)
    for name, text in TEXTS.items():
        write(name, text)
    return lambda line: run(*line.split())


def test_the_options_list_every_method():
    assert (attribution.PRETRAINED, *roster.METHODS) == attribute.METHODS
    assert attribute.CLASSIFIERS == classifiers.CLASSIFIERS
    assert ("k-means", "em", *clustering.LINKAGES) == cluster.METHODS
    assert tuple(clustering.DISTANCES) == cluster.DISTANCES


@pytest.mark.parametrize("options", ["", "--method writeprints --classifier logistic"])
def test_attribute_gives_each_file_to_its_author_without_claiming_certainty(command, options):
    files = command(f"attribute by-nurse.txt by-clerk.txt --authors team --format json {options}").json["files"]
    assert [(file["path"], next(iter(file["authors"]))) for file in files] == [
        ("by-nurse.txt", "nurse"),
        ("by-clerk.txt", "clerk"),
    ]
    assert sum(files[0]["authors"].values()) == pytest.approx(1)
    assert 0.5 < files[0]["authors"]["nurse"] < 0.99


def test_cross_validation_leaves_out_the_questioned_file_and_an_author_with_one_document(command):
    line = "attribute team/nurse/0.txt team/nurse/1.txt --authors team --cross-validate"
    tested = command(f"{line} --format json").json["cross_validation"]
    assert tested["confusion"] == [[3, 0, 0], [0, 3, 0], [0, 0, 0]]
    assert tested["untested"] == ["nurse"]
    assert "Accuracy on 6 held-out documents: 100.0%" in command(line).out


def test_verify_tells_the_author_from_another(command):
    same, other = (
        command(f"verify by-{name}.txt --known team/clerk --others team --format json").json
        for name in ("clerk", "nurse")
    )
    assert same["probability"] > 0.5 > other["probability"]
    assert same["distractors"] == 2
    assert same["p_values"]["combined"] == pytest.approx([1 / 9, 1 / 3])


def test_cluster_finds_the_authors_and_marks_itself_by_the_folders(command):
    result = command("cluster team --groups 3 --format json").json
    assert result["groups"] == [[f"team/{name}/{n}.txt" for n in range(3)] for name in NAMES]
    assert (result["purity"], result["entropy"], result["rand_index"]) == (1, 0, 1)
    assert "Group 1 of 1" in command("cluster team/clerk").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attribute --authors team", "Name a file"),
        ("attribute by-clerk.txt --authors nowhere", "no folder at nowhere"),
        ("attribute by-clerk.txt --authors team/clerk", "at least two"),
        ("attribute by-clerk.txt --authors team --classifier forest", "goes with --method"),
        ("attribute missing.txt --authors team", "missing.txt"),
        ("attribute short.txt --authors team", "it has 3 words"),
        ("verify french.txt --known team/clerk", "not in English"),
        ("verify by-clerk.txt --known by-clerk.txt", "Found 0 words"),
        ("verify by-clerk.txt --known team/clerk --others nowhere", "no folder at nowhere"),
        ("cluster by-clerk.txt", "Found 1 document"),
        ("cluster team --groups 10", "from 1 to 9"),
    ],
)
def test_bad_input_exits_2_with_its_cause(command, line, cause):
    write("short.txt", "Too few words.")
    write("french.txt", FRENCH)
    outcome = command(line)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
