"""What one sentence says about its writer, and what it does not."""

import random
import time

import pytest

from anon_lsp.review.details.own_part import OWN_PART
from anon_lsp.review.details.sentences import details_in
from anon_lsp.text.spans import apply_edits


@pytest.fixture(scope="module")
def found(parser):
    """Less what only a tip or a review is searched for."""
    return lambda text: [detail for detail in details_in(parser.parse([text])[0]) if detail.sort != OWN_PART]


@pytest.mark.parametrize(
    ("text", "about", "words"),
    [
        ("I have worked as a dispatcher since the merger.", "work", "a dispatcher"),
        ("As a junior doctor in the cardiology unit, I see this daily.", "work", "the cardiology unit"),
        ("I have worked at the plant for nineteen years.", "work", "for nineteen years"),
        ("I report directly to the controller.", "work", "report directly to the controller"),
        ("I usually work weekends.", "work", "weekends"),
        ("I work in room 214.", "place", "room 214"),
        ("We moved to São Paulo last year.", "place", "São Paulo"),
        ("I am fifty-two and tired.", "age", "fifty-two"),
        ("I'm a woman in my fifties.", "age", "in my fifties"),
        ("I'm a woman in my fifties.", "gender", "a woman"),
        ("I never told my daughter.", "family", "my daughter"),
        ("I have two children and a mortgage.", "family", "two children"),
        ("I have two children and a mortgage.", "money", "a mortgage"),
        ("I was diagnosed with epilepsy last year.", "health", "epilepsy"),
        ("I hold a master's in public policy.", "education", "a master's in public policy"),
        ("Studied law, and never used it.", "education", "Studied law"),
        ("I earn $52,000 a year.", "money", "$52,000 a year"),
        ("I am Catholic.", "other", "Catholic"),
        ("She told me that the logs were false.", "access", "She told me"),
        ("At the budget meeting I asked about it.", "access", "the budget meeting"),
        ("I printed the original logs.", "access", "I printed the original logs"),
        ("I raised it with HR in April.", "access", "I raised it with HR"),
        ("I reviewed an earlier version of this paper.", "access", "I reviewed an earlier version"),
        ("In my lab we abandoned this antibody.", "work", "my lab"),
        ("The authors should cite Sample et al. (2019).", "work", "Sample et al. (2019)"),
    ],
)
def test_a_detail_is_found_with_what_it_is_about(found, text, about, words):
    assert (about, words, False) in [(detail.about, detail.value, detail.sole) for detail in found(text)]


@pytest.mark.parametrize(
    "text",
    [
        "She is the only night nurse on Ward 4.",
        "He is a former police officer and has two sons.",
        "The director, who is 61, lives at 14 Elm Road.",
        "I think the nurse is a woman from Leeds.",
        "If I were a nurse I would resign.",
        "I wish I lived in Paris.",
        "I want to be a doctor.",
        "I am not a lawyer, and I do not have children.",
        "Am I the only nurse who noticed?",
        "I am not the only nurse who noticed.",
        'He wrote "my wife" in the margin.',
        "We must think of our children.",
        "I treat diabetes and asthma.",
        "I am 100% sure.",
        "My desk is 10 feet from his.",
        "The authors should cite Alpha (2019), Beta (2020) and Gamma (2021).",
    ],
)
def test_what_is_said_of_others_or_not_stated_is_left_alone(found, text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("I am the only night nurse on Ward 4.", "work"),
        ("I was the only woman at the meeting.", "gender"),
        ("I am the only person with the password.", "access"),
        ("I am the finance director at Acme.", "work"),
        ("My staff number is AB-12345.", "work"),
        ("I sit at desk 14.", "place"),
        ("I have lived at 14 Example Road since it was built.", "place"),
    ],
)
def test_a_detail_that_fits_one_person_is_sole(found, text, about):
    assert [detail.about for detail in found(text) if detail.sole] == [about]


@pytest.mark.parametrize("text", ["I am an only child.", "I was the only one laughing.", "I am a manager at Acme."])
def test_a_detail_that_fits_several_is_not(found, text):
    assert not any(detail.sole for detail in found(text))


@pytest.mark.parametrize(
    ("text", "blurred"),
    [
        ("On 14 March I saw it.", "In the spring I saw it."),
        ("I was there on October 3, 2023.", "I was there in the autumn of 2023."),
        ("My daughter saw it.", "A relative saw it."),
        ("My son Tom saw it.", "A relative saw it."),
        ("He called the four of us in.", "He called those present in."),
        ("She told me that it was false.", "I learned that it was false."),
        ("I am 54 and tired.", "I am in my fifties and tired."),
        ("I am a dispatcher.", "I am an employee."),
        ("I hold a master's in public policy.", "I hold a qualification."),
        ("The fines come to £48,312.", "The fines come to more than £40,000."),
    ],
)
def test_a_blur_reads_as_english(found, text, blurred):
    assert apply_edits(text, [detail.blurs[0] for detail in found(text) if detail.blurs]) == blurred


def test_any_jumble_of_cues_gives_spans_within_the_sentence(found):
    cues = "I my we our am the only as a nurse daughter - 's master 14 March 52 years old four of us"
    more = 'told me in Leeds Ward 4 , " ( ) £1,234 at 4pm here room meeting ſix İ since 2019 for ￼ 🤷\u200d♀️ not if'
    words = [*cues.split(), *more.split()]
    chance, seen = random.Random(1), 0
    for _ in range(150):
        text = " ".join(chance.choices(words, k=chance.randint(1, 14)))
        for detail in found(text):
            seen += 1
            assert 0 <= detail.span.start < detail.span.end <= len(text)
            assert all(blur.span == detail.span for blur in detail.blurs)
    assert seen > 30


def test_a_long_run_of_cues_takes_no_long_time(parser):
    [sentence] = parser.parse(["I told my manager in Leeds on 3 May and " * 60])
    start = time.process_time()
    assert details_in(sentence)
    assert time.process_time() - start < 1
