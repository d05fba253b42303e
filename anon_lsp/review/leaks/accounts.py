"""Links into somebody's own cloud storage, and the ids of accounts with citation managers and their kin."""

import re
from collections.abc import Iterator

from anon_lsp.review.leaks.leak import Leak
from anon_lsp.text.spans import Span

# Each is a host, or its end, with the start of a path. The firms' own pages have other paths.
_STORAGE = (
    r"(?:-my\.)?sharepoint(?:-df|-mil)?\.(?:com|us|cn|de)(?<!www\.sharepoint\.com)/",
    r"1drv\.(?:ms|com)/|onedrive\.live\.com/(?!about)|docs\.live\.net/|my\.microsoftpersonalcontent\.com/",
    r"(?:sway|forms|loop)\.(?:office\.com|cloud\.microsoft)/|teams\.microsoft\.com/l/",
    r"(?:drive|docs|sheets|slides|photos|keep|sites|script|calendar|colab\.research|drive\.usercontent)\.google\.com/",
    r"(?:photos\.app\.goo\.gl|forms\.gle|db\.tt|we\.tl|pcloud\.link|fromsmash\.com|share\.icloud\.com|yadi\.sk)/",
    r"dropbox\.com/(?:s|sh|scl|t|l|home|work|personal|preview|request|transfer|paper)/|paper\.dropbox\.com/",
    r"dropboxusercontent\.com/|wetransfer\.com/downloads/|mega(?:\.co)?\.nz/(?:file|folder|#)",
    r"icloud\.com/(?:iclouddrive|pages|numbers|keynote|notes|photos|sharedalbum|share|attachment|freeform)/",
    r"box\.com/(?:s|v|file|folder|shared|notes)/|drive\.proton\.me/urls/|(?:ln\d?\.sync|web\.tresorit)\.com/",
    r"(?:overleaf|sharelatex)\.com/(?:project/|read/|(?=\d{6}))|git\.overleaf\.com/|typst\.app/project/",
    r"notion\.site/|notion\.(?:so|com)/(?=\S{0,200}?[0-9a-f]{32})|evernote\.com/(?:shard|l)/|share\.evernote\.com/",
    r"(?:coda\.io/d|airtable\.com/(?=shr|app)|trello\.com/[bc]/|miro\.com/app/board/|canva\.com/design/|quip\.com/)",
    r"figma\.com/(?:file|design|board)/|loom\.com/share/|atlassian\.net/wiki/|slack\.com/(?:archives|files)/",
    r"hackmd\.io/@|publish\.obsidian\.md/|disk\.yandex\.\w{2,3}/[di]/|pan\.baidu\.com/s/|acrobat\.adobe\.com/(?:id|link)/",
    r"(?:workdrive|docs|writer)\.zoho(?:external)?\.\w{2,3}/|egnyte\.com/[df]l/|sharefile\.com/(?:d-|share/)",
    r"(?:next|own)?cloud\.[\w.-]{3,60}/s/|index\.php/s/|remote\.php/(?:web)?dav/",
)
_ACCOUNTS = (
    r"zotero\.org/(?:(?:users|groups)/(?:local/)?\w+|[\w.-]+(?=/(?:items|library|collections)\b))",
    r"zotero://(?:select|open-pdf)/groups/\d+",
    r"mendeley\.com/(?:documents/\?uuid=[\w-]+|(?:profiles|authors)/[\w-]+)|csl\.mendeley\.com/styles/\d+",
    r"(?<![\w-])db-id=\\?[\"']?\w{16,}",  # EndNote's library
    r"(?<!\w)(?:userId|WebUserId)\\?[\"']?[:=] ?\\?[\"']?user:\w{8,}",
    r"refworks\.(?:proquest\.)?com/(?:public-share|refshare)\S+",
    r"paperpile\.com/(?:[bc]|shared|app/p)/\w+|citeulike\.org/user/\w+|bibsonomy\.org/user/\w+|readcube\.com/library/[\w-]+",
    r"scholar\.google\.[a-z.]{2,6}/citations\?(?:\w+=[\w-]*&){0,5}user=[\w-]+|researchgate\.net/profile/[\w-]+",
    r"(?:orcid\.org/)?(?<![\w-])000[09]-000\d-\d{4}-\d{3}[\dX](?![\w-])",
    r"linkedin\.com/in/[\w%-]+|(?:wa\.me/|signal\.me/#p/)\+?\d{7,15}",
)
# Most texts have none of these, and are not searched further.
_HINT = re.compile(r"\.[a-zA-Z]{2,9}/|-id=|ser:|zotero:|-000\d-")
_LINK = re.compile(rf"(?:(?<![\w-])|(?=-my\.))(?:{'|'.join(_STORAGE)})[^\s<>\"'`()\[\]{{}}|]*[\w/=]", re.IGNORECASE)
_HOST_BACKWARDS = re.compile(r"[\w./-]{0,100}(?::s?ptth)?")
_ACCOUNT = re.compile("|".join(_ACCOUNTS), re.IGNORECASE)


def accounts(source: str) -> Iterator[Leak]:
    for line in _lines_with_hints(source):
        for link in _LINK.finditer(source, *line):
            host = _HOST_BACKWARDS.match(source[max(link.start() - 110, 0) : link.start()][::-1])
            message = (
                "This link leads into a cloud account, whose owner the address or the page can name. "
                "Remove it, and send a clean copy of the file."
            )
            yield Leak(Span(link.start() - (host.end() if host else 0), link.end()), "cloud link", message)
        for account in _ACCOUNT.finditer(source, *line):
            message = (
                "This is the id of somebody's account or library, and leads to its owner. "
                "Remove it; in a document, unlink the citations."
            )
            yield Leak(Span(*account.span()), "account id", message)


def _lines_with_hints(source: str) -> Iterator[Span]:
    end = 0
    while hint := _HINT.search(source, end):
        start = max(source.rfind("\n", end, hint.start()), end)
        end = source.find("\n", hint.end()) % (len(source) + 1)
        yield Span(start, end)
