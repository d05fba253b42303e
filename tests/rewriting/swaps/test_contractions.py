import pytest

from tests.rewriting.swaps.offers import check_fix, check_no_fix


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("We [don't] know why.", "do not"),
        ("The pump [won't] start.", "will not"),
        ("We [can't] find the log.", "cannot"),
        ("[I'm] done.", "I am"),
        ("So [I'm] done.", "I am"),
        ("[DON'T] OPEN IT.", "DO NOT"),
        ("[She'd] left by noon.", "She had"),
        ("[She'd] leave by noon.", "She would"),
        ("[You'd] better ask.", "You had"),
        ("[We'd] rather wait.", "We would"),
        ("Now [he's] taken the key.", "he has"),
        ("[It's] been a long week.", "It has"),
        ("I think [it's] fair.", "it is"),
        ("[It's] signed by the clerk.", "It is"),
        ("[They've] never asked.", "They have"),
        ("[There's] a second copy.", "There is"),
    ],
)
def test_written_out(text, new):
    check_fix(text, new)


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("We [do not] agree.", "don't"),
        ("The valve [will not] close.", "won't"),
        ("We [cannot] agree.", "can't"),
        ("[I am] sure of the date.", "I'm"),
        ("[It is] not my job.", "It's"),
        ("It [is not] my job.", "isn't"),
        ("[We have] seen the file.", "We've"),
        ("[She had] taken the key.", "She'd"),
        ("[They will] deny it.", "They'll"),
    ],
)
def test_contracted(text, new):
    check_fix(text, new)


@pytest.mark.parametrize(
    "text",
    [
        "The [clerk's] badge is gone.",
        "The [drivers'] logs are gone.",
        "The tank lost [it's] own lid.",
        "We stopped because of [it's] rising cost.",
        "[She'd] put it away.",
        "[It's] changed.",
        "The air [there is] cold.",
        "[Don't] you agree?",
        "It was late, [wasn't] it?",
        "Why [didn't] the clerk sign?",
        "I know what [it is].",
        "The tank is older than [it is] safe to say.",
        "Yes, [we are].",
        "[We have] a spare key.",
        "[She had] a spare key.",
        "[She had] put it away.",
        "You and [I are] late.",
        "It is [not] only late but wrong.",
        "We [do NOT] agree.",
        "Some of [you are] late.",
    ],
)
def test_left_alone(text):
    check_no_fix(text, "contractions")
