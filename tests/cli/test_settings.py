from pathlib import Path

import pytest

from anon_lsp.errors import UserError
from anon_lsp.settings import Settings, allow, ignore_word, load_settings, user_settings_file
from tests.cli.harness import write


def test_without_files_the_defaults_stand(tmp_path):
    assert load_settings(tmp_path) == Settings()


def test_lists_add_up_and_the_nearest_value_wins(tmp_path):
    write(user_settings_file(), 'debounce_ms = 1\nignored_habits = ["Dashes"]\nnames = ["A. Writer"]')
    write(tmp_path / "anon-lsp.toml", 'debounce-ms = 2\nquotes_are_mine = true\nignored_habits = ["colons"]')
    write(tmp_path / "posts/anon-lsp.toml", "debounceMs = 3")
    assert load_settings(tmp_path / "posts", {"quotesAreMine": False}) == Settings(
        ignored_habits=frozenset({"dashes", "colons"}), names=frozenset({"A. Writer"}), debounce_ms=3
    )


def test_a_draft_outside_the_working_folder_does_not_get_its_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "novel/anon-lsp.toml", "quotes_are_mine = true").parent)
    assert not load_settings(Path("../letters")).quotes_are_mine


def test_a_file_saved_by_notepad_is_read(tmp_path):
    write(tmp_path / "anon-lsp.toml", "\ufeffversion = 1\r\nquotes_are_mine = true\r\n")
    assert load_settings(tmp_path).quotes_are_mine


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("quotes_are_mien = true", "unknown setting 'quotes_are_mien'"),
        ('quotes_are_mine = "yes"', "quotes_are_mine must be true or false"),
        ("debounce_ms = true", "debounce_ms must be a whole number"),
        ("debounce_ms = -1", "debounce_ms must be a whole number"),
        ('ignored_habits = "dashes"', "ignored_habits must be a list"),
        ("version = 2\nnew_key = 1", "upgrade anon-lsp"),
        ("debounce_ms = ", "not valid TOML"),
        ("debounce_ms = 1".encode("utf-16"), "must be saved as UTF-8"),
        ("names = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    path = write(tmp_path / "anon-lsp.toml", content)
    with pytest.raises(UserError, match=cause) as raised:
        load_settings(tmp_path)
    assert str(path) in str(raised.value)


def test_changing_a_list_keeps_the_users_comments_and_spelling():
    write(user_settings_file(), '# mine\nignoredWords = ["thus"]\n')
    ignore_word("Whilst")
    allow('say "no" \\ here')
    assert user_settings_file().read_text().startswith('# mine\nignoredWords = ["thus", "whilst"]\n')
    assert "version = 1" in user_settings_file().read_text()
    assert load_settings(None).allowed == {'say "no" \\ here'}


def test_a_file_that_cannot_be_understood_is_not_overwritten():
    write(user_settings_file(), "version = 2")
    with pytest.raises(UserError):
        allow("anything")
    assert user_settings_file().read_text() == "version = 2"


@pytest.mark.parametrize(
    ("command", "key"),
    [(["allow"], "allowed"), (["ignore"], "ignored_words"), (["ignore", "--habit"], "ignored_habits")],
)
def test_lists_are_kept_from_the_command_line(run, command, key):
    assert run(*command, "one", "two").status == 0
    assert getattr(load_settings(None), key) == {"one", "two"}
    run(*command, "--remove", "one")
    assert run(*command).out == "two\n"
