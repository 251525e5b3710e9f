import codecs
import random
from pathlib import Path

import pytest

from pi_app.content.words import built_in_words
from pi_app.errors import BadInputError
from pi_app.files.text import decode as decoded
from pi_app.files.text import read_text

TEXT = "Käse\n„Floß“ für 5 €\n"


def decode(data, is_table=False):
    return decoded(data, is_table=is_table).text


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "cp1252"),
    ],
)
def test_every_way_of_saving_gives_the_same_text(mark, encoding, line_end):
    assert decode(mark + TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize("line_end", ["\r\n", "\n", "\r"])
@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "mac-roman"])
def test_thirty_words_as_excel_saves_them(encoding, line_end):
    deck, dice = built_in_words("de").deck("all"), random.Random(1)
    for _ in range(10):
        words = dice.sample(deck, 30)
        assert decode(line_end.join(words).encode(encoding), is_table=True) == "\n".join(words)


def test_names_among_the_comments_of_the_installed_settings():
    text = (Path(__file__).parents[2] / "systemd/settings.toml").read_text()
    text += 'names = ["Jürgen", "René", "Sören"]\n'
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
def test_a_first_umlaut_at_the_very_end(encoding):
    text = "Haus\n" * 200_000 + "Käse\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["", "ä", "Öl\n", "犬\n", "BMW, Käse\n", "OTTO\nTür\n"])
def test_unicode_however_short_and_whatever_it_begins_with(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_a_short_windows_text_file_is_never_taken_for_another_encoding(language):
    accented = [word for word in built_in_words(language).deck("all") if not word.isascii()]
    for text in (f"{word}\nPatri\n" for word in [*accented[:20], "Úrsula"]):
        assert decode(text.encode("cp1252")) == text


def test_every_accented_letter_is_shown_of_a_file_that_is_not_unicode():
    entries = ["Ada", *(f"Käse {n}" for n in range(20)), "Niño"]
    (doubt,) = decoded("\n".join(entries).encode("cp1252")).encoding_warnings(entries)
    assert "Unicode" in str(doubt) and "Käse 0, Niño, Käse 1" in str(doubt)
    assert decoded("\n".join(entries).encode()).encoding_warnings(entries) == []
    assert decoded("# Käse\nAda".encode("cp1252")).encoding_warnings(["Ada"]) == []


def test_a_file_joined_from_several():
    joined = "Käse\n".encode("utf-8-sig") + "Öl\n".encode("utf-8-sig")
    assert decode(joined + b"\x1a") == "Käse\nÖl\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (random.Random(1).randbytes(4096), "not a text file"),
        (bytes(64), "not a text file"),
        # An even length and one zero do not make UTF-16.
        (b"House\ntree\0\n", "not a text file"),
        (b"PK\x03\x04...", "spreadsheet"),
        (rb"{\rtf1\ansi Haus}", "document"),
        ("Haus".encode("utf-16")[:-1], "unknown encoding"),
    ],
    ids=range(7),
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(BadInputError, match=f"{cause}.*UTF-8"):
        decode(data)


def test_the_limit_is_exact(tmp_path):
    path = tmp_path / "script.txt"
    path.write_text("x" * 2000)
    assert len(read_text(path, 2000).text) == 2000
    path.write_text("x" * 2001)
    with pytest.raises(BadInputError, match=r"script\.txt: It is past the limit of 2 kB"):
        read_text(path, 2000)


def test_an_endless_file_is_not_read_to_its_end():
    with pytest.raises(BadInputError, match="limit of 1 MB"):
        read_text(Path("/dev/zero"), 1_000_000)


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(BadInputError, match="is a folder"):
        read_text(tmp_path, 10)
    with pytest.raises(BadInputError, match="does not exist; check its name"):
        read_text(tmp_path / "no" / "such", 10)


@pytest.mark.parametrize("saved_as", ["settings.toml.txt", "Settings.TOML"])
def test_a_near_name_is_offered(tmp_path, saved_as):
    (tmp_path / saved_as).touch()
    with pytest.raises(BadInputError, match=f"did you mean {saved_as}"):
        read_text(tmp_path / "settings.toml", 10)
