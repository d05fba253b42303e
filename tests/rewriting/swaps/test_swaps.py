import re

import pytest

from anon_lsp.text.spans import apply_edits
from tests.rewriting.swaps.offers import check_fix, check_no_fix, proposals

FIXES = {
    "subordinators": [
        ("[Whilst] it lasted, it helped.", "While"),
        ("We left [because] the room was cold.", "since"),
        ("[Since] the tank is empty, the pump is off.", "Because"),
        ("[Although] it rained, we went on.", "Though", "Even though"),
        ("We call the office [when] they lose a key.", "whenever"),
        ("[If] the pump stops, the tank will overflow.", "In the event that"),
        ("I wonder [if] the log is complete.", "whether"),
    ],
    "prepositions": [
        ("We signed [prior to] the audit.", "before"),
        ("The line stopped [because of] a leak.", "due to", "owing to"),
        ("Trust grew [in] the department.", "within"),
        ("We went on [despite] the rain.", "in spite of"),
        ("They gave no information [about] the spill.", "regarding", "concerning"),
    ],
    "approximations": [("It took [about] 40 minutes.", "roughly", "approximately")],
    "quantifiers": [
        ("We found [a lot of] errors.", "many"),
        ("It took [a lot of] time.", "a great deal of"),
        ("[Some] pumps are old.", "Certain"),
        ("[Several] clerks resigned.", "A number of"),
    ],
    "pronouns": [("[Someone] moved the file.", "Somebody"), ("They trust [each other].", "one another")],
    "modal verbs": [
        ("The board [should] resign.", "ought to"),
        ("The clerk [must] sign the form.", "has to"),
        ("The clerks [must] sign the form.", "have to"),
        ("The figure [may] be wrong.", "might"),
        ("The staff [are able to] read the logs.", "can"),
    ],
    "stock phrases": [("We met [on a regular basis].", "regularly"), ("[In my opinion], it failed.", "In my view")],
    "abbreviations": [("Some parts ([e.g.], the valves) are new.", "for example")],
    "degree words": [("The test was [very] slow.", "really"), ("It is [completely] wrong.", "entirely")],
    "hedges": [("[Perhaps] we missed it.", "Maybe")],
    "adverbs": [("The alarm [often] fails.", "frequently")],
    "adjectives": [
        ("It is [hard] to read.", "difficult"),
        ("We saw [an additional] cost.", "an extra"),
        ("It was [a huge] loss.", "an enormous"),
        ("It was [an enormous] loss.", "a huge"),
    ],
    "nouns": [("Some [kinds] of errors are common.", "types"), ("We had [a chance] to object.", "an opportunity")],
    "verbs": [
        ("The firm [purchased] a van.", "bought"),
        ("The tank has [started] to leak.", "begun"),
        ("The tank [started] to leak.", "began"),
        ("We asked how they [selected] the sites.", "chose"),
        ("The sites were [selected] at random.", "chosen"),
        ("She is [attempting] to resign.", "trying"),
        ("The data [demonstrates] that it failed.", "shows"),
        ("The firm [uses] a formula.", "employs", "makes use of"),
        ("The policy [led to] confusion.", "gave rise to"),
        ("They [conducted] an audit.", "carried out"),
    ],
}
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
    ("It gave rise to an [incredible] fear.", "amazing"),
    ("They [generally] were viewed as poor.", "usually"),
    ("I worried I would [become] even more of a pariah.", "grow"),
    ("[Rather than] muse on the state of things, he spoke.", "Instead of"),
    ("[Some of the] traits they shared was their need to hide.", "A number of the"),
    ("[They have] pray time in the mornings to help the staff.", "They've"),
    ("Employees [can] access the logs.", "are able to"),
    ("They find it much more [difficult] to get care.", "hard"),
    ("The rule will [allow] a foreign buyer the latitude and the means to stay.", "enable"),
    ("We paid for our [day to day] room.", "everyday"),
    ("He was able to [distinguish] himself from the rest.", "differentiate"),
    ("The firm [can] charge ten crowns.", "is able to"),
    ("The works is [required] to test the water.", "needed"),
    ("The valve is [needed] to stop the flow.", "required"),
    ("A spokesman [declined] to comment.", "refused"),
    ("It was [found] that the pump leaks.", "discovered"),
    ("They are paid for the services [provided].", "offered"),
    ("The manager [offered] support.", "provided"),
    ("[Ever since] she left, it has leaked.", "Since"),
    ("[Around] 1904 he began to sing.", "About"),
    ("The [important] part is that it leaks.", "significant"),
    ("The format of the [novel] allowed it.", "book"),
    ("The results [show] that the pump failed.", "indicate"),
    ("This [means] that the pump failed.", "implies"),
    ("We [recommend] that the paper be rejected.", "suggest"),
    ("The manager [refused] to sign the form.", "declined"),
    ("There is no [proof] that she knew.", "evidence"),
    ("The key [can] be used at night.", "may"),
    ("The army [defeated] the enemy.", "beat"),
    ("He had a [serious] injury.", "severe"),
    ("It is of [great] importance.", "considerable"),
    ("The bank gives no details of trades, [including] the prices.", "among them"),
    ("Children were [generally] spared.", "usually"),
    ("They favoured one trade, [such as] was happening here.", "like"),
]


@pytest.mark.parametrize("case", [case for cases in FIXES.values() for case in cases], ids=lambda c: c[0])
def test_swapped(case):
    check_fix(*case)


@pytest.mark.parametrize("text", TRAPS.values(), ids=TRAPS)
def test_left_alone(text):
    check_no_fix(text)


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("DON'T [UTILIZE] IT.", "USE"),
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
