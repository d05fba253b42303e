"""Ways to put a text into each part of each container, and a file into another."""

import base64
import bz2
import gzip
import io
import lzma
import quopri
import tarfile
import zipfile
import zlib
from email.header import Header
from urllib.parse import quote

import pikepdf
from PIL import Image, PngImagePlugin

from anon_lsp.review.leaks.finder import LeakFinder
from anon_lsp.samples.drafts import read_draft
from tests.samples.writing import docx, odt, pdf, typeset, word_paragraph, write, zipped

BODY = "The clock by the gate ran slow."
CHARSETS = ("utf-8", "utf-16", "utf-16-be", "utf-32", "iso-8859-1", "utf-7", "cp500", "iso-2022-jp")


def leaks_of(folder, name, content, names=(), allowed=()):
    draft = read_draft(write(folder, {name: content}) / name)
    finder = LeakFinder((), names, allowed)
    found = finder.in_source(draft.source, draft.syntax)
    return [leak._replace(value=draft.source[slice(*leak.span)]) for leak in found] + finder.in_properties(draft.parts)


def b64(data):
    return base64.encodebytes(data).decode()


def mail(*parts, headers="", preamble=""):
    body = "".join(f"--cut\n{part}\n" for part in (f"\n{BODY}", *parts))
    start = f"To: desk@example.org\nMIME-Version: 1.0\n{headers}Content-Type: multipart/mixed; boundary=cut\n"
    return f"{start}\n{preamble}\n{body}--cut--\n".encode()


def attachment(data, kind="application/octet-stream", encoding="base64"):
    text = b64(data) if encoding == "base64" else quopri.encodestring(data).decode()
    return f"Content-Type: {kind}\nContent-Transfer-Encoding: {encoding}\n\n{text}"


def word(parts=(), body=""):
    return docx(word_paragraph(BODY) + body, parts)


def open_text(parts=()):
    return odt(f"<text:p>{BODY}</text:p>", {"mimetype": "application/vnd.oasis.opendocument.text", **dict(parts)})


def commented_zip(text, of_member):
    content = io.BytesIO(word())
    with zipfile.ZipFile(content, "a") as archive:
        archive.writestr("a.xml", "<a/>")
        (archive.getinfo("a.xml") if of_member else archive).comment = text.encode()
    return content.getvalue()


def tarred(data):
    content, member = io.BytesIO(), tarfile.TarInfo("a")
    member.size = len(data)
    with tarfile.open(fileobj=content, mode="w") as archive:
        archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def picture(kind="PNG", colour="red", **options):
    content = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(content, kind, **options)
    return content.getvalue()


def png_text(text, chance):
    info = PngImagePlugin.PngInfo()
    chance.choice([info.add_text, info.add_itxt])("Comment", text, zip=chance.random() < 0.5)
    return picture(pnginfo=info)


def with_exif(tags, kind="JPEG"):
    exif = Image.Exif()
    exif.update(tags)
    return picture(kind, exif=exif.tobytes())


def edited_pdf(edit, **saving):
    content = io.BytesIO()
    with pikepdf.open(io.BytesIO(pdf([typeset([BODY])], "/Size 6"))) as document:
        edit(document)
        document.save(content, fix_metadata_version=False, deterministic_id="encryption" not in saving, **saving)
    return content.getvalue()


def pdf_with(key, make, chance):
    packing = chance.choice([pikepdf.ObjectStreamMode.generate, pikepdf.ObjectStreamMode.disable])
    locked = {"encryption": pikepdf.Encryption(owner="key", user="")} if chance.random() < 0.3 else {}
    return edited_pdf(lambda d: d.Root.__setitem__(key, make(d)), object_stream_mode=packing, **locked)


def pdf_string(text, chance):
    return pikepdf.String(chance.choice([text.encode(), b"\xfe\xff" + text.encode("utf-16-be")]))


def pdf_attaching(data):
    return edited_pdf(lambda d: d.attachments.__setitem__("a", pikepdf.AttachedFileSpec(d, data)))


def revised(data, number, content):
    """With one object replaced, as a program does that saves by appending."""
    previous = int(data.rpartition(b"startxref")[2].split()[0])
    with pikepdf.open(io.BytesIO(data)) as document:
        root, size = document.Root.objgen[0], int(document.trailer.Size)
    added = b"%d 0 obj\n%b\nendobj\n" % (number, content)
    index = b"xref\n%d 1\n%010d 00000 n \ntrailer<</Root %d 0 R/Size %d/Prev %d>>" % (
        number,
        len(data),
        root,
        size,
        previous,
    )
    return data + added + index + b"\nstartxref\n%d\n%%%%EOF\n" % (len(data) + len(added))


def in_old_revision(text, chance):
    data = edited_pdf(lambda d: d.docinfo.__setitem__("/Subject", pdf_string(text, chance)))
    with pikepdf.open(io.BytesIO(data)) as document:
        return revised(data, document.docinfo.objgen[0], b"<<>>")


def xml(text, chance):
    text = "".join(f"&#{ord(c)};" if chance.random() < 0.3 else c for c in text)
    forms = ("<a>{}</a>", '<a b="{}"/>', "<a><p><span>{}</span></p></a>", "<p><odd>{}</odd></p>", "<a><b/>{}<c/></a>")
    return chance.choice(forms).format(text).encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


def runs(text, chance, tag):
    cut = chance.randrange(1, len(text))
    return "<w:p>" + "".join(f"<w:r><w:{tag}>{piece}</w:{tag}></w:r>" for piece in (text[:cut], text[cut:])) + "</w:p>"


def mail_text(text, chance):
    charset = chance.choice(CHARSETS)
    kind = f"text/{chance.choice(['plain', 'html', 'calendar', 'vcard'])}; charset={charset}"
    is_ascii = charset in ("utf-8", "iso-8859-1")
    return mail(attachment(text.encode(charset), kind, chance.choice(["base64", "quoted-printable"][: 1 + is_ascii])))


D = pikepdf.Dictionary
# Each takes a text and a source of chance. The name's suffix is that of the file.
PLANTERS = {
    "part.eml": mail_text,
    "header.eml": lambda t, c: mail(headers=f"X-Odd: {Header(t, c.choice(['utf-8', 'latin-1'])).encode()}\n"),
    "attachment-name.eml": lambda t, c: mail(f"Content-Disposition: attachment; filename*=utf-8''{quote(t)}\n\nx"),
    "token.eml": lambda t, c: mail(headers=f"X-Odd: {b64(t.encode())}"),
    "preamble.eml": lambda t, c: mail(preamble=t),
    "forwarded.eml": lambda t, c: mail(f"Content-Type: message/rfc822\n\nTo: {Header(t, 'utf-8').encode()}\n\nx"),
    "encoded-mail.eml": lambda t, c: mail(attachment(mail_text(t, c), "message/rfc822")),
    "part.docx": lambda t, c: word({c.choice(["customXml/item1.xml", "word/odd.xml", "odd"]): xml(t, c)}),
    "runs.docx": lambda t, c: word({"word/glossary/document.xml": f"<a>{runs(t, c, 't')}</a>"}),
    "field.docx": lambda t, c: word(body=runs(t, c, c.choice(["instrText", "delText"]))),
    "remark.docx": lambda t, c: word(body=c.choice(["<!-- {} -->", "<?note {} ?>"]).format(t)),
    "base64.docx": lambda t, c: word({"a.xml": f"<a>{b64(t.encode(c.choice(['utf-8', 'utf-16-le'])))}</a>"}),
    "member-name.docx": lambda t, c: word({f"word/{t} .xml": "<a/>"}),
    "zip-comment.docx": lambda t, c: commented_zip(t, c.random() < 0.5),
    "printer.docx": lambda t, c: word({"word/printerSettings/printerSettings1.bin": b"\1\2" + t.encode("utf-16-le")}),
    "part.odt": lambda t, c: open_text({c.choice(["settings.xml", "Object 1/content.xml", "a.rdf"]): xml(t, c)}),
    "text.png": png_text,
    "exif.jpg": lambda t, c: with_exif({c.choice([0x010E, 0x013B, 0x8298]): t}, c.choice(["JPEG", "PNG", "WEBP"])),
    "windows.jpg": lambda t, c: with_exif({0x9C9C: t.encode("utf-16-le")}),
    "xmp.jpg": lambda t, c: picture(c.choice(["JPEG", "WEBP"]), xmp=f"<a>{t}</a>".encode()),
    "comment.gif": lambda t, c: picture(c.choice(["GIF", "JPEG"]), comment=t),
    "old.doc": lambda t, c: b"\xd0\xcf\x11\xe0\0\0" + t.encode(c.choice(["ascii", "utf-16-le"])) + bytes(9),
    "string.pdf": lambda t, c: pdf_with("/Odd", lambda d: D(Deep=[D(V=pdf_string(t, c))]), c),
    "xmp.pdf": lambda t, c: pdf_with("/Metadata", lambda d: d.make_stream(xml(t, c)), c),
    "script.pdf": lambda t, c: pdf_with("/OpenAction", lambda d: D(JS=d.make_stream(t.encode())), c),
    "revision.pdf": in_old_revision,
    "description.pdf": lambda t, c: pdf(
        [b"/Span<</Alt<%b>>>BDC %b EMC" % (t.encode().hex().encode(), typeset([BODY]))]
    ),
    "invisible.pdf": lambda t, c: pdf([typeset([BODY]) + b" 3 Tr " + typeset(["", "", t])]),
}
WRAPPERS = {
    "a.eml": lambda data: mail(attachment(data)),
    "a.docx": lambda data: word({"word/embeddings/a.bin": data}),
    "a.odt": lambda data: open_text({"Object 1": data}),
    "a.md": lambda data: f"{BODY}\n\n[a](data:application/octet-stream;base64,{''.join(b64(data).split())})".encode(),
    "a.html": lambda data: f'<p>{BODY}</p><img src="data:image/png;base64,{b64(data)}">'.encode(),
    "a.pdf": pdf_attaching,
    "a.zip": lambda data: zipped({"a": data}),
    "a.tar": tarred,
    "a.gz": gzip.compress,
    "a.bz2": bz2.compress,
    "a.xz": lambda data: lzma.compress(data, preset=0),
}
DRAFTS = (".eml", ".docx", ".odt", ".md", ".html", ".pdf")


def packed_zeros(megabytes):
    packer = zlib.compressobj()
    first, later = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * megabytes
