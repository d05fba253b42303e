import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anon_lsp.errors import UserError
from anon_lsp.text.encoding import decode

SAVED = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")]


@pytest.mark.parametrize(("mark", "encoding"), SAVED)
@pytest.mark.parametrize("text", ["", "£40", "The café — it’s shut.\r\n", "naïve ½ §§ {{\\x}} $$$ ^^ “x”\n" * 300])
def test_a_file_is_read_and_written_back_as_it_was_saved(text, mark, encoding):
    decoded = decode((mark + text).encode(encoding))
    assert decoded.text == text
    assert decoded.encode(text + "More.") == (mark + text + "More.").encode(encoding)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()).text == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), "Some text.".encode("utf-16-le")]
)
def test_what_is_not_text_is_refused_with_the_cause(data):
    with pytest.raises(UserError, match="binary, or not text in"):
        decode(data)


def test_a_character_that_the_encoding_lacks_is_refused_and_not_replaced():
    with pytest.raises(UserError, match="cp1252"):
        decode(b"caf\xe9").encode("→")
