import re

from pi_app.stick.card import take_from_card

GAME = 'name = "Zoo"\nkind = "count"\nwords = ["animals.txt"]\n'


def test_the_example_plays_once_its_lines_are_uncommented(home):
    home.give()
    home.write("games/Mine.toml", re.sub(r"(?m)^#(?=\w)", "", home.read("games/example.toml")))
    home.write("games/animals.txt", "Cat\n")
    assert home.take("accept") == [("Game", "Describe it · 1 word · Cat", "new")]
    with home.table("house-mine") as table:
        table.big()
        assert table.look().stage.word == "Cat"
    assert home.lists == {}


def test_a_running_box_offers_a_game_at_once(home):
    home.write("games/zoo.toml", GAME)
    home.write("words/Animals.txt", "Cat\n")
    with home.table("watndat") as table:
        table.plug(home.stick, "take", "accept", "ok")
        table.menu("abandon", "yes", "more")
        assert "house-zoo" in table["choices"]


def test_games_move_to_a_new_box_without_their_files(home):
    game, words = home.write("games/zoo.toml", GAME), home.write("games/animals.txt", "Cat\nDog\n")
    home.take("accept")
    game.unlink()
    words.unlink()
    home.give()
    assert home.take() == []
    other = home.other_box()
    other.take("accept")
    assert other.now.files.games == home.now.files.games != {}


def test_a_game_cannot_name_a_file_outside_the_folder(home, tmp_path):
    (tmp_path / "secret.txt").write_text("Secret\n")
    home.write("games/zoo.toml", GAME.replace("animals.txt", str(tmp_path / "secret.txt")))
    home.write("games/stray.txt", "Cat\n")
    game, stray = home.take()
    assert "secret.txt is neither in the folder games nor in words" in game[1]
    assert "No game here uses this list" in stray[1]


def test_a_changed_list_on_the_card_reaches_its_game(home):
    home.write("games/zoo.toml", GAME)
    for word in ("Cat", "Dog"):
        home.write("games/animals.txt", word)
        take_from_card(home.stick, None, home.state)
        assert (home.now.files.games["zoo"].words, home.now.files.troubles) == ((word,), ())


def test_a_game_is_removed_by_hiding_it_and_deleting_its_file(home):
    path = home.write("games/zoo.toml", 'name = "Zoo"\nkind = "count"')
    home.take("accept")
    path.unlink()
    assert home.take() == []
    with home.table("watndat") as table:
        table.menu("abandon", "yes", "more", "hide-games", "house-zoo")
    home.give()
    assert home.take("accept") == [("Game", "Zoo", "removed")]
    assert home.now.files.games == {}
