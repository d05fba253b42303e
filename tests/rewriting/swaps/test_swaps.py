import re

import pytest

from anon_lsp.text.spans import apply_edits
from tests.rewriting.swaps.offers import check_fix, check_no_fix, proposals

FORMS = [
    ("The firm [purchased] a van.", "bought"),
    ("The tank has [started] to leak.", "begun"),
    ("The tank [started] to leak.", "began"),
    ("We asked how they [selected] the sites.", "chose"),
    ("The sites were [selected] by the board.", "chosen"),
    ("She is [attempting] to resign.", "trying"),
    ("The study [demonstrates] that it failed.", "shows"),
    ("These [kinds] of errors are common.", "types"),
    ("We had [a chance] to object.", "an opportunity"),
    ("It was [an enormous] loss.", "a huge"),
]
TRAPS = {
    "time, not cause": "We have waited [since] the plant closed.",
    "a denied cause": "We did not leave [because] the room was cold.",
    "one occasion": "The alarm rang [when] the tank overflowed.",
    "a preposition that the verb needs": "They believed [in] the company.",
    "a habit, not a tool": "The driver [uses] drugs.",
    "a condition": "Call me [if] the log is complete.",
    "a due date": "The report is [due to] arrive today.",
    "a topic, not a guess": "We talked [about] 40 of the cases.",
    "a span, not a bound": "The debt grew [over] 40 years.",
    "leave, not chance": "Visitors [may] enter the yard.",
    "an inference": "The clerk [must] have left.",
    "a prohibition": "The clerk [must] not sign.",
    "possession": "That is all they [have to] offer.",
    "a gap": "These are the parts the plant [needs to] run the line.",
    "no degree word": "This is the [very] best pump.",
    "a term of art": "The [hard] drive failed.",
    "an idiom": "It is no [big] deal.",
    "a statistical claim": "The difference was [significant].",
    "a statistical claim by adverb": "Scores were [significantly] higher.",
    "a sign, not a benefit": "Price has a [positive] effect on supply.",
    "a role in a review": "The [authors] claim too much.",
    "a problem to solve": "The [problem] is convex.",
    "a name": "She works at [Big] Yellow Storage.",
    "a cited title": "[Toward] a Theory of Safe Pumps.",
    "a name that opens with a small word": "[Among] Us is a game.",
    "an idiom with a preposition": "We ended [on] a positive note.",
    "no object after where": "Look where the color [changes] most.",
    "half of a compound": "It is a [large]-scale test.",
    "a file's name": "Open the file [purchase].txt now.",
    "another verb's past": "The body was [found] in the yard.",
    "another sense": "I do not [buy] that argument.",
    "another frame": "She [showed] me the log.",
    "a phrasal verb": "The guard never [showed] up.",
    "a duty to act": "The works is [required] to test its outflow.",
    "a legal duty": "A permit is [required] for this work.",
    "a contrast": "It is a [large] firm but not a big name.",
    "a misspelt possessive": "The job took [it's] toll on me.",
    "a noun tagged as a verb": "Old practices appear in the text, especially [attempts] to use the three unities.",
    "an article before code": "We ran a [very] \ufffc job.",
}

UNSAFE = [
    ("[Rather than] muse on the state of things, he spoke.", "Instead of"),
    ("[They have] pray time in the mornings to help the staff.", "They've"),
    ("They find it much more [difficult] to get care.", "hard"),
    ("[Around] 1904 he began to sing.", "About"),
    ("They favoured one trade, [such as] was happening here.", "like"),
    ("He has been [around] 10 years.", "approximately"),
]


@pytest.mark.parametrize("case", FORMS, ids=lambda c: c[0])
def test_a_swap_takes_the_form_of_the_old_word(case):
    check_fix(*case)


@pytest.mark.parametrize("text", TRAPS.values(), ids=TRAPS)
def test_left_alone(text):
    check_no_fix(text)


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("DON'T WAIT [TILL] NOON.", "UNTIL"),
        ("Steps Taken In Order To [Utilize] The Fund", "Use"),
        ("Checks Made [Prior To] The Audit", "Before"),
        ("Checks Made [On a Regular Basis] in the Plant", "Regularly"),
        ("Plant Stays Open [Amidst] the Strike", "Amid"),
    ],
)
def test_headings_keep_their_case(text, new):
    check_fix(text, new)


@pytest.mark.parametrize(("marked", "new"), UNSAFE)
def test_strength_and_sense_are_kept(marked, new):
    text = marked.replace("[", "").replace("]", "")
    results = {apply_edits(text, proposal.edits) for proposal in proposals(text) if proposal.safe}
    assert re.sub(r"\[.*\]", new, marked) not in results


def test_swapping_again_and_again_does_not_drift():
    reached, waiting = set(), ["The firm purchased a van."]
    while waiting:
        reached.add(text := waiting.pop())
        results = {apply_edits(text, r.edits) for r in proposals(text) if r.family == "verbs"}
        waiting += results - reached
    assert reached == {"The firm purchased a van.", "The firm bought a van."}
