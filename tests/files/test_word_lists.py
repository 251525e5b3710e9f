import json
import os

import pytest

from pi_app.content.languages import languages
from pi_app.content.words import built_in_words
from pi_app.errors import BadInputError
from pi_app.files import word_lists
from pi_app.files.list_reader import MAX_WORD
from pi_app.files.word_lists import salvage_word_lists
from pi_app.model.names import tidy

WORDS = ("Haus", "Käse", "Pfeil und Bogen", "T-Shirt")
LINES = "\n".join(WORDS) + "\n"


def read_word_lists(paths):
    """The words, or the first refusal as an error."""
    lists = salvage_word_lists(paths)
    if lists.refusals:
        raise BadInputError(lists.refusals[0])
    return lists.deck


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_word_lists([tmp_path / name])

    return read


def rows(pattern):
    return "".join(pattern.format(word=word, n=n) + "\n" for n, word in enumerate(WORDS, 1))


@pytest.mark.parametrize("language", languages())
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
        ("topic.txt", "Daheim: Haus, Käse; Pfeil und Bogen, T-Shirt."),
        ("level-lines.txt", "Leicht: Haus, Käse.\nSchwer: Pfeil und Bogen, T-Shirt."),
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
        ("french.csv", "N°;Mots;Catégorie\n" + rows("{n};{word};c{n}")),
        ("spanish.csv", "Tema,Palabra,Nivel\n" + rows("t{n},{word},fácil")),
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
        ("padded-header.csv", "word,\n" + rows("{word},hint {n}")),
        ("padded-left.csv", ";Wort\n" + rows("hint {n};{word}")),
        ("guessed.csv", "phrase,rank\n" + rows("{word},{n}")),
        ("guessed.txt", "phrase,rank\n" + rows("{word},{n}")),
        ("guessed-levels.csv", "Summer 2024\n\nhow,what\n" + rows("easy,{word}")),
        ("indented.txt", "Haus\n\tKäse\n\tPfeil und Bogen\nT-Shirt"),
        ("all-ones.txt", rows("1. {word}")),
        ("a-level-each.csv", "Easy,Hard\nHaus,Käse\nPfeil und Bogen,T-Shirt"),
        ("later-levels.txt", "Haus\n\nMittel\nKäse\nPfeil und Bogen\n\nSchwer\nT-Shirt"),
        ("headings.txt", "[Home]\nHaus\n== Food ==\nKäse\n// toys\nPfeil und Bogen\nT-Shirt"),
        ("program.txt", str(list(WORDS))),
        ("one-gap.csv", "phrase,rank\n" + rows("{word},{n}").replace("2", "n/a")),
        ("fenced.json", f"// ours\n```json\n{json.dumps(WORDS, ensure_ascii=False)}\n```"),
        ("last-comma.json", "[\n" + rows('"{word}",') + "]"),
        ("no-last-comma.txt", "# ours\n" + json.dumps(WORDS, ensure_ascii=False, indent=1)),
        ("list.json", json.dumps(WORDS)),
        ("levels.json", json.dumps({"easy": WORDS[:2], "hard": WORDS[2:]}, indent=1)),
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
        ("long.txt", "\n\n" + "x" * 33, "Line 3: .* more than 32 characters; shorten"),
        ("open.csv", 'x","\n' * 100, "line 20: Too many quotation marks"),
        ("cards.json", '[{"word": "Haus", "not": ["Dach"]}]', "JSON.*one entry on each line"),
        ("wide.txt", "x" * 200_000, "Line 1: .*one entry on each line"),
        ("which.csv", "Haus;house\nBaum;tree\n", 'line 1: "house" .* with "word" above'),
        ("no-column.csv", "id,level\n1,easy\n2,hard", "holds no words"),
        ("empty.csv", "word,level\n", "holds no words"),
        ("book.xlsx", "PK\x03\x04", "export it as CSV"),
        ("renamed.csv", "PK\x03\x04", "spreadsheet.*CSV"),
        ("many.txt", "a,b\n" * 100_001, "limit of 200,000 entries"),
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
    with pytest.raises(BadInputError, match=r"ours\.txt: It does not exist"):
        read_word_lists([tmp_path / "ours.txt"])


@pytest.fixture
def salvage(tmp_path):
    def salvage(name, text):
        (tmp_path / name).write_text(text)
        return salvage_word_lists([tmp_path / name])

    return salvage


@pytest.mark.parametrize("name", ["plain.txt", "plain.csv"])
@pytest.mark.parametrize("at", range(7))
@pytest.mark.parametrize("word", ["Swear words", "Easy", "3. Oktober", "Total", "Monsters, Inc."])
def test_in_a_plain_list_a_line_is_a_word(salvage, name, word, at):
    words = ["Tea pot", "Sea horse", "Hard", "Owl", "Bus stop", "Moon"][word == "Easy" and 3 :]
    words.insert(at, word)
    found = salvage(name, "\n".join(words))
    assert found.deck == tuple(words)
    assert not any(remark.doubtful for remark in found.remarks)


def test_more_words_that_look_like_something_else(read):
    words = ("Name", "1917", "1. Mai", "3. Oktober", "Leicht", "Baum", "Schwer", "Haus")
    assert read("plain.txt", "\n".join(words)) == words
    assert read("plain.txt", "Word 1\nWord 2\nWord 3") == ("Word 1", "Word 2", "Word 3")


@pytest.mark.parametrize(
    ("name", "text", "line", "why", "mended"),
    [
        ("a.txt", f"Haus\n{'x' * 33}\nBaum", 2, "put # before", f"Haus\n#{'x' * 33}\nBaum"),
        ("a.txt", "Haus\nK?se\nBaum", 2, "retype", "Haus\nKäse\nBaum"),
        ("a.csv", 'Haus\n"Auto\nBaum\n', 2, "not closed", 'Haus\n"Auto"\nBaum\n'),
        ("a.csv", 'Haus\n"Auto\n"Baum"', 2, "not closed", 'Haus\nAuto\n"Baum"'),
        ("a.txt", "Haus\nBaum\n🐱", 3, "spell it out", "Haus\nBaum\nKatze"),
        ("a.txt", "Tea pot\n\nHaus\nBaum", 1, "move it to the end", "\nHaus\nBaum\nTea pot"),
        ("a.txt", "Words for us\n;\nHaus, Baum", 1, "put #", "#Words for us\n;\nHaus, Baum"),
        ("a.csv", "a,b\nHaus,1\nBaum,2", 1, 'write "word" at', "word,b\nHaus,1\nBaum,2"),
        ("a.csv", "word\nHaus,Dach\nBaum,Ast", 2, "a header", "word,note\nHaus,Dach\nBaum,Ast"),
        ("a.csv", "word,id\nHaus\n,Ast\nBaum", 3, "move its entry", "word,id\nHaus\nAst\nBaum"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_skipped_line_is_told_and_its_advice_works(salvage, name, text, line, why, mended):
    found = salvage(name, text)
    (told,) = (str(remark) for remark in found.remarks if remark.doubtful)
    assert found.deck == ("Haus", "Baum")
    assert f"{name}, line {line}: " in told and why in told
    after = salvage(name, mended)
    assert {"Haus", "Baum"} <= set(after.deck)
    assert not any(remark.doubtful for remark in after.remarks)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("header", ["word", "word,", "word,note", '"word",""', "Word,Dach"])
def test_the_advice_to_add_a_header_works(read, header, separator):
    table = "Haus,Dach\nBaum,Ast\n".replace(",", separator)
    with pytest.raises(BadInputError, match='add a first row with "word" above'):
        read("a.csv", table)
    assert read("a.csv", header.replace(",", separator) + "\n" + table) == ("Haus", "Baum")


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("a.csv", "n,aim,not1,not2\n1,Haus,Dach,Tür\n2,Baum,Ast,Blatt", '"aim", "not1" and "not2"'),
        ("a.txt", "n,aim,not1\n1,Haus,Dach\n2,Baum,Ast", '"aim" and "not1"'),
    ],
)
def test_the_advice_to_rename_a_header_works(read, name, text, named):
    with pytest.raises(BadInputError, match=f'{named}.*the header "word"'):
        read(name, text)
    assert read(name, text.replace("aim", "word")) == ("Haus", "Baum")


def test_what_is_plainly_no_word_is_listed_without_doubt(salvage):
    found = salvage("a.csv", "# ours\nSummer\nword,points\nHaus,1\nhaus,2\n#N/A,3\nTotal,6")
    assert found.deck == ("Haus",)
    assert [(each.line, each.text, each.doubtful) for each in found.remarks] == [
        (line, f'"{text}"', False)
        for line, text in enumerate(
            ["# ours", "Summer", "word, points", "1", "haus", "#N/A,3", "Total, 6"], 1
        )
    ]


def test_one_bad_list_does_not_cost_the_others(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\0\1")
    os.mkfifo(tmp_path / "b.txt")
    (tmp_path / "c.txt").symlink_to("c.txt")
    (tmp_path / "d.txt").write_text("Haus")
    (tmp_path / "e.md").write_text("Baum")
    (tmp_path / "f").mkdir()
    (tmp_path / "f/up").symlink_to("..")
    found = salvage_word_lists([tmp_path / "gone", tmp_path / ("n" * 300), tmp_path])
    assert found.deck == ("Haus",)
    causes = ["does not exist", "too long", "not a text file", "a pipe", "symbolic links"]
    assert all(cause in str(said) for cause, said in zip(causes, found.refusals, strict=True))
    assert [remark.text for remark in found.remarks] == ['"e.md"', '"up"']


def test_the_limits_for_all_lists_together(tmp_path, monkeypatch):
    monkeypatch.setattr(word_lists, "MOST_FILES", 5)
    monkeypatch.setattr(word_lists, "TOTAL_BYTES", 8)
    for word in ("Auto", "Baum", "Haus"):
        (tmp_path / word).write_text(word)
    found = salvage_word_lists([tmp_path])
    assert found.deck == ("Auto", "Baum") and "Haus: All word lists" in str(found.refusals[0])
    for number in range(3):
        (tmp_path / f"{number}.jpg").touch()
    found = salvage_word_lists([tmp_path, tmp_path / "Haus"])
    assert found.deck == ("Haus",) and "limit of 5 files" in str(found.refusals[0])


def test_one_stray_note_does_not_cost_the_list(salvage):
    found = salvage("a.txt", LINES + "Baum\tgrün\nAuto")
    assert found.deck == (*WORDS, "Baum", "Auto")
    assert [(each.line, each.text, each.doubtful) for each in found.remarks] == [
        (5, '"grün"', True)
    ]


def test_missing_built_in_words_fall_back(tmp_path, monkeypatch):
    monkeypatch.setattr("pi_app.content.words.ASSETS", tmp_path)
    (tmp_path / "words").mkdir()
    (tmp_path / "words/en-easy.txt").write_text("cat\n")
    (tmp_path / "words/fr-harder.txt").write_bytes("été \r\n\r\nchat\r\n".encode("utf-8-sig"))
    assert built_in_words("fr").deck("easy") == built_in_words("fr").deck("all") == ("été", "chat")
    assert built_in_words("it").deck("easy") == ("cat",)
