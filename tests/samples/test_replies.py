"""Earlier mail is cut off alike in drafts and samples, in text and HTML."""

from html import escape

import pytest

from anon_lsp.errors import UserError
from anon_lsp.samples.sample import unparsed_document
from anon_lsp.text.syntaxes import mail
from tests.samples.writing import gathered_sentences, message, write

OWN = "The rota is wrong again, and I have told the office so more than once."
MORE = "I shall keep a copy of it this time."
THEIRS = "We regret that nothing can be done about the hours until the spring."
DESK = "The Desk <desk@example.org>"
OPENINGS = [
    f"Von: {DESK}\nGesendet: Montag, 5. Januar 2015 10:00\nAn: Writer\nBetreff: Zeiten",
    "Da: Desk\nInviato: lunedì 5 gennaio 2015 10:00\nA: Writer\nOggetto: Orari",
    f"*De :* {DESK}\n*Envoyé :* lundi 5 janvier 2015 10:00\n*À :* Writer\n*Objet :* Heures",
    "Van: Desk\n\nVerzonden: maandag 5 januari 2015 10:00\n\nAan: Writer\n\nOnderwerp: Uren",
    f"________________\nLähettäjä: {DESK}\nLähetetty: 5. tammikuuta 2015 10.00\nAihe: Ajat",
    "发件人： Desk\n发送时间： 2015年1月5日 10:00\n收件人： Writer\n主题： 时间",
    "От: Desk\nОтправлено: 5 января 2015 г. 10:00\nКому: Writer\nТема: Часы",
    "-----Oprindelig meddelelse-----\nFra: Desk\nSendt: mandag",
    f"Anfang der weitergeleiteten Nachricht:\n\nVon: {DESK}\nBetreff: Zeiten\nDatum: 5. Januar 2015 um 10:00:00 MEZ",
    f"Am 05.01.2015 um 10:00 schrieb {DESK}:",
    "Il giorno lun 5 gen 2015 alle ore 10:00 Desk <\ndesk@example.org> ha scritto:",
    "Den 5. jan. 2015 kl. 10.00 skrev Desk:",
    "Op 5 jan. 2015 om 10:00 heeft Desk het volgende geschreven:",
    "2015-01-05 10:00 GMT+01:00 Desk <desk@example.org>:",
    "2015年1月5日(月) 10:00 Desk <desk@example.org>:",
    f"--- On Mon, 1/5/15, {DESK} wrote:",
    f"---- On Mon, 05 Jan 2015 10:00:00 +0100 {DESK} wrote ----",
    "Desk/Yard/Depot wrote on 05/01/2015 10:00:00 AM:",
    "Front Desk\n01/05/2015 10:00 AM\nTo: Writer/Yard/Depot@Depot\ncc:\nSubject: Hours",
    "Front Desk/Yard/Depot\n05.01.2015 10:00\n\nAn\nWriter/Yard/Depot\nKopie\n\nThema\nZeiten",
    "Front Desk          To: Writer\n01/05/2015 10:00 AM     cc:\n     Subject: Hours",
    "----- Weitergeleitet von Desk/Yard/Depot am 05.01.2015 10:00 -----",
    f"Von: {DESK}\nGesendet: Montag\nAn: Writer\nBetreff: Zeiten",
    f"Fra: {DESK} Sendt: 5. januar 2015 10:00 Til: Writer Emne: Timer",
    "On Monday, January 5, 2015, Desk wrote:",
    "---------- Mensaje reenviado ----------",
    f">>> {DESK} 1/5/2015 10:00 AM >>>",
]
OWN_LINES = [
    "What: a meeting\nWhen: 5 January 2015, 10:00\nWhere: the yard\nContact: desk@example.org",
    "From: Leeds\nTo: York",
    "On 5 January 2015 at 10:00 the van failed as follows:",
    "Meeting on 5 January 2015 at 10:00:",
    "I wrote to desk@example.org on 5/1/2015, saying:",
    "----- Second thoughts -----",
    "Aoife: 5/1/2015 10:00\nTadhg: 6/1/2015 10:00\nOisin: 7/1/2015 10:00",
]


def both_ways(tmp_path, sent):
    """The sentences of a mail, which are the same whether it is a draft or a sample."""
    draft = [s.text for s in unparsed_document(bytes(sent).decode(), "mail", False).sentences]
    assert gathered_sentences(write(tmp_path, {"a.eml": bytes(sent)})) == draft
    return draft


def as_html(text):
    return message("".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n")), subtype="html")


@pytest.mark.parametrize("form", [message, as_html])
@pytest.mark.parametrize("opening", OPENINGS)
def test_earlier_mail_is_cut_off(tmp_path, form, opening):
    if form is as_html:
        opening = opening.replace("  ", "\xa0\xa0")
    assert both_ways(tmp_path, form(f"{OWN}\n\n{opening}\n\n{THEIRS}")) == [OWN]


@pytest.mark.parametrize("opening", [*OPENINGS[:2], *OPENINGS[9:18], "Desk schrieb:"])
def test_answers_between_quoted_lines_are_kept(tmp_path, opening):
    assert both_ways(tmp_path, message(f"{opening}\n> {THEIRS}\n\n{OWN}\n\n> {THEIRS}\n{MORE}")) == [OWN, MORE]


@pytest.mark.parametrize("lines", OWN_LINES)
def test_the_writers_own_lists_and_colons_cut_nothing(lines):
    assert unparsed_document(f"{OWN}\n\n{lines}\n\n{MORE}", "mail", False).sentences[-1].text == MORE


@pytest.mark.parametrize(
    "markup",
    [
        f'<p>{OWN}</p><div class="ydp1yahoo_quoted"><div>Hier:</div><div>{THEIRS}</div></div><p>{MORE}</p>',
        f'<p>{OWN}</p><p>{MORE}</p><hr><div id="x_divRplyFwdMsg">Desk</div><p>{THEIRS}</p>',
        f'<div class="gmail_quote"><div class="gmail_attr">Le 5 janv. 2015, Desk a écrit :</div><blockquote>{THEIRS}'
        f"</blockquote><div>{OWN}</div><blockquote>{THEIRS}</blockquote><div>{MORE}</div></div>",
        f'<div class="moz-cite-prefix">{OWN}<br><br>Am 05.01.15 um 10:00 schrieb Desk:<br></div>'
        f'<blockquote type="cite">{THEIRS}</blockquote>{MORE}<div class="moz-signature">{THEIRS}</div>',
        f"<p>{OWN} {MORE}</p><table><tr><th>Betreff:</th><td>Zeiten</td></tr><tr><th>Datum:</th><td>5 Jan 2015 10:00"
        f"</td></tr><tr><th>Von:</th><td>desk@example.org</td></tr></table>{THEIRS}",
        f"<p>{OWN} {MORE}</p><p>Von meinem iPhone gesendet</p>",
    ],
)
def test_mail_programs_markup(tmp_path, markup):
    assert both_ways(tmp_path, message(markup, subtype="html")) == [OWN, MORE]


@pytest.mark.parametrize(("first", "expected"), [(OWN, [OWN, MORE]), (f"{OWN}\n\n{OPENINGS[0]}\n\n{THEIRS}", [OWN])])
def test_a_later_part_goes_on_where_the_first_ended(tmp_path, first, expected):
    sent = message(first)
    sent.add_attachment(b"GIF89a", maintype="image", subtype="gif", disposition="inline")
    sent.add_attachment(MORE, disposition="inline")
    sent.add_attachment(THEIRS, disposition="inline", filename="theirs.txt")
    assert both_ways(tmp_path, sent) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("top", ["", "From: Writer\nSent: Monday\nTo: Desk\nSubject: Hours\n\n"])
def test_a_thread_saved_as_text_keeps_only_its_last_mail(tmp_path, top, line_end):
    thread = (top + OWN + f"\n\n{OPENINGS[0]}\n\n{THEIRS}" * 3).replace("\n", line_end)
    assert gathered_sentences(write(tmp_path, {"a.txt": thread.encode()}))[-1] == OWN


def with_twin(markup):
    sent = message(OWN, cte="8bit")
    sent.add_alternative(markup, subtype="html", cte="8bit")
    return sent


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (message(OWN, cte="8bit"), ""),
        (message(OWN, cte="base64"), "base64"),
        (message(OWN, cte="quoted-printable"), "quoted-printable"),
        (with_twin(f"<p>{OWN}</p>"), "twice"),
    ],
)
def test_a_mail_is_editable_or_says_why_not(sent, cause, line_end):
    source = bytes(sent).decode().replace("\n", line_end)
    (place,) = unparsed_document(source, "mail", False).located
    assert place.editable(place.span._replace(start=4, end=8)) == (not cause) == (not mail.why_read_only(source))
    assert cause in mail.why_read_only(source)


def test_an_unknown_character_set_is_named():
    with pytest.raises(UserError, match="character set"):
        mail.read("Content-Type: text/plain; charset=nonesuch\nContent-Transfer-Encoding: base64\n\nTWluZS4=")
