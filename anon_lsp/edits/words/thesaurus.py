from anon_lsp.edits.rewrite import Rewrite
from anon_lsp.text.tokens import Sentence, Token


def thesaurus_rewrites(sentence: Sentence, token: Token) -> list[Rewrite]:
    return []
