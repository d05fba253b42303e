"""Short messages, and drafts that are judged with what a pseudonym has already published."""

from tests.cli.harness import DRAFT, write

NOTE = "The lift in the east wing was out of order again on Tuesday, and nobody came to look at it."


def checked(run, path):
    outcome = run("check", path, "--format", "json")
    return outcome.status, outcome.json["files"][0]


def test_a_message_of_eighty_words_gets_a_verdict_and_a_range(run, draft):
    status, report = checked(run, write("tip.txt", " ".join(DRAFT.split("\n\n", 1)[1].split()[:80])))
    assert status == 1 and report["risk"] > report["chance"]
    assert "few words" in " ".join(report["notes"])


def test_earlier_posts_raise_the_risk_until_they_are_taken_off_the_list(run, draft):
    write("posts/first.md", DRAFT)
    note = write("note.txt", NOTE)
    assert checked(run, note)[1]["verdict"] == "too-short"
    assert "posts" in run("published", "posts").out
    status, report = checked(run, note)
    assert (status, report["verdict"]) == (1, "exposed") and "1 earlier post" in " ".join(report["notes"])
    run("published", "--remove", "posts")
    assert checked(run, note)[1]["verdict"] == "too-short"


def test_a_draft_is_not_its_own_earlier_post(run, draft):
    alone = checked(run, draft)
    run("published", draft)
    assert checked(run, draft) == alone


def test_a_post_that_cannot_be_read_stops_the_check(run, draft):
    run("published", post := write("first.md", NOTE))
    post.unlink()
    status, report = checked(run, draft)
    assert status == 2 and "published post" in report["reason"]
    assert run("published", "nowhere").status == 2
