import json
from pathlib import Path

import pytest

from anon_lsp.errors import UserError
from anon_lsp.samples.folders import expanded, others_folder
from anon_lsp.samples.gathering import Gatherer
from anon_lsp.samples.survey import survey_own
from anon_lsp.text.parser import no_progress
from tests.samples.writing import message, prose, sentences_in, write

TURNS = [(("Jane Doe", "John Roe", "Sam")[n % 3], prose(n, 11).strip()) for n in range(9)]
MINE = [text for name, text in TURNS if name == "Jane Doe"]
LAYOUTS = [
    "05/01/2015, 10:0{n} - {name}: {text}",
    "1/5/15, 9:0{n}\u202fPM - {name}: {text}\n1/5/15, 9:0{n}\u202fPM - Sam added somebody to the group",
    "5/1/15 9:0{n} p. m. - {name}: {text}\n5/1/15 9:0{n} p. m. - {name}: <Multimedia omitido>",
    "2015/1/5 下午9:0{n} - {name}: {text}",
    "5.1.2015 klo 10.0{n} - {name}: {text}",
    "\u200e[05.01.15, 10:0{n}:00] ~\u202f{name}: {text}\n[05.01.15, 10:0{n}:00] {name}: \u200eimage omitted",
    "[2015-01-05 10:0{n}] {name}: {text}",
    "From: {name} (+15550100)\nType: incoming\nSent: Mon, 5 Jan 2015 10:0{n}:00\n\n{text}\n",
    "{name}, [05.01.2015 10:0{n}]\n{text}\n",
    "{name}  10:0{n} AM\n{text}",
    "{name}\n  10:0{n} AM\n{text}\n",
    "{name} — Today at 10:0{n} PM\n{text}",
    "{name} — 01/05/2015 10:0{n}\n{text}",
    "[1/5/2015 10:0{n} AM] {name}\n{text}\n",
    "[10:0{n} AM] {name}\n{text}\n",
    "10:0{n} <@{name}> {text}\n10:0{n} -!- somebody has joined the channel",
    "<{name}> {text}",
    "2015-01-05 10:0{n}:00\t{name}\t{text}",
    "10:0{n}:00 From {name} to Everyone:\n\t{text}",
    "{n}\n00:00:0{n}.000 --> 00:00:09.000\n<v {name}>{text}</v>\n",
    "{n}\n00:00:0{n}.000 --> 00:00:09.000\n{name}: {text}\n",
    "{name} (00:0{n}):\n{text}\n",
    "{name}: {text}",
    "**{name}:** {text}\n",
    "{name}:\n{text}\n",
]


def chat(layout):
    return "\n".join(layout.format(n=n, name=name, text=text) for n, (name, text) in enumerate(TURNS))


def read(tmp_path, files, *me):
    survey, _ = survey_own([write(tmp_path, files) / name for name in files], frozenset(me), no_progress)
    gathered = Gatherer((), False).gather(survey, 60_000, no_progress)
    sentences = [s.text for sample in gathered.samples for s in sample.document.sentences]
    return sentences, " ".join(reason for _, reason in gathered.skipped)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_chat_is_split_by_speaker_or_refused(tmp_path, layout):
    assert read(tmp_path, {"chat.txt": chat(layout)}, "jane doe")[0] == MINE
    sentences, reason = read(tmp_path, {"chat.txt": chat(layout)}, "jane@example.org")
    assert not sentences and "Jane Doe, John Roe, Sam" in reason and "--me NAME" in reason


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", chat('<div class="date">10:0{n}</div><div class="from_name">{name}</div><div>{text}</div>')),
        ("a.json", json.dumps({"messages": [{"from": name, "text": text} for name, text in TURNS]}, indent=1)),
        ("a.csv", "Author,Date,Content\n" + chat("{name},10:0{n},{text}")),
    ],
)
def test_other_exports_are_refused(tmp_path, name, content):
    sentences, reason = read(tmp_path, {name: content}, "Jane Doe")
    assert not sentences and "it is a chat" in reason


@pytest.mark.parametrize(
    "labels",
    [["Problem", "Solution"] * 4, ["Q", "A"] * 4, ["Monday 10:00", "Friday 10:00"] * 4, ["Oak", "Ash", "Elm", "Yew"]],
)
def test_prose_with_colons_is_read_whole(tmp_path, labels):
    text = "\n\n".join(f"{label}: {prose(n, 11)}" for n, label in enumerate(labels))
    sentences, reason = read(tmp_path, {"a.txt": text})
    assert len(sentences) == len(labels) and not reason


def test_a_chat_that_an_essay_quotes_is_taken_out_of_it(tmp_path):
    essay = prose(20, 400)
    assert read(tmp_path, {"a.txt": f"{essay}\n\n{chat('{name}: {text}')}"})[0] == sentences_in(essay)


def test_a_name_for_chats_does_not_shut_out_mail(tmp_path):
    files = {"a.eml": bytes(message(prose(30, 11))), "b.txt": chat(LAYOUTS[0])}
    assert read(tmp_path, files, "Jane Doe")[0] == [prose(30, 11).strip(), *MINE]


def test_home_and_patterns_are_expanded(tmp_path, monkeypatch):
    home = write(tmp_path / "[me]", dict.fromkeys(["a.md", "[a].md", "b.txt", "x/c.md", "node_modules/d.md"], "x"))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    assert expanded([Path("~/**/*.md")]) == [home / "[a].md", home / "a.md", home / "x/c.md"]
    assert expanded([Path("~/[a].md")]) == [home / "[a].md"]
    assert others_folder(Path("~/x")) == others_folder(Path("~/x/*")) == home / "x"
    with pytest.raises(UserError, match="matches"):
        expanded([Path("~/*.tex")])
