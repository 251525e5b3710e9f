"""A file updates a list only if it is for certain the one that the list came from."""

import pytest

from pi_app.stick import give


def test_a_list_from_one_unmarked_stick_outlives_its_namesake_on_another(home):
    other = home.other_stick()
    home.write("words/party.txt", "cake\n")
    other.write("words/party.txt", "balloon\n")
    home.take("accept")
    other.take("accept")
    assert (home.lists, home.removed) == ({"party": ("balloon",)}, {"party 2"})


def test_added_words_leave_no_old_version_behind(home):
    for words in ("cake\n", "cake\nballoon\n"):
        home.write("words/party.txt", words)
        home.take("accept")
    assert (home.lists, home.removed) == ({"party": ("cake", "balloon")}, set())


def with_party(home, word):
    source = home.other_stick(f"usb-{word}")
    source.write("words/party.txt", f"{word}\n")
    source.take("accept")
    return home


def test_an_edit_of_the_given_file_updates_the_list(home):
    with_party(home, "cake").give()
    for word in ("pie", "tart"):
        home.write("words/party.txt", f"{word}\n")
        home.take("accept")
        assert (home.lists, home.removed) == ({"party": (word,)}, set())


def test_an_edit_of_another_boxs_file_of_that_name_is_asked_about(home):
    with_party(home, "cake").give()
    (home.folder / "words/party.txt").unlink()
    with_party(home.other_box(), "balloon").give()
    home.write("words/party.txt", "balloon\nhat\n")
    home.take("keep", "keep-both", "accept")
    assert home.lists == {"party": ("cake",), "party 2": ("balloon", "hat")}


def test_a_file_in_place_of_one_that_a_give_never_wrote_is_asked_about(home, monkeypatch):
    put = give.write_whole

    def put_until_the_list(path, data):
        if path.name == "party.txt":
            raise OSError("pulled")
        put(path, data)

    monkeypatch.setattr(give, "write_whole", put_until_the_list)
    with pytest.raises(OSError, match="pulled"):
        with_party(home, "cake").give()
    home.write("words/party.txt", "hat\n")
    home.take("keep-both", "accept")
    assert home.lists == {"party": ("cake",), "party 2": ("hat",)}


def with_games(home, words, *names):
    source = home.other_stick("usb-games")
    source.write("games/animals.txt", words)
    for name in names:
        source.write(f"games/{name}.toml", f'name="{name}"\nkind="guess"\nwords=["animals.txt"]\n')
    source.take("accept")
    return source


def words_of_games(home):
    now = home.now
    return {it.name: it.lists for it in now.files.own_games if not it.is_removed(now.memory)}


def test_a_give_between_an_edit_of_a_games_words_and_its_take_loses_no_word(home):
    with_games(home, "cat\n", "quiz")
    home.give()
    home.write("games/quiz-words.txt", "cat\ndog\n")
    home.give()
    home.take("accept")
    assert words_of_games(home) == {"quiz": (("cat", "dog"),)}


def test_give_changes_no_words_of_a_game_whose_file_it_keeps(home):
    source = with_games(home, "cat\n", "mime", "quiz")
    home.give()
    home.edit("games/quiz.toml", '"guess"', '"count"')
    (source.folder / "games/quiz.toml").unlink()
    with_games(home, "cat\ndog\n", "mime")
    home.give()
    home.take("accept")
    assert words_of_games(home) == {"mime": (("cat", "dog"),), "quiz": (("cat",),)}


def test_a_first_give_does_not_mistake_a_stick_for_the_one_that_a_list_came_from(home):
    home.write("words/party.txt", "hat\n")
    with_party(home, "cake").give()
    home.take("keep-both", "accept")
    assert home.lists == {"party": ("cake",), "party 2": ("hat",)}


def test_a_file_that_was_taken_before_the_first_give_still_updates_its_list(home):
    home.write("words/party.txt", "cake\n")
    home.take("accept")
    home.give()
    home.write("words/party.txt", "pie\n")
    home.take("accept")
    assert (home.lists, home.removed) == ({"party": ("pie",)}, set())


def test_a_game_that_a_friend_gives_back_under_another_name_is_no_news(home):
    friend = home.other_box()
    for box, title in ((home, "Ours"), (friend, "Theirs")):
        source = box.other_stick(f"usb-{title}")
        source.write("games/party.toml", f'name = "{title}"\nkind = "guess"\n')
        source.take("accept")
    home.give()
    friend.take("keep", "keep-both", "accept")
    friend.give()
    assert "Ours" in home.read("games/party-2.toml")
    home.take("keep")
    assert [game.name for game in home.now.files.own_games] == ["party"]


def test_a_games_list_that_a_pulled_stick_left_empty_is_written_again(home):
    with_games(home, "cat\n", "zoo")
    home.give()
    home.write("games/zoo-words.txt", "")
    assert home.give().rows == ()
    assert home.read("games/zoo-words.txt").split() == ["cat"]
