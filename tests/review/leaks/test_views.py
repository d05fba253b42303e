import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anon_lsp.review.leaks.views import views_of
from anon_lsp.text.spans import Span
from tests.review.leaks.test_in_source import found, marked

SEEDED = settings(derandomize=True, max_examples=100, deadline=None, database=None)


@pytest.mark.parametrize(
    ("syntax", "sort", "example"),
    [
        ("html", "phone number", "<p>It is «202&#8209;555&ndash;0143» or «020&nbsp;7946&nbsp;<b>0958»</b>.</p>"),
        (
            "html",
            "mail address",
            '<a href="mailto:«&#106;&#x40;example&period;org»">me</a> «j<wbr>@<i>example</i>.org»',
        ),
        ("html", "sign-off", "<p>That is all.</p><p>Regards,<br><b>«Pat&nbsp;Roe»</b></p>"),
        ("html", "phone number", "<tr><td>202</td><td>555</td><td>0143</td></tr>"),
        ("html", "look-alike character", "The «p&#1072;yment» came."),
        ("latex", "phone number", r"It is «202--555--0143», «020~7946~0958» or «+44\,20\,7946\,0958»."),
        ("latex", "mail address", r"«jdoe\textat{}example.org» or \texttt{«jdoe}@\emph{example}.org»"),
        ("latex", "sign-off", "That is all.\n\n\\noindent Yours sincerely,\\\\[1em]\n\\textsc{«Ren\\'ee~Roe»}\n"),
        ("markdown", "mail address", r"«jdoe\@example\.org» or **«jdoe**@example.org»"),
        ("markdown", "sign-off", "That is all.\n\n*Best wishes,*\\\n**«Pat Roe»**\n"),
        ("markdown", "byline", "# The Pit\n\n_By [«Mary Roe»](/about)_\n"),
        ("markdown", "home path", "[a](«file:%2F%2F%2Fhome%2Fjdoe»%2Fa) and /home/<account>/a"),
        (
            "text",
            "phone number",
            "It is «２０２－５５５－０１４３», «020\u20097946\u20090958» or\n> «020 7946\n> 0958».",
        ),
        ("text", "mail address", "To «jdoe@\nexample.org», «jdoe=40exam=\nple.org», not a?page=405.aspx"),
        ("text", "cloud link", "https://example.org/?u=«https%3A%2F%2F1drv.ms%2Fw%2Fab»"),
        ("text", "account id", r'"http:\/\/«zotero.org\/users\/1234»\/items"'),
    ],
)
def test_a_leak_is_found_as_a_reader_sees_it(syntax, sort, example):
    source, expected = marked(sort, example)
    assert found(source, syntax) == expected


def test_a_name_is_found_through_accents_and_emphasis():
    assert found(r"Ask Zo\"{e} now.", "latex", names=["Zoë Doe"]) == [("own name", r"Zo\"{e}")]
    assert found("Ask Od**u**ya now.", "markdown", names=["Ngozi Oduya"]) == [("own name", "Od**u**ya")]


def test_what_is_allowed_is_silent_in_any_spelling():
    source = "tips&#64;example.org, 202&#8209;555&#8209;0143, Doe&nbsp;Street"
    assert len(found(source, "html", names=["Jane Doe"])) == 3
    assert not found(source, "html", ["Jane Doe"], ["tips@example.org", "202 555 0143", "Doe Street"])


SPELLINGS = (
    lambda c: c,
    lambda c: f"&#{ord(c)};",
    lambda c: f"&amp;#x{ord(c):x};",
    lambda c: f"%{ord(c):02X}",
    lambda c: f"\\u{ord(c):04x}",
    lambda c: chr(ord(c) + 0xFEE0),
    lambda c: f"<b>{c}</b>",
    lambda c: f"{c}\u200b",
    lambda c: f"{c}=\n",
)


@SEEDED
@given(st.sampled_from([("mail address", "jdoe@example.org"), ("phone number", "202-555-0143")]), st.data())
def test_a_marker_is_found_however_each_character_is_spelled(marker, data):
    sort, value = marker
    source = f"It is {''.join(data.draw(st.sampled_from(SPELLINGS))(c) for c in value)} now."
    assert sort in dict(found(source, "html"))
    assert sort not in dict(found(source, "html", allowed=[value]))


@SEEDED
@given(
    st.lists(st.sampled_from(["&amp;", "%41", "<b>", "*", "\u200b", "ﬁ", "Z", " ", "\\_"]), max_size=12).map("".join)
)
def test_what_was_not_changed_maps_back_to_itself(source):
    view = views_of(source, "markdown").rendered
    places = [view.source_span(Span(i, i + 1)) for i, character in enumerate(view.text) if character == "Z"]
    assert places == [Span(i, i + 1) for i, character in enumerate(source) if character == "Z"]
