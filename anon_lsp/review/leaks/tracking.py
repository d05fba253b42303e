"""Parameters that tie a link to the person who received or shared it."""

import re
from collections.abc import Iterator

from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.spans import Span

_LINK = re.compile(r"(?:https?://|www\.)(?P<host>[^\s/?<>\"]*+)[^\s?<>\"]*+(?P<query>\?[^\s#<>\"'`()\[\]{}|]*+)?")
_PARAMETER = re.compile(r"(?:^\?|&amp;|\\?&)(?P<pair>(?P<name>[^=&]*+)(?:[^&\\]|\\(?!&))*+)")
_EVERYWHERE = re.compile(
    r"(?:utm|mtm|pk|hsa|oly|vero)_\w+|(?:fb|g|d|ms|y|tt|tw)clid|msclkid|[gw]braid|mc_[ce]id|igsh(?:id)?|mkt_tok"
    r"|_hs(?:enc|mi)|__hs(?:tc|sc|fp)|_g[al]|ck_subscriber_id|ml_subscriber(?:_hash)?|mibextid|srsltid|li_fat_id"
    r"|ref_(?:src|url)|_kx|s_cid|unlocked_article_code|casa_token"
)
# Short names that mean something else on other sites.
_BY_SITE = {
    "youtube": "si",
    "youtu": "si",
    "spotify": "si",
    "twitter": "s t",
    "x": "s t",
    "amazon": "tag ref ref_ linkId qid",
    "linkedin": "trk trackingId lipi rcm",
    "reddit": "share_id",
    "substack": "r token",
    "tiktok": "_t _r u_code",
    "google": "ved ei usg sxsrf ouid",
    "nytimes": "smid user_id",
}


def tracking_parameters(source: str) -> Iterator[Leak]:
    for link in _LINK.finditer(source):
        query = (link["query"] or "").rstrip(".,;:!*\\")
        local = [name for label in link["host"].lower().split(".")[-3:] for name in _BY_SITE.get(label, "").split()]
        found = [
            parameter
            for parameter in _PARAMETER.finditer(query)
            if (name := parameter["name"].replace("\\", "")) in local or _EVERYWHERE.fullmatch(name.lower())
        ]
        if found:
            names = ", ".join(dict.fromkeys(parameter["name"] for parameter in found))
            message = f"This link can tell the site who received or shared it. Delete these from it: {names[:100]}."
            span = Span(found[0].start("pair"), found[-1].end()).shifted(link.start("query"))
            yield Leak(span, "tracking parameter", message)
