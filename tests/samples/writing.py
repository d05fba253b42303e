"""Texts, mail and documents to learn from. The essay is model-written; the rest is drawn from word lists."""

import io
import random
import zipfile
from email.message import EmailMessage

from anon_lsp.samples.gathering import Gatherer
from anon_lsp.samples.sample import unparsed_document
from anon_lsp.samples.survey import Survey
from anon_lsp.text.parser import no_progress

ESSAY = (
    "The depot kept two sets of books, and only one of them was shown to the inspectors. I didn't learn that "
    "until my second winter there, when a driver asked me why his hours had shrunk. We compared his notes "
    "with the well-known printed rota; they differed by nearly a day each week.",
    "Nobody had forged anything in the usual sense. The clock by the gate simply ran slow in the evening and "
    "caught up overnight, so that every late shift looked shorter than it was. A supervisor at the café told "
    "me that the fault had been reported years before (he could not say to whom).",
    "When I raised it at the monthly meeting, the room went quiet. The manager thanked me, wrote something "
    "on a pad, and moved on to the question of parking. Three weeks later the clock was gone, but the "
    "missing hours have never been paid.",
)
ESSAY_TEXT = "\n\n".join(ESSAY) + "\n"
ME = "writer@example.org"

_NOUNS = [
    "pump",
    "valve",
    "ledger",
    "clerk",
    "window",
    "garden",
    "river",
    "letter",
    "engine",
    "market",
    "ladder",
    "kitchen",
    "bridge",
    "teacher",
    "basket",
    "doctor",
    "harbour",
    "village",
    "orchard",
    "tunnel",
    "carpet",
    "lantern",
    "meadow",
    "printer",
    "sailor",
    "cellar",
    "farmer",
    "museum",
    "pocket",
]
_VERBS = [
    "checked",
    "moved",
    "painted",
    "watched",
    "opened",
    "followed",
    "repaired",
    "counted",
    "borrowed",
    "ignored",
    "cleaned",
    "measured",
    "passed",
    "visited",
    "praised",
    "covered",
    "noticed",
    "described",
    "replaced",
    "guarded",
]
_ADJECTIVES = [
    "old",
    "quiet",
    "narrow",
    "heavy",
    "bright",
    "empty",
    "careful",
    "distant",
    "broken",
    "green",
    "cheap",
    "famous",
    "warm",
    "plain",
]
_LINKS = ["with", "by", "at", "for", "from", "near", "behind", "and then", "but not"]


def prose(seed, words):
    """English in form, and different for each seed."""
    chance = random.Random(seed)

    def thing():
        return f"{chance.choice(['the', 'this', 'our', 'their'])} {chance.choice(_ADJECTIVES)} {chance.choice(_NOUNS)}"

    sentences = [
        f"{thing().capitalize()} {chance.choice(_VERBS)} {thing()} {chance.choice(_LINKS)} {thing()}."
        for _ in range(words // 11)
    ]
    return "\n\n".join(" ".join(sentences[i : i + 5]) for i in range(0, len(sentences), 5)) + "\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def message(body, sender=ME, headers=(), **content):
    mail = EmailMessage()
    for name, value in (("From", sender), ("To", "desk@example.org"), ("Subject", "Hours"), *headers):
        mail[name] = value
    mail.set_content(body, **content)
    return mail


def mbox(messages):
    return b"".join(b"From MAILER-DAEMON Mon Jan  5 10:00:00 2015\n" + bytes(mail) + b"\n" for mail in messages)


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def word_paragraph(text, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'


def docx(body, parts=()):
    main = f'<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": main, **dict(parts)})


def odt(body, parts=()):
    return zipped({"content.xml": f"<office:document-content>{body}</office:document-content>", **dict(parts)})


def pdf(pages, trailer="", page_entries=""):
    """Each page is a content stream, or the raw entries and bytes of one."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"",
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    kids = []
    for page in pages:
        entries, stream = page if isinstance(page, tuple) else (b"", page)
        objects.append(b"<</Length %d%b>>stream\n%b\nendstream" % (len(stream), entries, stream))
        resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R{page_entries}>>".encode())
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>".encode()
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%%PDF-1.4\n%btrailer<</Root 1 0 R%b>>\n%%%%EOF" % (body, trailer.encode())


def typeset(lines):
    """Lines from the top of a page down; an empty one leaves a gap."""
    escaped = (line.replace("(", r"\(").replace(")", r"\)") for line in lines)
    commands = (f"BT /F 10 Tf 72 {720 - 12 * row} Td ({line}) Tj ET" for row, line in enumerate(escaped) if line)
    return "\n".join(commands).encode("cp1252")


def sentences_in(source, syntax="text"):
    return [sentence.text for sentence in unparsed_document(source, syntax, False).sentences]


def gather(folder, words=60_000, drafts=(), wanted=lambda address: True):
    return Gatherer(drafts, False).gather(Survey([folder], wanted, no_progress), words, no_progress)


def gathered_sentences(folder, **options):
    return [s.text for sample in gather(folder, **options).samples for s in sample.document.sentences]


def reasons(gathered, folder):
    return {name.replace(f"{folder}/", ""): reason for name, reason in gathered.skipped}
