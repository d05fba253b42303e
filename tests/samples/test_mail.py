import mailbox
from collections import Counter

import pytest

from anon_lsp.samples import mailboxes
from anon_lsp.samples.mailboxes import Sender, messages_in_mbox, sender_in
from anon_lsp.samples.senders import WhichSenderError, personal_names, sole_sender
from tests.samples.writing import ME, gather, gathered_sentences, mbox, message, prose, reasons, sentences_in, write

OWN = "The café rota is wrong again, and I have told the office so more than once this year."
THEIRS = "We regret that nothing can be done about the hours until the spring."
OUTLOOK = f"From: The Desk\nSent: Monday, 5 January 2015 10:00\nTo: Writer\nSubject: Hours\n\n{THEIRS}"


def with_attachment(attachment, **options):
    mail = message(OWN)
    mail.add_attachment(attachment, **options)
    return mail


def with_html_twin():
    mail = message(OWN)
    mail.add_alternative(f"<p>{THEIRS}</p>", subtype="html")
    return mail


def html(markup):
    return message(f"<html><head><style>p {{}}</style></head><body>{markup}</body></html>", subtype="html")


MESSAGES = {
    "base64": message(OWN, cte="base64"),
    "latin-1": message(OWN, cte="quoted-printable", charset="iso-8859-1"),
    "unlabelled": f"From: {ME}\n\n{OWN}".encode(),
    "flowed": message(OWN.replace("ag", "ag \n"), params={"format": "flowed", "delsp": "yes"}),
    "reply": message(f"On 5 Jan 2015, The Desk <desk@example.org> wrote:\n> {THEIRS}\n\n{OWN}"),
    "outlook": message(f"{OWN}\n\n{OUTLOOK}"),
    "original": message(f"{OWN}\n\n-----Original Message-----\n{OUTLOOK}"),
    "forward": message(f"{OWN}\n\n---------- Forwarded message ---------\n{OUTLOOK}"),
    "signature": message(f"{OWN}\n\n-- \nThe views in this message are mine alone."),
    "attached mail": with_attachment(message(THEIRS), disposition="inline"),
    "attached text": with_attachment(THEIRS),
    "alternative": with_html_twin(),
    "html": html(f"<div>{OWN.replace('é', '&eacute;')}</div><blockquote><div>{THEIRS}</div></blockquote>"),
    "html gmail": html(f'<div class="gmail_quote"><div>Earlier:</div>{THEIRS}</div><div>{OWN}</div>'),
    "html outlook": html(f'<p>{OWN}</p><hr><div id="divRplyFwdMsg">Header</div><p>{THEIRS}</p>'),
    "html word": html(f"<p>{OWN}</p><div><p>{OUTLOOK.replace(chr(10), '<br>')}</p></div>"),
    "html signature": html(f"<div>{OWN}</div><div><br></div><div>--&nbsp;</div><div>{THEIRS}</div>"),
}


@pytest.mark.parametrize("kind", MESSAGES)
def test_only_the_senders_own_words_are_kept(tmp_path, kind):
    assert gathered_sentences(write(tmp_path, {"a.eml": bytes(MESSAGES[kind])})) == [OWN]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_an_mbox_is_known_by_its_content_and_others_mail_is_left_out(tmp_path, line_end):
    plain, escaped = "From here on I shall keep a copy.", "From now the list is yours."
    mails = [message(THEIRS, "desk@example.org"), message(f"{OWN}\n\n{plain}"), message(f">{escaped}")]
    write(tmp_path, {"Sent": mbox(mails).replace(b"\n", line_end)})
    assert gathered_sentences(tmp_path, wanted=ME.__eq__) == [OWN, plain, escaped]


def test_no_message_is_lost_or_doubled_at_the_edge_of_a_chunk(tmp_path, monkeypatch):
    mails = [message(prose(seed, 30)) for seed in range(20)]
    write(tmp_path, {"a.mbox": mbox(mails)})
    for size in (1, 7, 333):
        monkeypatch.setattr(mailboxes, "_CHUNK", size)
        found = [(place.read(), sender_in(head).address) for place, head in messages_in_mbox(tmp_path / "a.mbox")]
        assert found == [(bytes(mail) + b"\n", ME) for mail in mails]


def test_a_maildir_and_its_folders_are_read(tmp_path):
    box = mailbox.Maildir(tmp_path / "Mail")
    box.add(message(OWN))
    box.add_folder("Sent").add(message(prose(1, 30)))
    write(tmp_path, {"Mail/dovecot-uidlist": THEIRS, "Mail/tmp/half": bytes(message(THEIRS))})
    assert sorted(gathered_sentences(tmp_path)) == sorted([OWN, *sentences_in(prose(1, 30))])


def test_messages_that_cannot_count_are_accounted_for(tmp_path):
    mails = [
        message(OWN),
        message(OWN),
        message("I am away until Monday and will answer then.", headers=[("Auto-Submitted", "auto-replied")]),
        message("-----BEGIN PGP MESSAGE-----\nabc\n-----END PGP MESSAGE-----"),
        message(f"> {THEIRS}"),
        f"From: {ME}\nContent-Type: text/plain; charset=nonesuch\n\nText.".encode(),
    ]
    gathered = gather(write(tmp_path, {"a.mbox": mbox(mails)}))
    assert len(gathered.samples) == 1
    assert gathered.skipped == [
        (f"1 message in {tmp_path}/a.mbox", reason)
        for reason in (
            "it holds no prose, or only quotations",
            "it is damaged, or its character set is unknown",
            "it is encrypted",
            "it repeats another",
            "it was sent automatically",
        )
    ]


@pytest.mark.parametrize("parameters", ["format*=a\0b''flowed", "charset*=a\0b''x", "a*0=b; a*=c"])
def test_a_broken_content_type_costs_one_message(tmp_path, parameters):
    broken = f"From: {ME}\nContent-Type: text/plain; {parameters}\n\n{THEIRS}".encode()
    assert OWN in gathered_sentences(write(tmp_path, {"a.mbox": mbox([broken, message(OWN)])}))


def test_a_file_that_only_claims_to_be_mail_is_skipped(tmp_path):
    assert "damaged" in reasons(gather(write(tmp_path, {"a.eml": bytes(range(256))})), tmp_path)["a.eml"]


@pytest.mark.parametrize(
    "header",
    [
        "Zoë Doe <Writer@Example.org>",
        "=?utf-8?q?Zo=C3=AB?=\r\n Doe <writer@example.org>",
        '"Doe, Zoë (Accounts)" <writer@example.org>',
        "Doe, Zoë <writer@example.org>",
        "writer@example.org (Dr. Zoë Doe)",
        '"Zoë Doe, PhD" <writer@example.org>',
    ],
)
def test_a_senders_name_and_address(header):
    sender = sender_in(f"\nTo: desk@example.org\nFROM: {header}\nSubject: Hours".encode())
    assert (sender.address, personal_names([sender])) == (ME, {"Zoë Doe"})


def test_several_senders_are_listed_with_the_busiest_first():
    senders = Counter({Sender("", "desk@example.org"): 2, Sender("A", ME): 2, Sender("B", ME): 1})
    with pytest.raises(WhichSenderError, match=r"(?s)writer@example.org \(3\).*desk.*--me") as raised:
        sole_sender(senders)
    assert raised.value.addresses == [ME, "desk@example.org"]
    assert sole_sender(Counter([Sender("", ME), Sender("", "writer+list@example.org")])) == {ME}
