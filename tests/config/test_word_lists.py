import pytest

from pi_app.config.word_lists import built_in_words, read_word_lists
from pi_app.config.word_table import MAX_WORD
from pi_app.core.names import tidy
from pi_app.core.phrases import LANGUAGES
from pi_app.errors import BadInputError

WORDS = ("Haus", "Käse", "Pfeil und Bogen", "T-Shirt")
LINES = "\n".join(WORDS) + "\n"


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_word_lists([tmp_path / name])

    return read


def rows(pattern):
    return "".join(pattern.format(word=word, n=n) + "\n" for n, word in enumerate(WORDS, 1))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_built_in_deck(language):
    deck = built_in_words(language)
    words = deck.easy + deck.harder
    assert len({word.casefold() for word in words}) == len(words) >= 412
    assert len(deck.easy) >= 150
    assert all(0 < len(word) <= MAX_WORD and word == tidy(word) for word in words)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain.txt", LINES),
        ("plain.CSV", LINES),
        ("spaced.txt", "\n" + rows("  {word}\xa0\n")),
        ("twice.txt", LINES + LINES.upper()),
        ("comments.txt", "# Ours, from the holiday\nAnimals:\n-----\n" + LINES),
        ("bullets.txt", rows("• {word}")),
        ("numbered.txt", rows("{n}. {word}")),
        ("tight.txt", "-Haus\n*Käse\n3.Pfeil und Bogen\n4)T-Shirt"),
        ("by-level.txt", "Easy\nHaus\nKäse\n\nSCHWER\nPfeil und Bogen\nT-Shirt"),
        ("by-topic.txt", "Daheim: Haus, Käse.\nUnterwegs: Pfeil und Bogen, T-Shirt."),
        ("mixed.txt", "Haus, Käse;\nPfeil und Bogen; T-Shirt"),
        ("remarks.txt", rows("{word} # from Anna, for {n}")),
        ("errors.csv", "Nr,Word\n" + rows("{n},{word}") + "5,#N/A\n6,#BEZUG!"),
        ("ticks.csv", "Haus;ja\nKäse;nein\nPfeil und Bogen;x\nT-Shirt;"),
        ("bold.txt", rows("**{word}**")),
        ("curly.txt", rows("„{word}“")),
        ("fenced.txt", f"```\n{LINES}```\n"),
        ("one-line.txt", ", ".join(WORDS)),
        ("one-row.csv", ";".join(WORDS)),
        ("wrapped.txt", "Haus, Käse,\nPfeil und Bogen, T-Shirt"),
        ("title.txt", "Our holiday words\n" + LINES),
        ("gap.txt", "Summer in Italy\n\n" + LINES),
        ("header.csv", "Begriff\n" + LINES),
        ("quoted.csv", '"Word"\n' + rows('"{word}"')),
        ("padded.csv", ";;\n" + rows(";{word};") + ";;\n"),
        ("excel.csv", "sep=;\nNr.;Wort;Notiz\n" + rows('{n};{word};"a; b, ""c""\nd{n}"')),
        ("numbers.csv", "Table 1\n#,Level,Word (German),Hint\n" + rows("{n},easy,{word},h{n}")),
        ("titled.csv", "Words;;\nby Anna;;\n;;\nWord;Points;\n" + rows("{word};1,5;") + "Total;6"),
        ("unicode.txt", "Category\tWord\n" + rows("c{n}\t{word}")),
        ("own-header.csv", "Thing,Level,Notes\n" + rows("{word},hard,note {n}")),
        ("levels.csv", rows("{n},{word},easy")),
        ("own-levels.csv", rows("{word},easy").replace("easy", "very hard", 1)),
        ("categories.csv", rows("Things;{word}")),
        ("two-columns.csv", "Word 1,Word 2\nHaus,Käse\nPfeil und Bogen,T-Shirt"),
        ("joined.csv", 2 * ("word,level\n" + rows("{word},easy"))),
        ("markdown.txt", "| Word | Level |\n|---|---|\n" + rows("| {word} | easy |")),
    ],
    ids=lambda text: text[:16],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_as_people_save_them(read, name, text, encoding):
    assert read(name, text.replace("\n", "\r\n"), encoding) == WORDS


@pytest.mark.parametrize(
    "words",
    [
        ["Haus", "Wort", "Baum"],
        ["Note", "Datum", "Maße", "Masse"],
        ["ice cream", "fire engine", "cat"],
        ["shopping list", "cat", "dog"],
        ["=A1", "<b>", "{text}", "$(x)", "7 Zwerge", "O'clock", "家", "дом"],
    ],
)
def test_words_that_look_like_something_else(read, words):
    assert read("list.txt", "\n".join(words)) == read("list.txt", ", ".join(words)) == (*words,)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("long.txt", "a\n\n" + "x" * 33, "line 3: .* 33 characters, but at most 32 fit; shorten"),
        ("open.csv", 'Haus\n"Baum\nAuto\n', "line 2: a quotation mark is not closed"),
        ("open.csv", 'Haus\n"Baum\nAuto\n"Zug"\n', "line 2: a quotation mark is not closed"),
        ("wide.txt", "x" * 200_000, "line 1: .*one word on each line"),
        ("lost.csv", "Haus\nK?se\n", "line 2: .*save as UTF-8"),
        ("which.csv", "Haus;house\nBaum;tree\n", 'line 1: "house" .* with "word" above'),
        ("empty.csv", "word,level\n", "holds no words"),
        ("book.xlsx", "PK\x03\x04", "export it as CSV"),
        ("renamed.csv", "PK\x03\x04", "spreadsheet.*CSV"),
        ("big.txt", "a\n" * 500_000 + "a", "limit of 1 MB"),
    ],
    ids=lambda text: text[:16],
)
def test_a_mistake_names_the_file_and_the_fix(read, name, text, message):
    with pytest.raises(BadInputError, match=f"{name}.*{message}"):
        read(name, text)


def test_a_list_at_the_limit(read):
    assert len(read("full.txt", "".join(f"w{n:018}\n" for n in range(50_000)))) == 50_000


def test_a_folder(tmp_path):
    (tmp_path / "export").mkdir()
    for name, data in {
        "b.CSV": b"Baum\nhaus",
        "b.xlsx": b"PK\x03\x04",
        "a.txt": b"Haus",
        "empty.txt": b"",
        "._a.txt": b"\0\5",
        "~$c.xlsx": b"\0",
        "photo.jpg": b"\xff\xd8\0",
        "export.numbers": b"PK\x03\x04",
        "export/Sheet 1.csv": b"Auto",
    }.items():
        (tmp_path / name).write_bytes(data)
    assert read_word_lists([tmp_path, tmp_path / "a.txt"]) == ("Haus", "Baum", "Auto")
    (tmp_path / "new.xlsx").write_bytes(b"PK\x03\x04")
    with pytest.raises(BadInputError, match=r"new\.xlsx.*CSV"):
        read_word_lists([tmp_path])


def test_a_missing_list(tmp_path):
    with pytest.raises(BadInputError, match=r"ours\.txt does not exist"):
        read_word_lists([tmp_path / "ours.txt"])
