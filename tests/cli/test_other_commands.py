from anon_lsp.settings import user_settings_file
from anon_lsp.storage import default_profile
from tests.cli.harness import DRAFT, SAMPLES, write


def test_learn_then_check_then_forget(run):
    learned = run("learn", SAMPLES, write("broken.docx", "not a zip"))
    assert learned.status == 0 and "Read " in learned.out and "broken.docx" in learned.out
    assert run("check", write("draft.md", DRAFT)).status == 1
    run("allow", "tips@example.org")
    stored = [default_profile(), user_settings_file()]

    listed = run("forget", "--dry-run").out
    assert all(str(path) in listed and path.exists() for path in stored)
    deleted = run("forget").out
    assert all(str(path) in deleted and not path.parent.exists() for path in stored)
    assert "Nothing is stored" in run("forget").out


def test_too_little_writing_costs_no_profile(run, draft):
    before = default_profile().read_bytes()
    outcome = run("learn", write("note.txt", "It was raining, and so we stayed at home."))
    assert outcome.status == 2 and "Found 9 words" in outcome.err
    assert default_profile().read_bytes() == before


def test_prose_shows_what_is_analysed(run):
    source = "# Title\r\n\r\nA **bold** claim, un*believ*able.\r\n\r\n> Not mine.\r\n\r\n```\r\ncode\r\n```\r\n"
    path = write("draft.md", "\ufeff" + source)
    assert run("prose", path).out == "Title\n\nA bold claim, unbelievable.\n"
    spans = run("prose", path, "--format", "json").json["spans"]
    assert [source[start:end] for start, end in spans] == [
        "Title",
        "A",
        "bold",
        "claim, un",
        "believ",
        "able.",
    ]


def test_the_clean_text_of_a_document_keeps_its_quotations(run):
    text = 'She wrote "we never signed that form" to us.'
    path = write("letter.rtf", r"{\rtf1\ansi{\info{\author A. Writer}}" + text + r"\par}")
    assert run("prose", path).out == text + "\n"
