"""HTML-only mail as the plain text that a mail program would have sent beside it."""

import re
from html import unescape

# Mail programs mark a quotation by a class as often as by a tag, which the HTML syntax has no cause to know.
_NOT_TYPED = re.compile(
    r"gmail_(?:quote|attr|signature)|yahoo_quoted|moz-(?:cite-prefix|signature|forward)|protonmail_(?:quote|sig)"
    r"|AppleMailSignature|id=\W?(?:x_)?Signature",
    re.IGNORECASE,
)
_REST_IS_QUOTED = re.compile(r"divRplyFwdMsg|appendonsend|stopSpelling|OLK_SRC_BODY_SECTION", re.IGNORECASE)
_UNREAD = frozenset({"blockquote", "head", "style", "script", "title"})
_PARAGRAPHS = frozenset({"p", "li", "td", "th", "pre", "hr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"})
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<closing>/?)(?P<tag>[a-zA-Z!?][^\s<>/]*+)(?P<rest>[^<>]*+)>|.[^<]*", re.DOTALL
)
_LAYOUT = re.compile(r"[ \t\n]+")


def html_as_text(html: str) -> str:
    parts = ["\n"]
    unread_tag, unread_depth = "", 0
    preformatted = False
    for token in _TOKEN.finditer(html):
        tag, opens = (token["tag"] or "").lower(), not token["closing"]
        if unread_depth:
            unread_depth += (tag == unread_tag) * (1 if opens else -1)
        elif not tag:
            if not token[0].startswith("<!--"):
                parts.append(unescape(token[0] if preformatted else _LAYOUT.sub(" ", token[0])))
        elif _REST_IS_QUOTED.search(token["rest"]):
            break
        elif opens and tag != "br" and (tag in _UNREAD or _NOT_TYPED.search(token["rest"])):
            unread_tag, unread_depth = tag, 1
            parts.append("\n\n")
        elif tag in _PARAGRAPHS:
            preformatted = tag == "pre" and opens
            parts.append("\n\n")
        elif tag == "br" or (tag == "div" and not parts[-1].endswith("\n")):
            parts.append("\n")
    return "\n".join(line.lstrip() for line in "".join(parts).replace("\xa0", " ").split("\n"))
