"""What LaTeX's commands and environments mean for the prose around them."""

from anon_lsp.text.syntaxes.collector import names

# Commands that read as nothing, arguments and all.
SILENT = names(
    """label index glossary nocite documentclass usepackage input include subfile import subimport includeonly
    includegraphics graphicspath
    bibliography bibliographystyle addbibresource printbibliography vspace hspace setlength addtolength setcounter
    addtocounter stepcounter newcounter newtheorem definecolor color pagecolor rowcolor cellcolor pagestyle
    thispagestyle pagenumbering hypersetup geometry captionsetup lstset tikzset lstinputlisting fontsize cline
    cmidrule rule phantom addcontentsline author affiliation affil address institute email orcid date keywords
    signature verbatiminput inputminted markboth markright selectlanguage
    MakeShortVerb DefineShortVerb footnotemark linebreak pagebreak todo linespread deleted sout"""
)
DEFINITIONS = names(
    """newcommand renewcommand providecommand newenvironment renewenvironment DeclareMathOperator
    DeclareRobustCommand NewDocumentCommand newacronym def gdef edef let newif"""
)
# Commands that take no argument and read as nothing.
SWITCHES = names(
    """centering raggedright raggedleft noindent indent bf it em rm sf sc sl tt bfseries itshape scshape upshape
    normalfont sffamily rmfamily ttfamily tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge
    selectfont protect relax xspace makeatletter makeatother sloppy frenchspacing vfill smallskip medskip
    bigskip newpage clearpage appendix hline toprule midrule bottomrule iftrue iffalse else fi"""
)
BREAKS = names("par maketitle tableofcontents")
# Commands that read as a noun, arguments and all.
NOUNS = names(
    """ref eqref pageref cref Cref autoref vref nameref citet Citet textcite Textcite citeauthor citeyear citealt
    url nolinkurl path texttt code lstinline mintinline ensuremath SI si qty num unit gls Gls glspl ac acs acl ce
    Sexpr py pyc sage directlua Verb mint cverb"""
)
CITATIONS = names("cite citep Citep citealp parencite Parencite autocite footcite supercite smartcite")
# After these words a citation is the noun that the sentence needs.
BEFORE_CITED_NOUN = names("in of by see to from with and or as like unlike per following on than cf. also")
HEADINGS = names(
    """title subtitle part chapter section subsection subsubsection paragraph subparagraph caption frametitle
    abstract opening closing"""
)
FOOTNOTES = names("footnote footnotetext endnote sidenote marginpar thanks")
QUOTING = names("enquote say textquote blockquote")
# Commands whose last argument is prose, with the number of arguments before it.
WRAPPERS = {
    **dict.fromkeys(
        names(
            """emph textbf textit textsc textsl textsf textrm textup textnormal text underline uline hl mbox makebox
            fbox hyperref textsuperscript textsubscript centerline MakeUppercase added"""
        ),
        0,
    ),
    **dict.fromkeys(names("textcolor colorbox href hyperlink parbox foreignlanguage raisebox scalebox"), 1),
    **dict.fromkeys(names("multicolumn multirow resizebox fcolorbox"), 2),
}
SYMBOLS = {
    **{character: character for character in "%&$#_{}"},
    **dict.fromkeys([" ", "\n", "\t", ",", ";", ":", "quad", "qquad", "hfill", "newline", "space"], " "),
    **dict.fromkeys(["ldots", "dots", "textellipsis"], "…"),
    **dict(
        pair.split("=")
        for pair in names(
            """textemdash=— textendash=– textquoteleft=‘ textquoteright=’ textquotesingle=' textquotedblleft=“
        textquotedblright=” textquotedbl=" textbackslash=\\ textasciitilde=~ textasciicircum=^ textless=<
        textgreater=> textbar=| textdegree=° textpercent=% slash=/ pounds=£ textsterling=£ euro=€ texteuro=€ S=§ P=¶
        copyright=© ss=ß o=ø O=Ø ae=æ AE=Æ oe=œ OE=Œ aa=å AA=Å l=ł L=Ł i=i LaTeX=LaTeX TeX=TeX eg=e.g. ie=i.e."""
        )
    ),
}
ACCENTS = dict(
    zip("`'^~=u.\"rHvck", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)

MATH_ENVIRONMENTS = names("math displaymath equation align alignat flalign gather multline eqnarray")
HIDDEN_ENVIRONMENTS = names("tikzpicture pspicture picture thebibliography filecontents CCSXML")
QUOTING_ENVIRONMENTS = names("quote quotation verse displayquote blockquote quoting")
TABLES = names("tabular tabularx tabulary longtable tblr")
# Environments that open with arguments, which are not prose.
ENVIRONMENTS_WITH_ARGUMENTS = TABLES | names("minipage subfigure wrapfigure multicols letter list column")
TITLED_ENVIRONMENTS = names("frame block alertblock exampleblock")
# Any other environment is code if its lines look like it.
PROSE_ENVIRONMENTS = (
    names("document abstract itemize enumerate description center flushleft flushright figure table proof columns")
    | QUOTING_ENVIRONMENTS
    | ENVIRONMENTS_WITH_ARGUMENTS
    | TITLED_ENVIRONMENTS
)
