"""Small .docx, .odt and .rtf files with their namespaces, styles and relations in order."""

from tests.samples.writing import zipped

SCHEMAS = "http://schemas.openxmlformats.org"
WORD_SPACES = (
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships" '
    f'xmlns:m="{SCHEMAS}/officeDocument/2006/math" xmlns:mc="{SCHEMAS}/markup-compatibility/2006" '
    'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
)
OPEN_SPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"'
    for prefix in ("office", "text", "style", "table", "draw", "fo", "svg")
) + (
    ' xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="http://purl.org/dc/elements/1.1/"'
    ' xmlns:officeooo="http://openoffice.org/2009/office"'
)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def field(code, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    halves = (
        f"<w:r><w:instrText>{half}</w:instrText></w:r>" for half in (code[: len(code) // 2], code[len(code) // 2 :])
    )
    return begin + "".join(halves) + separate + run(result) + end


def word(body, links=(), files=(), **parts):
    """Each keyword is a part, with what its root holds. A link is an id, a kind and a target."""
    members = {"word/document.xml": f"<w:document {WORD_SPACES}><w:body>{body}</w:body></w:document>"}
    for kind, content in parts.items():
        root = {"header": "hdr"}.get(kind, kind)
        members[f"word/{kind}.xml"] = f"<w:{root} {WORD_SPACES}>{content}</w:{root}>"
    relations = "".join(
        f'<Relationship Id="{key}" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if ":" in target else "/>")
        for key, kind, target in (*links, *((kind, kind, f"{kind}.xml") for kind in parts))
    )
    members["word/_rels/document.xml.rels"] = f"<Relationships>{relations}</Relationships>"
    return zipped(members | dict(files))


def open_style(name, properties, family="text", parent="", group="text"):
    return (
        f'<style:style style:name="{name}" style:family="{family}" style:parent-style-name="{parent}">'
        f"<style:{group}-properties {properties}/></style:style>"
    )


def span(text, style):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


def open_text(body, styles="", pages="", files=()):
    content = f"<office:body><office:text>{body}</office:text></office:body>"
    common = f"<office:styles>{styles}</office:styles><office:master-styles>{pages}</office:master-styles>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {OPEN_SPACES}>{content}</office:document-content>",
            "styles.xml": f"<office:document-styles {OPEN_SPACES}>{common}</office:document-styles>",
            **dict(files),
        }
    )


def rich(body):
    return (
        r"{\rtf1\ansi{\colortbl;\red255\green255\blue255;\red0\green0\blue0;\red0\green0\blue128;}" + body + "}"
    ).encode()


WORD_LIST = (
    '<w:abstractNum w:abstractNumId="0"><w:nsid w:val="5EC12E70"/>'
    '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="(%2)"/></w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
OPEN_LIST = (
    '<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1" '
    'style:num-suffix="."/><text:list-level-style-number text:level="2" style:num-format="a" style:num-prefix="(" '
    'style:num-suffix=")"/></text:list-style>'
)


def word_item(content, depth=0):
    return para(content, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>')


def open_note(text, mark="1"):
    return (
        f"<text:note><text:note-citation>{mark}</text:note-citation>"
        f"<text:note-body><text:p>{text}</text:p></text:note-body></text:note>"
    )
