"""Undoes a change of case, which hides a writer from counts of letters but not from an analyst."""

import re
import unicodedata

from anon_lsp.text.dictionary import SPELT_WORD, is_word

_SMALL_CAPITALS = str.maketrans("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡʏᴢ", "abcdefghijklmnopqrstuvwyz")
_LONG_WORD = 4  # Title Case may leave shorter ones alone
_RECASED_SHARE = 0.6


def in_sentence_case(sentence: str) -> str:
    """A normally cased sentence comes back as it is. Names that are also words cannot be restored."""
    if any(ord(character) > 0x24F and character.isalpha() for character in sentence):
        sentence = unicodedata.normalize("NFKC", sentence).translate(_SMALL_CAPITALS)
    words = SPELT_WORD.findall(sentence)
    long_words = [word for word in words[1:] if len(word) >= _LONG_WORD]
    raised = sum(not word.islower() for word in long_words) > _RECASED_SHARE * len(long_words)
    if len(words) < 3 or not (raised or words[0].islower()):
        return sentence

    def cased(word: re.Match[str]) -> str:
        lower = word[0].lower() if raised else word[0]
        is_name = raised and len(lower) >= _LONG_WORD and lower.isalpha() and not is_word(lower)
        is_pronoun = lower.partition("'")[0] == "i" and not sentence.startswith(".e", word.end())
        return lower.capitalize() if is_name or is_pronoun else lower

    return SPELT_WORD.sub(lambda word: word[0].capitalize(), SPELT_WORD.sub(cased, sentence), count=1)
